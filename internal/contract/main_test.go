package contract

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/slide/slide/internal/cli"
)

const (
	module = "github.com/slide/slide"
	root   = "../.." // of the repository
)

// The test binary is also slide, on the PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"slide": func() { os.Exit(cli.Slide().Main()) }})
}

// read returns a file of the repository.
func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// goTool runs the go command in the repository, and returns its output.
func goTool(t *testing.T, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = root, &complaints
	cmd.Env = append(os.Environ(), "SLIDE_CACHE="+t.TempDir())
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return string(out)
}

var word = regexp.MustCompile(`"[^"]*"|\S+`)

// pipeline runs slide commands joined by |, in an empty folder with an empty cache. It
// returns what a terminal would show, the notes last, and the last exit code.
func pipeline(t *testing.T, line string) (shown string, exit int) {
	t.Helper()
	return pipelineIn(t, t.TempDir(), line)
}

// pipelineIn is pipeline in a given folder. The line may end with "> FILE".
func pipelineIn(t *testing.T, dir, line string) (shown string, exit int) {
	t.Helper()
	line, file, redirected := strings.Cut(line, " > ")
	var out []byte
	var notes bytes.Buffer
	for command := range strings.SplitSeq(line, " | ") {
		args := word.FindAllString(command, -1)
		for i := range args {
			args[i] = strings.Trim(args[i], `"`)
		}
		if args[0] != "slide" {
			t.Fatalf("%q is not slide; put other commands in an sh block, which is not run", command)
		}
		cmd := exec.CommandContext(t.Context(), "slide", args[1:]...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(out), &notes
		cmd.Env = append(os.Environ(), "SLIDE_CACHE="+filepath.Join(dir, "cache"), "GORACE=atexit_sleep_ms=0")
		var err error
		out, err = cmd.Output()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			t.Fatal(err)
		}
		exit = cmd.ProcessState.ExitCode()
	}
	if redirected {
		write(t, filepath.Join(dir, file), string(out))
		out = nil
	}
	return string(out) + notes.String(), exit
}

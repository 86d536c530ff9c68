package cli

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the transcripts' expected output")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"slide": func() { os.Exit(Slide().Main()) }})
}

// TestTranscripts runs the scripts in testdata. Besides testscript's own commands they
// have "exit CODE ARGS...", which runs slide and checks its exit code.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SLIDE_CACHE", filepath.Join(env.WorkDir, "cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exit": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if failed, ok := ts.Exec("slide", args[1:]...).(*exec.ExitError); ok { //nolint:errorlint // it is not wrapped
					code = failed.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d, want %s", code, args[0])
				}
			},
		},
	})
}

func TestParseBytes(t *testing.T) {
	for text, want := range map[string]int64{
		"4GiB": 4 << 30, "4g": 4 << 30, "1.5 MiB": 3 << 19, "2GB": 2e9, "2000000": 2e6, "2e9": 2e9, "4 G": 4 << 30, "4Gi": 4 << 30,
		"4": -1, "GiB": -1, "4XB": -1, "-1GiB": -1, "NaN": -1, "1e99": -1, "4iB": -1, "1,5GiB": -1,
	} {
		if got, err := parseBytes(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q is %d (%v), want %d", text, got, err, want)
		}
	}
}

func FuzzFlagValues(f *testing.F) {
	f.Add("4GiB")
	f.Add("1m30s")
	f.Fuzz(func(t *testing.T, text string) {
		bytes, _ := parseBytes(text)
		if d, _ := parseTime(text); bytes < 0 || d < 0 {
			t.Errorf("%q is %d bytes or %v", text, bytes, d)
		}
	})
}

package site

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/slide/slide/internal/licences"
)

const (
	module        = "github.com/slide/slide"
	workerPackage = module + "/internal/site/worker"
)

// inlined are the packages in which searches spend their time. Without inlining, the rest are a fifth smaller.
var inlined = []string{
	"math/bits", "encoding/binary", "sync/atomic", module + "/internal/blocksearch", module + "/internal/vision/...",
	module + "/internal/tiles/beam", module + "/internal/tiles/grid",
	module + "/internal/tiles/idastar", module + "/internal/tiles/kernel",
	module + "/internal/tiles/pdb", module + "/internal/tiles/prune", module + "/internal/tiles/score",
}

// source returns the folder that has this program's source: the one that it was built in, a checkout that it is run in,
// or a copy of its version that the go command fetches.
func source() (string, error) {
	_, file, _, _ := runtime.Caller(0) // which is no real path after -trimpath
	for _, dir := range []string{filepath.Dir(file), "."} {
		root, err := run(dir, "list", "-m", "-f", "{{if .Main}}{{.Dir}}{{end}}", module)
		if err == nil && root != "" {
			return root, nil
		}
	}
	const advice = `the site's solver is compiled from slide's source; ` +
		`install Go and run this in a checkout, or use a release's archive`
	build, _ := debug.ReadBuildInfo()
	if build == nil || build.Main.Sum == "" {
		return "", errors.New(advice)
	}
	version := module + "@" + build.Main.Version
	if _, err := run(os.TempDir(), "mod", "download", version); err != nil {
		return "", fmt.Errorf("%s: %w", advice, err)
	}
	return run(os.TempDir(), "list", "-m", "-f", "{{.Dir}}", version)
}

// Compile returns the files of the JavaScript package that take a Go toolchain to make.
func Compile() (map[string][]byte, error) {
	dir, err := source()
	if err != nil {
		return nil, err
	}
	return compileIn(dir)
}

// compileIn is Compile for the source in a folder.
func compileIn(dir string) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "slide-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it only wastes space
	built := filepath.Join(scratch, "solver.wasm")
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", built, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		build = append(build, "-gcflags="+pattern+"=")
	}
	if _, err := run(dir, append(build, workerPackage)...); err != nil {
		return nil, err
	}
	wasm, wasmErr := os.ReadFile(built)
	root, rootErr := run(dir, "env", "GOROOT")
	glue, glueErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	texts, textsErr := licences.Gather(dir, []string{"js/wasm"}, workerPackage)
	files := map[string][]byte{zippedSolver: zipped(wasm), "wasm_exec.js": glue, "licences.txt": texts}
	return files, cmp.Or(wasmErr, rootErr, glueErr, textsErr)
}

// run has the go command work for WebAssembly in a folder, and returns what it prints.
func run(dir string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	var complaints strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

func zipped(file []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // the level is valid, and a buffer cannot fail
	_, _ = w.Write(file)
	_ = w.Close()
	return out.Bytes()
}

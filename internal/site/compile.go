//go:build !release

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
	"strings"

	"github.com/slide/slide/internal/licences"
)

const (
	module        = "github.com/slide/slide"
	workerPackage = module + "/internal/site/worker"
)

// inlined are the packages in which searches spend their time. Without inlining, the rest are a fifth smaller.
var inlined = []string{
	"math/bits", "encoding/binary", "sync/atomic", module + "/internal/blocksearch", module + "/picture",
	module + "/internal/tiles/beam", module + "/internal/tiles/grid",
	module + "/internal/tiles/idastar", module + "/internal/tiles/kernel",
	module + "/internal/tiles/pdb", module + "/internal/tiles/prune", module + "/internal/tiles/score",
}

// solverFiles returns the files that take a Go toolchain to make.
func solverFiles() (map[string][]byte, error) {
	if main, _ := run("list", "-f", "{{.Module.Main}}", module); main != "true" {
		return nil, errors.New(`this build does not hold the site's solver; use a release's archive, ` +
			`or run "go run ./cmd/slide site DIR" in a checkout`)
	}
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
	if _, err := run(append(build, workerPackage)...); err != nil {
		return nil, err
	}
	wasm, wasmErr := os.ReadFile(built)
	root, rootErr := run("env", "GOROOT")
	glue, glueErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	texts, textsErr := licences.Gather([]string{"js/wasm"}, workerPackage)
	files := map[string][]byte{solverFile: zipped(wasm), "wasm_exec.js": glue, "licences.txt": texts}
	return files, cmp.Or(wasmErr, rootErr, glueErr, textsErr)
}

// run has the go command work for WebAssembly, and returns what it prints.
func run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	var complaints strings.Builder
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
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

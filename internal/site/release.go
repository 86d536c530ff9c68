//go:build release

package site

import "embed"

// built is from a site that the release's build wrote first.
//
//go:embed built/solver.bin built/wasm_exec.js built/licences.txt
var built embed.FS

// solverFiles returns the files that take a Go toolchain to make.
func solverFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, readAll(files, built, "built")
}

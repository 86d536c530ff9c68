//go:build !release

package site

import (
	"maps"
	"os"
	"path/filepath"
)

// library returns the files of the JavaScript package.
func library() (map[string][]byte, error) {
	dir, err := source()
	if err != nil {
		return nil, err
	}
	files, err := readAll(os.DirFS(filepath.Join(dir, "js")), "lib")
	if err != nil {
		return nil, err
	}
	compiled, err := compileIn(dir)
	maps.Copy(files, compiled)
	return files, err
}

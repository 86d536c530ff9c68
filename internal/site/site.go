// Package site makes the page of package web into static files, with the service compiled to
// WebAssembly in a Web Worker.
package site

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// overlay has the files that the page gains, or has other versions of.
//
//go:embed overlay
var overlay embed.FS

// solverFile is the WebAssembly, gzipped. Given a name that said so, some hosts would have the
// browser unzip it and others not.
const solverFile = "solver.bin"

// policy is what the server sends as a header, so far as a page can ask for it, and lets the workers start.
const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; style-src 'self'; ` +
	`img-src 'self' blob:; worker-src 'self'; base-uri 'none'; form-action 'none'">`

// Write fills a folder, which must be new, empty or hold an earlier site. It leaves other files alone.
func Write(dir string, page fs.FS) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	ours := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == solverFile })
	if !ours && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s holds other files, which the site might overwrite; give a new or empty folder", dir)
	}
	files, err := assemble(page)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The solver's file marks the folder as a site, so it goes first.
	for _, name := range append([]string{solverFile}, slices.Collect(maps.Keys(files))...) {
		if err := os.WriteFile(filepath.Join(dir, name), files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}

func assemble(page fs.FS) (map[string][]byte, error) {
	files, err := solverFiles()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(readAll(files, page, "."), readAll(files, overlay, "overlay")); err != nil {
		return nil, err
	}
	files["index.html"] = []byte(strings.Replace(string(files["index.html"]), "<title>", policy+"\n<title>", 1))

	// A browser takes a new version when the service worker's text changes.
	names, sum := slices.Sorted(maps.Keys(files)), sha256.New()
	for _, name := range names {
		sum.Write(files[name])
	}
	list, err := json.Marshal(map[string]any{"version": fmt.Sprintf("%.8x", sum.Sum(nil)), "names": names})
	files["offline.js"] = []byte(strings.Replace(string(files["offline.js"]), `{ version: "", names: [""] }`, string(list), 1))
	return files, err
}

func readAll(into map[string][]byte, from fs.FS, dir string) error {
	entries, err := fs.ReadDir(from, dir)
	for i := 0; err == nil && i < len(entries); i++ {
		name := entries[i].Name()
		into[name], err = fs.ReadFile(from, strings.TrimPrefix(dir+"/"+name, "./"))
	}
	return err
}

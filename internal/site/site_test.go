package site

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// The browser tests of package web use a whole site.

func TestWriteOverwritesNothingOfAnothers(t *testing.T) {
	dir := t.TempDir()
	index := filepath.Join(dir, "index.html")
	if err := os.WriteFile(index, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Write(dir, fstest.MapFS{"index.html": {}})
	if kept, _ := os.ReadFile(index); err == nil || !strings.Contains(err.Error(), "holds other files") || string(kept) != "mine" {
		t.Errorf("the file holds %q, and the error is %v", kept, err)
	}
}

func TestSourceIsFoundOutsideACheckout(t *testing.T) {
	want, _ := filepath.Abs("../..")
	t.Chdir(t.TempDir())
	if got, err := source(); got != want {
		t.Errorf("the source is said to be in %q, with the error %v; want %q", got, err, want)
	}
}

func TestWriteWithoutGo(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	err := Write("public", fstest.MapFS{})
	if _, absent := os.Stat("public"); err == nil || !strings.Contains(err.Error(), "install Go") || absent == nil {
		t.Errorf("the error is %v, and that of looking for the folder %v", err, absent)
	}
}

func TestReplaceKeepsTheVersionBefore(t *testing.T) {
	dir := t.TempDir()
	versions := []string{"slide-1111111111111111", "slide-2222222222222222", "slide-3333333333333333"}
	err := os.Mkdir(filepath.Join(dir, "slide-show"), 0o700)
	for _, version := range versions {
		files := map[string][]byte{index: nil, version + "/lib/solver.bin": nil, serviceWorker: []byte(version)}
		err = errors.Join(err, replace(dir, files))
	}
	names, _ := fs.Glob(os.DirFS(dir), "*")
	if err != nil || !slices.Equal(names, []string{index, serviceWorker, versions[1], versions[2], "slide-show"}) {
		t.Errorf("the folder has %v, and the error is %v", names, err)
	}
}

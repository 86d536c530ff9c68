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

func TestWriteReplacesAnEarlierSite(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"offline.js": {Data: []byte(`const { version, names } = {"names":["../outside","main.js","solver.bin"],"version":"1"};`)},
		"main.js":    {}, "solver.bin": {}, "CNAME": {},
	})
	outside := filepath.Join(dir, "..", "outside")
	if err := errors.Join(err, os.WriteFile(outside, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"one", "two"} {
		files := map[string][]byte{index: nil, version + "/lib/solver.bin": nil, serviceWorker: []byte(`["` + version + `/lib/solver.bin"]`)}
		earlier, err := earlierFiles(dir)
		if err := errors.Join(err, replace(dir, earlier, files)); err != nil {
			t.Fatal(err)
		}
		names, _ := fs.Glob(os.DirFS(dir), "*")
		if _, err := os.Stat(outside); err != nil || !slices.Equal(names, []string{"CNAME", index, serviceWorker, version}) {
			t.Errorf("the folder has %v, and the file outside it %v", names, err)
		}
	}
}

package site

import (
	"os"
	"path/filepath"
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

func TestWriteOutsideACheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	err := Write("public", fstest.MapFS{})
	if _, absent := os.Stat("public"); err == nil || !strings.Contains(err.Error(), "in a checkout") || absent == nil {
		t.Errorf("the error is %v, and that of looking for the folder %v", err, absent)
	}
}

package model

import (
	"io/fs"
	"testing"
)

func TestNetworksAreSmall(t *testing.T) {
	files, err := fs.Glob(weights, "weights/*")
	total := 0
	for _, name := range files {
		file, _ := weights.ReadFile(name)
		total += len(file)
	}
	if err != nil || len(files) != 4 || total > 400<<10 {
		t.Errorf("there are %d networks of %d bytes in all, want 4 within 400 KiB (%v)", len(files), total, err)
	}
}

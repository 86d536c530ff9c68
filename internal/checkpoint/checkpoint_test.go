package checkpoint

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSavingGoesOnAfterAFailedWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work")
	f, err := Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	const boards = 10_000
	sound := f.behind
	f.behind, err = os.Open(os.DevNull) // which refuses every write
	if err != nil {
		t.Fatal(err)
	}
	for i := range boards {
		slot, _ := f.Next(Key{1})
		slot.Keep(*sample.work, true)
		f.Retire()
		if i == boards/2 {
			if f.Save() == nil {
				t.Error("the failure was not told")
			}
			_, f.behind = f.behind.Close(), sound
		}
	}
	if err := f.Save(); err != nil {
		t.Fatal(err)
	}
	f.Close()
	f, err = Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for i := range boards {
		slot, _ := f.Next(Key{1})
		if work, answered := slot.Work(); !answered || work.Nodes != sample.work.Nodes {
			t.Fatalf("board %d has %+v", i, work)
		}
	}
	if err := f.End(); err != nil {
		t.Error(err)
	}
}

func TestOneUserAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "work")
	first, err := Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	_, err = Open(path, "")
	if err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second Open gave %v", err)
	}
	first.Close()
	next, err := Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	next.Close()
}

package slide_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/slide/slide"
)

// The files in testdata were written in each version of a format. They are never made again:
// every later release must open them.
func stored(t *testing.T, version string) string {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", version))))
	return dir
}

func TestTablesOfVersion1AreStillSound(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithCache(stored(t, "v1"))))
	tables := must(solver.Tables())
	for _, table := range tables {
		if err := solver.VerifyTable(t.Context(), table.Name); err != nil || table.Contents == "unknown to this version" {
			t.Errorf("%+v: %v", table, err)
		}
	}
	if len(tables) != 4 {
		t.Errorf("found %+v", tables)
	}
}

// It has a board that needs no search, one with two gaps, an unsolvable one, and one that is
// in the middle of an iteration.
func TestACheckpointOfVersion1GoesOn(t *testing.T) {
	dir := stored(t, "v1")
	list := must(os.Open(filepath.Join(dir, "boards.tsv")))
	defer func() { _ = list.Close() }()
	first := true
	progress := slide.WithProgress(func(p slide.Progress) {
		if first && (p.Best.LowerBound < 65 || p.Best.Nodes < 529_133) {
			t.Errorf("it began again, from %+v", p.Best)
		}
		first = false
	})
	var lengths []int
	entries := slices.Collect(slide.Read(list))
	answers := must(upTo(t.Context(), 0, filepath.Join(dir, "boards.checkpoint"), entries, slide.WithOptimal(), progress))
	for _, a := range answers {
		lengths = append(lengths, a.Solution.Length)
	}
	if !slices.Equal(lengths, []int{31, 21, 0, 67}) || !answers[3].Solution.Optimal || first {
		t.Errorf("got %v", lengths)
	}
}

// It is in the middle of an iteration from the goal.
func TestACheckpointOfVersion2GoesOn(t *testing.T) {
	dir := stored(t, "v2")
	entries := slices.Collect(slide.Read(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "boards.tsv"))))))
	progress := slide.WithProgress(func(p slide.Progress) {
		if p.Best.LowerBound < 61 {
			t.Errorf("it began again, from %+v", p.Best)
		}
	})
	answers := must(upTo(t.Context(), 0, filepath.Join(dir, "boards.checkpoint"), entries, slide.WithOptimal(), progress))
	if sol := answers[0].Solution; sol.Length != 63 || !sol.Optimal {
		t.Errorf("got %+v", sol)
	}
}

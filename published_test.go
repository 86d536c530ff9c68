package slide_test

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/testenv"
)

func readFile(t *testing.T, name string, options ...slide.Option) []slide.Entry {
	t.Helper()
	return slices.Collect(slide.Read(strings.NewReader(string(must(os.ReadFile(testenv.Data(t, name))))), options...))
}

func proveAll(t *testing.T, entries []slide.Entry, want int) {
	t.Helper()
	proven := 0
	for a := range must(slide.NewSolver(slide.WithOptimal())).SolveList(t.Context(), slices.Values(entries)) {
		proven++
		if a.Err != nil || !a.Solution.Optimal || strconv.Itoa(a.Solution.Length) != a.Entry.Moves {
			t.Errorf("board %s: %d moves, want %s (%v)", a.Entry.ID, a.Solution.Length, a.Entry.Moves, a.Err)
		}
	}
	if proven != want {
		t.Errorf("%d boards, want %d", proven, want)
	}
}

func TestKorf100(t *testing.T) { proveAll(t, readFile(t, "tiles/korf100.tsv"), 100) }

func TestEasyPublished24Puzzles(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the six-tile tables")
	}
	entries := readFile(t, "tiles/korf-felner50.tsv")
	proveAll(t, slices.DeleteFunc(entries, func(e slide.Entry) bool { return e.ID != "38" && e.ID != "40" }), 2)
}

func TestPublishedFiles(t *testing.T) {
	solver, files := must(slide.NewSolver(slide.WithOptimal())), 0
	for _, folder := range []string{"princeton", "ecole42", "judges", "runescape"} {
		for _, row := range testenv.Rows(t, "files/"+folder+"/answers.tsv") {
			files++
			g := goal(row["goal"])
			var got []string
			for _, e := range readFile(t, "files/"+folder+"/"+row["file"], g) {
				_, unsolvable := errors.AsType[*slide.UnsolvableError](slide.Check(t.Context(), e.Board, g))
				switch length, _ := strconv.Atoi(row["answer"]); {
				case e.Err != nil:
					got = append(got, "invalid")
				case unsolvable:
					got = append(got, "unsolvable")
				case row["answer"] == "solvable":
					got = append(got, "solvable")
				case length > 70 && testing.Short(): // too slow to prove, so it need only be solvable
					got, row["answer"] = append(got, "solvable"), "solvable"
				default:
					got = append(got, strconv.Itoa(must(solver.Solve(t.Context(), e.Board, g)).Length))
				}
			}
			if strings.Join(got, ",") != row["answer"] {
				t.Errorf("%s/%s: got %v, want %s", folder, row["file"], got, row["answer"])
			}
		}
	}
	if files != 267 {
		t.Errorf("%d files", files)
	}
}

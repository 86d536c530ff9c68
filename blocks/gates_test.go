package blocks

import (
	"errors"
	"strings"
	"testing"
)

// -1 stands for no solution.
func TestGatesAndGoalsByShape(t *testing.T) {
	for _, c := range []struct {
		text    string
		reading Reading
		want    int
	}{
		{"a/*/-/.", Reading{Goal: "* 3 0"}, 1},
		{"*./a#/-#/.#", Reading{Goal: "* 3 0"}, -1},
		{"A./B#/-#/..", Reading{Goal: "A 3 0", Gates: "AB"}, 2},
		{"A./B#/.#/..", Reading{Goal: "A 3 0", Gates: "A 2 0"}, -1},
		{"A./B#/.#/..", Reading{Goal: "A 3 0", GoalMeans: AnyLikePiece}, 1},
		{"A./B#/.#/..", Reading{Goal: "A 3 0", GoalMeans: AnyLikePiece, Gates: "A 2 0"}, -1},
		{"AB/--", Reading{Goal: "A 1 1"}, 1}, // with no dot, hyphens are empty cells
		{"AB.", Reading{Goal: "BA."}, -1},
		{"AB.", Reading{Goal: "BA.", GoalMeans: AnyLikePiece}, 0},
		{"version: 2\nrules: free\ngates: A\ngoal-means: any like piece\nboard:\nAB\n-#\n..\ngoal: A 2 1\n", Reading{}, 1},
		{"id,board,goal,gates,goal_means\nq,AB./...,A 1 1,B 1 0,any-like-piece\n", Reading{}, 2},
		{"vwx#/....", Reading{Goal: "x 1 0"}, 1}, // x goes on from w, and walls are drawn otherwise
	} {
		p, err := Parse(c.text, c.reading)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		for _, p := range []Puzzle{p, must(Parse(string(must(p.MarshalText())), Reading{}))} {
			sol, err := NewSolver(Limits{}).Solve(t.Context(), p, PerPiece)
			if _, unsolvable := errors.AsType[*UnsolvableError](err); unsolvable != (c.want < 0) || !unsolvable && (err != nil || len(sol.Moves) != c.want) {
				t.Errorf("%q, %+v: %v (%v), want %d moves", c.text, c.reading, sol.Moves, err, c.want)
			}
		}
	}
}

func TestBadGates(t *testing.T) {
	for want, r := range map[string]Reading{
		"could be an empty cell or a gate": {},
		"not on the board":                 {Gates: "Z"},
		"on a wall or off":                 {Gates: "A, A 9 9"},
		"is not like":                      {Gates: "A; ?"},
		"stands on the gate":               {Gates: "A, B 0 0"},
		"puts piece A on the gate":         {Gates: "A, B 2 0"},
		"cannot mean":                      {Gates: "A", GoalMeans: "some"},
	} {
		r.Goal = "A 2 0"
		if _, err := Parse("AB/-#/..", r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", r, err, want)
		}
	}
}

func TestFilesAreWrittenInTheOldestVersionThatHoldsThem(t *testing.T) {
	for _, text := range []string{
		"version: 1\nrules: free\nalong: B\nboard:\nAA..#\nA.B..\n..B..\n.....\ngoal:\n....#\n.....\n...AA\n...A.\n",
		"version: 2\nrules: free\ngates: A 1 0\ngoal-means: any-like-piece\nboard:\nAB\n-#\n..\ngoal:\n..\n-#\n.A\n",
	} {
		if again := string(must(must(Parse(text, Reading{})).MarshalText())); again != text {
			t.Errorf("%s came back as\n%s", text, again)
		}
	}
}

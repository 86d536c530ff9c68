package blocks

import (
	"fmt"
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
		{"A,B,#\n#,-,#\n,,\n", Reading{Goal: "A 0 1, B 0 0", Gates: "AB"}, 4}, // a gate does not show that blanks are margins
		{"AAoo-o/oooooo", Reading{Rules: Free, Goal: "A 0 4", Gates: "A"}, 1}, // nor that the o's are a piece
		{"a*o/#-o/ooo", Reading{Goal: "* 2 0"}, 1},
		{"|a|*|.|\n|.|.|.|\n|-|-|-|\n|.|.|.|\n", Reading{Goal: "a 3 0"}, -1},
		{"|a|*|\n|-|-|\n|.|.|\n|-|-|\n|.|.|\n", Reading{Goal: "a 2 0"}, 1},
		{"vwx#/....", Reading{Goal: "x 1 0"}, 1}, // x goes on from w, and walls are drawn otherwise
	} {
		p, err := Parse(c.text, c.reading)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		for _, p := range []Puzzle{p, must(Parse(string(must(p.MarshalText())), Reading{}))} {
			if got := shortest(t, p); got != c.want {
				t.Errorf("%q, %+v: %d moves, want %d", c.text, c.reading, got, c.want)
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

// A file is written in the oldest version that holds it, so files of every version come back as they were.
func TestFilesOfEachVersionKeepTheirMeaning(t *testing.T) {
	for text, want := range map[string]int{
		"version: 1\nrules: free\nalong: B\nboard:\nAA..#\nA.B..\n..B..\n.....\ngoal:\n....#\n.....\n...AA\n...A.\n": 2,
		"version: 1\nrules: free\nalong: A\nboard:\nAA.\n...\ngoal:\n...\nAA.\n":                                     -1,
		"version: 2\nrules: free\ngates: A 1 0\ngoal-means: any-like-piece\nboard:\nAB\n-#\n..\ngoal:\n..\n-#\n.A\n": 1,
		"version: 2\nrules: free\ngoal-means: any-like-piece\nboard:\nAB.\ngoal:\nB.A\n":                             1,
		"version: 2\nrules: free\nalong: A:vertical\nboard:\nAA.\n...\ngoal:\n...\nAA.\n":                            1,
	} {
		p := must(Parse(text, Reading{}))
		if again := string(must(p.MarshalText())); again != text {
			t.Errorf("%s came back as\n%s", text, again)
		}
		if got := shortest(t, p); got != want {
			t.Errorf("%s takes %d moves, want %d", text, got, want)
		}
	}
}

func TestSettingsBelongToTheBoardInTheirParagraph(t *testing.T) {
	const puzzle, setting = "board: AB./...\ngoal: A 0 1\n", "goal-means: any-like-piece\nrules: free\n"
	for text, want := range map[string]string{
		puzzle + "\n" + setting + puzzle:        "named any-like-piece ",
		puzzle + "\n" + setting + "\n" + puzzle: "any-like-piece named ",
		puzzle + setting + "\n" + puzzle:        "any-like-piece named ",
		puzzle + "\n" + setting:                 "any-like-piece ",
	} {
		got := ""
		for e := range Read(strings.NewReader(text), Reading{}) {
			got += string(must(e.Puzzle, e.Err).GoalMeans()) + " "
		}
		if got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

// The piece * may be written in every way that a letter may, and Markdown's asterisks are still Markdown's.
func TestAnAsteriskIsAPieceLikeAnyOther(t *testing.T) {
	starred := must(Parse("D*/#./..", Reading{Goal: "* 2 0"}))
	lettered := must(Parse("DB/#./..", Reading{Goal: "B 2 0"}))
	for _, text := range []string{
		"B:DDL", "B DD", "BDDL", "`BDDL`", "(BDDL)", "{BDDL}", "BDDL!", "B D B D B L", "B:↓↓←", "B,down,2 B,left", "B 2 down",
		"* B:DD\n* D:R\n* B:L", "* DR\n* B:D", "**B:DDL**", "*D:R* B:D", "1. B down\n2. B down", `["B:D", "D:R"]`,
	} {
		want := fmt.Sprint(must(lettered.ParseMoves(text)))
		got, err := starred.ParseMoves(strings.ReplaceAll(text, "B", "*"))
		if err != nil || strings.ReplaceAll(fmt.Sprint(got), "*", "B") != want {
			t.Errorf("%q: %v (%v), want %s", text, got, err, want)
		}
	}
}

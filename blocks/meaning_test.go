package blocks

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide/internal/testenv"
)

// shortest returns the length of a puzzle's shortest solution, or -1 if it has none.
func shortest(t *testing.T, p Puzzle) int {
	t.Helper()
	sol, err := NewSolver(Limits{}).Solve(t.Context(), p, PerPiece)
	if _, unsolvable := errors.AsType[*UnsolvableError](err); unsolvable {
		return -1
	}
	return len(must(sol, err).Moves)
}

func TestPublishedExchanges(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	means := map[string]Meaning{"tzer": AnyOf("CDEF", "GHIJ"), "ultimate-tzer": AnyOf("CDEF", "GHIJKL")}
	proven := 0
	for _, row := range testenv.Rows(t, "blocks/exchanges.tsv") {
		if row["moves"] == "unknown" {
			continue
		}
		p := must(Parse(row["board"], Reading{Goal: row["goal"], GoalMeans: means[row["id"]]}))
		if got := shortest(t, p); strconv.Itoa(got) != row["moves"] {
			t.Errorf("%s: %d moves, want %s", row["id"], got, row["moves"])
		}
		proven++
	}
	if proven != len(means) {
		t.Errorf("%d puzzles have a published length, want %d", proven, len(means))
	}
}

func TestGroupsAndAxes(t *testing.T) {
	for _, c := range []struct {
		text    string
		reading Reading
		want    int // -1 for no solution
	}{
		{"ABC.", Reading{Goal: "BA.C", GoalMeans: AnyOf("AB")}, 1},
		{"ABC.", Reading{Goal: "BA.C", GoalMeans: AnyOf("BC")}, -1},
		{"ABCD.", Reading{Goal: "BAD.C", GoalMeans: AnyOf("AB", "CD")}, 1},
		{"ABCD.", Reading{Goal: "CDA.B", GoalMeans: AnyOf("AB", "CD")}, -1},
		{"ABCD.", Reading{Goal: "CDA.B", GoalMeans: "Any of ABCD"}, 1},
		{"ABC.", Reading{Goal: "BA.C", GoalMeans: "any-of\u00a0AB", Along: "C\uff1a\u00a0horizontal"}, 1},
		{"AB./...", Reading{Goal: "A 0 2", GoalMeans: AnyOf("AB")}, 1}, // the goal need not name all of a group
		{"aA./...", Reading{Goal: "a 0 2", GoalMeans: AnyOf("aA")}, 1},
		{"p1 p2 q1 ./. . . .", Reading{Goal: "p1 0 1, p2 0 0", GoalMeans: AnyOf("p1 p2")}, 0},
		{"AB./...", Reading{Goal: "A 1 1", Along: "A:horizontal"}, -1},
		{"AB./...", Reading{Goal: "A 0 2", Along: "A: Horizontal B:vertical"}, 2},
		{"AB./...", Reading{Goal: "A 0 2", Along: "AB:horizontal"}, -1},
		{"AA./...", Reading{Goal: "A 1 0", Along: "A:vertical"}, 1},
		{"AA./...", Reading{Goal: "A 0 1", Along: "A:vertical"}, -1},
		{"AA./A../...", Reading{Goal: "A 1 1", Along: "A:vertical"}, -1},
		{"AAB./....", Reading{Rules: RushHour, Along: "B:vertical"}, 2},
		{"along: B:vertical\ngoal-means: any-of AC\nboard: AB./C..\ngoal: A 1 2", Reading{}, 1},
		{"board,goal,along,goal_means\nAB./C..,A 1 2,B:vertical,any-of AC\n", Reading{}, 1},
		{`{"board":"AB./C..","goal":"A 1 2","along":"AC:vertical","goal_means":"any-of AC"}`, Reading{}, -1},
	} {
		p, err := Parse(c.text, c.reading)
		if err != nil {
			t.Errorf("%q, %+v: %v", c.text, c.reading, err)
			continue
		}
		for _, p := range []Puzzle{p, must(Parse(string(must(p.MarshalText())), Reading{}))} {
			if got := shortest(t, p); got != c.want {
				t.Errorf("%q, %+v: %d moves, want %d", c.text, c.reading, got, c.want)
			}
		}
	}
}

func TestBadGroupsAndAxes(t *testing.T) {
	for _, c := range []struct {
		reading Reading
		want    string
	}{
		{Reading{GoalMeans: AnyOf()}, "cannot mean"},
		{Reading{GoalMeans: AnyOf("AZ")}, `piece "Z", which is not on the board`},
		{Reading{GoalMeans: AnyOf("A", "B")}, "by itself"},
		{Reading{GoalMeans: AnyOf("AB", "BD")}, "piece B twice"},
		{Reading{GoalMeans: AnyOf("AC")}, "A and C differ"},
		{Reading{GoalMeans: AnyOf("AB"), Along: "B:vertical"}, "A and B differ"},
		{Reading{GoalMeans: AnyOf("AB"), Gates: "A 1 3"}, "A and B differ"},
		{Reading{Along: "A"}, "write A:horizontal or A:vertical"},
		{Reading{Along: "A:sideways"}, "is not like A:horizontal"},
		{Reading{Along: ":vertical"}, "is not like A:horizontal"},
		{Reading{Along: "C vertical"}, "as in BC or A:horizontal"},
		{Reading{Along: "C, C:vertical"}, "both axes"},
	} {
		c.reading.Goal = "A 1 1"
		if _, err := Parse("ABCC/D...", c.reading); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v, want %q", c.reading, err, c.want)
		}
	}
}

func TestEqualRulesAreWrittenAlike(t *testing.T) {
	for _, r := range []Reading{
		{Along: "E, D:vertical, B:vertical", GoalMeans: AnyOf("AC", "BD")},
		{Along: "DB:vertical E:horizontal", GoalMeans: "any_of: DB CA"},
	} {
		r.Goal = "A 1 1"
		p := must(Parse("ABCD/EE..", r))
		if got := fmt.Sprint(p.AlongString(), "; ", p.GoalMeans()); got != "E B:vertical D:vertical; any-of AC, BD" {
			t.Errorf("%+v: %s", r, got)
		}
	}
}

func TestTheGoalNamesThePieceThatStandsIn(t *testing.T) {
	p := must(Parse("ABC/...", Reading{Goal: "A 0 1, C 0 0", GoalMeans: AnyOf("AB")}))
	if goal := p.Goal(); goal[0].Name != "B" || goal[1].Name != "C" || p.Solved() {
		t.Errorf("the goal is %v", goal)
	}
}

func ExampleAnyOf() {
	// A must get to the far corner, but B and C may end either way round. D moves only up and down.
	p, _ := Parse("ABC/D..", Reading{Goal: "CB./..A", GoalMeans: AnyOf("BC"), Along: "D:vertical"})
	text, _ := p.MarshalText()
	fmt.Printf("%s", text)
	// Output:
	// version: 2
	// rules: free
	// along: D:vertical
	// goal-means: any-of BC
	// board:
	// ABC
	// D..
	// goal:
	// CB.
	// ..A
}

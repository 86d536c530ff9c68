package blocks

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/testenv"
)

const threeCars = "..B.../..B.../XXB.../..CC../....../......"

func TestClassLines(t *testing.T) {
	for _, between := range []string{"\t", ",", ";", " ", " | ", ": "} {
		for _, board := range []string{threeCars, strings.NewReplacer("/", "", ".", "o").Replace(threeCars), "huarong-dao"} {
			for _, moves := range []string{
				"C:R B:DDD",
				"C+1, B+3",
				"C right 1",
				"CR",
				"C:R Q:L",
				"The answer is C:R.",
				"no idea",
				"unsolvable",
				"",
			} {
				for name, id := range map[string]string{"": "", "Ann" + between: "Ann", "Ann Lee" + between: "Ann Lee"} {
					line := name + board + between + moves
					got := slices.Collect(ReadAttempts(strings.NewReader(line), Reading{}))
					e := got[0]
					if len(got) != 1 || e.ID != id || e.Moves != moves || e.Puzzle.String() != must(Parse(board, Reading{})).String() {
						t.Errorf("%q is %q, %v, %q (%v)", line, e.ID, e.Puzzle, e.Moves, e.Err)
					}
				}
			}
		}
	}
}

func TestVerifyPublishedMoves(t *testing.T) {
	for name, want := range map[string]Verdict{
		"reports/moves-car-csv.csv":             {Correct: true, Length: 8},
		"reports/moves-count-first.txt":         {Correct: true, Length: 8},
		"faults/moves-unknown-piece.txt":        {Length: 1, Illegal: 2},
		"faults/moves-illegal-then-unknown.txt": {Illegal: 1},
	} {
		e := Entry{Puzzle: must(Parse(threeCars, Reading{})), Moves: string(must(os.ReadFile(testenv.Data(t, name))))}
		g := slices.Collect(NewSolver(Limits{}).VerifyList(t.Context(), slices.Values([]Entry{e}), PerStep))[0]
		if v := g.Verdict; g.Err != nil || v.Correct != want.Correct || v.Length != want.Length || v.Illegal != want.Illegal {
			t.Errorf("%s: %+v (%v)", name, v, g.Err)
		}
	}
}

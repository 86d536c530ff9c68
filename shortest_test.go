package slide_test

import (
	"testing"

	"github.com/slide/slide"
)

func TestKnownCountsOfShortestSolutions(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithOptimal()))
	for text, want := range map[string][2]int{"fe169b4c0a73d852": {2, 52}, "2 3 4 1 5 x 7 6 8": {4, 19}, "1 2/3 0": {1, 0}} {
		distinct := map[string]bool{}
		for sol, err := range solver.Shortest(t.Context(), parse(text)) {
			distinct[sol.String()] = true
			if err != nil || sol.Length != want[1] || end(t, sol) != sol.Goal {
				t.Errorf("%s: %v (%v)", text, sol, err)
			}
		}
		count, _, err := solver.CountShortest(t.Context(), parse(text))
		if err != nil || count.Int64() != int64(want[0]) || len(distinct) != want[0] {
			t.Errorf("%s: counted %v and listed %d (%v), want %d", text, count, len(distinct), err, want[0])
		}
	}
}

// The engines' automata prune twins of equal length, which must all be counted.
func TestCountsMatchBreadthFirstSearch(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithOptimal()))
	for _, c := range [][3]int{{4, 2, 36}, {4, 3, 16}, {6, 6, 10}} {
		distance, ways := census(must(slide.GapLast().Board(c[0], c[1])), c[2], slide.Single)
		most := 0
		for _, n := range ways {
			most = max(most, n)
		}
		checked := map[int]bool{} // one board for each number of solutions
		for b, want := range ways {
			if checked[want] {
				continue
			}
			checked[want] = true
			got, sol, err := solver.CountShortest(t.Context(), b)
			if err != nil || got.Int64() != int64(want) || sol.Length != distance[b] {
				t.Errorf("%v: %v solutions (%v), want %d", b, got, err, want)
			}
		}
		if most < 2 {
			t.Errorf("%v has no twins to lose", c)
		}
	}
}

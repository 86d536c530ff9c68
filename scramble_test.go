package slide_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/slide/slide"
)

func TestASeedAlwaysGivesTheSameBoards(t *testing.T) {
	for _, kind := range [][]slide.Option{nil, {slide.WithWalk(25)}, {slide.WithDistance(30)}} {
		var runs [2][]slide.Board
		for i := range runs {
			solver := must(slide.NewSolver(slide.WithThreads(1+3*i), slide.WithSeed(5), slide.WithTime(0)))
			for b, err := range solver.Scrambles(t.Context(), 4, 4, 10+i, kind...) {
				runs[i] = append(runs[i], must(b, err))
			}
		}
		if !slices.Equal(runs[0], runs[1][:10]) || runs[0][0] == runs[0][1] {
			t.Errorf("%v\n%v", runs[0], runs[1])
		}
	}
}

func TestDistanceIsExact(t *testing.T) {
	for _, c := range [][3]int{
		{3, 3, 0}, {3, 3, 31}, {2, 2, 6}, {7, 1, 6}, {5, 2, 40}, {4, 4, 1}, {4, 4, 47}, {5, 5, 34}, {10, 10, 41},
	} {
		b := scramble(c[0], c[1], 1, slide.WithDistance(c[2]), slide.WithTime(0))
		if sol := must(slide.Solve(t.Context(), b, slide.WithOptimal())); sol.Length != c[2] {
			t.Errorf("%v: %v takes %d", c, b, sol.Length)
		}
	}
}

func TestDistancesOutOfReach(t *testing.T) {
	for c, rare := range map[[3]int]bool{
		{3, 3, 32}: false, {4, 4, 81}: false, {3, 4, 54}: false, {5, 1, 5}: false, {4, 4, -1}: false, {4, 4, 80}: true,
	} {
		_, err := slide.Scramble(t.Context(), c[0], c[1], slide.WithDistance(c[2]), slide.WithTime(50*time.Millisecond))
		if _, limited := errors.AsType[*slide.LimitError](err); err == nil || limited != rare {
			t.Errorf("%v: %v", c, err)
		}
	}
}

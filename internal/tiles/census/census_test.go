package census

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
)

func TestCountsMatchBreadthFirstSearch(t *testing.T) {
	for _, s := range []grid.Shape{{W: 2, H: 2}, {W: 2, H: 4}, {W: 3, H: 3}} {
		var want []int64
		for _, k := range oracle.All(s, 1) {
			want = append(want, make([]int64, max(0, k.Distance+1-len(want)))...)
			want[k.Distance]++
		}
		r, err := Take(t.Context(), budget.NewPool(0), s, 1, false, 100, 1, func(int64) {})
		if err != nil || !slices.Equal(r.Counts, want) || len(r.Hardest) != 1 {
			t.Errorf("%v: got %v and %d boards (%v), want %v", s, r.Counts, len(r.Hardest), err, want)
		}
	}
}

func TestRotationsTakeWhatIsEstimated(t *testing.T) {
	for _, s := range []grid.Shape{{W: 2, H: 2}, {W: 2, H: 5}, {W: 3, H: 3}, {W: 3, H: 4}} {
		c, held := &search{Shape: s}, 0
		if err := c.listRotations(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, pair := range c.rotations {
			for _, r := range pair {
				if r != nil {
					held += 8*cap(r.change[0]) + 8*cap(r.change[1]) + cap(r.odd)
				}
			}
		}
		if most := rotationBytes(s); float64(held) > most || most > float64(2*held+64<<10) {
			t.Errorf("%v: they take %d bytes, and the estimate is %.0f", s, held, most)
		}
	}
}

func TestAnEndedContextCountsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := Take(ctx, budget.NewPool(0), grid.Shape{W: 2, H: 5}, 0, false, 100, 1, func(int64) {})
	if !errors.Is(err, context.Canceled) || len(r.Counts) > 0 {
		t.Errorf("got %v (%v)", r.Counts, err)
	}
}

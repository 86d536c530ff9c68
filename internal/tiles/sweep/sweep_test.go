package sweep

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

func TestSweepBeatsReductionOnAnyGoal(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, s := range []grid.Shape{{W: 2, H: 30}, {W: 25, H: 3}, {W: 4, H: 18}} {
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		var paths [2]string
		for i := range paths {
			sweep := Sweep{
				Cores:    budget.NewPool(2 * i),
				Variants: 2,
				MaxWidth: 1400 / min(s.W, s.H) / (min(s.W, s.H) - 1),
				Stop:     func(int64) bool { return false },
				Afford:   func(int64) int64 { return 1e12 },
			}
			o := sweep.Run(p, 9)
			if o.Rest.Cells() > 9 {
				t.Fatalf("%v: %v is left", s, o.Rest.Shape)
			}
			tail, _ := reduce.Solve(t.Context(), o.Rest)
			o.Play(tail)
			plain, _ := reduce.Solve(t.Context(), p)
			paths[i] = o.Path.String()
			if !p.SolvedBy(o.Path) || o.Path.Len() > plain.Len()*3/4 {
				t.Errorf("%v: %d moves against reduction's %d", p, o.Path.Len(), plain.Len())
			}
		}
		if paths[0] != paths[1] {
			t.Errorf("%v: the threads changed the path", s)
		}
	}
}

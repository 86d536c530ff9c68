package drift

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

func TestADriftIsLegalAndItsMarksAreTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, s := range []grid.Shape{{W: MinSide, H: MinSide}, {W: MinSide, H: 150}, {W: 128, H: 128}} {
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		d := Run(p, func(int) bool { return false })
		for _, m := range []Mark{d.Marks[0], d.Marks[len(d.Marks)/2], d.Marks[len(d.Marks)-1]} {
			q, legal := p.After(d.Until(m.Manhattan))
			if !legal || q.Manhattan() != m.Manhattan {
				t.Fatalf("%v: after %d steps the distance is %d, not %d (legal: %v)", s, m.Steps, q.Manhattan(), m.Manhattan, legal)
			}
		}
		gained := p.Manhattan() - d.Marks[len(d.Marks)-1].Manhattan
		if gained < p.Manhattan()/2 || 2*d.Path.Len() > 5*gained {
			t.Errorf("%v: %d steps took %d off a distance of %d", s, d.Path.Len(), gained, p.Manhattan())
		}
	}
}

// The oracle tries every shortest path.
func TestAHopTakesTheBestPath(t *testing.T) {
	squares := func(p grid.Puzzle) (sum int) {
		for cell, tile := range p.Tiles {
			x, y := p.XY(cell)
			homeX, homeY := p.XY(int(tile))
			if cell != p.Gap {
				sum += (x-homeX)*(x-homeX) + (y-homeY)*(y-homeY)
			}
		}
		return sum
	}
	var least func(p grid.Puzzle, to int) int
	least = func(p grid.Puzzle, to int) int {
		if p.Gap == to {
			return squares(p)
		}
		best := 1 << 30
		for _, d := range grid.Dirs {
			if q := p.Clone(); q.Move(d) && p.Distance(q.Gap, to) < p.Distance(p.Gap, to) {
				best = min(best, least(q, to))
			}
		}
		return best
	}
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p := grid.Random(grid.Shape{W: 6, H: 7}, 0, rng)
		b, to := newBoard(p), rng.IntN(p.Cells())
		b.hop(b.pointOf(to))
		if q, legal := p.After(b.path); !legal || q.Gap != to || squares(q) != least(p, to) {
			t.Fatalf("%v: %v is not the best way to cell %d", p, b.path, to)
		}
	}
}

package shorten

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/prune"
	"github.com/slide/slide/internal/tiles/reduce"
)

func TestLoopsAreCut(t *testing.T) {
	p := grid.Solved(grid.Shape{W: 3, H: 3}, 0)
	p.Move(grid.Down)
	var path grid.Path
	for range 3 { // three turns of a square put everything back
		path.Extend(grid.PathOf(grid.Right, grid.Down, grid.Left, grid.Up), 0, 4)
	}
	path.Push(grid.Up)
	if got := Loops(p, path); got.String() != "U" {
		t.Errorf("got %v", got)
	}
}

func TestWindowsShortenTheSameOnAnyThreads(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	w := Windows{Rules: prune.Everything(), Length: 18, Nodes: 2000, Stop: func() bool { return false }}
	for _, s := range []grid.Shape{{W: 6, H: 6}, {W: 2, H: 9}, {W: 9, H: 4}} {
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		path, _ := reduce.Solve(t.Context(), p)
		alone, _ := w.Shorten(budget.NewPool(0), p, path)
		shared, _ := w.Shorten(budget.NewPool(3), p, path)
		if !p.SolvedBy(alone) || alone.Len() >= path.Len() || alone.String() != shared.String() {
			t.Errorf("%v: %d moves became %d alone and %d shared", p, path.Len(), alone.Len(), shared.Len())
		}
	}
}

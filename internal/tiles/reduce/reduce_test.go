package reduce

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
)

func check(t *testing.T, p grid.Puzzle) grid.Path {
	t.Helper()
	path, err := Solve(t.Context(), p)
	if err != nil || !p.SolvedBy(path) {
		t.Fatalf("%v: %v does not solve it (%v)", p, path, err)
	}
	return path
}

func TestSolvesEverySmallBoard(t *testing.T) {
	for _, s := range []grid.Shape{{W: 2, H: 2}, {W: 3, H: 2}, {W: 2, H: 3}, {W: 1, H: 4}, {W: 5, H: 1}} {
		for home := range s.Cells() {
			for _, k := range oracle.All(s, home) {
				if path := check(t, k.Puzzle); (s.IsLine() || s.Cells() == 4) && path.Len() != k.Distance {
					t.Fatalf("%v: %d moves, want %d", k.Puzzle, path.Len(), k.Distance)
				}
			}
		}
	}
}

func TestSolvesAnyShapeAndGoal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 6000 {
		most := 5 + 25*(i%50/49)
		s := grid.Shape{W: 2 + rng.IntN(most), H: 2 + rng.IntN(most)}
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		if path := check(t, p); path.Len() > 6*p.Manhattan()+8*s.Cells() {
			t.Fatalf("%v: %d moves for a Manhattan distance of %d", p, path.Len(), p.Manhattan())
		}
	}
}

func BenchmarkSolve100x100(b *testing.B) {
	p := grid.Random(grid.Shape{W: 100, H: 100}, 0, rand.New(rand.NewPCG(1, 1)))
	for b.Loop() {
		if _, err := Solve(b.Context(), p); err != nil {
			b.Fatal(err)
		}
	}
}

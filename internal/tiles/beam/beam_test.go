package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/reduce"
)

func never() bool { return false }

func TestAWideEnoughBeamIsBreadthFirstSearch(t *testing.T) {
	s, rng := grid.Shape{W: 3, H: 3}, rand.New(rand.NewPCG(1, 1))
	var tables []*pdb.Table
	for _, tiles := range []uint32{0x1e, 0x1e0} {
		p := pdb.New(s, tiles, 0)
		block, _ := p.Build(t.Context(), budget.NewPool(0), func(float64) {})
		table, _ := pdb.NewTable(p, block.Bytes)
		tables = append(tables, table)
	}
	h := kernel.NewHeuristic(s, 0, [][]*pdb.Table{tables})
	for range 10 {
		p := grid.Random(s, 0, rng)
		root, _ := h.Root(p)
		want := oracle.Distance(p)
		b := Tabled{Cores: budget.NewPool(3), Heuristic: h, Width: 50_000, Shards: 5, Stop: never}
		if path, found, _ := b.Run(&root, want+10); !found || path.Len() != want || !p.SolvedBy(path) {
			t.Errorf("%v: got %v, want %d moves", p, path, want)
		}
		if _, found, _ := b.Run(&root, want-2); want > root.Bound() && found {
			t.Errorf("%v: found a solution within %d moves", p, want-2)
		}
	}
}

func TestSweepBeatsPeelOnAnyShapeAndGoal(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, s := range []grid.Shape{{W: 6, H: 6}, {W: 9, H: 7}, {W: 2, H: 30}, {W: 25, H: 3}, {W: 18, H: 18}} {
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		var paths [2]string
		for i := range paths {
			sweep := Sweep{Cores: budget.NewPool(2 * i), Variants: 2, MaxWidth: 80, Stop: func(int64) bool { return false }, Afford: func(int64) float64 { return 1e12 }}
			o := sweep.Run(p, 9)
			if o.Rest.Cells() > 9 {
				t.Fatalf("%v: %v is left", s, o.Rest.Shape)
			}
			tail, _ := reduce.Solve(t.Context(), o.Rest)
			o.Play(tail)
			plain, _ := reduce.Solve(t.Context(), p)
			if paths[i] = o.Path.String(); !p.SolvedBy(o.Path) || o.Path.Len() > plain.Len()*3/4 {
				t.Errorf("%v: %d moves against peel's %d", p, o.Path.Len(), plain.Len())
			}
		}
		if paths[0] != paths[1] {
			t.Errorf("%v: the threads changed the path", s)
		}
	}
}

package engines

import (
	"cmp"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
)

func withFirstTier(t *testing.T, solver *Solver, s grid.Shape, home int) {
	tiers := solver.Tables.Open(tables.Goal{Shape: s, Home: home})
	defer tiers.Close()
	if _, err := tiers.Get(t.Context(), 0, tables.Watcher{Building: func(string, float64) {}}); err != nil {
		t.Fatal(err)
	}
}

func TestProofsFromTheGoalMatchBreadthFirstSearch(t *testing.T) {
	rng, solver := rand.New(rand.NewPCG(2, 2)), newSolver(1, 1<<26)
	for _, g := range []tables.Goal{
		{Shape: grid.Shape{W: 4, H: 4}},
		{Shape: grid.Shape{W: 3, H: 5}, Home: 4},
		{Shape: grid.Shape{W: 2, H: 8}},
	} {
		withFirstTier(t, solver, g.Shape, g.Home)
		for i := range 30 {
			p := oracle.Walk(g.Shape, g.Home, 17+i%4, rng).Map(grid.Symmetry(i % grid.Symmetries))
			request := optimal
			request.From = &Result{Lower: QuickBound(p, false), Remainder: Remainder{Backward: true}}
			r, err := solver.Solve(t.Context(), Problem{Puzzle: &p}, request)
			if want := oracle.Distance(p); err != nil || !r.Proven() || r.Lower != want || !p.SolvedBy(r.Path) || !r.Backward {
				t.Errorf("%v: %+v (%v), want %d", p, r, err, want)
			}
		}
	}
}

func TestChoosingTheDirectionSavesNodesAndChangesNoLength(t *testing.T) {
	shape, rng, solver := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(3, 3)), newSolver(1, 3<<20)
	withFirstTier(t, solver, shape, 0)
	var nodes [2]int64 // each direction's nodes in the last iteration that finds nothing
	for range 12 {
		p := grid.Random(shape, 0, rng)
		want, _ := solver.Solve(t.Context(), Problem{Puzzle: &p}, optimal)
		for i, ahead := range []time.Duration{0, time.Second} {
			b, end := solver.Begin(t.Context(), time.Time{}, 0)
			r := solver.newRun(b, optimal)
			r.take(p)
			tb := r.newTabled()
			err := tb.change(tb.tiers.Best())
			for err == nil && !r.Over() {
				if r.Lower == want.Length-2 {
					err = tb.chooseDirection(ahead)
				}
				before, at := r.Nodes, r.Lower
				err = cmp.Or(err, tb.deepening.Prove(time.Second))
				if at == want.Length-2 {
					nodes[i] += r.Nodes - before
				}
			}
			tb.tiers.Close()
			end()
			if got, err := r.finish(err); err != nil || got.Length != want.Length || !p.SolvedBy(got.Path) {
				t.Errorf("%v: %+v (%v), want %d", p, got, err, want.Length)
			}
		}
	}
	if nodes[1] > nodes[0]*9/10 {
		t.Errorf("%d nodes forward, and %d in the chosen direction", nodes[0], nodes[1])
	}
}

package engines

import (
	"cmp"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

var optimal = Request{Aim: schedule.Aim{Optimal: true}}

func newSolver(threads int, bytes int64) *Solver {
	return New(budget.NewResources(threads, bytes), folder.Folder(""))
}

func TestEveryShapeAndGoalGetsATrueProof(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	rng, solver, n := rand.New(rand.NewPCG(1, 1)), newSolver(2, 1<<30), 0
	for w := 2; w <= 5; w++ {
		for s := (grid.Shape{W: w, H: w}); s.Cells() <= pdb.MaxCells; s.H++ {
			for home := range s.Cells() {
				if !tables.Exist(s, false) || grid.Canonical(s, home).Cell(s, home) != home {
					continue
				}
				n++
				if n%3 != 0 {
					continue
				}
				// With a tier loaded, even an easy board goes to the tables.
				tiers := solver.Tables.Open(tables.Goal{Shape: s, Home: home})
				if _, err := tiers.Get(t.Context(), 0, tables.Watcher{Building: func(string, float64) {}}); err != nil {
					t.Fatal(err)
				}
				p := oracle.Walk(s, home, 19+rng.IntN(2), rng).Map(grid.Symmetry(rng.IntN(grid.Symmetries)))
				r, err := solver.Solve(t.Context(), Problem{Puzzle: &p}, optimal)
				if want := oracle.Distance(p); err != nil || !r.Proven() || r.Lower != want || !p.SolvedBy(r.Path) {
					t.Errorf("%v: %+v (%v), want %d", p, r, err, want)
				}
				tiers.Close()
			}
		}
	}
}

// A proof changes its layers in the middle of an iteration, and must lose no subtree by it.
func TestSelectedLayersProveTheSame(t *testing.T) {
	shape, rng, solver := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(8, 8)), newSolver(2, 1<<24)
	var partitions [][]*pdb.Table
	for _, parts := range [][]uint32{
		{0x1132, 0x08cc, 0xe600}, {0x003e, 0x07c0, 0xf800}, {0x3310, 0x006e, 0xcc80},
		{0x1112, 0x6624, 0x88c8}, {0x0236, 0x0cc8, 0xf100},
	} {
		var partition []*pdb.Table
		for _, tiles := range parts {
			pattern := pdb.New(shape, tiles, 0)
			allocation, _ := pattern.Build(t.Context(), solver.Cores, func(float64) {})
			table, _ := pdb.NewTable(pattern, allocation.Bytes)
			partition = append(partition, table)
		}
		partitions = append(partitions, partition)
	}
	set := &tables.Set{Candidates: kernel.Layers(shape, 0, partitions)}
	set.Heuristic, set.Automaton = kernel.NewHeuristic(shape, 0, partitions[:2]), tables.ShortAutomaton()
	changed := 0
	for range 6 {
		p := grid.Random(shape, 0, rng)
		want, _ := solver.Solve(t.Context(), Problem{Puzzle: &p}, optimal)
		b, end := solver.Begin(t.Context(), time.Time{}, 0)
		r := solver.newRun(b, optimal)
		r.take(p)
		tb := r.newTabled()
		tb.set = set
		err := tb.use(set.Tables)
		for err == nil && !r.Over() {
			if r.Lower >= want.Length-2 && tb.limit == r.Lower && tb.ida.Heuristic == set.Heuristic {
				tb.done += worthKeeping
				err = tb.useSelected(time.Second)
				if len(r.rest.Subtrees) > 0 && tb.ida.Heuristic != set.Heuristic {
					changed++
				}
			}
			err = cmp.Or(err, tb.deepening.Prove(1))
		}
		tb.tiers.Close()
		end()
		if got, err := r.finish(err); err != nil || got.Length != want.Length || !p.SolvedBy(got.Path) {
			t.Errorf("%v: %+v (%v), want %d", p, got, err, want.Length)
		}
	}
	if changed < 2 {
		t.Errorf("only %d proofs changed their layers", changed)
	}
}

// Each run is cut short, and the next may go on with another solver, which has other tables.
func TestRunsGoOnFromEachOther(t *testing.T) {
	turns := rand.New(rand.NewPCG(5, 6)) // how many are drawn depends on the clock, so no board may come from it
	for _, multi := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(5, 5))
		solvers, resumed := []*Solver{newSolver(2, 1<<22), newSolver(1, 1<<23)}, 0
		// A faster machine is cut short less often, and so needs more boards.
		for i := 0; i < grid.Symmetries || resumed < 10; i++ {
			if i == 500 {
				t.Fatalf("only %d runs began with subtrees", resumed)
			}
			p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rng)
			if multi {
				p = oracle.Walk(p.Shape, 0, 44, rng)
			}
			p = p.Map(grid.Symmetry(i % grid.Symmetries))
			want, _ := solvers[1].Solve(t.Context(), Problem{Puzzle: &p}, Request{Aim: optimal.Aim, Multi: multi})
			r := Result{Lower: QuickBound(p, multi), Remainder: Remainder{Backward: !multi && i%3 == 0}}
			var err error
			for ; !r.Proven(); resumed += min(1, len(r.Subtrees)) {
				from, aim := r, schedule.Aim{Optimal: true, Patience: 600 * time.Microsecond}
				request := Request{Aim: aim, Multi: multi, From: &from, Track: true}
				r, err = solvers[turns.IntN(2)].Solve(t.Context(), Problem{Puzzle: &p}, request)
				if err != nil || r.Lower < from.Lower || r.Lower > want.Length {
					t.Fatalf("%v: %+v (%v), want %d", p, r, err, want.Length)
				}
			}
			if r.Length != want.Length || !p.SolvedBy(r.Path) {
				t.Errorf("%v: %+v, want %d", p, r, want.Length)
			}
		}
	}
}

func TestWalledProofsMatchBreadthFirstSearch(t *testing.T) {
	rng, solver := rand.New(rand.NewPCG(9, 9)), newSolver(2, 1<<26)
	for i := range 120 {
		s := []grid.Shape{{W: 3, H: 3}, {W: 5, H: 3}, {W: 4, H: 5}, {W: 9, H: 8}}[i%4]
		p := grid.Solved(s, rng.IntN(s.Cells()))
		for cell := range p.Tiles {
			p.Walls = append(p.Walls, cell != p.Home && rng.IntN(8) == 0)
		}
		for steps, back := []int{200, 70, 45, 35}[i%4], grid.Dir(4); steps > 0; steps-- {
			if d := grid.Dir(rng.IntN(4)); d != back && p.Move(d) {
				back = d.Opposite()
			}
		}
		got, err := solver.Solve(t.Context(), Problem{Puzzle: &p}, optimal)
		if want := oracle.Distance(p); err != nil || got.Length != want || got.Lower != want || !p.SolvedBy(got.Path) {
			t.Fatalf("%v: %+v (%v), want %d", p, got, err, want)
		}
	}
}

package plan

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

func everyGoal(visit func(goal)) {
	for w := 2; w <= 5; w++ {
		for s := (grid.Shape{W: w, H: w}); s.Cells() <= pdb.MaxCells; s.H++ {
			for home := range s.Cells() {
				if HasTables(s, false) && grid.Canonical(s, home).Cell(s, home) == home {
					visit(goal{s, home, false})
				}
			}
		}
	}
}

// A tile in two parts would be counted twice, and one in none would let the search
// take another board for the goal.
func TestEveryPartitionHasEachTileOnce(t *testing.T) {
	everyGoal(func(g goal) {
		tiers := g.tiers()
		if len(tiers) == 0 {
			t.Errorf("%v has no tables", g)
		}
		for _, tier := range tiers {
			slots := 0
			for i, partition := range tier.all() {
				seen := uint32(1) << g.home
				for _, p := range partition {
					if parsed, _ := parseName(patternName(p)); seen&p.Tiles != 0 || parsed == nil || *parsed != p {
						t.Errorf("%v: bad pattern %s", g, patternName(p))
					}
					seen |= p.Tiles
				}
				if i < len(tier.partitions) {
					slots += len(partition) * len(kernel.Frames(g.Shape, g.home))
				}
				if seen != 1<<g.Cells()-1 || slots > 32 {
					t.Errorf("%v: tiles %b, %d slots", g, seen, slots)
				}
			}
		}
	})
}

func TestEveryDrawnPartitionIsUsed(t *testing.T) {
	for g, bySize := range drawn {
		used := map[int]int{}
		for _, tier := range g.tiers() {
			size := 0
			for _, p := range tier.partitions[0] {
				size = max(size, p.Len())
			}
			used[size] = len(tier.all())
		}
		for size, pictures := range bySize {
			if used[size] != len(pictures) {
				t.Errorf("%v: %d of the %d partitions into parts of %d are used", g, used[size], len(pictures), size)
			}
		}
	}
}

func TestEveryShapeAndGoalGetsATrueProof(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	rng, planner, n := rand.New(rand.NewPCG(1, 1)), New(2, 1<<30, ""), 0
	everyGoal(func(g goal) {
		if n++; n%3 != 0 {
			return
		}
		// With a tier loaded, even an easy board goes to the tables.
		l := planner.enter(g)
		defer planner.leave(l)
		if _, err := l.get(t.Context(), planner, 0, watcher{func(string, float64) {}, nil}); err != nil {
			t.Fatal(err)
		}
		p := oracle.Walk(g.Shape, g.home, 19+rng.IntN(2), rng).Map(grid.Symmetry(rng.IntN(grid.Symmetries)))
		r, err := planner.Solve(t.Context(), p, Terms{Optimal: true})
		if want := oracle.Distance(p); err != nil || !r.Proven() || r.Lower != want || !p.SolvedBy(r.Path) {
			t.Errorf("%v: %+v (%v), want %d", p, r, err, want)
		}
	})
}

func TestIdleTablesMakeWayWithinTheBudget(t *testing.T) {
	const budget = 1 << 20
	rng, planner := rand.New(rand.NewPCG(2, 2)), New(1, budget, "")
	for _, home := range []int{0, 1, 5, 0, 1, 5} {
		p := oracle.Walk(grid.Shape{W: 4, H: 4}, home, 60, rng)
		r, err := planner.Solve(t.Context(), p, Terms{Optimal: true, Deadline: time.Now().Add(time.Minute)})
		if err != nil || !r.Proven() || planner.memory.Free() < 0 {
			t.Fatalf("%v: %+v (%v)", p, r, err)
		}
	}
	if !planner.makeRoom(budget) || planner.memory.Free() != budget {
		t.Errorf("%d bytes are still held", budget-planner.memory.Free())
	}
}

func FuzzParseName(f *testing.F) {
	f.Add("4x4-single-gap0-tilesfe")
	f.Add("5x5-single-paths12")
	f.Fuzz(func(t *testing.T, name string) {
		if p, _ := parseName(name); Describe(name) == "" || p != nil && patternName(*p) != name {
			t.Errorf("%q", name)
		}
	})
}

// A proof changes its layers in the middle of an iteration, and must lose no subtree by it.
func TestTailoredLayersProveTheSame(t *testing.T) {
	g, rng := goal{grid.Shape{W: 4, H: 4}, 0, false}, rand.New(rand.NewPCG(8, 8))
	plain, planner := New(1, 1<<24, ""), New(2, 1<<24, "")
	all, l := g.partitions(5, 6), planner.enter(g)
	defer planner.leave(l)
	l.tiers = func() []tier { return []tier{{partitions: all[:2], rules: rulesSpec{g.Shape, 8}, spares: all[2:]}} }
	changed := 0
	for range 6 {
		p := grid.Random(g.Shape, g.home, rng)
		want, _ := plain.Solve(t.Context(), p, Terms{Optimal: true})
		r, cancel := planner.newRun(t.Context(), Terms{Optimal: true}, newClock(Terms{}))
		r.take(p)
		tb := &tabled{run: r, ladder: l}
		for tb.equipFor(0); !r.over(); tb.prover.advance(r, 1) {
			if r.Lower >= want.Length-2 && tb.prover.limit == r.Lower && tb.search.Heuristic == tb.tables.Heuristic {
				tb.prover.since -= worthKeeping
				if tb.tailor(time.Second); len(r.Subtrees) > 0 && tb.search.Heuristic != tb.tables.Heuristic {
					changed++
				}
			}
		}
		if cancel(); r.err != nil || r.Length != want.Length || !p.SolvedBy(r.result().Path) {
			t.Errorf("%v: %+v (%v), want %d", p, r.Result, r.err, want.Length)
		}
	}
	if changed < 2 {
		t.Errorf("only %d proofs changed their layers", changed)
	}
}

package idastar

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/prune"
)

type divisible interface {
	search
	Resume(int, []grid.Path) error
	Subtrees() []grid.Path
}

func always() bool { return true }

// The trees are deeper than a node's trail, and each piece of them goes to an engine with
// other tables or another automaton than the one that named it.
func TestSubtreesPassBetweenEngines(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, s := range []grid.Shape{{W: 4, H: 4}, {W: 2, H: 8}} {
		weak, strong := tablesFor(t, s, 0, 4), tablesFor(t, s, 0, 5)
		weak.Automaton = prune.Everything()
		pauses := 0
		for range 6 {
			p := oracle.Walk(s, 0, 64*4/s.W, rng)
			want := solve(t, newSearch(t, strong, p), p, budget.NewPool(1), never)
			engines := []divisible{newSearch(t, weak, p), newSearch(t, strong, p), NewConflictSearch(p, automatonFor(t, s, 6))}
			for _, limit := range []int{want - 2, want} {
				found := false
				for todo := [][]grid.Path{{{}}}; len(todo) > 0; todo = todo[1:] {
					e := engines[rng.IntN(len(engines))]
					if err := e.Resume(limit, todo[0]); err != nil {
						t.Fatal(err)
					}
					switch e.Run(budget.NewPool(0), always) {
					case Found:
						path, err := e.Path()
						found = true
						if err != nil || path.Len() != limit || !p.SolvedBy(path) {
							t.Fatalf("%v: %v does not solve it in %d (%v)", p, path, limit, err)
						}
					case Paused:
						left := e.Subtrees()
						todo = slices.AppendSeq(todo, slices.Chunk(left, (len(left)+1)/2))
						pauses++
					}
				}
				if found != (limit == want) {
					t.Fatalf("%v takes %d moves, but found is %v at %d", p, want, found, limit)
				}
			}
		}
		if pauses < 100 {
			t.Errorf("%v: only %d pauses", s, pauses)
		}
	}
}

func TestSettledSubtreesAreExactlyWhatIsLeft(t *testing.T) {
	s, rng := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(6, 6))
	tables, p := tablesFor(t, s, 0, 5), grid.Random(s, 0, rng)
	whole := newSearch(t, tables, p)
	limit := solve(t, newSearch(t, tables, p), p, budget.NewPool(1), never) - 2
	whole.Begin(limit)
	estimate := whole.Estimate(16)
	whole.Run(budget.NewPool(0), never)
	if ratio := estimate / float64(whole.Nodes()); ratio < 0.5 || ratio > 2 {
		t.Errorf("%.0f nodes were estimated, and there are %d", estimate, whole.Nodes())
	}

	pieces, nodes := 0, int64(0)
	for todo := []grid.Path{{}}; len(todo) > 0; pieces++ {
		piece := newSearch(t, tables, p)
		if err := piece.Resume(limit, todo); err != nil {
			t.Fatal(err)
		}
		piece.Run(budget.NewPool(0), always)
		piece.Settle(budget.NewPool(0), never)
		todo, nodes = piece.Subtrees(), nodes+piece.Nodes()
	}
	if nodes != whole.Nodes() || pieces < 5 {
		t.Errorf("%d pieces have %d nodes, and the whole %d", pieces, nodes, whole.Nodes())
	}
}

func TestStrangeSubtreesAreRefused(t *testing.T) {
	s := grid.Shape{W: 3, H: 4}
	p, _ := grid.Solved(s, 0).After(grid.PathOf(grid.Down, grid.Right))
	for _, e := range []divisible{newSearch(t, tablesFor(t, s, 0, 3), p), NewConflictSearch(p, prune.Everything())} {
		for _, steps := range []grid.Path{grid.PathOf(grid.Up, grid.Up), grid.PathOf(grid.Up, grid.Down, grid.Up, grid.Down)} {
			if err := e.Resume(4, []grid.Path{steps}); !errors.Is(err, ErrSubtree) {
				t.Errorf("%v: got %v", steps, err)
			}
		}
	}
}

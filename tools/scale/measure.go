package main

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"time"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

// descents is how many paths from the root have their splits measured.
const descents = 48

// meter measures subtrees of one iteration by searching them.
type meter struct {
	solver *engines.Solver
	board  grid.Puzzle
	limit  int
	sizes  map[string]int64
	err    error
}

func (g *meter) search(subtree grid.Path) distribute.Outcome {
	from := &engines.Result{Lower: g.limit, Remainder: engines.Remainder{Subtrees: []grid.Path{subtree}}}
	o := distribute.Perform(context.Background(), g.solver, distribute.Task{
		Kind:    distribute.Subtrees,
		Problem: engines.Problem{Puzzle: &g.board},
		From:    from,
		Time:    time.Hour,
		Ahead:   time.Hour,
	}, nil)
	if o.Fault != "" {
		g.err = errors.New(o.Fault)
	} else if o.Lower <= g.limit {
		g.err = errors.New("the board is solved before its iterations are big enough; try another -seed")
	}
	return o
}

func (g *meter) size(subtree grid.Path) int64 {
	size, known := g.sizes[subtree.String()]
	if _, legal := g.board.After(subtree); legal && !known && subtree.Len() < g.limit {
		size = g.search(subtree).Nodes
		g.sizes[subtree.String()] = size
	}
	return size
}

// children returns the subtrees below a parent that the search does not prune, and each one's share of their nodes.
func (g *meter) children(parent grid.Path) (paths []grid.Path, shares split) {
	total := 0.0
	for d := range grid.Dir(4) {
		child := parent.Clone()
		child.Push(d)
		if size := float64(g.size(child)); size > 0 {
			paths, shares, total = append(paths, child), append(shares, size), total+size
		}
	}
	for i := range shares {
		shares[i] /= total
	}
	return paths, shares
}

// measure finds a board's first iteration with at least some number of nodes, and records how its subtrees
// divide. It follows random paths from the root, choosing each child in proportion to its nodes.
func measure(solver *engines.Solver, board grid.Puzzle, nodes int64, rng *rand.Rand) (*tree, error) {
	g, t := &meter{solver: solver, board: board, limit: board.Manhattan()}, &tree{}
	for g.err == nil {
		o := g.search(grid.Path{})
		t.nodes, t.growth = o.Nodes, float64(o.Nodes)/float64(max(1, t.nodes))
		if o.Nodes >= nodes {
			break
		}
		g.limit = o.Lower
	}
	g.sizes = map[string]int64{"": t.nodes}
	seen := map[string]bool{}
	for range descents {
		for at := (grid.Path{}); g.err == nil; {
			paths, shares := g.children(at)
			if len(paths) == 0 {
				break
			}
			if class := bits.Len64(uint64(g.size(at))); !seen[at.String()] {
				seen[at.String()], t.splits[class] = true, append(t.splits[class], shares)
			}
			at = paths[shares.draw(rng)]
		}
	}
	t.measured = len(seen)
	t.extend()
	return t, g.err
}

package textbook

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/slide/slide"
)

// node is a Node in the search tree.
type node struct {
	Node
	parent *node
	// later counts the siblings that were made after it, and those of them that do not repeat their path.
	later struct{ all, fresh int }
}

// run is what all the methods share: making children, and counting the work.
type run struct {
	Search
	slide.Problem
	ctx      context.Context
	estimate func(slide.Board) float64
	stats    slide.Stats
	births   births
	bound    float64 // no solution is shorter, if the search is Optimal
	skipped  bool    // some node was never expanded, as its estimate was infinite, so failure proves nothing
	room     int     // how many boards memory has been reserved for
}

func newRun(ctx context.Context, s Search, p slide.Problem) (*run, error) {
	r := &run{Search: s, Problem: p, ctx: ctx, estimate: func(slide.Board) float64 { return 0 }}
	if !s.Method.Informed() {
		return r, nil
	}
	// One push can bring several tiles home, so these estimates may be too high.
	r.Heuristic.Admissible = r.Heuristic.Admissible && p.Metric == slide.Single
	var err error
	r.estimate, err = s.Heuristic.For(p.Start, p.Goal)
	return r, err
}

// generate makes a node. A root has no parent.
func (r *run) generate(b slide.Board, parent *node, m slide.Move) *node {
	n := &node{Node: Node{ID: r.births.roots + r.births.children + 1, Board: b, Move: m, H: r.estimate(b)}, parent: parent}
	if parent == nil {
		r.births.roots++
	} else {
		n.Parent, n.G = parent.ID, parent.G+1
		r.births.children++
	}
	return n
}

// expand makes a node's children in order, and returns those that keep accepts.
func (r *run) expand(n *node, keep func(child *node) bool) (children []*node, err error) {
	r.stats.Expanded++
	moves := n.Board.MovesIn(r.Metric)
	slices.SortStableFunc(moves, func(a, b slide.Move) int {
		return cmp.Compare(slices.Index(r.Order, a.Dir.Opposite()), slices.Index(r.Order, b.Dir.Opposite()))
	})
	for _, m := range moves {
		board, _ := n.Board.Apply(m) // cannot fail, since MovesIn gives only legal moves
		child := r.generate(board, n, m)
		repeats := r.repeatsItsPath(child)
		for _, elder := range children {
			elder.later.all++
			if !repeats {
				elder.later.fresh++
			}
		}
		if repeats {
			r.births.repeating++
		} else if keep(child) {
			children = append(children, child)
			r.births.kept++
			r.stats.MaxDepth = max(r.stats.MaxDepth, child.G)
		}
	}
	if r.Trace != nil {
		e := Expansion{Node: n.Node}
		for _, child := range children {
			e.Children = append(e.Children, child.Node)
		}
		r.Trace(e)
	}
	return children, r.ctx.Err()
}

// repeatsItsPath reports whether NoUndo or NoCycles drops a node. Neither needs any board to be marked.
func (r *run) repeatsItsPath(n *node) bool {
	if r.Repeats != NoUndo && r.Repeats != NoCycles {
		return false
	}
	for before := n.parent.parent; before != nil; before = before.parent {
		if before.Board == n.Board {
			return true
		}
		if r.Repeats == NoUndo {
			break
		}
	}
	return false
}

// hold notes the size of the frontier, and makes sure of the memory for so many boards.
func (r *run) hold(frontier, boards int) error {
	const step, overhead = 1024, 300 // bytes for a node, its marks and its garbage
	r.stats.MaxFrontier = max(r.stats.MaxFrontier, frontier)
	for ; r.room < boards; r.room += step {
		if !r.Reserve(int64(step * (overhead + 4*r.Start.Cells()))) {
			return fmt.Errorf("%w: use idastar or iddfs, which remember only one path", slide.ErrMemory)
		}
	}
	return nil
}

// finding returns the result of a search that ended at a goal, or at nil.
func (r *run) finding(goal *node) slide.Finding {
	f := slide.Finding{Found: goal != nil, Optimal: goal != nil && r.Optimal(), Stats: r.stats}
	if r.Optimal() {
		f.LowerBound = int(math.Ceil(r.bound - 1e-6))
	}
	for n := goal; n != nil && n.parent != nil; n = n.parent {
		f.Moves = append(f.Moves, n.Move)
	}
	slices.Reverse(f.Moves)
	f.Stats.Generated = r.generated(goal)
	tree := f.Stats.Generated
	if r.Counting == Children { // that count leaves out the root, which the formula needs
		tree++
	}
	f.Stats.Branching = branching(float64(tree), len(f.Moves))
	return f
}

// branching solves 1 + b + b² + … + b^depth = nodes for b, by halving.
func branching(nodes float64, depth int) float64 {
	if depth == 0 {
		return 0
	}
	low, high := 1.0, nodes
	for range 64 {
		if b := (low + high) / 2; (math.Pow(b, float64(depth+1))-1)/(b-1) > nodes {
			high = b
		} else {
			low = b
		}
	}
	return low
}

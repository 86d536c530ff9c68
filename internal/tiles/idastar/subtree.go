package idastar

import (
	"cmp"
	"errors"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
)

// A subtree is the paths of an iteration that start with some steps, and those steps
// are its name. What is left of an iteration is a list of subtrees, which holds this
// promise: if the board has a solution as long as the limit, the alphabetically first
// one is in one of them.
//
// No table and no automaton ever prunes that solution. So a list that one search leaves
// can be taken up, or shared out, by searches that have other tables or none. No value
// is carried over: each looks its boards up afresh.

// ErrSubtree says that a path given to Resume does not lead to a subtree of the iteration.
var ErrSubtree = errors.New("a subtree does not belong to this search")

// checkSubtrees returns an error unless each is legal, and has fewer moves than the limit.
func checkSubtrees(p grid.Puzzle, limit int, subtrees []grid.Path, multi bool) error {
	for _, steps := range subtrees {
		if _, legal := p.After(steps); !legal || steps.Moves(multi) >= limit {
			return ErrSubtree
		}
	}
	return nil
}

// A branch is a stack of nodes that all descend from the end of one path, its base. Their trails and depths are
// counted from there.
type branch struct {
	base  grid.Path
	stack []kernel.Node
}

// Resume is Begin for only some subtrees. The limit may be less than Bound.
func (s *Search) Resume(limit int, subtrees []grid.Path) error {
	s.limit, s.found, s.branch, s.waiting, s.queue = limit, false, branch{}, nil, nil
	if err := checkSubtrees(s.puzzle, limit, subtrees, false); err != nil || (limit-s.Bound())%2 != 0 {
		return ErrSubtree
	}
	batch := new(kernel.Batch)
	for rest := slices.SortedFunc(slices.Values(subtrees), grid.Path.Compare); len(rest) > 0; {
		// Subtrees that are adjacent in that order share a branch, as long as the steps after
		// their common prefix fit in a trail.
		n, shared, longest := 1, rest[0].Len(), rest[0].Len()
		for ; n < min(len(rest), kernel.MaxBatch); n++ {
			common := rest[0].Common(rest[n])
			longest = max(longest, rest[n].Len())
			if longest-common > kernel.TrailSteps {
				break
			}
			shared = common
		}
		b, err := s.grow(batch, rest[0].Slice(0, shared), rest[:n])
		if err != nil {
			return err
		}
		rest = rest[n:]
		if len(b.stack) > 0 {
			s.waiting = append(s.waiting, b)
		}
	}
	return nil
}

// place is where a node is in its branch.
type place struct {
	depth int
	trail uint64
}

// grow makes the branch that holds the root nodes of some subtrees, which all start with base. It leaves out those
// that this search would have pruned.
func (s *Search) grow(batch *kernel.Batch, base grid.Path, subtrees []grid.Path) (branch, error) {
	b, left := branch{base: base}, s.limit-base.Len()
	p, _ := s.puzzle.After(base)
	root, err := s.heuristic.Root(p)
	previous, allowed := s.Automaton.After(base)
	if err != nil || !allowed || root.Bound() > left {
		return b, err
	}
	if left > root.Reach() {
		return b, ErrSubtree
	}
	isRoot := map[place]bool{} // true for a subtree's root, and false for an ancestor of one
	for _, steps := range subtrees {
		var at place
		for ; base.Len()+at.depth < steps.Len(); at.depth++ {
			if _, known := isRoot[at]; !known {
				isRoot[at] = false
			}
			at.trail |= uint64(steps.At(base.Len()+at.depth)) << (2 * at.depth)
		}
		isRoot[at] = true
	}
	level := []kernel.Node{root.Node(left)}
	level[0].SetTransition(previous)
	for len(level) > 0 {
		for _, node := range level {
			if arrived, onTheWay := isRoot[place{node.Depth(), node.Trail()}]; arrived {
				b.stack = append(b.stack, node)
			} else if onTheWay {
				batch.Add(node)
			}
		}
		if batch.Len() > 0 {
			batch.Expand(s.heuristic, s.Automaton)
		}
		level = batch.Spill(level[:0], 0)
	}
	return b, nil
}

// Subtrees returns what is left of a paused iteration. A node that is deeper than its
// trail is named by an ancestor, so a little work would be done again.
func (s *Search) Subtrees() (subtrees []grid.Path) {
	for _, b := range s.branches() {
		places := make([]place, len(b.stack))
		for i := range b.stack {
			places[i] = place{min(b.stack[i].Depth(), kernel.TrailSteps), b.stack[i].Trail()}
		}
		slices.SortFunc(places, func(x, y place) int { return cmp.Or(cmp.Compare(x.depth, y.depth), cmp.Compare(x.trail, y.trail)) })
		for _, at := range slices.Compact(places) {
			subtrees = append(subtrees, b.path(at.depth, at.trail))
		}
	}
	return subtrees
}

// branches returns all the nodes that are left.
func (s *Search) branches() []branch {
	s.stack = s.endBestFirst(s.stack)
	return append(slices.Clip(s.waiting), s.branch)
}

func (b *branch) path(depth int, trail uint64) grid.Path {
	path := b.base.Clone()
	path.Extend(grid.Packed(depth, trail), 0, depth)
	return path
}

// Settle is Run for just the nodes that are deeper than their trails can record. Once it has finished those,
// Subtrees names no work that has already been done.
func (s *Search) Settle(cores *budget.Pool, stop func() bool) Outcome {
	s.stack = s.endBestFirst(s.stack)
	named := branch{base: s.base}
	s.stack = slices.DeleteFunc(s.stack, func(node kernel.Node) bool {
		if node.Depth() <= kernel.TrailSteps {
			named.stack = append(named.stack, node)
		}
		return node.Depth() <= kernel.TrailSteps
	})
	if len(named.stack) > 0 {
		s.waiting = append(s.waiting, named)
	}
	s.runBranch(cores, stop)
	return s.outcome()
}

package idastar

import (
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// PushSearch is IDA* in the multi-tile metric, for boards of up to
// pdb.MaxMultiCells. Its limit rises by one, since a solution's length has no
// fixed parity. Two pushes along one axis are never better than one, so the axes
// alternate; nothing else is pruned.
//
// It goes depth first by batches: the surviving children of a batch are cut into
// batches in their turn, so that each table is read for many boards at once.
type PushSearch struct {
	forest
	puzzle    grid.Puzzle
	heuristic *pdb.PushHeuristic
	limit     int
	nodes     atomic.Int64
}

const (
	pushBatch = 256
	// A pause loses the work done in a subtree, so stop is called only after this many of the subtree's nodes.
	pushPollNodes = 4 * pollNodes
	// Once the search has made many times splitNodes, an iteration is split into about pushSubtrees subtrees, and
	// into more as it grows, so that a pause loses little.
	pushSubtrees = 256
)

// NewPushSearch prepares to solve a solvable puzzle of the heuristic's shape and goal.
func NewPushSearch(h *pdb.PushHeuristic, p grid.Puzzle) *PushSearch {
	return &PushSearch{puzzle: p, heuristic: h}
}

// Bound returns the tables' lower bound for the puzzle.
func (s *PushSearch) Bound() (bound int) {
	for use := range s.heuristic.Uses {
		var value [1]uintptr
		s.heuristic.Read(value[:], []pdb.PushBoard{s.heuristic.Board(s.puzzle, 1<<use)})
		bound = max(bound, int(value[0]))
	}
	return bound
}

// Nodes returns how many nodes have been generated.
func (s *PushSearch) Nodes() int64 { return s.nodes.Load() }

// Begin starts an iteration. The limit must be a proven lower bound.
func (s *PushSearch) Begin(limit int) {
	s.limit, s.todo = limit, []grid.Path{{}}
	want := min(s.Nodes()/splitNodes*4, pushSubtrees+s.Nodes()/splitNodes)
	for depth := 1; depth < limit && int64(len(s.todo)) < min(want, 1<<18); depth++ {
		var deeper []grid.Path
		for _, prefix := range s.todo {
			deeper = s.appendPushes(deeper, prefix)
		}
		s.todo = deeper
	}
}

// Resume is Begin for only some subtrees, each named by whole pushes.
func (s *PushSearch) Resume(limit int, subtrees []grid.Path) error {
	s.limit, s.todo = limit, subtrees
	return checkSubtrees(s.puzzle, limit, subtrees, grid.Path.Runs)
}

// appendPushes appends the subtrees that are one push below another.
func (s *PushSearch) appendPushes(subtrees []grid.Path, prefix grid.Path) []grid.Path {
	p, _ := s.puzzle.After(prefix)
	for _, d := range grid.Dirs {
		if prefix.Len() > 0 && d.Vertical() == prefix.At(prefix.Len()-1).Vertical() {
			continue
		}
		longer := prefix.Clone()
		for at, ok := p.Step(p.Gap, d); ok; at, ok = p.Step(at, d) {
			longer.Push(d)
			subtrees = append(subtrees, longer.Clone())
		}
	}
	return subtrees
}

// Run works on the iteration, as Search.Run does. A pause loses the work in the subtrees
// under way, and splits them so that the next loses less.
func (s *PushSearch) Run(cores *budget.Pool, stop func() bool) Outcome {
	return s.share(cores, stop, func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path) {
		w := s.newPusher(prefix, stop)
		defer w.release()
		outcome, at := w.descend(0)
		s.nodes.Add(w.made)
		switch outcome {
		case Found:
			prefix = prefix.Clone()
			prefix.Join(w.trace(at))
			return Found, []grid.Path{prefix}
		case Paused:
			// A subtree pauses only after thousands of nodes, so it is deep enough to split.
			return Paused, s.appendPushes(nil, prefix)
		}
		return Exhausted, nil
	})
}

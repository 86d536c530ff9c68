package idastar

import (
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
	Forest
	heuristic *pdb.PushHeuristic
}

const (
	pushBatch = 256
	// A pause loses the work done in a subtree, so stop is called only after this many of the subtree's nodes.
	pushPollNodes = 4 * pollNodes
)

// NewPushSearch prepares to solve a solvable puzzle of the heuristic's shape and goal.
func NewPushSearch(h *pdb.PushHeuristic, p grid.Puzzle) *PushSearch {
	return &PushSearch{Forest: Forest{Puzzle: p, Multi: true}, heuristic: h}
}

// Bound returns the tables' lower bound for the puzzle.
func (s *PushSearch) Bound() (bound int) {
	for use := range s.heuristic.Uses {
		var value [1]uintptr
		s.heuristic.Read(value[:], []pdb.PushBoard{s.heuristic.Board(s.Puzzle, 1<<use)})
		bound = max(bound, int(value[0]))
	}
	return bound
}

// Run works on the iteration, as Search.Run does. A pause loses the work in the subtrees
// under way, and splits them so that the next loses less.
func (s *PushSearch) Run(cores *budget.Pool, stop func() bool) Outcome {
	return s.Share(cores, stop, func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path) {
		w := s.newPusher(prefix, stop)
		defer w.release()
		outcome, at := w.descend(0)
		s.Made.Add(w.made)
		switch outcome {
		case Found:
			prefix = prefix.Clone()
			prefix.Join(w.trace(at))
			return Found, []grid.Path{prefix}
		case Paused:
			// A subtree pauses only after thousands of nodes, so it is deep enough to split.
			return Paused, s.Children(prefix)
		}
		return Exhausted, nil
	})
}

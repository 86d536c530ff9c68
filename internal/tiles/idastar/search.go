// Package idastar finds shortest solutions, and proves them so.
//
// Its main engine is IDA* (Korf, 1985): depth-first searches under a rising
// limit on moves made plus a lower bound on moves to go. An iteration that ends
// without a solution proves that none is that short, and since all of a board's
// solutions have one parity, the limit rises by two.
package idastar

import (
	"sync"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// Tables is what a Search consults.
type Tables struct {
	Heuristic *kernel.Heuristic
	Automaton *prune.Automaton
}

// Outcome is how a run of a search ended.
type Outcome int

// The outcomes.
const (
	Paused    Outcome = iota // told to stop; another run goes on from there
	Exhausted                // no solution is as short as the limit
	Found                    // a solution as long as the limit
)

// Search is IDA* over pattern tables, for one puzzle.
//
// Once its tree is too big to search best first, an iteration is a stack of nodes
// still to be expanded. A worker takes them a batch at a time from the top, and
// hands half of its stack to any core that falls idle. Nodes are never merged, as
// the automaton's state belongs to the path and not to the board.
type Search struct {
	Tables
	heuristic *kernel.Heuristic // Tables.Heuristic, perhaps with inversions added
	puzzle    grid.Puzzle
	root      kernel.Root
	limit     int
	nodes     atomic.Int64
	halt      atomic.Bool

	begun    int64 // the nodes when the iteration began
	patience int64 // the nodes at which it stops going best first

	mu      sync.Mutex
	queue   *kernel.Queue // in place of the stack, while the iteration goes best first
	branch                // the branch being searched
	waiting []branch      // the other branches of a resumed iteration
	found   bool
	trail   uint64 // the first steps of the solution
}

// NewSearch prepares to solve a solvable puzzle of the tables' shape and goal.
func NewSearch(t Tables, p grid.Puzzle) (*Search, error) {
	root, err := t.Heuristic.Root(p)
	return &Search{Tables: t, heuristic: t.Heuristic, puzzle: p, root: root}, err
}

// AddInversions makes the search prune by the inversion distance too, if at the root that is higher than the
// tables' bound. Otherwise it would cost more than it saves. It must be called before Begin.
func (s *Search) AddInversions() (err error) {
	if across, down := s.puzzle.InversionMoves(); across+down > s.Bound() {
		s.heuristic = s.Heuristic.WithInversions()
		s.root, err = s.heuristic.Root(s.puzzle)
	}
	return err
}

// Bound returns the tables' lower bound for the puzzle.
func (s *Search) Bound() int { return s.root.Bound() }

// Root returns the puzzle as the tables see it.
func (s *Search) Root() *kernel.Root { return &s.root }

// Nodes returns how many nodes have been generated.
func (s *Search) Nodes() int64 { return s.nodes.Load() }

// Begin starts an iteration. The limit must be a proven lower bound, of the
// parity of Bound, no less than that and no more than the root's Reach.
func (s *Search) Begin(limit int) {
	s.beginDepthFirst(limit)
	before := s.Nodes() - s.begun
	s.begun = s.Nodes()
	if s.Nodes() <= bestFirstNodes {
		s.beginBestFirst(before)
	}
}

// beginDepthFirst starts an iteration that goes depth first throughout.
func (s *Search) beginDepthFirst(limit int) {
	s.limit, s.found, s.trail = limit, limit == 0, 0
	s.branch, s.waiting, s.queue = branch{stack: append(s.stack[:0], s.root.Node(limit))}, nil, nil
}

// Run works on the iteration until it ends or stop returns true. Stop is called
// often, from several goroutines. The caller must have entered the pool.
func (s *Search) Run(cores *budget.Pool, stop func() bool) Outcome {
	s.runBranch(cores, stop)
	for !s.found && len(s.stack) == 0 && len(s.waiting) > 0 {
		last := len(s.waiting) - 1
		s.branch, s.waiting = s.waiting[last], s.waiting[:last]
		s.runBranch(cores, stop)
	}
	return s.outcome()
}

func (s *Search) runBranch(cores *budget.Pool, stop func() bool) {
	if s.found || len(s.stack) == 0 && s.queue == nil {
		return
	}
	s.halt.Store(false)
	var helpers sync.WaitGroup
	w := newWorker(s, s.stack)
	s.stack = s.stack[:0]
	if w.run(cores, &helpers, stop) {
		cores.Lend(helpers.Wait)
	}
}

func (s *Search) outcome() Outcome {
	switch {
	case s.found:
		return Found
	case len(s.stack) > 0 || len(s.waiting) > 0 || s.queue != nil:
		return Paused
	}
	return Exhausted
}

// report records the first steps of a solution, and halts the search.
func (s *Search) report(trail uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found, s.trail = true, trail
	s.halt.Store(true)
}

// Path returns the solution that Run found. A node remembers only its first
// steps, which keeps it small; the rest are found again by searching on from
// there, in a tree that is a tiny part of the whole.
func (s *Search) Path() (grid.Path, error) {
	path := s.path(min(s.limit-s.base.Len(), kernel.TrailSteps), s.trail)
	if s.limit == path.Len() {
		return path, nil
	}
	p, _ := s.puzzle.After(path)
	rest, err := NewSearch(s.Tables, p)
	if err != nil {
		return path, err
	}
	rest.Begin(s.limit - path.Len())
	if rest.Run(budget.NewPool(0), func() bool { return false }) != Found {
		return path, pdb.ErrDamaged
	}
	tail, err := rest.Path()
	path.Extend(tail, 0, tail.Len())
	return path, err
}

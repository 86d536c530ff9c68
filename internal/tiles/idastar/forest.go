package idastar

import (
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// A Forest is what the plainer searches share: an iteration as a list of subtrees, each named by the path to its
// root, which the cores share out. The first subtree with a solution gives the answer, so that the threads cannot
// change it.
type Forest struct {
	Puzzle grid.Puzzle  // it must be solvable
	Multi  bool         // a move is a push of any length
	Limit  int          // of the iteration under way
	Made   atomic.Int64 // the nodes that have been generated

	todo []grid.Path
	path grid.Path
}

// An iteration is split into a few subtrees for each splitNodes that the search has made. Past enoughSubtrees, which
// keep every core busy, their number grows more slowly, so that a pause still loses little.
const splitNodes, enoughSubtrees, mostSubtrees = 1 << 15, 256, 1 << 18

// Nodes returns how many nodes have been generated.
func (f *Forest) Nodes() int64 { return f.Made.Load() }

// Begin starts an iteration. The limit must be a proven lower bound.
func (f *Forest) Begin(limit int) {
	f.Limit, f.todo = limit, []grid.Path{{}}
	want := min(f.Nodes()/splitNodes*4, enoughSubtrees+f.Nodes()/splitNodes, mostSubtrees)
	for depth := 1; depth < limit && int64(len(f.todo)) < want; depth++ {
		var deeper []grid.Path
		for _, prefix := range f.todo {
			deeper = append(deeper, f.Children(prefix)...)
		}
		f.todo = deeper
	}
}

// Resume is Begin for only some subtrees, each named by whole moves.
func (f *Forest) Resume(limit int, subtrees []grid.Path) error {
	f.Limit, f.todo = limit, subtrees
	return checkSubtrees(f.Puzzle, limit, subtrees, f.Multi)
}

// Children returns the subtrees that are one move below another. No move undoes the last, or could be part of it.
func (f *Forest) Children(prefix grid.Path) (subtrees []grid.Path) {
	p, gap := &f.Puzzle, f.Puzzle.Gap
	var barred [4]bool
	for d := range prefix.All() {
		gap, barred = gap+p.Offsets()[d], [4]bool{}
		barred[d], barred[d.Opposite()] = f.Multi, true
	}
	for _, d := range grid.Dirs {
		longer := prefix
		for at, ok := p.Step(gap, d); ok && !barred[d] && !p.Walls.Has(at); at, ok = p.Step(at, d) {
			longer = longer.Clone()
			longer.Push(d)
			subtrees = append(subtrees, longer)
			if !f.Multi {
				break
			}
		}
	}
	return subtrees
}

// Path returns the solution that Run found.
func (f *Forest) Path() (grid.Path, error) { return f.path, nil }

// Subtrees returns what is left of a paused iteration.
func (f *Forest) Subtrees() []grid.Path { return slices.Clone(f.todo) }

// A SubtreeSearch searches the subtree below a path. With Found it returns the solution, and with Paused,
// smaller subtrees that hold what it has not searched.
type SubtreeSearch func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path)

// Share spreads the subtrees over the cores, and searches until all are done or stop returns true.
func (f *Forest) Share(cores *budget.Pool, stop func() bool, search SubtreeSearch) Outcome {
	outcomes := make([]Outcome, len(f.todo))
	paths := make([][]grid.Path, len(f.todo))
	var solved atomic.Int64 // the first subtree known to have a solution
	solved.Store(int64(len(f.todo)))
	cores.For(len(f.todo), func(i int) {
		halt := func() bool { return solved.Load() < int64(i) || stop() }
		if i > 0 && halt() {
			paths[i] = f.todo[i : i+1]
			return
		}
		outcomes[i], paths[i] = search(f.todo[i], halt)
		if outcomes[i] == Found {
			for low := solved.Load(); int64(i) < low && !solved.CompareAndSwap(low, int64(i)); {
				low = solved.Load()
			}
		}
	})
	i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o != Exhausted })
	switch {
	case i < 0:
		return Exhausted
	case outcomes[i] == Found:
		f.path = paths[i][0]
		return Found
	}
	var left []grid.Path
	for i, outcome := range outcomes {
		if outcome == Found {
			left = append(left, f.todo[i])
		} else {
			left = append(left, paths[i]...)
		}
	}
	f.todo = left
	return Paused
}

// Estimate returns -1: these searches cannot tell how many nodes are left.
func (*Forest) Estimate(int) float64 { return -1 }

// Settle does nothing for a Forest, whose Subtrees never include work that has been done.
func (*Forest) Settle(*budget.Pool, func() bool) Outcome { return Paused }

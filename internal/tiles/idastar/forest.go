package idastar

import (
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// forest is an iteration as a list of subtrees, each named by the path to its root,
// which the cores share out. The first subtree with a solution gives the answer, so
// that the threads cannot change it.
type forest struct {
	todo []grid.Path
	path grid.Path
}

// Path returns the solution that Run found.
func (f *forest) Path() (grid.Path, error) { return f.path, nil }

// Subtrees returns what is left of a paused iteration.
func (f *forest) Subtrees() []grid.Path { return slices.Clone(f.todo) }

// A subtreeSearch searches the subtree below a path. With Found it returns the solution, and with Paused,
// smaller subtrees that hold what it has not searched.
type subtreeSearch func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path)

// share spreads the subtrees over the cores, and searches until all are done or stop returns true.
func (f *forest) share(cores *budget.Pool, stop func() bool, search subtreeSearch) Outcome {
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
func (*forest) Estimate(int) float64 { return -1 }

// Settle does nothing for a forest, whose Subtrees never include work that has been done.
func (*forest) Settle(*budget.Pool, func() bool) Outcome { return Paused }

package idastar

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/prune"
)

// chosenLayers is where one more layer costs as much time as it saves.
const chosenLayers = 4

// Selection picks the layers that suit one puzzle.
//
// A table sees only the conflicts among its own tiles, and most of a board's conflicts last
// deep into its tree. So a few layers that are picked for the board prune better than twice
// as many that are picked for all boards. They are picked one at a time, each by counting
// the nodes of a small iteration with every candidate beside the others.
type Selection struct {
	Puzzle     grid.Puzzle
	Candidates []kernel.Layer
	Rules      *prune.Automaton
	// Sample is about how many nodes each trial has. The limit of none is above Limit.
	Sample int64
	Limit  int

	nodes atomic.Int64
}

// SelectionTrials returns about how many samples' worth of nodes an Selection makes.
func SelectionTrials(candidates int) int64 { return 2 * chosenLayers * int64(candidates) }

// Nodes returns how many nodes have been generated.
func (a *Selection) Nodes() int64 { return a.nodes.Load() }

// Run returns the layers that it picked, or nil if stop returns true first. The threads do not
// change its choice.
func (a *Selection) Run(cores *budget.Pool, stop func() bool) (chosen []kernel.Layer) {
	limit := a.Puzzle.LinearConflict()
	for range chosenLayers {
		// A tree that is too small says more of its root than of what lies below.
		var best int
		var least int64
		for ; ; limit += 2 {
			if limit < a.Limit && a.count(chosen, best, limit, func(n int64) bool { return n >= a.Sample/2 }) < a.Sample/2 {
				continue
			}
			if best, least = a.pick(cores, chosen, limit, stop); stop() {
				return nil
			}
			if least >= a.Sample/8 || limit >= a.Limit {
				break
			}
		}
		chosen = append(chosen, a.Candidates[best])
	}
	return chosen
}

// pick returns the first candidate that leaves the fewest nodes, and how many.
func (a *Selection) pick(cores *budget.Pool, chosen []kernel.Layer, limit int, stop func() bool) (best int, nodes int64) {
	counts := make([]int64, len(a.Candidates))
	var least atomic.Int64
	least.Store(math.MaxInt64)
	cores.For(len(counts), func(i int) {
		counts[i] = a.count(chosen, i, limit, func(n int64) bool { return n > least.Load() || stop() })
		for old := least.Load(); counts[i] < old && !least.CompareAndSwap(old, counts[i]); {
			old = least.Load()
		}
	})
	return slices.Index(counts, least.Load()), least.Load()
}

// count returns the nodes of an iteration with one more layer, or as many as are enough.
// Whatever it picks is a true bound, so a failure here can wait for the search to meet it.
func (a *Selection) count(chosen []kernel.Layer, candidate, limit int, enough func(nodes int64) bool) int64 {
	h := kernel.Combine(a.Puzzle.Shape, a.Puzzle.Home, append(slices.Clip(chosen), a.Candidates[candidate]))
	s, err := NewSearch(Tables{h, a.Rules}, a.Puzzle)
	if err != nil || s.Bound() > limit {
		return 0
	}
	s.beginDeep(limit)
	s.Run(budget.NewPool(0), func() bool { return enough(s.Nodes()) })
	a.nodes.Add(s.Nodes())
	return s.Nodes()
}

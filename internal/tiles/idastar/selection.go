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

// chosenLayers is how many layers are picked. One more would cost as much time as it saves.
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
	Automaton  *prune.Automaton
	// Sample is about how many nodes each trial has.
	Sample int64
	// Limit is the highest limit that a trial's iteration may have.
	Limit int

	nodes atomic.Int64
}

// SelectionTrials returns about how many samples' worth of nodes a Selection makes.
func SelectionTrials(candidates int) int64 { return 2 * chosenLayers * int64(candidates) }

// Nodes returns how many nodes have been generated.
func (sel *Selection) Nodes() int64 { return sel.nodes.Load() }

// Run returns the layers that it picked, or nil if stop returns true first. The threads do not
// change its choice.
func (sel *Selection) Run(cores *budget.Pool, stop func() bool) (chosen []kernel.Layer) {
	limit := sel.Puzzle.LinearConflict()
	for range chosenLayers {
		// Raise the limit until the trials are big enough: a small tree says little about
		// the deep nodes, where the real search spends its time.
		var best int
		var least int64
		for ; ; limit += 2 {
			if limit < sel.Limit && sel.count(chosen, best, limit, func(n int64) bool { return n >= sel.Sample/2 }) < sel.Sample/2 {
				continue
			}
			best, least = sel.pick(cores, chosen, limit, stop)
			if stop() {
				return nil
			}
			if least >= sel.Sample/8 || limit >= sel.Limit {
				break
			}
		}
		chosen = append(chosen, sel.Candidates[best])
	}
	return chosen
}

// pick tries each candidate beside the chosen layers. It returns the first that leaves the fewest nodes, and that
// count.
func (sel *Selection) pick(cores *budget.Pool, chosen []kernel.Layer, limit int, stop func() bool) (best int, nodes int64) {
	counts := make([]int64, len(sel.Candidates))
	var least atomic.Int64
	least.Store(math.MaxInt64)
	cores.For(len(counts), func(i int) {
		counts[i] = sel.count(chosen, i, limit, func(n int64) bool { return n > least.Load() || stop() })
		for old := least.Load(); counts[i] < old && !least.CompareAndSwap(old, counts[i]); {
			old = least.Load()
		}
	})
	return slices.Index(counts, least.Load()), least.Load()
}

// count returns the nodes of an iteration with one more layer, and stops counting once
// enough returns true. A damaged table counts as 0 here, and the real search reports it.
func (sel *Selection) count(chosen []kernel.Layer, candidate, limit int, enough func(nodes int64) bool) int64 {
	h := kernel.Combine(sel.Puzzle.Shape, sel.Puzzle.Home, append(slices.Clip(chosen), sel.Candidates[candidate]))
	s, err := NewSearch(Tables{h, sel.Automaton}, sel.Puzzle)
	if err != nil || s.Bound() > limit {
		return 0
	}
	s.beginDepthFirst(limit)
	s.Run(budget.NewPool(0), func() bool { return enough(s.Nodes()) })
	sel.nodes.Add(s.Nodes())
	return s.Nodes()
}

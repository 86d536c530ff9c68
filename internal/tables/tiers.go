package tables

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A Set is the tables of one tier, ready to use.
type Set struct {
	idastar.Tables
	// Candidates are all the layers that these tables offer. A hard board selects the few that suit it best.
	Candidates []kernel.Layer
	// Pushes is set in place of Tables and Candidates in the multi-tile metric.
	Pushes *pdb.PushHeuristic

	number int
	tier   tier
}

// Extends reports whether s differs from a lower Set only in having more Candidates.
func (s *Set) Extends(lower *Set) bool { return lower != nil && s.tier.extends(lower.tier) }

// Tiers holds one goal's tables, and decides when to move up to the next tier of them.
//
// A tier is worth getting once the time spent searching, or plainly about to be, matches its
// cost. So an easy board never waits for a big table, and no workload pays much more than
// twice what it would with hindsight.
type Tiers struct {
	Goal
	// Selections caches the layers that were selected for each hard board, for as long as the tables are in
	// memory.
	Selections sync.Map

	cache *Cache
	tiers func() []tier
	users int // guarded by the cache's lock

	best   atomic.Pointer[Set]
	boards atomic.Int64 // boards begun since the best tier was loaded
	nodes  atomic.Int64 // nodes searched since then
	prices atomic.Pointer[priceList]

	turn     chan struct{} // held by whoever is loading or building
	ready    map[int]*Set  // guarded by turn
	inverses sync.Map      // of *Set, by inversion
	loaded   sync.Map      // of *pdb.Table, by pattern
	bytes    atomic.Int64  // memory reserved for the loaded tables
}

// A Watcher is told of progress in building tables, and of notes for the user, on the goroutine that asked for the
// tables.
type Watcher struct {
	Building func(name string, done float64)
	Note     func(text string)
}

// Best returns the strongest Set in memory, or nil.
func (t *Tiers) Best() *Set { return t.best.Load() }

// Searched adds to the nodes that count toward the next tier.
func (t *Tiers) Searched(nodes int64) { t.nodes.Add(nodes) }

// Begun adds to the count of boards that have been started, from which Due works out the mean cost of one. Open
// has already counted one.
func (t *Tiers) Begun(boards int) { t.boards.Add(int64(boards)) }

// Due returns the highest tier that is worth getting now and fits the budget, or -1. The argument ahead is how
// much longer the run expects to search with its present tables, and waiting is how many more boards are known to
// be coming.
func (t *Tiers) Due(b budget.Budget, ahead time.Duration, waiting int, w Watcher) int {
	have, cores := -1, time.Duration(b.Cores.Size())
	if best := t.Best(); best != nil {
		have = best.number
	}
	if have == len(t.tiers())-1 {
		return -1
	}
	spent := onThisPlatform(time.Duration(t.nodes.Load()) * 3 * kernel.LookUpTime())
	debt, allowed := spent+budget.Scale(min(ahead, b.Left()), float64(cores)), b.Left()/3
	if waiting > 0 {
		// Expect each waiting board to take only half the mean so far, as one hard board early on would mislead.
		debt += budget.Scale(spent, float64(waiting)/float64(t.boards.Load()+1)/2)
		allowed = b.Left() / 2
	}
	costs := t.costs()
	for n := len(costs) - 1; n > have; n-- {
		switch step := t.tiers()[n]; {
		case step.due(costs[n]) > debt && n > 0:
		case t.fits(b, step, costs[n], allowed):
			return n
		case costs[n]/cores > allowed && costs[n] > time.Second:
			w.Note(fmt.Sprintf(noTimeNote, t.arguments()))
		}
	}
	return -1
}

const noTimeNote = `bigger tables would help but do not fit in the time; "slide tables build %s" makes them once for all`

// Affordable returns the highest tier that fits a third of the budget, however little has been searched, or -1.
func (t *Tiers) Affordable(b budget.Budget) int {
	for n, cost := range slices.Backward(t.costs()) {
		if t.fits(b, t.tiers()[n], cost, b.Left()/3) {
			return n
		}
	}
	return -1
}

// fits reports whether the cores can get a tier in the time allowed, given its cost on one core, and whether
// there is memory for it.
func (t *Tiers) fits(b budget.Budget, step tier, cost, allowed time.Duration) bool {
	return cost/time.Duration(b.Cores.Size()) <= allowed && b.Memory.MakeRoom(t.need(step))
}

// ForEffort returns the tier that goes with a level of effort, whatever the cache holds.
func (t *Tiers) ForEffort(level int) (n int) {
	for i, tier := range t.tiers() {
		if tier.buildTime() <= budget.Effort(level) && tier.spares == nil {
			n = i
		}
	}
	return n
}

// arguments returns the arguments of "slide tables build" that name the goal.
func (g Goal) arguments() string {
	args := g.String()
	if g.Multi {
		args += " --metric multi"
	}
	if g.Home != 0 {
		args += " --goal GOAL"
	}
	return args
}

// A priceList has what one core would take to get each tier, given what was in memory and
// in the store when it was made.
type priceList struct {
	made  time.Time
	costs []time.Duration
}

// costs returns the current prices. Another process may fill the store, so they are not kept
// for long.
func (t *Tiers) costs() []time.Duration {
	list := t.prices.Load()
	if list == nil || time.Since(list.made) > time.Second {
		list = &priceList{made: time.Now()}
		for _, tier := range t.tiers() {
			list.costs = append(list.costs, t.cost(tier))
		}
		t.prices.Store(list)
	}
	return list.costs
}

// takeTurn waits until no other run is getting tables, and lends its core meanwhile.
func (t *Tiers) takeTurn(ctx context.Context) (done func(), err error) {
	t.cache.resources.Cores.Lend(func() {
		select {
		case t.turn <- struct{}{}:
		case <-ctx.Done():
			err = ctx.Err()
		}
	})
	return func() { <-t.turn }, err
}

// Get returns tier n, loading and building what it lacks.
func (t *Tiers) Get(ctx context.Context, n int, w Watcher) (*Set, error) {
	if best := t.Best(); best != nil && best.number == n {
		return best, nil
	}
	done, err := t.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if t.ready[n] != nil {
		return t.ready[n], nil
	}
	defer t.prices.Store(nil)
	set, err := t.assemble(ctx, t.tiers()[n], w)
	if err != nil {
		return nil, err
	}
	set.number, t.ready[n] = n, set
	if best := t.Best(); best == nil || best.number < n {
		t.best.Store(set)
		t.nodes.Store(0)
		t.boards.Store(0)
	}
	return set, nil
}

// ErrUnsaved says that tables were built, but are only in memory.
var ErrUnsaved = errors.New("the tables could not be saved")

// Prepare loads or builds each tier in turn. If the last tier has spares, proofs are long enough to be worth
// searching from the goal, so Prepare also stores the tables for that, for every cell of the gap.
func (t *Tiers) Prepare(ctx context.Context, w Watcher) error {
	for n, tier := range t.tiers() {
		if _, err := t.Get(ctx, n, w); err != nil {
			return err
		} else if len(t.unsaved(tier)) > 0 {
			return ErrUnsaved
		}
	}
	last := t.tiers()[len(t.tiers())-1]
	for gap := 0; gap < t.Cells() && last.spares != nil; gap++ {
		step := t.inverse(last, gap)
		for _, p := range t.unsaved(step) {
			if err := t.build(ctx, p, w, func(_ []byte, release func()) error { release(); return nil }); err != nil {
				return err
			}
		}
		if len(t.unsaved(step)) > 0 {
			return ErrUnsaved
		}
	}
	return nil
}

// unsaved returns the patterns of a tier that the store lacks. It returns none for a store that keeps nothing.
func (t *Tiers) unsaved(step tier) []pdb.Pattern {
	if t.cache.String() == "" {
		return nil
	}
	return slices.DeleteFunc(step.patterns(), func(p pdb.Pattern) bool { return t.cache.Has(patternName(p)) })
}

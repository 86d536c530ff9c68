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
	// Candidates are the layers that a hard board may select its own from.
	Candidates []kernel.Layer
	// Pushes takes the place of all that in the multi-tile metric.
	Pushes *pdb.PushHeuristic

	number int
	tier   tier
}

// Extends reports whether s differs from a lower Set only in having more Candidates.
func (s *Set) Extends(lower *Set) bool { return lower != nil && s.tier.extends(lower.tier) }

// Tiers are one goal's tables, and the account by which it moves up through them.
//
// A tier is worth getting once the time spent searching, or plainly about to be, matches its
// cost. So an easy board never waits for a big table, and no workload pays much more than
// twice what it would with hindsight.
type Tiers struct {
	Goal
	// Selections remembers what was selected for each hard board, for as long as the tables last.
	Selections sync.Map

	cache *Cache
	tiers func() []tier
	users int // guarded by the cache's lock

	best   atomic.Pointer[Set]
	boards atomic.Int64 // begun since the best was reached
	nodes  atomic.Int64 // searched since then
	prices atomic.Pointer[priceList]

	turn     chan struct{} // held by whoever is loading or building
	ready    map[int]*Set  // guarded by turn
	inverses sync.Map      // of *Set, by inversion
	loaded   sync.Map      // of *pdb.Table, by pattern
	bytes    atomic.Int64  // reserved for them
}

// A Watcher hears how getting tables goes, on the goroutine that asked for them.
type Watcher struct {
	Building func(name string, done float64)
	Note     func(text string)
}

// Best returns the strongest Set in memory, or nil.
func (t *Tiers) Best() *Set { return t.best.Load() }

// Searched adds to the nodes that count toward the next tier.
func (t *Tiers) Searched(nodes int64) { t.nodes.Add(nodes) }

// Begun adds to the boards that those nodes are shared among. Open counts one.
func (t *Tiers) Begun(boards int) { t.boards.Add(int64(boards)) }

// Due returns the highest tier that is worth getting now and fits the budget, or -1. The run
// expects to search for ahead more with the tables that there are, and waiting counts the
// boards that are known to come after it.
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
		// Half the mean so far, as one hard board early on would mislead.
		debt += budget.Scale(spent, float64(waiting)/float64(t.boards.Load()+1)/2)
		allowed = b.Left() / 2
	}
	costs := t.costs()
	for n := len(costs) - 1; n > have; n-- {
		switch {
		case t.tiers()[n].due(costs[n]) > debt && n > 0:
		case costs[n]/cores > allowed:
			if costs[n] > time.Second {
				w.Note(fmt.Sprintf("bigger tables would help but do not fit in the time; \"slide tables build %s\" makes them once for all", t.arguments()))
			}
		case b.Memory.MakeRoom(t.need(t.tiers()[n])):
			return n
		}
	}
	return -1
}

// Affordable returns the highest tier that fits a third of the budget, however little has been searched, or -1.
func (t *Tiers) Affordable(b budget.Budget) int {
	costs := t.costs()
	for n := len(costs) - 1; n >= 0; n-- {
		if costs[n]/time.Duration(b.Cores.Size()) <= b.Left()/3 && b.Memory.MakeRoom(t.need(t.tiers()[n])) {
			return n
		}
	}
	return -1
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

// arguments returns those that name the goal to the command.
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

// Prepare loads or builds each tier in turn. Where proofs are so long that the last has spares,
// it also stores what the inverses of that need.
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

// unsaved returns the patterns of a tier that the store lacks, unless it keeps nothing.
func (t *Tiers) unsaved(step tier) []pdb.Pattern {
	return slices.DeleteFunc(step.patterns(), func(p pdb.Pattern) bool { return t.cache.String() == "" || t.cache.Has(patternName(p)) })
}

package plan

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// tables is a tier that is ready to use.
type tables struct {
	idastar.Tables
	candidates []kernel.Layer      // for an audition
	gauges     []pdb.PushHeuristic // in their place, for the multi-tile metric
	tier       int
}

// ladder is a goal's tiers, and the account by which it climbs them.
//
// A tier is worth getting once the time spent searching, or plainly about to be,
// matches its cost. So an easy board never waits for a big table, and no workload
// pays much more than twice what it would with hindsight.
type ladder struct {
	goal
	tiers    func() []tier
	top      atomic.Pointer[tables]            // the best tier loaded
	users    int                               // guarded by the planner's lock
	tailored map[[pdb.MaxCells]uint16]tailored // by puzzle, guarded likewise

	boards atomic.Int64 // begun since the top was reached
	nodes  atomic.Int64 // searched since then

	prices atomic.Pointer[priceList]

	turn  chan struct{} // held by whoever is loading or building
	shelf *shelf
	ready map[int]*tables // guarded by turn
}

// priceList has what one core would take to get each tier, given what was in
// memory and in the cache when it was made.
type priceList struct {
	made  time.Time
	costs []time.Duration
}

// enter returns a goal's ladder, which is safe from eviction until leave.
func (p *Planner) enter(g goal) *ladder {
	p.mu.Lock()
	defer p.mu.Unlock()
	l := p.ladders[g]
	if l == nil {
		l = &ladder{goal: g, tiers: sync.OnceValue(g.tiers), turn: make(chan struct{}, 1), shelf: &shelf{Planner: p}, ready: map[int]*tables{}}
		l.tailored = map[[pdb.MaxCells]uint16]tailored{}
		p.ladders[g] = l
	}
	l.users++
	l.boards.Add(1)
	return l
}

func (p *Planner) leave(l *ladder) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l.users--
}

// makeRoom drops the tables of goals that nobody is working on until so many
// bytes are free, and reports whether they are.
func (p *Planner) makeRoom(bytes int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := int64(0)
	for _, l := range p.ladders {
		if l.users == 0 {
			idle += l.shelf.bytes.Load()
		}
	}
	if free := p.memory.Free(); free >= bytes || free+idle < bytes {
		return free >= bytes
	}
	for g, l := range p.ladders {
		if l.users == 0 && p.memory.Free() < bytes {
			p.memory.Release(l.shelf.bytes.Load())
			delete(p.ladders, g)
		}
	}
	runtime.GC() // which unmaps them
	return p.memory.Free() >= bytes
}

// nodeTime is what a node costs one core on this machine, on the scale of
// buildTime.
func nodeTime() time.Duration {
	return 3 * kernel.LookUpTime()
}

// climb returns the best tables for a run that expects to search for ahead more
// with those it has. It loads or builds them if they are worth it and fit, and
// returns nil if none does.
func (l *ladder) climb(r *run, ahead time.Duration) *tables {
	if r.counted() {
		return l.forEffort(r)
	}
	if n := l.choose(r, ahead); n >= 0 {
		r.first() // an answer to fall back on
		// A run that gives up on tables still has those it had.
		if _, err := l.get(r.ctx, r.Planner, n, r.watcher()); errors.Is(err, pdb.ErrDamaged) {
			r.err = err
		}
	}
	return l.top.Load()
}

// choose returns the highest tier that is worth getting now, or -1.
func (l *ladder) choose(r *run, ahead time.Duration) int {
	have, cores := -1, time.Duration(r.cores.Size())
	if top := l.top.Load(); top != nil {
		have = top.tier
	}
	if have == len(l.tiers())-1 {
		return -1
	}
	spent := time.Duration(l.nodes.Load()) * nodeTime()
	debt, allowed := spent+scale(min(ahead, r.left()), float64(cores)), r.left()/3
	if r.Waiting != nil && r.Waiting() > 0 {
		// Half the mean so far, as one hard board early on would mislead.
		debt += scale(spent, float64(r.Waiting())/float64(l.boards.Load()+1)/2)
		allowed = r.left() / 2
	}
	costs := l.costs()
	for n := len(costs) - 1; n > have; n-- {
		switch {
		case l.tiers()[n].due(costs[n]) > debt && n > 0:
		case costs[n]/cores > allowed:
			if costs[n] > time.Second {
				r.note(fmt.Sprintf("bigger tables would help but do not fit in the time; \"slide tables build %s\" makes them once for all", l.describe()))
			}
		case r.makeRoom(l.shelf.need(l.tiers()[n])):
			return n
		}
	}
	return -1
}

// describe returns the arguments that name the goal to the command.
func (g goal) describe() string {
	args := g.String()
	if g.multi {
		args += " --metric multi"
	}
	if g.home != 0 {
		args += " --goal GOAL"
	}
	return args
}

// costs returns the current price list. Another process may fill the cache, so
// it is not kept for long.
func (l *ladder) costs() []time.Duration {
	list := l.prices.Load()
	if list == nil || time.Since(list.made) > time.Second {
		list = &priceList{made: time.Now()}
		for _, t := range l.tiers() {
			list.costs = append(list.costs, l.shelf.cost(t))
		}
		l.prices.Store(list)
	}
	return list.costs
}

// forEffort returns the tables that go with a run's effort, whatever they take.
func (l *ladder) forEffort(r *run) *tables {
	n, allowance := 0, newClock(r.Terms).limit
	for i, t := range l.tiers() {
		if t.buildTime() <= allowance && t.spares == nil { // a counted run holds no auditions
			n = i
		}
	}
	t, err := l.get(r.ctx, r.Planner, n, r.watcher())
	if r.ctx.Err() == nil {
		r.err = err
	}
	return t
}

// get returns tier n, loading and building what it lacks. While it waits for
// another run to do that, it lends that run its core.
func (l *ladder) get(ctx context.Context, p *Planner, n int, w watcher) (*tables, error) {
	if top := l.top.Load(); top != nil && top.tier == n {
		return top, nil
	}
	var err error
	p.cores.Lend(func() {
		select {
		case l.turn <- struct{}{}:
		case <-ctx.Done():
			err = ctx.Err()
		}
	})
	if err != nil {
		return nil, err
	}
	defer func() { <-l.turn }()
	if l.ready[n] != nil {
		return l.ready[n], nil
	}
	defer l.prices.Store(nil)
	ready, err := l.shelf.assemble(ctx, l.goal, l.tiers()[n], w)
	if err != nil {
		return nil, err
	}
	ready.tier, l.ready[n] = n, ready
	if top := l.top.Load(); top == nil || top.tier < n {
		l.top.Store(l.ready[n])
		l.nodes.Store(0)
		l.boards.Store(0)
	}
	return l.ready[n], nil
}

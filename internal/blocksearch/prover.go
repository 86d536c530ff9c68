package blocksearch

import (
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
)

// childPrice is about what breadth-first search takes to make and look up one word of a child.
const childPrice = 20 * time.Nanosecond

// prover is a bfsProver of any size.
type prover interface {
	Continue(slice time.Duration) error
	// open makes layer after layer, until the next is forecast to take the children made past [opening].
	open() error
	release()
}

// bfsProver is breadth-first search as an engine. Each layer with no goal in it raises the lower bound by one, and
// the first goal that it meets is the nearest. If the goal is a single position, a second search runs backward from
// there. Whichever has the narrower layer then grows next, until the two meet.
type bfsProver[K position, B bitboard] struct {
	forward, backward bfs[K, B]
	growing           *bfs[K, B] // the search that makes the next layer, or nil before the first
	run               *Run
	packed            *packing[K, B]
	deepening         deepening
}

func (size[K, B]) prover(run *Run, m *model, metric Metric, a *account) (prover, error) {
	packed, err := newPacking[K, B](m, metric, m.mirrored, a)
	p := &bfsProver[K, B]{run: run, packed: packed}
	p.forward.account, p.backward.account = a.part(), a.part()
	return p, err
}

func (p *bfsProver[K, B]) release() {
	p.forward.release()
	p.backward.release()
}

func (p *bfsProver[K, B]) open() (err error) {
	most := int64(opening)
	if p.run.Counted() { // all the engines are repeatable in counted time, so this one needs no head start
		most = opening >> 10
	}
	for err == nil && !p.run.Over() && p.forecast() <= most {
		err = p.Continue(budget.Forever)
	}
	if err == nil && p.packed.hasOnlyCars() && !p.packed.isComplete() {
		p.deepen()
	}
	return err
}

// forecast returns about how many children will have been made when the next layer is finished.
func (p *bfsProver[K, B]) forecast() int64 {
	if p.growing == nil {
		return 0
	}
	b := p.growing
	return p.nodes() + int64(b.parentsLeft())*b.nodes/max(1, b.seen-int64(b.parentsLeft()))
}

func (p *bfsProver[K, B]) nodes() int64 { return p.forward.nodes + p.backward.nodes }

func (p *bfsProver[K, B]) positions() int64 {
	return p.deepening.positions + p.forward.seen + p.backward.seen
}

// Continue goes on with the layer under way. When it can go no further it frees its memory, for other
// engines to use.
func (p *bfsProver[K, B]) Continue(slice time.Duration) (err error) {
	if p.forward.horizon > 0 && p.forward.horizon < p.run.Lower { // another prover has already ruled out this horizon
		p.deepen()
	}
	if p.run.Solved && p.forward.horizon >= p.run.Length {
		p.forward.horizon = p.run.Length - 1
	}
	positions := p.run.Nodes - p.positions()
	p.run.Spend(slice, childPrice*time.Duration(len(p.packed.mask)), p.nodes, func(cores *budget.Pool, pause func() bool) {
		err = p.advance(cores, pause)
	})
	p.run.Nodes = positions + p.positions()
	if err != nil {
		p.release()
	}
	if errors.Is(err, ErrInterrupted) {
		return schedule.ErrDone
	}
	return err
}

// advance works on the open layer until it is told to pause. If it finishes the layer, it gives the run a solution
// or a higher bound, or returns a *Deadlock.
func (p *bfsProver[K, B]) advance(cores *budget.Pool, pause func() bool) error {
	if p.growing == nil {
		p.growing = &p.forward
		err := p.forward.beginAt(p.packed.start(), p.packed, cores.Size())
		if err == nil && p.packed.isComplete() {
			err = p.backward.beginAt(p.packed.goal(), p.packed, cores.Size())
		}
		if err != nil {
			return err
		}
		return p.report()
	}
	err := p.growing.grow(cores, pause)
	if err != nil || p.growing.parentsLeft() > 0 {
		return err
	}
	more, err := p.growing.closeLayer()
	if err != nil {
		return err
	}
	switch {
	case more:
		p.growing.thin()
		return p.report()
	case p.forward.bound.pinched:
		p.run.Raise(p.forward.horizon + 1)
		p.deepen()
		return nil
	}
	return p.deadlock()
}

// deepening is the state of breadth-first iterative deepening (Zhou and Hansen, 2006). A puzzle of cars is searched
// again and again, each time to a further horizon, dropping the positions that the [blockers] bound puts beyond it.
type deepening struct {
	positions int64 // how many all the earlier searches stored
	last      int64 // how many the previous search stored
	stride    int   // how many moves the horizon advances each time
}

// deepen starts the search again with a further horizon. It adjusts the stride so that each search stores two to six
// times as many positions as the one before, and so the repeated work is a small part of the whole.
func (p *bfsProver[K, B]) deepen() {
	d, b := &p.deepening, &p.forward
	switch {
	case b.horizon == 0:
		d.stride = 1
	case b.seen < 2*d.last:
		d.stride++
	case b.seen > 6*d.last:
		d.stride = max(1, d.stride-1)
	}
	d.positions, d.last = d.positions+b.seen, b.seen
	if b.horizon == 0 {
		d.last = 0
	}
	b.horizon, b.seen, p.growing = p.run.Lower-1+d.stride, 0, nil
}

// deadlock returns the *Deadlock for a search that has run out of positions. If that search went backward, merged
// mirror images or had a horizon, its count is not that of the positions that can be reached, so those are counted
// afresh.
func (p *bfsProver[K, B]) deadlock() error {
	if p.growing == &p.forward && !p.packed.mirror && p.forward.horizon == 0 {
		return &Deadlock{Positions: p.forward.seen}
	}
	// The start may lead to far more positions than the goal did, so the count is given up if it takes long.
	all, work := &bfs[K, B]{account: p.forward.part()}, opening+8*p.nodes()*int64(len(p.packed.mask))
	defer all.release()
	all.pause = func() bool {
		work -= pollWork
		return work > 0
	}
	p.release()
	unmirrored := *p.packed
	unmirrored.mirror = false
	if all.beginAt(p.packed.start(), &unmirrored, 1) != nil || all.exhaust() != nil {
		return &Deadlock{}
	}
	return &Deadlock{Positions: all.seen}
}

// report offers a solution if the last layer shows one, and otherwise raises the bound.
func (p *bfsProver[K, B]) report() error {
	length, isEnd, other := p.forward.depth(), p.packed.isGoal, &p.forward
	if p.packed.isComplete() {
		if p.growing == other {
			other = &p.backward
		}
		// Any position that the two have in common is in the last layer of both, or they would have
		// met before.
		length, isEnd = length+p.backward.depth(), other.isRecent
	}
	end, err := p.growing.least(p.growing.depth(), isEnd)
	if err != nil {
		return err
	}
	if end[0] != 0 {
		return p.offer(end)
	}
	p.run.Raise(length + 1)
	if p.packed.isComplete() && other.parentsLeft() < p.growing.parentsLeft() {
		p.growing = other
	}
	return nil
}

// offer traces the solution through a position of the last layer.
func (p *bfsProver[K, B]) offer(end K) error {
	line, err := p.forward.trace(end)
	if err == nil && p.packed.isComplete() {
		var back []K
		back, err = p.backward.trace(end)
		slices.Reverse(back)
		line = append(line[:len(line)-1], back...)
	}
	if err != nil {
		return err
	}
	moves, err := p.forward.movesAlong(line[1:])
	if err != nil {
		return err
	}
	p.run.Offer(moves, len(moves))
	return schedule.ErrDone
}

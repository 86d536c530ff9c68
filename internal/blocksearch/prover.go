package blocksearch

import (
	"errors"
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
)

// childPrice is about what breadth-first search takes to make and look up one word of a child.
const childPrice = 20 * time.Nanosecond

// bfsProver is breadth-first search as a schedule.Prover. Each layer that has no goal raises the
// bound by one, and the first goal that it meets is the nearest.
type bfsProver[K position, B bitboard] struct {
	bfs[K, B]
	run    *Run
	packed *packing[K, B]
}

// Prove goes on with the layer under way. When it can go no further it frees its memory, for other
// engines to use.
func (p *bfsProver[K, B]) Prove(slice time.Duration) (err error) {
	p.run.Spend(slice, p.price(), func() int64 { return p.nodes }, func(cores *budget.Pool, pause func() bool) {
		err = p.advance(cores, pause)
	})
	if err != nil {
		p.release()
	}
	if errors.Is(err, ErrInterrupted) {
		return schedule.ErrDone
	}
	return err
}

func (p *bfsProver[K, B]) price() time.Duration {
	return childPrice * time.Duration(len(p.packed.mask))
}

// advance works toward the next layer, and if it finishes that, reports what it shows.
func (p *bfsProver[K, B]) advance(cores *budget.Pool, pause func() bool) error {
	if p.counts == nil {
		if err := p.beginAtStart(p.packed, cores.Size()); err != nil {
			return err
		}
		return p.report()
	}
	err := p.grow(cores, pause)
	if err != nil || p.parentsLeft() > 0 {
		return err
	}
	more, err := p.closeLayer()
	if err != nil {
		return err
	}
	if !more {
		return ErrUnsolvable
	}
	return p.report()
}

// report raises the bound if the last layer has no goal, and otherwise offers the way to one.
func (p *bfsProver[K, B]) report() error {
	goal, err := p.least(p.depth(), p.isGoal)
	if err != nil {
		return err
	}
	if goal[0] == 0 {
		p.run.Raise(p.depth() + 1)
		return nil
	}
	moves, err := p.trace(goal)
	if err != nil {
		return err
	}
	p.run.Offer(moves, len(moves))
	return schedule.ErrDone
}

// Predict supposes that the layers go on growing as the last one did.
func (p *bfsProver[K, B]) Predict(length int) time.Duration {
	depth := p.depth()
	if depth < 1 || length <= depth {
		return 0
	}
	last := float64(p.counts[depth])
	growth := max(1.001, last/float64(p.counts[depth-1]))
	parents := last*(math.Pow(growth, float64(length-depth))-1)/(growth-1) - float64(p.next.taken)
	childrenEach := float64(p.nodes) / float64(p.seen-int64(p.parentsLeft()))
	return budget.Scale(p.price(), max(0, parents)*childrenEach)
}

func (p *bfsProver[K, B]) positions() int64 { return p.seen }

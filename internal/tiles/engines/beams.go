package engines

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/reduce"
)

// beams is the improver that runs ever wider beams under the learned score.
type beams struct {
	*run
	box      grid.Box // all the disorder is inside
	expected int      // moves in the next solution
	full     int      // the width of the last beam, if it was as wide as it might be
}

func (r *run) newBeams() *beams {
	b := &beams{run: r, box: r.puzzle.Disorder(), expected: r.puzzle.Manhattan()*3/2 + 20}
	if r.terms.Multi {
		b.expected /= 2
	}
	return b
}

// Improve implements schedule.Improver.
func (b *beams) Improve(slice time.Duration) error {
	defer b.Account(b.Now(), 0, 0)
	// A solution that strays outside the box may be shorter than any within.
	wider := b.box.Grow(b.puzzle.Shape)
	if b.box.Cells() <= pdb.MaxCells && b.puzzle.Cells() > pdb.MaxCells && !b.terms.Multi {
		result, err := b.part(b.puzzle.Crop(b.box), slice, Terms{}, b.offer)
		if result.Proven() {
			b.box = wider
		}
		return err
	}
	slice, err := b.beforeReducing(slice)
	if slice <= 0 {
		return err
	}
	p := b.puzzle.Crop(wider)
	l := beam.Learned{Cores: b.Cores, Multi: b.terms.Multi, Expected: b.expected, Limit: b.Length}
	l.Afford, l.Stop = b.pace(slice, learnedNode, 1+b.Cores.Idle())

	// The beam is wider than its mean in places.
	wanted := int(min(beam.MaxWidth, beam.MinWidth+3*float64(l.Afford(0))/float64(b.expected)/beam.Children(p.Shape, l.Multi)))
	fixed, perWidth := beam.LearnedBytes(p.Shape, l.Multi, b.Cores.Size())
	l.Width = wanted
	if !b.Counted() {
		l.Width = int(min(int64(wanted), max(beam.MinWidth, (b.Memory.Free()*3/4-fixed)/perWidth)))
	}
	switch {
	case l.Width > b.full+b.full/4:
	case l.Width < wanted:
		return budget.ErrMemory
	case l.Width == beam.MaxWidth:
		return schedule.ErrDone
	}
	bytes := fixed + perWidth*int64(l.Width)
	if !b.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	reduction := l.Run(p, idastar.CompleteCells)
	b.Memory.Release(bytes)
	b.Nodes += l.Nodes
	b.Charge(time.Duration(l.Nodes+1) * learnedNode)
	if float64(l.Nodes) > 0.75*float64(l.Width)*float64(l.Moves)*beam.Children(p.Shape, l.Multi) {
		b.full = l.Width
	}
	if b.Solved && l.Moves >= b.Length {
		return nil
	}
	finished := reduction.Rest.IsSolved()
	err = b.complete(reduction)
	if finished {
		b.expected = b.Length
	}
	return err
}

// beforeReducing returns how much of a slice a search may have, when whatever it leaves must then
// be solved by reduction. If that is not worth having it returns 0, with schedule.ErrDone if no
// later slice will be.
func (r *run) beforeReducing(slice time.Duration) (time.Duration, error) {
	spare := time.Duration(r.Solution.Path.Len()) * 2 * reduceStep
	switch {
	case slice > 2*spare:
		return slice - spare, nil
	case slice >= r.Left()/2:
		return 0, schedule.ErrDone
	}
	return 0, nil
}

// pace returns how many more nodes a search can afford in a slice that begins now, and whether it
// must stop, given its nodes so far. It may overrun a little, if the budget has room.
func (r *run) pace(slice, price time.Duration, threads int) (afford func(nodes int64) int64, stop func(nodes int64) bool) {
	began, b := r.Now(), r.Less(time.Duration(r.Solution.Path.Len())*reduceStep).Within(slice+slice/4)
	if r.Counted() {
		quota := int64(slice / price)
		return func(nodes int64) int64 { return quota - nodes },
			func(nodes int64) bool { return b.Cancelled() || nodes > quota+quota/4 }
	}
	afford = func(nodes int64) int64 {
		// The guess at the machine's speed gives way to the measurement.
		const guess = 2000
		spent := r.Now() - began
		return int64(0.97 * float64(slice-spent) * float64(nodes+guess*int64(threads)) / float64(spent+guess*price))
	}
	return afford, func(int64) bool { return b.Interrupted() }
}

// complete solves what a search has left of the puzzle, as quickly as can be, and offers the whole.
func (r *run) complete(o *reduce.Reduction) error {
	result, ok := Instant(o.Rest, r.terms.Multi)
	if !ok {
		ctx, cancel := r.Context()
		defer cancel()
		var err error
		if result.Path, err = reduce.Solve(ctx, o.Rest); err != nil {
			return err
		}
		r.Charge(time.Duration(result.Path.Len()) * reduceStep)
	}
	o.Play(result.Path)
	r.offer(o.Path)
	return nil
}

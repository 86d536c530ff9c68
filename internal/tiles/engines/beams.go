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
	box      grid.Box // holds every tile that is out of place
	backward bool     // the beams go from the goal to the start
	expected int      // about how many moves the next solution will have
	widest   int      // the width of the last beam that ended with time to spare
}

func (r *run) newBeams(backward bool) *beams {
	b := &beams{run: r, box: r.puzzle.Disorder(), backward: backward, expected: expectedMoves(r.puzzle, r.request.Multi)}
	if r.puzzle.Walls != nil { // a route round the walls may lead anywhere
		b.box = grid.Box{Shape: r.puzzle.Shape}
	}
	return b
}

func (r *run) forwardBeams() engine  { return r.attempts(r.newBeams(false).Improve) }
func (r *run) backwardBeams() engine { return r.attempts(r.newBeams(true).Improve) }

// ampleBeam is the longest slice worth giving a beam on a small open board that has tables, since a proof is
// quicker.
const ampleBeam = 5 * time.Millisecond

// expectedMoves guesses how long a good solution is.
func expectedMoves(p grid.Puzzle, multi bool) int {
	if multi {
		return p.Manhattan()*3/4 + 10
	}
	return p.Manhattan()*3/2 + 20
}

// Improve runs one beam, as wide as fits in a slice.
func (b *beams) Improve(slice time.Duration) error {
	if slice > ampleBeam && b.puzzle.Cells() <= smallCells && !b.request.Multi && b.tiers != nil && b.hasTables() {
		return schedule.ErrDone
	}
	// A solution that strays outside the box may be shorter than any within.
	wider := b.box.Grow(b.puzzle.Shape)
	if b.fitsTables(b.box) {
		result, err := b.part(b.puzzle.Crop(b.box), slice, Request{}, b.offer)
		if result.Proven() {
			b.box = wider
		}
		return err
	}
	slice, err := b.beforeReducing(slice)
	if slice <= 0 {
		return err
	}
	p, end := b.puzzle.Crop(wider), b.Now()+slice
	if b.backward {
		return b.attempt(grid.Path{}, p.Inverse(), b.expected, slice, &b.widest)
	}
	if head := b.headStart(slice); head.Len() > 0 {
		rest, _ := b.puzzle.After(head) // a drift is legal
		return b.attempt(head, rest, expectedMoves(rest, false), slice, new(int))
	}
	// On a big board, lengths vary most in the last sixth of a solution, where the gap may have left islands of
	// unsolved tiles behind. So part of the slice is kept for solving the end again.
	retries := (p.Cells() > 150 || p.Walls != nil) && slice > time.Duration(b.expected)*leastRetriedLayer
	if retries {
		slice = budget.Scale(slice, 1-shareRetries)
	}
	if err := b.attempt(grid.Path{}, p, b.expected, slice, &b.widest); err != nil || !retries {
		return err
	}
	for try := 0; try < 3 && end > b.Now() && b.Solved && !b.Over(); try++ {
		steps := b.Solution.Path.Len()
		head := b.Solution.Path.Slice(0, steps-steps/(5+2*try))
		rest, _ := b.puzzle.After(head) // the start of a solution is legal
		if rest.Walls == nil {
			rest = rest.Crop(rest.Disorder().Grow(rest.Shape))
		}
		if err := b.attempt(head, rest, b.Length, (end-b.Now())/time.Duration(3-try), new(int)); err != nil {
			return err
		}
	}
	return nil
}

// fitsTables reports whether a puzzle is too big for tables, but has all its disorder in a box that is not.
func (r *run) fitsTables(box grid.Box) bool {
	return box.Cells() <= pdb.MaxCells && r.puzzle.Cells() > pdb.MaxCells && !r.request.Multi
}

// twoWay reports whether beams should also run from the goal. With enough time for each move, a second try in the
// other direction gains more than a wider beam. The smaller the unsolved box, the less time is enough.
func (r *run) twoWay(box grid.Box) bool {
	cells, perMove := box.Grow(r.puzzle.Shape).Cells(), r.Left()/time.Duration(expectedMoves(r.puzzle, r.request.Multi))
	return !r.fitsTables(box) && (cells <= 25 && perMove > 200*learnedNode || cells <= 64 && perMove > 100_000*learnedNode)
}

// Solving the end again gets shareRetries of a slice, if the slice has at least leastRetriedLayer for each move.
const shareRetries, leastRetriedLayer = 0.33, 200 * learnedNode

// attempt runs a beam on rest, the puzzle that is left after the steps of head, and offers the whole solution. The
// beam plans for the expected number of moves, or for fewer if only fewer would beat the best solution.
func (b *beams) attempt(head grid.Path, rest grid.Puzzle, expected int, slice time.Duration, widest *int) error {
	l := beam.Learned{Expected: expected, Limit: b.Length - head.Moves(b.request.Multi)}
	if b.Solved {
		l.Expected = max(1, min(expected, l.Limit))
	}
	reduction, err := b.runBeam(&l, rest, slice, widest)
	switch {
	case err != nil:
		return err
	case b.Solved && l.Moves >= l.Limit && !reduction.Rest.IsSolved():
		b.expected = b.Length
		return nil
	case reduction.Rest.IsSolved():
		b.expected = head.Moves(b.request.Multi) + reduction.Path.Moves(b.request.Multi)
	}
	if err := b.complete(reduction); err != nil {
		return err
	}
	if b.backward {
		reduction.Path = reduction.Path.Reverse()
	}
	head.Join(reduction.Path)
	b.offer(head)
	return nil
}

// runBeam runs a beam as wide as a slice of time and the free memory allow. It updates widest, and fails without
// running if memory or beam.MaxWidth would keep the beam from being a quarter wider than that.
func (r *run) runBeam(l *beam.Learned, p grid.Puzzle, slice time.Duration, widest *int) (*reduce.Reduction, error) {
	l.Cores, l.Multi = r.Cores, r.request.Multi
	l.Afford, l.Stop = r.pace(slice, learnedNode, 1+r.Cores.Idle())
	children := beam.Children(p.Shape, l.Multi)
	fixed, perWidth := beam.LearnedBytes(p, l.Multi, r.Cores.Size())

	// Allow three times the mean width that can be afforded, since some layers are wider than others.
	wanted := int(min(beam.MaxWidth, beam.MinWidth+3*float64(max(0, l.Afford(0)))/float64(l.Expected)/children))
	l.Width = wanted
	if !r.Counted() {
		l.Width = int(min(int64(wanted), max(beam.MinWidth, (r.Memory.Free()*3/4-fixed)/perWidth)))
	}
	switch {
	case l.Width > *widest+*widest/4:
	case l.Width < wanted:
		return nil, budget.ErrMemory
	case l.Width == beam.MaxWidth:
		return nil, schedule.ErrDone
	}
	var reduction *reduce.Reduction
	err := r.holding(fixed+perWidth*int64(l.Width), learnedNode, &l.Nodes, func() { reduction = l.Run(p, idastar.CompleteCells) })
	if l.Afford(l.Nodes) > l.Nodes/4 { // its width, and not the time, was the limit
		*widest = l.Width
	}
	return reduction, err
}

// holding runs a search with some bytes reserved for it. Then it charges a price for each of the search's nodes.
func (r *run) holding(bytes int64, price time.Duration, nodes *int64, search func()) error {
	if !r.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	defer r.Memory.Release(bytes)
	search()
	r.Nodes += *nodes
	r.Charge(time.Duration(*nodes+1) * price)
	return nil
}

// beforeReducing returns how much of a slice a search may use, keeping back the time to solve by reduction
// whatever the search leaves. If too little remains it returns 0, with schedule.ErrDone if no later slice will be
// long enough.
func (r *run) beforeReducing(slice time.Duration) (time.Duration, error) {
	spare := time.Duration(r.Solution.Path.Len()) * 2 * r.constructStep()
	switch {
	case slice > 2*spare:
		return slice - spare, nil
	case slice >= r.Left()/2:
		return 0, schedule.ErrDone
	}
	return 0, nil
}

// pace returns two functions for a search whose slice begins now. Given the nodes so far, afford returns how many
// more fit in the slice, and stop whether the search must end. It may overrun the slice by a quarter.
func (r *run) pace(slice, price time.Duration, threads int) (afford func(nodes int64) int64, stop func(nodes int64) bool) {
	began, b := r.Now(), r.Less(time.Duration(r.Solution.Path.Len())*r.constructStep()*3/2).Within(slice+slice/4)
	if r.Counted() {
		quota := int64(slice / price)
		return func(nodes int64) int64 { return quota - nodes },
			func(nodes int64) bool { return b.Cancelled() || nodes > quota+quota/4 }
	}
	afford = func(nodes int64) int64 {
		// Estimate the machine's speed from the nodes so far, plus some imagined ones at the nominal price. The
		// measurement soon outweighs those.
		const guess = 2000
		spent := r.Now() - began
		return int64(0.97 * float64(slice-spent) * float64(nodes+guess*int64(threads)) / float64(spent+guess*price))
	}
	return afford, func(int64) bool { return b.Interrupted() }
}

// complete solves what a search has left of the puzzle, as quickly as can be.
func (r *run) complete(o *reduce.Reduction) (err error) {
	result, ok := Instant(o.Rest, r.request.Multi)
	if !ok {
		ctx, cancel := r.Context()
		defer cancel()
		result.Path, err = r.constructed(ctx, o.Rest)
	}
	o.Play(result.Path)
	return err
}

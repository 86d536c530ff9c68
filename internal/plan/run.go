package plan

import (
	"context"
	"errors"
	"time"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/reduce"
)

// run is the work on one puzzle.
type run struct {
	*Planner
	Terms
	Result
	clock
	ctx    context.Context
	puzzle grid.Puzzle   // upright, with its gap's home as early as can be
	back   grid.Symmetry // from there to the caller's frame
	err    error

	proving  *prover       // the last one that worked
	searched time.Duration // by all of them
}

// solve is Solve for a caller that is already at work, perhaps on a bigger puzzle
// of which this one is a part.
func (p *Planner) solve(ctx context.Context, puzzle grid.Puzzle, terms Terms, c clock) (Result, error) {
	if result, ok := Instant(puzzle, terms.Multi); ok {
		return result, nil
	}
	r, cancel := p.newRun(ctx, terms, c)
	defer cancel()
	r.take(puzzle)
	if r.Multi || r.puzzle.Cells() > pdb.MaxCells || !r.withTables() {
		r.inRounds()
	}
	if r.Track && r.proving != nil && !r.Proven() && r.err == nil {
		r.proving.takeStock(r)
	}
	if errors.Is(r.err, pdb.ErrDamaged) {
		r.err = errDamaged
	}
	return r.result(), r.err
}

var errDamaged = errors.New(`a table's contents are inconsistent; "slide tables verify" finds it, and "slide tables clean" has it built again`)

// take starts the run on a puzzle.
func (r *run) take(puzzle grid.Puzzle) {
	m := grid.Canonical(puzzle.Shape, puzzle.Home)
	r.puzzle, r.back = puzzle.Map(m), m.Inverse()
	r.start(quickBound(r.puzzle, r.Multi))
}

// start sets out from what the terms know, and a first bound.
func (r *run) start(bound int) {
	if r.From != nil {
		r.Result, r.Path = *r.From, r.From.Path.Map(r.back.Inverse())
	}
	if bound = max(bound, r.Floor); bound > r.Lower {
		r.Lower, r.Subtrees, r.Left = bound, nil, 0
	}
	r.Solved = r.Solved || r.Lower == 0
}

func (p *Planner) newRun(ctx context.Context, terms Terms, c clock) (*run, context.CancelFunc) {
	r, cancel := &run{Planner: p, Terms: terms, clock: c, ctx: ctx}, func() {}
	if !c.counted() && !c.endless() {
		r.ctx, cancel = context.WithTimeout(ctx, c.left())
	}
	return r, cancel
}

// quickBound returns a lower bound that needs no tables.
func quickBound(p grid.Puzzle, multi bool) int {
	if multi {
		return p.Pushes()
	}
	return p.LinearConflict()
}

// result returns the run's Result in the caller's frame. Its Subtrees are always in that.
func (r *run) result() Result {
	result := r.Result
	result.Path = result.Path.Map(r.back)
	return result
}

// interrupted reports whether to drop the work in hand. Engines call it often,
// from any goroutine. A counted clock never interrupts: it is read only between
// pieces of work. The real one is read here because a context's timer fires late
// when every core is busy.
func (r *run) interrupted() bool { return r.ctx.Err() != nil || !r.counted() && r.left() <= 0 }

// over reports whether the run should end.
func (r *run) over() bool {
	return r.Proven() || r.Solved && r.AnyWillDo || r.futile() || r.err != nil || r.left() <= 0 || r.ctx.Err() != nil ||
		r.Patience > 0 && r.searched >= r.Patience
}

// futile reports whether no solution is short enough to be of use.
func (r *run) futile() bool { return r.Under > 0 && r.Lower >= r.Under }

func (r *run) report(e Event) {
	if r.Report != nil {
		e.Result = r.result()
		r.Report(e)
	}
}

// offer keeps a solution if it is the best so far.
func (r *run) offer(path grid.Path) {
	r.offerMoves(path, nil, length(path, r.Multi))
}

func (r *run) offerMoves(path grid.Path, cells []uint16, length int) {
	if !r.Solved || length < r.Length {
		r.Solved, r.Path, r.Cells, r.Length = true, path, cells, length
		r.report(Event{})
	}
}

// raise records that no solution is shorter than bound.
func (r *run) raise(bound int) {
	if bound > r.Lower {
		r.Lower, r.Subtrees, r.Left = bound, nil, 0
		r.report(Event{})
	}
}

// note tells the user something, unless this planner already has.
func (r *run) note(text string) {
	r.mu.Lock()
	fresh := !r.said[text] && r.Report != nil
	r.said[text] = r.said[text] || fresh
	r.mu.Unlock()
	if fresh {
		r.report(Event{Note: text})
	}
}

// first makes sure of a solution, however long, if there is time for one.
func (r *run) first() {
	if r.Solved || r.futile() {
		return
	}
	if path, err := reduce.Solve(r.ctx, r.puzzle); err == nil {
		r.offer(path)
	}
}

// part solves a part of the puzzle within the given time, and passes each better
// solution to found. Of the terms, only Multi and Under are heeded. What is
// proven holds for the part alone, so no bound is taken from it.
func (r *run) part(p grid.Puzzle, d time.Duration, terms Terms, found func(grid.Path)) Result {
	best := -1
	improved := func(result Result) {
		if result.Solved && result.Length != best {
			best = result.Length
			found(result.Path)
		}
	}
	terms.Effort, terms.AnyWillDo, terms.Waiting = r.Effort, r.AnyWillDo, r.Waiting
	terms.Report = func(e Event) {
		improved(e.Result)
		if e.Building != "" || e.Note != "" {
			r.report(e)
		}
	}
	result, err := r.solve(r.ctx, p, terms, r.within(d))
	improved(result)
	if r.Nodes += result.Nodes; err != nil {
		r.err = err
	}
	return result
}

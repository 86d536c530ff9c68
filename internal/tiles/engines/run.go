package engines

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/drift"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A run is the work on one puzzle.
type run struct {
	schedule.Run[general.Moves]
	solver   *Solver
	request  Request
	puzzle   grid.Puzzle   // in its canonical frame: see grid.Canonical
	back     grid.Symmetry // from the canonical frame to the caller's
	stepTime time.Duration // what each step of a long first solution took to make
	held     int64         // bytes reserved for copies of the solution

	rest   Remainder  // what is left of the current iteration, in the caller's frame
	at     int        // the bound of the iteration that rest belongs to
	prover *deepening // the iterative prover that worked last

	tiers     *tables.Tiers // nil until they are opened
	drift     drift.Drift   // the drift of a huge board, which beams may start from
	inherited bool          // the Iterations were copied from the run on another puzzle
	closers   []func()      // called at the end, to free what the engines hold
}

func (s *Solver) newRun(b budget.Budget, request Request) *run {
	request.delivery = cmp.Or(request.delivery, deliverStep)
	r := &run{solver: s, request: request}
	r.Budget, r.Aim, r.Delivery = b, request.Aim, request.delivery
	if request.Multi {
		r.Delivery *= 3 // steps in a push, at a guess
	}
	r.Changed = func() {
		if r.at != r.Lower {
			r.rest.Subtrees, r.rest.Left, r.at = nil, 0, r.Lower
		}
		r.report(Event{})
	}
	return r
}

// take starts the run on an ordinary puzzle.
func (r *run) take(puzzle grid.Puzzle) {
	m := grid.Canonical(puzzle.Shape, puzzle.Home)
	r.puzzle, r.back = puzzle.Map(m), m.Inverse()
	r.start(QuickBound(r.puzzle, r.request.Multi))
}

// start sets the run's first lower bound, and takes over the earlier result in the request, if there is one.
func (r *run) start(bound int) {
	r.Lower = max(bound, r.request.Floor)
	if from := r.request.From; from != nil {
		r.Solved, r.Length, r.Nodes = from.Solved, from.Length, from.Nodes
		r.Solution = general.Moves{Path: from.Path.Map(r.back.Inverse()), Cells: from.Cells}
		if from.Lower >= r.Lower {
			r.Lower, r.rest = from.Lower, from.Remainder
		}
	}
	r.at, r.Solved = r.Lower, r.Solved || r.Lower == 0
}

// fatal wraps an error so that it ends the run. Unwrapped, budget.ErrMemory would only retire one engine.
type fatal struct{ cause error }

func (f fatal) Error() string { return f.cause.Error() }

var errDamaged = errors.New(`a table's contents are inconsistent; ` +
	`"slide tables verify" finds it, and "slide tables clean" has it built again`)

// finish ends the run, given the error that its engines ended with, and frees what they hold.
func (r *run) finish(err error) (Result, error) {
	defer r.close()
	if f, ok := errors.AsType[fatal](err); ok {
		err = f.cause
	}
	switch {
	case errors.Is(err, pdb.ErrDamaged):
		err = errDamaged
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		err = nil
	}
	if r.request.Track && r.prover != nil && !r.Proven() && err == nil {
		r.prover.takeStock()
	}
	if !r.inherited {
		r.EndIteration(false)
		if r.request.Estimate && !r.Proven() && !r.Cancelled() {
			r.estimate()
		}
	}
	result := r.result()
	result.Iterations = r.Iterations
	return result, err
}

// atEnd has a function called when the run has finished.
func (r *run) atEnd(free func()) { r.closers = append(r.closers, free) }

func (r *run) close() {
	r.Memory.Release(r.held)
	for _, free := range r.closers {
		free()
	}
}

// result returns what is known, in the caller's frame.
func (r *run) result() Result {
	return Result{
		Solved: r.Solved, Path: r.Solution.Path.Map(r.back), Cells: r.Solution.Cells, Length: r.Length,
		Lower: r.Lower, Nodes: r.Nodes, Remainder: r.rest,
	}
}

func (r *run) report(e Event) {
	if r.request.Report != nil {
		e.Result = r.result()
		r.request.Report(e)
	}
}

// offer keeps a solution of an ordinary puzzle if it is the best so far.
func (r *run) offer(path grid.Path) {
	r.Offer(general.Moves{Path: path}, path.Moves(r.request.Multi))
}

// watcher passes on news of tables, and each note that this Solver has not yet given.
func (r *run) watcher() tables.Watcher {
	return tables.Watcher{
		Building: func(name string, done float64) { r.report(Event{Building: name, Built: done}) },
		Note: func(text string) {
			if r.request.Report == nil {
				return
			}
			if _, said := r.solver.said.LoadOrStore(text, true); !said {
				r.report(Event{Note: text})
			}
		},
	}
}

// openTables returns the tiers for the run's goal, which stay open until it ends.
func (r *run) openTables() *tables.Tiers {
	if r.tiers == nil {
		r.tiers = r.solver.Tables.Open(tables.Goal{Shape: r.puzzle.Shape, Home: r.puzzle.Home, Multi: r.request.Multi})
		r.atEnd(r.tiers.Close)
	}
	return r.tiers
}

// hasTables reports whether any tables for the run's goal are in memory.
func (r *run) hasTables() bool { return r.openTables().Best() != nil }

// bestTables returns the best tables that are in memory, or nil. First it loads or builds better ones, if they fit
// the budget and are worth it for a run that expects to search for the time ahead.
func (r *run) bestTables(ahead time.Duration) (*tables.Set, error) {
	tiers := r.openTables()
	var n, waiting int
	if r.request.Waiting != nil {
		waiting = r.request.Waiting()
	}
	if r.Counted() {
		n = tiers.ForEffort(r.request.Effort)
	} else {
		n = tiers.Due(r.Budget, ahead, waiting, r.watcher())
	}
	if n < 0 {
		return tiers.Best(), nil
	}
	if !r.Counted() {
		_ = r.construct(0) // an answer to fall back on, if there is time for one
	}
	ctx, cancel := r.Context()
	defer cancel()
	set, err := tiers.Get(ctx, n, r.watcher())
	if r.Counted() || errors.Is(err, pdb.ErrDamaged) {
		return set, err
	}
	return tiers.Best(), nil // a run that gives up on tables still has those it had
}

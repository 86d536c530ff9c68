package slide

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/checkpoint"
	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// A request is all that one search is asked to do. The package's own questions, such as whether a board
// has a solution below some length, are requests that leave out the user's route.
type request struct {
	engines.Request
	route
	options  *config       // for the goal and the metric, which no question changes
	time     time.Duration // the limit, or 0 for none
	progress func(Progress)
	slot     *checkpoint.Slot // where the board's work is kept, if anywhere
}

// request returns a request for the engines' best solution, with no time limit but the context's.
func (c *config) request() *request {
	r := &request{options: c, progress: c.progress}
	r.Effort, r.Multi, r.Itemise = c.effort, c.multi(), c.iterations
	return r
}

// asGiven adds the rest of the user's options to a request: the time limit, the demand for a proof, and the route.
func (r *request) asGiven() *request {
	r.time, r.Optimal, r.route = r.options.timeLimit(), r.options.optimal, r.options.route
	return r
}

// deadline returns when work must end that began at some time, or the zero time if neither limit nor ctx ends it.
func deadline(ctx context.Context, began time.Time, limit time.Duration) time.Time {
	end, _ := ctx.Deadline()
	if limit > 0 && (end.IsZero() || began.Add(limit).Before(end)) {
		return began.Add(limit)
	}
	return end
}

// withLimit returns a context that ends so long after some time, unless the limit is 0.
func withLimit(ctx context.Context, began time.Time, limit time.Duration) (context.Context, context.CancelFunc) {
	if end := deadline(ctx, began, limit); !end.IsZero() {
		return budget.WithDeadline(ctx, end)
	}
	return ctx, func() {}
}

// A job is the solving of one board. It is passed by value, so that a board which needs no search puts none on the heap.
type job struct {
	Solution
	target   *board.Target
	solvable bool // whether the board is known to be solvable without a search
	began    time.Time
	err      error // set if an engine's result fails its replay
}

func (m *machinery) solve(ctx context.Context, b Board, r *request) (Solution, error) {
	j := job{Solution: Solution{Start: b, Metric: r.options.metric}, began: time.Now()}
	t, err := r.options.target(b)
	if err != nil {
		return j.Solution, err
	}
	j.Goal, j.target = Board{t.Board}, t
	if r.from != nil && r.algorithm != nil {
		return j.Solution, option.Errorf("a textbook search cannot start from a solution; leave out {WithFrom} or {WithAlgorithm}")
	} else if r.from != nil {
		if err := j.startFrom(*r.from, t); err != nil {
			return j.Solution, err
		}
		r.From, r.Mend = &engines.Result{Solved: true, Path: j.steps.Path, Cells: j.steps.Cells, Length: j.Length}, true
	}
	var p grid.Puzzle
	if t.Ordinary() {
		p = t.Puzzle(b.inner)
		j.solvable = p.Solvable()
	}
	if !j.solvable {
		j.solvable, err = r.options.decide(b)
	}
	switch {
	case err != nil:
		j.Elapsed = time.Since(j.began)
		return j.Solution, err
	case r.method != "":
		return m.followMethod(ctx, j, *r)
	case r.algorithm != nil:
		return m.useAlgorithm(ctx, j, *r)
	case !t.Ordinary():
		return m.search(ctx, j, *r, engines.Problem{General: new(t.General(b.inner))})
	}
	if result, ok := engines.Instant(p, r.Multi); ok {
		j.record(result)
		return j.Solution, j.err
	}
	return m.search(ctx, j, *r, engines.Problem{Puzzle: new(p)})
}

// startFrom takes in the moves of [WithFrom], which must solve the board.
func (s *Solution) startFrom(moves []board.Move, t *board.Target) error {
	steps, err := s.Start.inner.Steps(moves)
	if err != nil {
		return option.Errorf("{WithFrom} is no solution: %w", err)
	} else if !t.SolvedBy(s.Start.inner, steps) {
		return option.Errorf("{WithFrom} is no solution: after %s the board is not the goal", phrase.Count(len(moves), "move"))
	}
	s.setSteps(steps)
	return nil
}

// search runs the engines, and turns the way that they ended into the errors of [Solver.Solve].
func (m *machinery) search(ctx context.Context, j job, r request, p engines.Problem) (Solution, error) {
	result, err := m.run(ctx, &j, r, p)
	j.record(result)
	j.Iterations = convert(result.Iterations, func(it schedule.Iteration) Iteration { return Iteration(it) })
	tooLow, _ := errors.AsType[*engines.EffortError](err)
	exhausted, _ := errors.AsType[*engines.ExhaustedError](err)
	noRoom, stalled := errors.Is(err, budget.ErrMemory), errors.Is(err, schedule.ErrDone)
	switch {
	case j.err != nil, j.Optimal, r.Under > 0 && j.LowerBound >= r.Under:
		return j.Solution, j.err
	case errors.Is(ctx.Err(), context.Canceled):
		return j.Solution, ctx.Err()
	case exhausted != nil && p.General != nil:
		return j.Solution, &UnsolvableError{Board: j.Start, Goal: j.Goal, Reason: exhausted.Error()}
	case tooLow != nil && !j.Found:
		reason := fmt.Sprintf("effort %d is too low for a board this large; allow at least %d", r.Effort, tooLow.Least)
		return j.Solution, &LimitError{Reason: reason, Solvable: j.solvable}
	case noRoom && (r.Optimal || !j.Found || r.Effort > 0):
		return j.limited(limit.OutOfMemory(m.local.Memory), "allow more memory")
	case err != nil && !noRoom && !stalled && tooLow == nil:
		return j.Solution, err
	case j.Found && !r.Optimal:
		return j.Solution, nil
	case stalled:
		return j.limited("every search that suits this board ended", "more time or memory would not help")
	case r.Effort > 0 && ctx.Err() == nil:
		return j.limited(fmt.Sprintf("effort %d was spent", r.Effort), "allow more effort")
	}
	return j.limited("time ran out", "allow more time")
}

// run gives a problem to the backend, and passes on its progress. If the request has a slot in a checkpoint, it
// goes on from the work there, and leaves its own.
func (m *machinery) run(ctx context.Context, j *job, r request, p engines.Problem) (engines.Result, error) {
	backend, slot, progress := m.backend, r.slot, r.progress
	if r.Itemise { // a cluster does not report its iterations
		backend = m.local
	}
	r.Deadline, r.Track = deadline(ctx, j.began, r.time), slot != nil
	keep := func(result engines.Result, answered bool) {
		j.record(result)
		if j.Optimal {
			result.Remainder = engines.Remainder{}
		}
		if slot != nil && j.err == nil {
			slot.Keep(checkpoint.Work{Result: result, Spent: j.Elapsed}, answered)
		}
	}
	if progress != nil || slot != nil {
		r.Report = func(e engines.Event) {
			keep(e.Result, false)
			if progress != nil {
				progress(Progress{Best: j.Solution, Left: e.Left, Table: e.Building, Built: e.Built, Note: e.Note})
			}
		}
	}
	if slot == nil {
		return backend.Solve(ctx, p, r.Request)
	}
	// Under an effort, unfinished work is begun again, since only a run from the start is repeatable.
	if work, answered := slot.Work(); work != nil && (answered || work.Proven() || r.Effort == 0) {
		j.began, r.From = j.began.Add(-work.Spent), &work.Result
		j.record(work.Result)
		if answered || j.Optimal || j.err != nil {
			j.began = time.Now().Add(-work.Spent)
			return work.Result, j.err
		}
	}
	result, err := backend.Solve(ctx, p, r.Request)
	keep(result, err == nil && ctx.Err() == nil)
	return result, err
}

// record takes in the engines' result. A new solution counts only if it replays.
func (j *job) record(r engines.Result) {
	j.LowerBound, j.Nodes = r.Lower, r.Nodes
	if r.Solved && (!j.Found || r.Length < j.Length) {
		steps := general.Moves{Path: r.Path, Cells: r.Cells}
		if j.target.SolvedBy(j.Start.inner, steps) && r.Lower <= r.Length && r.Length == j.measure(steps) {
			j.Found, j.Length, j.steps = true, r.Length, steps
		} else {
			j.err = board.ErrReplay
		}
	}
	if j.Found && j.LowerBound > j.Length {
		j.err = board.ErrReplay
	}
	j.Optimal = j.Found && j.Length == j.LowerBound && j.err == nil
	j.Elapsed = time.Since(j.began) - r.Queued
}

// limited returns the best solution so far, with an error that says what ran out and what would help.
func (j *job) limited(what, remedy string) (Solution, error) {
	missing := "a solution was found"
	if j.Found {
		missing = "a proof"
	}
	reason := fmt.Sprintf("%s before %s, but none is shorter than %s; %s", what, missing, phrase.Count(j.LowerBound, "move"), remedy)
	return j.Solution, &LimitError{Reason: reason, Solvable: j.solvable || j.Found}
}

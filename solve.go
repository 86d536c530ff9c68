package slide

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/checkpoint"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/engines"
)

// LimitError says that time, effort or memory ran out first.
type LimitError struct {
	// Reason says which, what was proven, and what would help.
	Reason string
	// Solvable is true if the board is known to have a solution. False never means
	// that it has none.
	Solvable bool
}

func (e *LimitError) Error() string { return e.Reason }

// Progress is news of a board that is being solved.
type Progress struct {
	// Best is the best solution and bound so far.
	Best Solution
	// Left is an estimate of the time until Best.LowerBound rises or is met, or 0 if
	// there is none yet.
	Left time.Duration
	// Table names the table that is being built, if any, and Built says how much
	// of it is done, from 0 to 1.
	Table string
	Built float64
	// Note is something the user might act on, such as a cache that cannot be
	// written. A Solver gives each note once.
	Note string
}

// job is the solving of one board.
type job struct {
	Solution
	target   *target
	solvable bool            // whether that is known without a solution
	from     *engines.Result // a solution to start from
	began    time.Time
	err      error
}

func (s *Solver) solve(ctx context.Context, b Board, c *config, waiting func() int) (Solution, error) {
	j := job{Solution: Solution{Start: b, Metric: c.metric}, began: time.Now()}
	t, err := c.goal.resolve(b)
	if err != nil {
		return j.Solution, err
	}
	j.Goal = t.board
	j.target = t
	if c.known != nil && c.algorithm != nil {
		return j.Solution, option.Errorf("a textbook search cannot start from a solution; leave out {WithFrom} or {WithAlgorithm}")
	} else if c.known != nil {
		if j.from, err = j.startFrom(*c.known); err != nil {
			return j.Solution, err
		}
	}
	if t.homes == nil {
		return s.solveGeneral(ctx, j, c, waiting)
	}
	p := t.puzzle(b)
	if !p.Solvable() {
		j.Elapsed = time.Since(j.began)
		return j.Solution, t.explain(b, p)
	}
	if j.solvable = true; c.method != "" {
		return s.followMethod(ctx, j, c)
	} else if c.algorithm != nil {
		return s.useAlgorithm(ctx, j, c)
	}
	if result, ok := engines.Instant(p, c.metric == Multi); ok {
		j.record(result)
		return j.Solution, j.err
	}
	return s.search(ctx, j, c, waiting, engines.Problem{Puzzle: new(p)})
}

// searching is a backend's run on one problem.
type searching func(engines.Request) (engines.Result, error)

// search runs the engines under the configured limits, and judges their result.
func (s *Solver) search(ctx context.Context, j job, c *config, waiting func() int, p engines.Problem) (Solution, error) {
	backend := s.backend
	if c.iterations { // only one machine's search can be itemised
		backend = s.local
	}
	run := func(request engines.Request) (engines.Result, error) { return backend.Solve(ctx, p, request) }
	request := engines.Request{
		Aim:      schedule.Aim{Optimal: c.optimal, AnyWillDo: c.anyWillDo, Under: c.under, Itemise: c.iterations},
		Deadline: c.deadline(ctx, j.began), Effort: c.effort, Multi: c.metric == Multi, Floor: c.floor, Waiting: waiting,
		From: j.from, Mend: j.from != nil, Estimate: c.estimate,
	}
	if c.progress != nil || c.slot != nil {
		request.Report = func(e engines.Event) {
			if j.record(e.Result); c.slot != nil && j.err == nil {
				c.slot.Keep(checkpoint.Work{Result: e.Result, Spent: j.Elapsed}, false)
			}
			if c.progress != nil {
				c.progress(Progress{Best: j.Solution, Left: e.Left, Table: e.Building, Built: e.Built, Note: e.Note})
			}
		}
	}
	if c.slot != nil {
		run = j.resumed(ctx, c.slot, run)
	}
	result, err := run(request)
	j.record(result)
	for _, it := range result.Iterations {
		j.Iterations = append(j.Iterations, Iteration(it))
	}
	tooLow, _ := errors.AsType[*engines.EffortError](err)
	noRoom, stalled := errors.Is(err, budget.ErrMemory), errors.Is(err, schedule.ErrDone)
	switch {
	case j.err != nil:
		return j.Solution, j.err
	case j.Optimal, c.under > 0 && j.LowerBound >= c.under:
		return j.Solution, nil
	case errors.Is(ctx.Err(), context.Canceled):
		return j.Solution, ctx.Err()
	case tooLow != nil && !j.Found:
		return j.Solution, &LimitError{Reason: fmt.Sprintf("effort %d is too low for a board this large; allow at least %d", c.effort, tooLow.Least), Solvable: j.solvable}
	case noRoom && (c.optimal || !j.Found || c.effort > 0):
		return j.Solution, j.limited(s.outOfMemory(), "allow more memory")
	case err != nil && !noRoom && !stalled && tooLow == nil:
		return j.Solution, err
	case j.Found && !c.optimal:
		return j.Solution, nil
	case stalled:
		return j.Solution, j.limited("every search that suits this board ended", "more time or memory would not help")
	case c.effort > 0 && ctx.Err() == nil:
		return j.Solution, j.limited(fmt.Sprintf("effort %d was spent", c.effort), "allow more effort")
	}
	return j.Solution, j.limited("time ran out", "allow more time")
}

// resumed returns a run that goes on from the work in a slot, and leaves its own there.
func (j *job) resumed(ctx context.Context, slot *checkpoint.Slot, run searching) searching {
	return func(request engines.Request) (engines.Result, error) {
		// An effort is repeatable only from the start.
		if work, answered := slot.Work(); work != nil && (answered || work.Proven() || request.Effort == 0) {
			j.began = j.began.Add(-work.Spent)
			if j.record(work.Result); answered || j.Optimal || j.err != nil {
				j.began = time.Now().Add(-work.Spent)
				return work.Result, nil //nolint:nilerr // the job reports its own error
			}
			request.From = &work.Result
		}
		request.Track = true
		result, err := run(request)
		if j.record(result); j.err == nil {
			if j.Optimal {
				result.Remainder = engines.Remainder{}
			}
			slot.Keep(checkpoint.Work{Result: result, Spent: j.Elapsed}, err == nil && ctx.Err() == nil)
		}
		return result, err
	}
}

func (s *Solver) outOfMemory() string {
	return "the " + mem.Format(float64(s.local.Memory.Limit())) + " of memory ran out"
}

// deadline returns when work that began at some time must end, or the zero time.
func (c *config) deadline(ctx context.Context, began time.Time) time.Time {
	deadline, _ := ctx.Deadline()
	if end := began.Add(c.limit()); c.limit() > 0 && (deadline.IsZero() || end.Before(deadline)) {
		return end
	}
	return deadline
}

// record takes in the engines' result. A new solution counts only if it replays.
func (j *job) record(r engines.Result) {
	j.LowerBound, j.Nodes = r.Lower, r.Nodes
	if r.Solved && (!j.Found || r.Length < j.Length) {
		next := j.Solution
		next.Found, next.Length, next.path, next.cells = true, r.Length, r.Path, r.Cells
		if err := next.replay(j.target); err != nil {
			j.err = err
		} else {
			j.Solution = next
		}
	}
	if j.Found && j.LowerBound > j.Length {
		j.err = errReplay
	}
	j.Optimal = j.Found && j.Length == j.LowerBound && j.err == nil
	j.Elapsed = time.Since(j.began) - r.Queued
}

func (j *job) limited(what, remedy string) *LimitError {
	missing := "a solution was found"
	if j.Found {
		missing = "a proof"
	}
	return &LimitError{
		Reason:   fmt.Sprintf("%s before %s, but none is shorter than %s; %s", what, missing, phrase.Count(j.LowerBound, "move"), remedy),
		Solvable: j.solvable || j.Found,
	}
}

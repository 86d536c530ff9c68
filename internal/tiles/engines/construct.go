package engines

import (
	"context"
	"fmt"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pebble"
	"github.com/slide/slide/internal/tiles/reduce"
)

// An EffortError says that a level of effort is too low for any solution of a big board.
type EffortError struct{ Least int }

func (e *EffortError) Error() string { return fmt.Sprintf("a first solution takes effort %d", e.Least) }

// unreserved is how many bytes of solutions a run may hold without reserving them.
const unreserved = 4 << 20

func (r *run) construction() engine { return engine{Work: r.construct, Restarts: true} }

// construct finds a first solution, however long: by row-by-row reduction, or among walls by package pebble. If
// even that does not fit the budget then nothing will, and the run ends.
func (r *run) construct(time.Duration) error {
	if r.Solved || r.Futile() {
		return schedule.ErrDone
	}
	// A solution has about four steps for each unit of Manhattan distance. A step takes two bits, and there may be
	// four copies of a solution at once, which makes a byte a step.
	steps := int64(4 * r.puzzle.Manhattan())
	if r.held == 0 && steps > unreserved {
		if !r.Memory.Reserve(steps - unreserved) {
			return fatal{budget.ErrMemory}
		}
		r.held = steps - unreserved
	}
	delivery := time.Duration(steps) * r.request.delivery
	if cost := time.Duration(steps)*r.constructStep() + delivery; r.Counted() && cost > max(r.Left(), budget.Effort(1)/4) {
		least := r.request.Effort + 1
		for budget.Effort(least) < cost {
			least++
		}
		return &EffortError{least}
	}
	ctx, cancel := r.Less(delivery).Context()
	defer cancel()
	began := r.Now()
	path, err := r.constructed(ctx, r.puzzle)
	if err != nil {
		return err
	}
	took := r.Account(began, 0, 0)
	if path.Len() > 1<<20 { // long enough for the timing to be reliable
		r.stepTime = took / time.Duration(path.Len())
	}
	r.offer(path)
	return schedule.ErrDone
}

// constructed returns a quick, long solution of p, which is the run's puzzle or what a search has left of it.
func (r *run) constructed(ctx context.Context, p grid.Puzzle) (path grid.Path, err error) {
	if p.Walls != nil {
		path, err = pebble.Solve(p, r.limit(ctx, 1))
	} else {
		path, err = reduce.Solve(ctx, p)
	}
	r.Charge(time.Duration(path.Len()) * r.constructStep())
	return path, err
}

// constructStep returns the time that constructed takes for each step of its solution.
func (r *run) constructStep() time.Duration {
	if r.puzzle.Walls != nil {
		return max(pebbleStep, r.stepTime)
	}
	return max(reduceStep, r.stepTime)
}

// limit returns the check that stops package pebble when its solution, whose length cannot be foreseen, has
// outgrown the time or the memory. The argument bytes is the memory that one move takes, copies included.
func (r *run) limit(ctx context.Context, bytes int64) pebble.Limit {
	return func(moves int) error {
		switch {
		case int64(moves)*bytes > unreserved+r.held+r.Memory.Free():
			return fatal{budget.ErrMemory}
		case !r.Solved && !r.Counted() && time.Duration(moves)*r.request.delivery > r.Left():
			return context.DeadlineExceeded
		case r.Counted() && time.Duration(moves)*pebbleStep > budget.Effort(r.request.Effort)+budget.Effort(1):
			return &EffortError{r.request.Effort + 1}
		}
		return ctx.Err()
	}
}

package slide

import (
	"context"
	"errors"
	"time"

	"github.com/slide/slide/internal/tiles/engines"
)

// An Iteration is the part of a proof that looks for a solution of one length. One that finds none
// raises the lower bound.
type Iteration struct {
	// Bound is that length.
	Bound int
	// Nodes and Time are what it took, apart from tables and the search for short solutions.
	Nodes int64
	Time  time.Duration
	// Exhausted says that it was searched to its end, and has no solution.
	Exhausted bool
	// Estimated says that it has not been searched, and Nodes and Time are a forecast for all of it.
	Estimated bool
}

// WithIterations asks for a [Solution]'s Iterations.
func WithIterations() Option { return func(c *config) { c.iterations = true } }

// Estimate says how long a proof would take, in about two seconds. It searches for a moment, and returns the
// best that it found. Unless that is Optimal, its Iterations end with a forecast for each further bound that
// is below its Length, or for the first twelve. The first of those to hold a solution would end early.
//
// Open boards of up to 25 cells in the [Single] metric have their trees sampled, with the tables that are
// stored or quick to build. For the rest, the forecast assumes that the iterations go on growing as they
// have, and there is none if too few have ended. The errors are those of [Solver.Solve], but running out of
// time is none. [WithTime] and [WithEffort] have no effect.
func (s *Solver) Estimate(ctx context.Context, b Board, options ...Option) (Solution, error) {
	c, err := s.configure(options)
	if err != nil {
		return Solution{}, err
	}
	c.time, c.timed, c.effort = engines.EstimateSearch, true, 0
	c.optimal, c.iterations, c.estimate = true, true, true
	sol, err := s.solve(ctx, b, &c, nil)
	if _, limited := errors.AsType[*LimitError](err); limited {
		err = nil
	}
	return sol, err
}

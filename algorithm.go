package slide

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/slide/slide/internal/limit"
)

// Algorithm is a search to use in place of the Solver's own. Package textbook has the
// classic ones.
type Algorithm interface {
	// Search returns what it has found even with an error. It should end soon after ctx
	// does, with ctx's error.
	Search(ctx context.Context, p Problem) (Finding, error)
}

// Problem is what an [Algorithm] is given. Its board may be unsolvable only if it takes a search to tell.
type Problem struct {
	Start  Board
	Goal   Goal
	Metric Metric
	// Reserve asks for so many more bytes of the Solver's memory. If it returns false,
	// the search must end with [ErrMemory]. The bytes are given back when Search returns.
	Reserve func(bytes int64) bool
}

// Finding is what an [Algorithm] returns. The Solver replays its moves, but takes Optimal,
// Exhausted and LowerBound on trust.
type Finding struct {
	Found bool
	Moves []Move
	// Optimal says that the algorithm guarantees that no solution is shorter.
	Optimal bool
	// Exhausted says that the algorithm has seen every board that can be reached, and none is
	// the goal.
	Exhausted bool
	// LowerBound is a length that the algorithm has proven no solution to beat, or 0.
	LowerBound int
	Stats      Stats
}

// Stats is the work that an [Algorithm] did.
type Stats struct {
	// Generated counts the start and every child that was made, even if it was then
	// dropped as a repeat, unless the Algorithm says otherwise. Expanded counts the nodes whose children were made.
	Generated, Expanded int64
	// MaxFrontier is the most nodes that waited to be expanded at one time, and MaxDepth
	// the depth of the deepest that did.
	MaxFrontier, MaxDepth int
	// Branching is the effective branching factor: that of the uniform tree, as deep as
	// the solution, that has Generated nodes. It is 0 without a solution.
	Branching float64
}

// ErrMemory is the error of an [Algorithm] that was refused memory. Its Solver turns it
// into a [*LimitError], which ends with the text of any error that wraps it.
var ErrMemory = errors.New("out of memory")

// WithAlgorithm searches with a, on one thread, in place of the Solver's own engines.
// Nil goes back to those.
func WithAlgorithm(a Algorithm) Option { return func(c *config) { c.algorithm = a } }

func (m *machinery) useAlgorithm(ctx context.Context, j job, r request) (Solution, error) {
	if r.Effort > 0 {
		return j.Solution, errors.New("an effort applies only to slide's own search; give a time limit instead")
	}
	limited, cancel := withLimit(ctx, j.began, r.time)
	defer cancel()
	lease := limit.Lease{Memory: m.local.Memory}
	defer lease.Release()
	f, err := r.algorithm.Search(limited, Problem{j.Start, r.options.goal, j.Metric, lease.Reserve})
	j.Stats, j.Nodes, j.Elapsed = &f.Stats, f.Stats.Generated, time.Since(j.began)
	j.LowerBound = max(f.LowerBound, j.target.Bound(j.Start.inner, r.Multi))
	if f.Found {
		steps, illegal := j.Start.inner.Steps(convert(f.Moves, Move.inner))
		if illegal != nil || !j.target.SolvedBy(j.Start.inner, steps) || j.measure(steps) < j.LowerBound {
			return j.Solution, errors.New("the algorithm's moves do not solve the board, or are fewer than its own bound")
		}
		j.setSteps(steps)
	}
	switch {
	case j.Found && f.Optimal:
		j.Optimal, j.LowerBound = true, j.Length
		return j.Solution, nil
	case j.Found && r.Optimal:
		return j.Solution, &LimitError{Reason: "this algorithm does not prove its solution shortest; use one that does", Solvable: true}
	case j.Found:
		return j.Solution, nil
	case f.Exhausted && !j.solvable:
		const reason = "none of the boards that can be reached from it is the goal"
		return j.Solution, &UnsolvableError{Board: j.Start, Goal: j.Goal, Reason: reason}
	case errors.Is(ctx.Err(), context.Canceled):
		return j.Solution, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return j.limited("time ran out", "allow more time, or use a stronger algorithm")
	case errors.Is(err, ErrMemory):
		return j.limited(limit.OutOfMemory(lease.Memory), strings.TrimPrefix(err.Error(), ErrMemory.Error()+": "))
	case err != nil:
		return j.Solution, err
	}
	const reason = "the algorithm ended without a solution; the default search says whether there is one"
	return j.Solution, &LimitError{Reason: reason, Solvable: j.solvable}
}

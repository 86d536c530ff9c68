package slide

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/slide/slide/internal/budget"
)

// Algorithm is a search to use in place of the Solver's own. Package textbook has the
// classic ones.
type Algorithm interface {
	// Search returns what it has found even with an error. It should end soon after ctx
	// does, with ctx's error.
	Search(ctx context.Context, p Problem) (Finding, error)
}

// Problem is what an [Algorithm] is given. No rule shows it to be unsolvable.
type Problem struct {
	Start  Board
	Goal   Goal
	Metric Metric
	// Reserve asks for so many more bytes of the Solver's memory. If it returns false,
	// the search must end with [ErrMemory]. They are given back when it returns.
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
	// LowerBound is what the algorithm has proven, or 0.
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

func (s *Solver) useAlgorithm(ctx context.Context, j job, c *config) (Solution, error) {
	if c.effort > 0 {
		return j.Solution, errors.New("an effort applies only to slide's own search; give a time limit instead")
	}
	limited, cancel := ctx, func() {}
	if deadline := c.deadline(ctx, j.began); !deadline.IsZero() {
		limited, cancel = budget.WithDeadline(ctx, deadline)
	}
	defer cancel()
	var held int64
	defer func() { s.local.Memory.Release(held) }()
	f, err := c.algorithm.Search(limited, Problem{j.Start, c.goal, c.metric, func(bytes int64) bool {
		ok := s.local.Memory.Reserve(bytes)
		if ok {
			held += bytes
		}
		return ok
	}})
	j.Stats, j.Nodes, j.Elapsed = &f.Stats, f.Stats.Generated, time.Since(j.began)
	j.LowerBound = max(f.LowerBound, j.target.bound(j.Start, c.metric))
	if f.Found {
		found := j.Solution
		if found.setMoves(f.Moves); found.replay(j.target) != nil {
			return j.Solution, errors.New("the algorithm's moves do not solve the board, or are fewer than its own bound")
		}
		if j.Solution = found; f.Optimal {
			j.Optimal, j.LowerBound = true, j.Length
		}
	}
	if f.Exhausted && !f.Found && !j.solvable {
		return j.Solution, &UnsolvableError{Board: j.Start, Goal: j.Goal, Reason: "none of the boards that can be reached from it is the goal"}
	}
	return j.Solution, s.judgeFinding(ctx, &j, c, err)
}

// bound returns a lower bound that takes no search.
func (t *target) bound(b Board, metric Metric) int {
	switch {
	case t.homes == nil:
		return t.general(b).Bound(metric == Multi)
	case metric == Multi:
		return t.puzzle(b).Pushes()
	}
	return t.manhattan(b)
}

func (s *Solver) judgeFinding(ctx context.Context, j *job, c *config, err error) error {
	switch {
	case j.Optimal, j.Found && !c.optimal:
		return nil
	case j.Found:
		return &LimitError{Reason: "this algorithm does not prove its solution shortest; use one that does", Solvable: true}
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return j.limited("time ran out", "allow more time, or use a stronger algorithm")
	case errors.Is(err, ErrMemory):
		return j.limited(s.outOfMemory(), strings.TrimPrefix(err.Error(), ErrMemory.Error()+": "))
	case err != nil:
		return err
	}
	return &LimitError{Reason: "the algorithm ended without a solution; the default search says whether there is one", Solvable: j.solvable}
}

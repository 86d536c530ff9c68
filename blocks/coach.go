package blocks

import (
	"context"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/plan"
)

// mendTime is how long a Coach searches after a detour, unless its plan was proven.
const mendTime = 100 * time.Millisecond

// step takes a piece one cell.
type step struct {
	piece string
	dir   slide.Direction
}

func stepsOf(moves ...Move) (steps []step) {
	for _, m := range moves {
		for _, d := range m.Path {
			steps = append(steps, step{m.Piece, d})
		}
	}
	return steps
}

// Coach gives hints for a puzzle that is being played, as a [slide.Coach] does for tiles.
type Coach struct {
	solver *Solver
	metric Metric
	book   *plan.Book[Puzzle, step]
}

// Hint is the way on from a position.
type Hint struct {
	// Move is the next of the plan. There is none if Left is 0.
	Move Move
	// Left is the plan's length, in the metric.
	Left int
	// LowerBound is proven, and Optimal says that Left equals it.
	LowerBound int
	Optimal    bool
}

// NewCoach returns a Coach for a puzzle, with the moves of [Solver.From] as its first plan if there
// are any. Otherwise the first hint searches within the Solver's limits.
func (s *Solver) NewCoach(p Puzzle, metric Metric) (*Coach, error) {
	if err := searchable(p, metric); err != nil {
		return nil, err
	}
	c := &Coach{newSolver(s.resources, s.time, s.effort), metric, plan.NewBook(p, Puzzle.String, plan.Rules[step]{
		Undo:  func(s step) step { return step{s.piece, s.dir.Opposite()} },
		Joins: func(a, b step) bool { return a.piece == b.piece && metric.joins(a.dir, b.dir) },
	})}
	if s.known != nil {
		moves, err := p.straighten(s.known, metric)
		if err != nil {
			return nil, err
		}
		c.book.Learn(0, true, stepsOf(moves...), 0)
	}
	return c, nil
}

// Puzzle returns the position as it stands.
func (c *Coach) Puzzle() Puzzle {
	p, _, _ := c.book.Now()
	return p
}

// Play tells the Coach of a move, hinted or not. An illegal one is an error, and changes nothing.
func (c *Coach) Play(m Move) error {
	return c.book.Play(func(p Puzzle) (Puzzle, []step, error) {
		next, err := p.Apply(m)
		return next, stepsOf(m), err
	})
}

// Undo takes back the last move, and reports whether there was one.
func (c *Coach) Undo() bool { return c.book.Undo() }

// Hint returns the next move. It searches only if it has no plan, or the player has left it. The
// errors are those of [Solver.Solve], and come only if there is no plan.
func (c *Coach) Hint(ctx context.Context) (Hint, error) {
	if hint, ready := c.Ready(); !ready {
		if hint.Left-hint.LowerBound > 8 && c.solver.effort == 0 { // more than a short detour from a proven plan
			var cancel context.CancelFunc
			ctx, cancel = budget.WithDeadline(ctx, time.Now().Add(mendTime))
			defer cancel()
		}
		if err := c.Improve(ctx); err != nil {
			return Hint{}, err
		}
	}
	hint, _ := c.Ready()
	return hint, nil
}

// Ready returns the hint that is known without a search, and whether [Coach.Hint] would give just that.
func (c *Coach) Ready() (Hint, bool) {
	p, known, _ := c.book.Now()
	sol := c.solution(p, known)
	hint := Hint{Left: len(sol.Moves), LowerBound: sol.LowerBound, Optimal: sol.Optimal}
	if hint.Left > 0 {
		hint.Move = sol.Moves[0]
	}
	return hint, known.Found && !known.Strayed
}

// Improve searches for a shorter plan, or a proof, within the Solver's limits. It may run in the
// background. The errors are as for [Coach.Hint].
func (c *Coach) Improve(ctx context.Context) error {
	p, known, place := c.book.Now()
	solver := c.solver
	if known.Found {
		solver = solver.From(c.solution(p, known).Moves)
	}
	sol, err := solver.Solve(ctx, p, c.metric)
	c.book.Learn(place, sol.Found, stepsOf(sol.Moves...), sol.LowerBound)
	if sol.Found || known.Found {
		return nil
	}
	return err
}

// Plan returns the whole of the best solution that is known from the position as it stands.
func (c *Coach) Plan() Solution {
	p, known, _ := c.book.Now()
	return c.solution(p, known)
}

func (c *Coach) solution(p Puzzle, known plan.Known[step]) Solution {
	var moves []Move
	for s := range known.Steps {
		moves = append(moves, Move{s.piece, []slide.Direction{s.dir}})
	}
	return Solution{
		Start: p, Metric: c.metric, Found: known.Found, Moves: Regroup(moves, c.metric),
		LowerBound: known.Bound, Optimal: known.Found && known.Length() == known.Bound,
	}
}

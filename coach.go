package slide

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/plan"
	"github.com/slide/slide/internal/tiles/board"
)

// HintTime is how long a [Coach] searches for a hint by default.
const HintTime = 10 * time.Millisecond

// quickCells is the size of the largest board whose proof takes about as long as a hint.
const quickCells = 16

// Coach gives hints for a board that is being played. It remembers its plan, so following the hints
// always ends, and the moves left fall by at least one with each. After a detour it mends the plan in
// place of starting again. It is safe for concurrent use, so a hint may be sought while play goes on.
type Coach struct {
	solver   Solver        // whose options are the defaults of Improve
	hintTime time.Duration // the limit for a hint's search, or 0 for none
	target   *board.Target
	book     *plan.Book[Board, board.Move]
}

// Hint is what a [Coach] advises for a board.
type Hint struct {
	// Move is the plan's next move. There is none if Left is 0.
	Move Move
	// Left is the plan's length, in the metric.
	Left int
	// LowerBound is a proven length that no solution beats, and Optimal says that Left equals it.
	LowerBound int
	Optimal    bool
	// Stage is the one that Move belongs to, without its moves, if the Coach follows a [Method].
	Stage Stage
}

// NewCoach is [Solver.NewCoach] on the Solver that [Solve] uses.
func NewCoach(b Board, options ...Option) (*Coach, error) {
	return defaults.with(options).sharedSolver().NewCoach(b)
}

// NewCoach returns a Coach for a board, with [WithFrom] as its first plan if that is given. Otherwise
// the first hint searches for [HintTime], or as long as [WithTime] says. So does a hint after the player has left
// the plan, except that it takes only HintTime if the board has over 16 cells and the plan is far from proven.
func (s *Solver) NewCoach(b Board, options ...Option) (*Coach, error) {
	c := *s.with(options)
	t, err := c.target(b)
	if err == nil && c.method != "" {
		_, err = c.method.course(b, t, c.metric)
	}
	first := Solution{Start: b}
	if err == nil && c.from != nil {
		err = first.startFrom(*c.from, t)
	}
	if err != nil {
		return nil, err
	}
	shape, multi := b.inner.Shape(), c.multi()
	book := plan.NewBook(b, func(b Board) string { return b.inner.Key() }, plan.Rules[board.Move]{
		Undo:  func(step board.Move) board.Move { return step.Undo(shape) },
		Joins: func(first, second board.Move) bool { return multi && first.Joins(shape, second) },
	})
	book.Learn(0, first.Found, first.singleSteps(), 0)
	hintTime := c.timeOr(HintTime)
	c.time, c.timeGiven, c.optimal, c.route = 0, false, false, route{method: c.method}
	return &Coach{Solver{c, s.machinery}, hintTime, t, book}, nil
}

// Board returns the board as it stands.
func (c *Coach) Board() Board {
	b, _, _ := c.book.Now()
	return b
}

// Play tells the Coach of a move, hinted or not. An illegal one is an error, and changes nothing.
func (c *Coach) Play(m Move) error {
	return c.book.Play(func(b Board) (Board, []board.Move, error) {
		next, err := b.Apply(m)
		made := Solution{Start: b}
		made.setMoves([]board.Move{m.inner()})
		return next, made.singleSteps(), errors.Unwrap(err)
	})
}

// Undo takes back the last move, and reports whether there was one.
func (c *Coach) Undo() bool { return c.book.Undo() }

// Hint returns the next move. It searches only if it has no plan, or the player has left it. The
// errors are those of [Solver.Solve], and come only if there is no plan.
func (c *Coach) Hint(ctx context.Context) (Hint, error) {
	b, known, place := c.book.Now()
	if !known.Found || known.Strayed {
		r := c.solver.config.request()
		r.time = c.hintTime
		// A plan that was proven before a detour of a few moves is now only a few moves above its bound.
		nearlyProven := known.Length()-known.Bound <= 8
		if known.Found && !nearlyProven && b.Cells() > quickCells && r.Effort == 0 {
			r.time = HintTime
		}
		if err := c.search(ctx, b, known, place, r); err != nil {
			return Hint{}, err
		}
	}
	hint, _ := c.Ready()
	return hint, nil
}

// Ready returns the hint that is known without a search. It also reports whether [Coach.Hint] would give
// the same one at once, and not search first.
func (c *Coach) Ready() (Hint, bool) {
	b, known, _ := c.book.Now()
	hint := Hint{Left: known.Length(), LowerBound: known.Bound, Optimal: known.Found && known.Length() == known.Bound}
	for step, left := range known.Steps { // a push is named by its last step, which slides the furthest tile
		if left < hint.Left {
			break
		}
		hint.Move = moveOf(step)
	}
	if own := &c.solver.config; own.method != "" && hint.Left > 0 {
		k, _ := own.method.course(b, c.target, own.metric) // it has not failed in NewCoach
		if !c.target.Ordinary() {
			k.Aim(c.solution(b, known).steps.Path)
		}
		hint.Stage = stageOf(k.Next())
	}
	return hint, known.Found && !known.Strayed
}

// Improve searches for a shorter plan, or a proof, for as long as the options say, or else for
// [DefaultTime]. It may run in the background. The errors are as for [Coach.Hint].
func (c *Coach) Improve(ctx context.Context, options ...Option) error {
	limits := *c.solver.with(options)
	if limits.err != nil {
		return limits.err
	}
	limits.goal, limits.metric = c.solver.config.goal, c.solver.config.metric
	b, known, place := c.book.Now()
	return c.search(ctx, b, known, place, limits.request().asGiven())
}

// Plan returns the whole of the best solution that is known from the board as it stands.
func (c *Coach) Plan() Solution {
	b, known, _ := c.book.Now()
	return c.solution(b, known)
}

func (c *Coach) solution(b Board, known plan.Known[board.Move]) Solution {
	sol := Solution{Start: b, Goal: Board{c.target.Board}, Metric: c.solver.config.metric, LowerBound: known.Bound}
	if known.Found {
		sol.setMoves(known.List())
		sol.Optimal = sol.Length == sol.LowerBound
	}
	return sol
}

// search looks for a better plan from a place in the game, and tells the book what it finds.
func (c *Coach) search(ctx context.Context, b Board, known plan.Known[board.Move], place int, r *request) error {
	r.method, r.from = c.solver.config.method, nil
	if known.Found && r.method == "" {
		r.from = new(known.List())
	}
	sol, err := c.solver.solve(ctx, b, r)
	if isLimit(err) && !sol.Found && !known.Found && r.time == HintTime { // a late hint is better than none
		r.time, r.AnyWillDo = DefaultTime, true
		sol, err = c.solver.solve(ctx, b, r)
	}
	c.book.Learn(place, sol.Found, sol.singleSteps(), sol.LowerBound)
	if sol.Found || known.Found {
		return nil
	}
	return err
}

// singleSteps returns the solution as the book holds it, in moves of one tile each.
func (s *Solution) singleSteps() []board.Move {
	return slices.Collect(board.Walk(s.Start.inner.Shape(), s.Start.inner.Gap(), s.steps, false))
}

package slide

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/plan"
)

// HintTime is how long a [Coach] searches for a hint by default.
const HintTime = 10 * time.Millisecond

// quickCells is the size up to which a proof takes about as long as a hint.
const quickCells = 16

// Coach gives hints for a board that is being played. It remembers its plan, so following the hints
// always ends, and the moves left fall by at least one with each. After a detour it mends the plan in
// place of starting again. It is safe for concurrent use, so a hint may be sought while play goes on.
type Coach struct {
	solver Solver
	target *target
	book   *plan.Book[Board, Move]
}

// Hint is the way on from a board.
type Hint struct {
	// Move is the next of the plan. There is none if Left is 0.
	Move Move
	// Left is the plan's length, in the metric.
	Left int
	// LowerBound is proven, and Optimal says that Left equals it.
	LowerBound int
	Optimal    bool
	// Stage is the one that Move belongs to, without its moves, if the Coach follows a [Method].
	Stage Stage
}

// NewCoach is [Solver.NewCoach] on the Solver that [Solve] uses.
func NewCoach(b Board, options ...Option) (*Coach, error) {
	s, err := sharedSolver(options)
	if err != nil {
		return nil, err
	}
	return s.NewCoach(b)
}

// NewCoach returns a Coach for a board, with [WithFrom] as its first plan if that is given. Otherwise
// the first hint searches for [HintTime], or as long as [WithTime] says. So does one after a detour,
// except that an unproven plan for over 16 cells is mended in HintTime.
func (s *Solver) NewCoach(b Board, options ...Option) (*Coach, error) {
	c, err := s.configure(options)
	if err != nil {
		return nil, err
	}
	t, err := c.goal.resolve(b)
	if err == nil && c.method != "" {
		_, err = newCourse(b, t, &c)
	}
	if err != nil {
		return nil, err
	}
	offsets := b.shape().Offsets()
	coach := &Coach{target: t, book: plan.NewBook(b, func(b Board) string { return b.cells }, plan.Rules[Move]{
		Undo:  func(m Move) Move { return Move{m.Cell + offsets[m.Dir], m.Dir.Opposite()} },
		Joins: func(a, b Move) bool { return c.metric == Multi && a.Dir == b.Dir && b.Cell+offsets[b.Dir] == a.Cell },
	})}
	if c.known != nil {
		j := job{Solution: Solution{Start: b, Metric: c.metric}, target: t}
		if _, err := j.startFrom(*c.known); err != nil {
			return nil, err
		}
		coach.learn(0, j.Solution)
	}
	if !c.timed && c.effort == 0 {
		c.time, c.timed = HintTime, true
	}
	c.known, c.optimal, c.algorithm = nil, false, nil
	coach.solver = Solver{c, s.machinery}
	return coach, nil
}

// Board returns the board as it stands.
func (c *Coach) Board() Board {
	b, _, _ := c.book.Now()
	return b
}

// Play tells the Coach of a move, hinted or not. An illegal one is an error, and changes nothing.
func (c *Coach) Play(m Move) error {
	return c.book.Play(func(b Board) (Board, []Move, error) {
		next, err := b.Apply(m)
		made := Solution{Start: b}
		made.setMoves([]Move{m})
		return next, slices.Collect(made.Moves()), errors.Unwrap(err)
	})
}

// Undo takes back the last move, and reports whether there was one.
func (c *Coach) Undo() bool { return c.book.Undo() }

// Hint returns the next move. It searches only if it has no plan, or the player has left it. The
// errors are those of [Solver.Solve], and come only if there is no plan.
func (c *Coach) Hint(ctx context.Context) (Hint, error) {
	b, known, place := c.book.Now()
	if !known.Found || known.Strayed {
		limits := c.solver.config
		// A detour of a few moves from a proven plan leaves the bound a few under it.
		if proven := known.Length()-known.Bound <= 8; known.Found && !proven && b.Cells() > quickCells && limits.effort == 0 {
			limits.time = HintTime
		}
		if err := c.search(ctx, b, known, place, limits); err != nil {
			return Hint{}, err
		}
	}
	hint, _ := c.Ready()
	return hint, nil
}

// Ready returns the hint that is known without a search, and whether [Coach.Hint] would give just that.
func (c *Coach) Ready() (Hint, bool) {
	b, known, _ := c.book.Now()
	hint := Hint{Left: known.Length(), LowerBound: known.Bound, Optimal: known.Found && known.Length() == known.Bound}
	for step, left := range known.Steps {
		if left < hint.Left {
			break
		}
		hint.Move = step
	}
	if c.solver.config.method != "" && hint.Left > 0 {
		hint.Stage = c.stage(b, known)
	}
	return hint, known.Found && !known.Strayed
}

// stage returns the first that is not done.
func (c *Coach) stage(b Board, known plan.Known[Move]) Stage {
	k, _ := newCourse(b, c.target, &c.solver.config) // NewCoach has tried it
	if c.target.homes == nil {
		k.aim(c.solution(b, known).path)
	}
	n := 0
	for n < len(k.stages)-1 && k.stages[n].Done(k.Puzzle) {
		n++
	}
	return k.stage(n, Solution{}.path)
}

// Improve searches for a shorter plan, or a proof, for as long as the options say, or else for
// [DefaultTime]. It may run in the background. The errors are as for [Coach.Hint].
func (c *Coach) Improve(ctx context.Context, options ...Option) error {
	limits, err := c.solver.configure(append([]Option{func(c *config) { c.time, c.timed = 0, false }}, options...))
	if err != nil {
		return err
	}
	own := &c.solver.config
	limits.goal, limits.metric, limits.method = own.goal, own.metric, own.method
	b, known, place := c.book.Now()
	return c.search(ctx, b, known, place, limits)
}

// Plan returns the whole of the best solution that is known from the board as it stands.
func (c *Coach) Plan() Solution {
	b, known, _ := c.book.Now()
	return c.solution(b, known)
}

func (c *Coach) solution(b Board, known plan.Known[Move]) Solution {
	sol := Solution{Start: b, Goal: c.target.board, Metric: c.solver.config.metric, LowerBound: known.Bound}
	if known.Found {
		sol.setMoves(stepsOf(known))
		sol.Optimal = sol.Length == sol.LowerBound
	}
	return sol
}

func stepsOf(known plan.Known[Move]) (steps []Move) {
	for step := range known.Steps {
		steps = append(steps, step)
	}
	return steps
}

func (c *Coach) search(ctx context.Context, b Board, known plan.Known[Move], place int, limits config) error {
	if limits.known = nil; known.Found && limits.method == "" {
		limits.known = new(stepsOf(known))
	}
	sol, err := c.solver.solve(ctx, b, &limits, nil)
	if _, limited := errors.AsType[*LimitError](err); limited && !sol.Found && !known.Found && limits.time == HintTime {
		limits.time, limits.anyWillDo = DefaultTime, true
		sol, err = c.solver.solve(ctx, b, &limits, nil)
	}
	if c.learn(place, sol); sol.Found || known.Found {
		return nil
	}
	return err
}

func (c *Coach) learn(place int, sol Solution) {
	var steps []Move
	sol.walk(func(m Move, _ []uint16) bool {
		steps = append(steps, m)
		return true
	})
	c.book.Learn(place, sol.Found, steps, sol.LowerBound)
}

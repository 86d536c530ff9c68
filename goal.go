package slide

import (
	"context"
	"strings"

	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/grid"
)

// Goal is the arrangement to reach: one of the usual orders, which suit a board of
// any size, or a given board. Goals can be compared with ==. The zero Goal is
// [GapLast].
type Goal struct{ inner board.Goal }

// GapLast returns the goal with the tiles in order and then the gap. Numbers are
// ordered by value, and words alphabetically after them.
func GapLast() Goal { return Goal{board.Goal{Order: board.GapLast}} }

// GapFirst returns the goal with the gap and then the tiles in order.
func GapFirst() Goal { return Goal{board.Goal{Order: board.GapFirst}} }

// Snail returns the goal with the tiles in a clockwise spiral from the top left,
// and the gap at its end.
func Snail() Goal { return Goal{board.Goal{Order: board.Snail}} }

// GoalOf returns the goal of reaching b. Tiles with equal labels are
// interchangeable, and a [Wildcard] matches any tile. If b shows no gap, the gaps may end
// on any of its wildcards.
func GoalOf(b Board) Goal { return Goal{board.Goal{Order: board.Given, Board: b.inner}} }

// String returns "last", "first", "snail", or the text of the given board.
func (g Goal) String() string {
	if g.inner.Order == board.Given {
		return Board{g.inner.Board}.String()
	}
	return board.OrderNames[g.inner.Order]
}

// For returns the goal as a board with the size and tiles of b. It fails if b has
// other tiles than the goal needs.
func (g Goal) For(b Board) (Board, error) {
	t, err := g.inner.Target(b.inner)
	if err != nil {
		return Board{}, err
	}
	return Board{t.Board}, nil
}

// Board returns the goal as a board of the given size, with its tiles numbered
// from 1. A goal that is a board must have that size, unless the size is 0x0.
func (g Goal) Board(width, height int) (Board, error) {
	b, err := g.inner.OfSize(grid.Shape{W: width, H: height})
	return Board{b}, err
}

// Reached reports whether a board is the goal.
func (g Goal) Reached(b Board) bool {
	t, err := g.inner.Target(b.inner)
	return err == nil && t.Reached(b.inner.Codes(make([]uint16, 0, 32)))
}

// UnsolvableError says that no moves lead from a board to its goal.
type UnsolvableError struct {
	Board, Goal Board
	// Reason is the proof in a sentence.
	Reason string
	// Swap holds two cells whose tiles, if lifted out and exchanged, would make
	// the board solvable. It is nil if none are known.
	Swap []int
	// Reachable lists which of [GapLast], [GapFirst] and [Snail] the board can reach.
	// It is nil for a goal with like tiles, wildcards, several gaps or walls.
	Reachable []Goal
}

// Error gives the reason, the swap and the reachable goals.
func (e *UnsolvableError) Error() string {
	text := e.Reason
	if e.Swap != nil {
		text += "; swapping tiles " + e.Board.Tile(e.Swap[0]) + " and " + e.Board.Tile(e.Swap[1]) + " would make it solvable"
	}
	if len(e.Reachable) > 0 {
		text += "; it can reach the goal " + strings.Join(convert(e.Reachable, Goal.String), " or ")
	}
	return text
}

// Check returns nil if a board can reach the goal of [WithGoal], and an
// [*UnsolvableError] if it cannot. It takes time in proportion to the number of cells,
// except for some goals with walls that do not show where the gaps end. Then it searches for as
// long as [WithTime] allows, and may return a [*LimitError], or the context's error. Any other
// error means that the board does not fit the goal, or that an option is bad.
func (s *Solver) Check(ctx context.Context, b Board, options ...Option) error {
	c := s.with(options)
	if solvable, err := c.decide(b); solvable || err != nil {
		return err
	}
	r := c.request()
	r.time, r.AnyWillDo = c.timeOr(DefaultTime), true
	_, err := s.solve(ctx, b, r)
	return err
}

// Check is [Solver.Check] on the Solver that [Solve] uses, which it needs only if it has to search.
func Check(ctx context.Context, b Board, options ...Option) error {
	c := defaults.with(options)
	if solvable, err := c.decide(b); solvable || err != nil {
		return err
	}
	return c.sharedSolver().Check(ctx, b)
}

// decide says without a search whether a board can reach the goal. It returns false with no error if only
// a search can tell. Its errors are those of [Solver.Check].
func (c *config) decide(b Board) (solvable bool, err error) {
	t, err := c.target(b)
	if err != nil {
		return false, err
	}
	solvable, proof := t.Decide(b.inner)
	if proof == nil {
		return solvable, nil
	}
	e := &UnsolvableError{Board: b, Goal: Board{t.Board}, Reason: proof.Reason, Swap: proof.Swap}
	if t.Ordinary() {
		for _, usual := range []Goal{GapLast(), GapFirst(), Snail()} {
			if other, err := usual.inner.Target(b.inner); err == nil && other.Puzzle(b.inner).Solvable() {
				e.Reachable = append(e.Reachable, usual)
			}
		}
	}
	return false, e
}

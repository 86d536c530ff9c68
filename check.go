package slide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/tiles/grid"
)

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
		names := make([]string, len(e.Reachable))
		for i, goal := range e.Reachable {
			names[i] = goal.String()
		}
		text += "; it can reach the goal " + strings.Join(names, " or ")
	}
	return text
}

// Check returns nil if a board can reach the goal of [WithGoal], and an
// [*UnsolvableError] if it cannot. It takes time in proportion to the number of cells,
// except for some goals with walls that do not show where the gaps end. Then it searches for as
// long as [WithTime] allows, and may return a [*LimitError], or the context's error. Any other
// error means that the board does not fit the goal, or that an option is bad.
func (s *Solver) Check(ctx context.Context, b Board, options ...Option) error {
	c, err := s.configure(options)
	if err != nil {
		return err
	}
	decided, err := c.goal.decide(b)
	if decided {
		return err
	}
	c.anyWillDo, c.optimal, c.algorithm, c.method, c.known = true, false, nil, "", nil
	_, err = s.solve(ctx, b, new(c), nil)
	return err
}

// Check is [Solver.Check] on the Solver that [Solve] uses, which it needs only if it has to search.
func Check(ctx context.Context, b Board, options ...Option) error {
	c, err := configure(options)
	if err != nil {
		return err
	}
	decided, err := c.goal.decide(b)
	if decided {
		return err
	}
	s, err := sharedSolver(options)
	if err != nil {
		return err
	}
	return s.Check(ctx, b)
}

// decide reports whether a check of b needs no search, and if so returns the check's result.
func (g Goal) decide(b Board) (decided bool, err error) {
	t, err := g.resolve(b)
	if err != nil {
		return true, err
	}
	if t.homes == nil {
		solvable, err := t.rule(b, t.general(b))
		return solvable || err != nil, err
	}
	p := t.puzzle(b)
	if !p.Solvable() {
		return true, t.explain(b, p)
	}
	return true, nil
}

// explain says why an ordinary board is unsolvable.
func (t *target) explain(b Board, p grid.Puzzle) *UnsolvableError {
	e := &UnsolvableError{Board: b, Goal: t.board}
	if p.IsLine() {
		e.Reason, e.Swap = lineReason, lineSwap(p)
	} else {
		e.Reason, e.Swap = parityReason(p), bestSwap(p)
	}
	for _, goal := range []Goal{GapLast(), GapFirst(), Snail()} {
		if other, err := goal.resolve(b); err == nil && other.puzzle(b).Solvable() {
			e.Reachable = append(e.Reachable, goal)
		}
	}
	return e
}

const lineReason = "the tiles are out of order, and in a single line none can pass another"

func parityReason(p grid.Puzzle) string {
	return fmt.Sprintf("the board is %s from the goal but its gap is %s from home, and as each move is one swap and one step, the two must be both even or both odd",
		phrase.Count(p.Swaps(), "swap"), phrase.Count(p.Distance(p.Gap, p.Home), "step"))
}

// bestSwap returns two tiles' cells. Any two would mend the parity, so it prefers
// the swap that sends a tile home and gains the most distance.
func bestSwap(p grid.Puzzle) []int {
	a, b, most := (p.Gap+1)%p.Cells(), (p.Gap+2)%p.Cells(), -1
	for cell, tile := range p.Tiles {
		home := int(tile)
		if cell == p.Gap || home == p.Gap || home == cell {
			continue
		}
		other := int(p.Tiles[home])
		if gain := p.Distance(cell, home) + p.Distance(home, other) - p.Distance(cell, other); gain > most {
			a, b, most = cell, home, gain
		}
	}
	if p.Tiles[a] > p.Tiles[b] {
		return []int{b, a}
	}
	return []int{a, b}
}

// lineSwap returns the cells of the only two tiles that are out of order, or nil.
func lineSwap(p grid.Puzzle) (cells []int) {
	rank := 0
	for cell, tile := range p.Tiles {
		if rank == p.Home {
			rank++
		}
		if cell == p.Gap {
			continue
		}
		if int(tile) != rank {
			cells = append(cells, cell)
		}
		rank++
	}
	if len(cells) != 2 {
		return nil
	}
	slices.Reverse(cells)
	return cells
}

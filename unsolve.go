package slide

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/text/tiles"
)

// inputSolution is the reading in which a board is given by the moves that solve it.
const inputSolution = "solution"

// readScrambles yields the board that each line, or each row's board field, solves.
func readScrambles(r io.Reader, c *config) iter.Seq[tiles.Entry] {
	return func(yield func(tiles.Entry) bool) {
		row, empty := tiles.RowReader(c.reading()), true
		for record := range tiles.Unframed(r, c.reading()) {
			empty = false
			drawn := *record
			if record.Err == nil {
				b, err := c.scrambleOf(record)
				drawn.Board, drawn.BoardLine = b.String(), 0
				if err != nil {
					drawn.Err = lines.Errorf("%w", err)
				}
			}
			if !yield(row(&drawn)) {
				return
			}
		}
		if empty {
			yield(tiles.Entry{Line: 1, Err: lines.Errorf("there is no solution to read; give one a line").At(1)})
		}
	}
}

// parseScramble is [Parse] for a solution.
func parseScramble(text string, c *config) (Board, error) {
	entries := slices.Collect(readScrambles(strings.NewReader(text), c))
	if len(entries) > 1 {
		return Board{}, lines.Errorf("a second solution begins where only one is expected; remove it").At(entries[1].Line)
	}
	e := entryOf(entries[0])
	return e.Board, e.Err
}

// scrambleOf returns the board that a record's moves solve, for its own size and goal if it has them.
func (c config) scrambleOf(r *records.Record) (b Board, err error) {
	if r.Size != "" {
		c.width, c.height, err = ParseSize(r.Size)
	}
	if err == nil && r.Goal != "" {
		c.goal, err = ParseGoal(r.Goal, WithSize(c.width, c.height), WithGap(c.gap))
	}
	if err != nil {
		return b, err
	}
	b = c.goal.board
	if c.goal.order != given {
		if c.width == 0 {
			return b, option.Errorf("a solution does not show the size of its board; give {WithSize}")
		}
		b, err = c.goal.Board(c.width, c.height)
	}
	if err != nil {
		return b, err
	}
	return unsolve(b, r.Board)
}

// unsolve takes back the tiles' directions of a solution, from the goal that it ends on.
func unsolve(goal Board, solution string) (Board, error) {
	steps, err := moves.Letters(solution)
	if err != nil {
		return Board{}, err
	}
	a := newAttempt(context.Background(), goal, Single, GapDirections)
	if a.gaps > 1 || goal.hasTile(Wildcard) {
		return Board{}, errors.New("a solution gives no one board for a goal with several gaps or wildcards; write the board out")
	}
	for _, s := range slices.Backward(steps) {
		for range s.Times {
			a.moveGap(Direction(s.Dir))
		}
	}
	if a.fault != nil {
		return Board{}, option.Errorf("the moves solve no %dx%d board, since move %d from the end cannot be taken back; "+
			"check {WithSize} and {WithGoal}, and write the way that each tile slides", goal.Width(), goal.Height(), a.count+1)
	}
	return goal.with(a.codes), nil
}

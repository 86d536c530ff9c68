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

// In these readings a board is given by moves: those that solve it, or those that make it from the goal.
const inputSolution, inputScramble = "solution", "scramble"

func (c *config) readsMoves() bool { return c.input == inputSolution || c.input == inputScramble }

// readScrambles yields the board that each line, or each row's board field, stands for.
func readScrambles(r io.Reader, c *config) iter.Seq[tiles.Entry] {
	return func(yield func(tiles.Entry) bool) {
		row, empty := c.scrambleReader(), true
		for record := range tiles.Unframed(r, c.reading()) {
			empty = false
			if !yield(row(record)) {
				return
			}
		}
		if empty {
			yield(tiles.Entry{Line: 1, Err: lines.Errorf("there are no moves to read; give one list of them a line").At(1)})
		}
	}
}

// scrambleReader returns a function that reads the records of one file, whose boards are moves.
func (c *config) scrambleReader() func(*records.Record) tiles.Entry {
	row := tiles.RowReader(c.reading())
	return func(record *records.Record) tiles.Entry {
		drawn := *record
		if record.Err == nil {
			b, err := c.scrambleOf(record)
			drawn.Board, drawn.BoardLine = b.String(), 0
			if err != nil {
				drawn.Err = lines.Errorf("%w", err)
			}
		}
		return row(&drawn)
	}
}

// parseScramble is [Parse] for moves.
func parseScramble(text string, c *config) (Board, error) {
	entries := slices.Collect(readScrambles(strings.NewReader(text), c))
	if len(entries) > 1 {
		return Board{}, lines.Errorf("a second list of moves begins where only one is expected; remove it").At(entries[1].Line)
	}
	e := entryOf(entries[0])
	return e.Board, e.Err
}

// scrambleOf returns the board that a record's moves stand for, for its own size and goal if it has them.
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
			return b, option.Errorf("moves do not show the size of their board; give {WithSize}")
		}
		b, err = c.goal.Board(c.width, c.height)
	}
	if err != nil {
		return b, err
	}
	return playFromGoal(b, r.Board, c.input == inputSolution)
}

var scrambleLabel = lines.Pattern(`(?i)^\s*scramble\s*:`)

// playFromGoal makes the tiles' directions of a scramble, or takes back those of a solution.
func playFromGoal(goal Board, text string, backwards bool) (Board, error) {
	steps, err := moves.Letters(scrambleLabel().ReplaceAllString(text, ""))
	if err != nil {
		return Board{}, err
	}
	a := newAttempt(context.Background(), goal, Single, GapDirections)
	if a.gaps > 1 || goal.hasTile(Wildcard) {
		return Board{}, errors.New("moves give no one board for a goal with several gaps or wildcards; write the board out")
	}
	fault := "the moves make no %dx%d board, since move %d is illegal; "
	if backwards {
		slices.Reverse(steps)
		fault = "the moves solve no %dx%d board, since move %d from the end cannot be taken back; "
	}
	for _, s := range steps {
		d := Direction(s.Dir)
		if !backwards {
			d = d.Opposite()
		}
		for range s.Times {
			a.moveGap(d)
		}
	}
	if a.fault != nil {
		return Board{}, option.Errorf(fault+"check {WithSize} and {WithGoal}, and write the way that each tile slides", goal.Width(), goal.Height(), a.count+1)
	}
	return goal.with(a.codes), nil
}

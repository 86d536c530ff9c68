package slide

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/attempt"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/input"
)

// Parse reads one board in any of the usual notations: a grid, a line of tiles,
// rows between slashes, nested lists, and many more. It accepts text only if
// exactly one reading is a valid board, and otherwise says what would settle it.
//
// It heeds [WithSize], [WithGap], [WithInput] and [WithGoal]. Only a goal that has
// them makes repeated tiles, several gaps or walls valid.
func Parse(text string, options ...Option) (Board, error) {
	c := defaults.with(options)
	if c.err != nil {
		return Board{}, c.err
	}
	return pack(c.reader().Parse(text))
}

// ParseGoal reads "last", "first", "snail" or a board, which may have repeated
// tiles, several gaps, walls and wildcards. It heeds [WithSize] and [WithGap].
func ParseGoal(text string, options ...Option) (Goal, error) {
	c := defaults.with(options)
	g, err := tiles.ParseGoal(text, tiles.Options{Width: c.width, Height: c.height, Gap: c.gap})
	if c.err != nil || err != nil {
		return Goal{}, cmp.Or(c.err, err)
	}
	return Goal{board.GoalOf(g)}, nil
}

// ParseMoves reads legal moves from a board, in any [Spelling] that has moves. They need not reach
// the goal. It heeds [WithSpelling] and [WithMetric].
func ParseMoves(b Board, text string, options ...Option) ([]Move, error) {
	c := defaults.with(options)
	if c.err != nil || b.Gaps() == nil {
		return nil, cmp.Or(c.err, errors.New("the board has no gap, so nothing can move"))
	}
	switch a, err := c.readAnswer(context.Background(), b, text, true); {
	case err != nil:
		return nil, err
	case a.Spelling == attempt.LengthOnly:
		return nil, errors.New("the text has a length but no moves; write them as letters, such as ULL")
	case a.Fault != nil:
		return nil, board.Illegal(a.Count, a.Fault)
	default:
		return convert(a.Moves, moveOf), nil
	}
}

// ParseSize reads a size such as "4x3", width first.
func ParseSize(text string) (width, height int, err error) { return tiles.ParseSize(text) }

// Inputs returns the names that [WithInput] accepts.
func Inputs() []string { return input.Names() }

// Entry is one board of a list.
type Entry struct {
	Board Board
	// Goal, if not nil, is the entry's own goal, which overrides [WithGoal].
	Goal *Goal
	// Metric, if not nil, is its own metric, which overrides [WithMetric].
	Metric *Metric
	// ID is the entry's name in its list, if it has one.
	ID string
	// Source and Line say where it was read. [Read] counts lines from 1, and
	// leaves Source to the caller.
	Source string
	Line   int
	// Moves is the text of the moves that came with the board, if any, for [Solver.Verify].
	Moves string
	// Err says why the entry could not be read. Board is then the zero Board.
	Err error
}

// Read yields the boards in a stream, in constant memory: one a line, one after
// another, each with its goal, or a CSV, TSV, Markdown or JSON table with a column
// named board. A bad entry spoils only itself. It heeds the same options as [Parse].
//
// An entry that states another goal, metric or size than an option does is an error. A board with
// no title is yielded as soon as it is whole, so a goal that arrives after that is an error too.
func Read(r io.Reader, options ...Option) iter.Seq[Entry] {
	return readEntries(input.Reader.Boards, r, options)
}

// ReadAttempts is [Read] for boards that come with moves to be checked: a table
// with a column named moves, or lines that each have a board and then its moves,
// perhaps after a name, which becomes the ID.
func ReadAttempts(r io.Reader, options ...Option) iter.Seq[Entry] {
	return readEntries(input.Reader.Attempts, r, options)
}

func readEntries(read func(input.Reader, io.Reader) iter.Seq[tiles.Entry], r io.Reader, options []Option) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		c := defaults.with(options)
		if c.err != nil {
			yield(Entry{Err: c.err})
			return
		}
		for e := range read(c.reader(), r) {
			if !yield(c.entryOf(&e)) {
				return
			}
		}
	}
}

// entryOf returns the Entry for what was read, which is an error if its own goal or metric contradicts an option.
func (c *config) entryOf(read *tiles.Entry) Entry {
	e := Entry{ID: read.ID, Line: read.Line, Err: read.Err, Moves: read.Moves}
	if e.Err != nil {
		return e
	}
	e.Board = Board{board.Pack(read.Grid)}
	var conflict *lines.Error
	if read.Goal != (tiles.Goal{}) {
		e.Goal = &Goal{board.GoalOf(read.Goal)}
	}
	if e.Goal != nil && c.goalGiven {
		own, _ := e.Goal.For(e.Board) // a goal that does not fit gives the zero Board
		if given, _ := c.goal.For(e.Board); own != given {
			conflict = lines.Errorf("this board has a goal of its own, %s, which is not that of {WithGoal}; drop one of them",
				lines.Show(e.Goal.String()))
		}
	}
	if read.Metric != "" {
		metric, _ := ParseMetric(read.Metric) // the reader gives only its names
		e.Metric = &metric
		if c.metricGiven && metric != c.metric {
			conflict = lines.Errorf("this board has the metric %v, but {WithMetric} is %v; drop one of them", metric, c.metric)
		}
	}
	if conflict != nil {
		return Entry{ID: e.ID, Line: e.Line, Err: conflict.At(e.Line)}
	}
	return e
}

func (c *config) reader() input.Reader {
	o := tiles.Options{Width: c.width, Height: c.height, Input: c.input, Gap: c.gap, HasGoal: c.goalGiven, Memory: c.memory}
	return input.NewReader(o, c.goal.inner)
}

// readAnswer plays somebody's answer to a board. Unless keepAll is set, it keeps only the first moves of a long one.
func (c *config) readAnswer(ctx context.Context, b Board, text string, keepAll bool) (*attempt.Attempt, error) {
	spelling := attempt.Spelling(c.spelling)
	r := attempt.Reader{Start: b.inner, Goal: c.goal.inner, Multi: c.multi(), Spelling: spelling, KeepAll: keepAll}
	return r.Read(ctx, text)
}

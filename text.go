package slide

import (
	"encoding/json"
	"io"
	"iter"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
)

// Parse reads one board in any of the usual notations: a grid, a line of tiles,
// rows between slashes, nested lists, and many more. It accepts text only if
// exactly one reading is a valid board, and otherwise says what would settle it.
//
// It heeds [WithSize], [WithGap], [WithInput] and [WithGoal]. Only a goal that has
// them makes repeated tiles, several gaps or walls valid.
func Parse(text string, options ...Option) (Board, error) {
	c, err := configure(options)
	if err != nil {
		return Board{}, err
	}
	if c.readsMoves() {
		return parseScramble(text, &c)
	}
	g, err := tiles.Parse(text, c.reading())
	if err != nil {
		return Board{}, err
	}
	return pack(g), nil
}

// Inputs returns the names that [WithInput] accepts.
func Inputs() []string { return append(tiles.Inputs(), inputSolution, inputScramble) }

// ParseSize reads a size such as "4x3", width first.
func ParseSize(text string) (width, height int, err error) { return tiles.ParseSize(text) }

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
	return readEntries(readBoards, r, options)
}

func readBoards(r io.Reader, c *config) iter.Seq[tiles.Entry] {
	if c.readsMoves() {
		return readScrambles(r, c)
	}
	return tiles.Read(r, c.reading())
}

func readEntries(read func(io.Reader, *config) iter.Seq[tiles.Entry], r io.Reader, options []Option) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		c, err := configure(options)
		if err != nil {
			yield(Entry{Err: err})
			return
		}
		for e := range read(r, &c) {
			if !yield(c.admit(entryOf(e))) {
				return
			}
		}
	}
}

// admit returns an entry, or an error in its place if it contradicts an option.
func (c *config) admit(e Entry) Entry {
	var err *lines.Error
	switch {
	case c.metricGiven && e.Metric != nil && *e.Metric != c.metric:
		err = lines.Errorf("this board has the metric %v, but {WithMetric} is %v; drop one of them", *e.Metric, c.metric)
	case c.goalGiven && e.Goal != nil && !e.Goal.agrees(c.goal, e.Board):
		err = lines.Errorf("this board has a goal of its own, %s, which is not that of {WithGoal}; drop one of them", lines.Show(e.Goal.String()))
	default:
		return e
	}
	return Entry{ID: e.ID, Line: e.Line, Err: err.At(e.Line)}
}

func entryOf(read tiles.Entry) Entry {
	e := Entry{ID: read.ID, Line: read.Line, Err: read.Err, Moves: read.Moves}
	if e.Err != nil {
		return e
	}
	e.Board = pack(read.Grid)
	if read.Goal != (tiles.Goal{}) {
		e.Goal = new(goalOf(read.Goal))
	}
	if read.Metric != "" {
		metric, _ := ParseMetric(read.Metric) // the reader gives only its names
		e.Metric = &metric
	}
	return e
}

// String returns the rows between slashes, such as "1 2 3/4 0 5/7 8 6". The gap is
// 0, or _ where a tile is labelled 0.
func (b Board) String() string { return string(b.append(nil)) }

func (b Board) append(dst []byte) []byte {
	if b.labels != "" {
		return b.grid().Append(dst)
	}
	var room [32]uint16
	return tiles.Grid{Width: b.Width(), Height: b.Height(), Cells: b.appendCodes(room[:0])}.Append(dst)
}

// AppendText appends the text of [Board.String]. It never fails.
func (b Board) AppendText(dst []byte) ([]byte, error) { return b.append(dst), nil }

// MarshalText returns the text of [Board.String], which is also the board's form
// in JSON.
func (b Board) MarshalText() ([]byte, error) { return b.append(nil), nil }

// UnmarshalText reads what [Board.MarshalText] wrote. A line without slashes is
// therefore one row; use [Parse] for text from people.
func (b *Board) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	o := tiles.Options{Free: true}
	if first, _, _ := strings.Cut(string(text), "/"); !strings.ContainsAny(string(text), "\n[") {
		o.Width, o.Height = len(strings.Fields(first)), 1+strings.Count(string(text), "/")
	}
	g, err := tiles.Parse(string(text), o)
	if err == nil {
		*b = pack(g)
	}
	return err
}

// UnmarshalJSON reads a string as [Board.UnmarshalText] does, or a list of rows.
func (b *Board) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	return b.UnmarshalText(data)
}

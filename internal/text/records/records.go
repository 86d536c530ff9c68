// Package records is the second step of reading: it frames lines into records, each the
// text of one puzzle with its goal, its name and whatever else came with it. It knows the
// forms that a list can take, and leaves it to a [Dialect] to say what a board looks like.
//
// Tables (table.go) and JSON (json.go) name their fields (columns.go). Anything else is
// loose text: boards on one line or in grids (loose.go), among titles that may call one
// the start and another the goal (label.go, pair.go, beside.go).
//
// The reader waits for every line that could change what it yields, with one exception. A program may
// write a board to a pipe and then wait for the answer. So below a board with no title, a goal is looked
// for only in the input that has already arrived, and one that comes later is an error.
package records

import (
	"io"
	"iter"

	"github.com/slide/slide/internal/text/lines"
)

// MaxText is the most text that one board may have.
const MaxText = 16 << 20

// A Record is the text of one puzzle. A field that was not given is empty.
type Record struct {
	Line int // where it begins, from 1

	ID, Board, Goal, Size, Metric string
	Rules, Along, Version         string // settings of a block puzzle
	Gates, GoalMeans              string // more settings of a block puzzle
	Moves, Cells                  string // a solution's moves, and the cells that they start from
	HasMoves                      bool   // there is a field for moves, if only an empty one

	// BoardLine is the line on which Board begins, in loose text. It is 0 for a row of a
	// table or a JSON object, whose Board may be in any form that loose text can have.
	BoardLine int

	// Err says why the record cannot be trusted. The records after it are still read.
	Err *lines.Error
}

// IsRow reports whether r is a row of a table or a JSON object.
func (r *Record) IsRow() bool { return r.BoardLine == 0 }

// A Dialect is what the reader must know of one kind of puzzle.
type Dialect interface {
	// Clean returns a line without its comment, and whether what is left is Content, Blank
	// or Ignored.
	Clean(text string) (string, Kind)
	// IsProse reports whether a line by itself is more like words than like a board.
	IsProse(l *Line) bool
	// Frame says what begins with the first line of a window, which is Content.
	Frame(w *Window) Frame
	// Measure returns the size of the board that text is, or zeros if it is none.
	Measure(text string) (width, height int)
}

// A Frame is what a Dialect finds at the front of a Window.
type Frame struct {
	// Start and End are the indexes in the window of a board's first line and of the line after its
	// last. A line before Start gives the board's size.
	Start, End int
	// Title and Number say that the first line is no board, but words above one, or a
	// number that may be its side or a count of boards.
	Title, Number bool
	// Sound says that the lines are known to be one valid board.
	Sound bool
	// Err, if not nil, is why the lines up to End are no board.
	Err *lines.Error
	// CutOff says that the board is over a limit, and End is only where it passed that. The lines up to the
	// next blank one are dropped with it, since they would otherwise be misread as further boards.
	CutOff bool
}

// Options settle what the text alone cannot.
type Options struct {
	Bare  bool // there are no titles or labels
	Pairs bool // each board is followed by its goal
	List  bool // no board is a goal, unless it is labelled as one
	Count bool // a number on the first line is the count of boards
	Side  bool // a number on the first line is a board's side, and never a count

	// Memory is the program's limit, or 0 for the default. It bounds the length of a line.
	Memory int64
	// HasGoal says that a goal is given apart from the text.
	HasGoal bool
	// Keys admits the keys of a block puzzle file, and tables of cars.
	Keys bool
	// Attempts is for class files. Each line of loose text becomes one record, uncut, since it may have a
	// student's name before its board and moves after it.
	Attempts bool
}

// Read yields the records of a file, in constant memory. It yields none for an empty one.
func Read(in io.Reader, d Dialect, o Options) iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		r := reader{Window: Window{Options: o, source: source{scanner: lines.NewScanner(in, o.Memory)}, dialect: d}, yield: yield}
		r.run()
	}
}

// FirstTwo is Read for text that is already decoded, and is meant to hold one puzzle. It stops at a second record.
func FirstTwo(text string, d Dialect, o Options) (found []Record) {
	r := reader{Window: Window{Options: o, source: source{scanner: lines.ScanString(text)}, dialect: d}, single: true}
	r.yield = func(record *Record) bool {
		found = append(found, *record)
		return len(found) < 2
	}
	r.run()
	return found
}

// A reader holds the state of one input. The Record that it yields is reused.
type reader struct {
	Window
	single  bool // one puzzle is expected
	yield   func(*Record) bool
	stopped bool // yield has returned false
	sent    int

	loose
	pairing
	row     Record
	names   []string // the member names of the last JSON object, which the next is likely to repeat
	columns []column // what those names mean
}

func (r *reader) run() {
	for l := r.Peek(0); l != nil && !r.stopped; l = r.Peek(0) {
		switch l.Kind {
		case Blank:
			r.drop(1)
			r.afterBlank = true
		case structured:
			read := l.read
			r.drop(1)
			r.settle()
			r.titled, r.cue, r.inList = false, cue{}, false
			read(r)
		default:
			r.readLoose(l)
		}
	}
	r.finish()
}

func (r *reader) send(record *Record) {
	r.sent++
	r.stopped = r.stopped || !r.yield(record)
}

// refuse yields an error in place of a record.
func (r *reader) refuse(line int, err *lines.Error) {
	r.send(&Record{Line: line, BoardLine: line, Err: err.At(line)})
}

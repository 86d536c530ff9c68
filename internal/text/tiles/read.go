package tiles

import (
	"io"
	"iter"
	"strings"
)

// Entry is one board of a stream, or the reason it is unreadable.
type Entry struct {
	Line int    // the board's first line, from 1
	ID   string // a table row's id, or a leading index
	Grid Grid

	// A table's goal column gives a name ("last", "first" or "snail") or a
	// board, which rows may share. It takes the place of Options.Goal.
	GoalName string
	Goal     *Grid

	// Fields holds a table row's "moves" and "solution" columns, if it has any.
	Fields map[string]string

	// Err, an *Error, says why this board is unreadable. The entries after it
	// are still read.
	Err error
}

// Read returns every board of a stream, in constant memory. An input with no
// board, or one that fails, yields an Entry with Err.
func Read(r io.Reader, o Options) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if err := o.Check(); err != nil {
			yield(Entry{Err: err})
			return
		}
		newStream(newScanner(r), o, yield).run()
	}
}

// Parse reads text that is exactly one board, in any form. Its errors are of
// type *Error.
func Parse(text string, o Options) (Grid, error) {
	if err := o.Check(); err != nil {
		return Grid{}, err
	}
	return parse(text, o)
}

func parse(text string, o Options) (Grid, error) {
	if len(text) > maxText {
		return Grid{}, errLongText().at(1)
	}
	if g, ok := readQuickly(text, o); ok {
		return g, nil
	}
	var entries []Entry
	newStream(scanString(text), o, func(e Entry) bool {
		entries = append(entries, e)
		return e.Err == nil && len(entries) < 2
	}).run()
	last := entries[len(entries)-1]
	if last.Err == nil && len(entries) > 1 {
		return Grid{}, errorf("a second board begins where only one is expected; remove it").at(last.Line)
	}
	return last.Grid, last.Err
}

// A stream turns lines into entries.
type stream struct {
	Options
	window
	yield   func(Entry) bool
	stopped bool // by the consumer
	entries int  // yielded so far

	begun bool   // something other than titles has been read
	count count  // what the first line promised
	title string // the first word of the last title
	list  habit  // of the last board, if it was a sound one on one line
	table *table // whose rows these lines are
	grids bool   // the last board was a sound one on several lines

	goal    cachedGoal
	rowSize cachedSize
	fields  []string // room for the fast path to split a row in
	slow    bool     // take no fast path, so that tests can compare
}

// A habit is how a list writes its boards.
type habit struct {
	cells   int    // tokens a line
	reading string // the name of their reading
}

func newStream(sc *scanner, o Options, yield func(Entry) bool) *stream {
	return &stream{Options: o, window: window{scanner: sc}, yield: yield}
}

func (s *stream) run() {
	for more := true; more && !s.stopped; {
		more = s.step()
	}
	if s.entries == 0 {
		s.refuse(errorf("there is no board in the input; write one such as 1 2 3/4 5 6/7 8 0").at(1), 0)
	} else if err := s.checkCount(); err != nil {
		s.refuse(err, 0)
	}
}

// step uses at least one line, and reports whether there was one.
func (s *stream) step() bool {
	if s.grids && !s.slow && s.readsGridQuickly() {
		return true
	}
	if len(s.lines) == 0 && !s.slow {
		text, err := s.scanner.next()
		if err == nil && (s.readsRecordQuickly(text) || s.readsQuickly(text)) {
			return true
		}
		s.push(text, err)
	}
	switch l := s.peek(0); {
	case l == nil:
		return false
	case l.kind == blank:
		s.drop(1)
	case s.readsHeader():
	case s.table != nil && l.kind != broken:
		s.readTableRow()
	case s.readsObjects(), s.skipsTitle(), s.readsDimensions():
	case (s.list.cells == 0 || s.ready(0)) && s.isNumberLine(0):
		s.readNumberLine()
	default:
		s.readBoard()
	}
	return true
}

// readBoard reads the board at the front.
func (s *stream) readBoard() {
	first, end := s.peek(0), s.extent(0)
	boards := s.boards(0, end)
	if err := boards[0].err; err != nil && !err.limit && end == 1 && s.isRemark(first) {
		boards[0].err = errorf("%s is not a board; write rows such as 1 2 3/4 5 6/7 8 0, or put # before a remark", show(strings.TrimSpace(first.text))).at(first.number)
	}
	list := s.list
	if end > 1 {
		list = habit{}
	} else if b := boards[0]; b.err == nil {
		list = habit{len(first.cells), b.name}
		if first.kind == whole {
			list.cells = len(b.grid.Cells)
		}
	}
	s.emit(boards, first.number, end)
	s.list, s.grids = list, end > 1 && first.kind == cellRow && boards[0].err == nil
}

// boards reads the lines from start to end.
func (s *stream) boards(start, end int) []board {
	reading := ""
	if len(s.lines[start].cells) == s.list.cells {
		reading = s.list.reading
	}
	return readBoards(s.lines[start:end], s.Options, reading)
}

// isValid reports whether the lines from start to end are a board, without the
// excuses of Options.Free.
func (s *stream) isValid(start, end int) bool {
	return readBoards(s.lines[start:end], s.strict(), "")[0].err == nil
}

// isBoard is isValid for one line.
func (s *stream) isBoard(l *line) bool {
	return l.kind != blank && readBoards([]*line{l}, s.strict(), "")[0].err == nil
}

// emit yields boards, which begin on a given line and end at end.
func (s *stream) emit(boards []board, line, end int) {
	boards[0].line = line
	for _, b := range boards {
		s.send(Entry{Line: b.line, ID: strings.Clone(b.id), Grid: b.grid, Err: b.err.orNil()})
	}
	s.list = habit{}
	s.discard(end, boards[0].err)
}

// discard drops a board's lines. One that was cut off at a limit takes the rest
// of its paragraph along, which would otherwise be misread as further boards.
func (s *stream) discard(end int, err *Error) {
	s.drop(end)
	if end > 1 && err != nil && err.limit && !s.stopped {
		s.dropParagraph()
	}
}

// refuse yields an error in place of the lines up to end.
func (s *stream) refuse(err *Error, end int) {
	line := err.Line
	if end > 0 {
		line = s.lines[0].number
	}
	s.send(Entry{Line: line, Err: err})
	s.discard(end, err)
}

func (s *stream) send(e Entry) {
	s.begun, s.grids = true, false
	s.entries++
	s.stopped = s.stopped || !s.yield(e)
}

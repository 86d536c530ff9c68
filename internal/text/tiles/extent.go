package tiles

import (
	"slices"
	"strings"
)

// This file finds where a board ends. Places are indexes into the window, and
// an end is the place after a board's last line.
//
// A line such as "1 2 3 0" is a 2x2 board or the top of a 4x4, and only the
// next line can tell. Where a writer may be waiting for our answer before it
// sends that line, and the board is whole by all the evidence so far, we do not
// wait; whenever more input is at hand, it is looked at.

// wide is the least width at which a row is hardly ever a board by chance.
const wide = 9

// extent returns the end of the board that begins at i.
func (s *stream) extent(i int) int {
	switch l := s.peek(i); {
	case l.kind == opening:
		return s.bracketEnd(i)
	case l.kind != cellRow || s.standsAlone(i):
		return i + 1
	}
	end := s.gridEnd(i, true)
	if s.isStray(i, end) {
		return i + 1
	}
	return end
}

// standsAlone reports whether line i is a whole board, sound or not, rather
// than the first row of one.
func (s *stream) standsAlone(i int) bool {
	l := s.peek(i)
	n := s.width(l)
	width, height := s.size()
	switch {
	case s.Input == inputGrid:
		return false
	case s.oneLine(), height == 1, n == s.list.cells:
		return true
	case width > 0 && s.mayRepeat():
		return n > width+1 || s.isBoard(l)
	case !s.ready(i) && (s.list.cells > 0 || (width > 0 || len(l.tokens) == 1 && n >= wide) && s.isBoard(l)):
		return true
	}
	next, j := s.after(i)
	switch {
	case next == nil || next.kind != cellRow:
		return true
	case n >= 4 && !s.mayRepeat() && newTally(l.cells).holds(next.cells):
		return true
	case alike(n, s.width(next)):
		return s.isBoard(l) && s.isBoard(next)
	}
	return s.isBoard(next) || (n >= wide || j > i+1 || s.isProse(next)) && s.isBoard(l)
}

// alike reports whether two lines are as long as rows of one grid, where a gap
// may be left blank.
func alike(n, m int) bool { return n-1 <= m && m <= n+1 }

// width returns the number of cells in a line, taken as a row.
func (s *stream) width(l *line) int {
	if width, _ := s.size(); width == 1 {
		return len(l.tokens)
	}
	return len(l.cells)
}

// isStray reports whether a few lines that make no grid are rather a list, with
// a bad line among its boards.
func (s *stream) isStray(i, end int) bool {
	return end-i <= 4 && s.Input != inputGrid && slices.ContainsFunc(s.lines[i:end], func(l *line) bool {
		return len(l.cells) >= wide && s.isBoard(l)
	}) && !s.isValid(i, end)
}

// A tally is the set of cells seen so far.
type tally map[string]bool

func newTally(cells []string) tally {
	t := make(tally, len(cells))
	t.add(cells)
	return t
}

func (t tally) add(cells []string) {
	for _, cell := range cells {
		t[canonical(cell)] = true
	}
}

// shared returns how many of cells have been seen.
func (t tally) shared(cells []string) int {
	n := 0
	for _, cell := range cells {
		if t[canonical(cell)] {
			n++
		}
	}
	return n
}

// holds reports whether most of cells have been seen: too many for a typo.
func (t tally) holds(cells []string) bool { return 2*t.shared(cells) > len(cells) }

// A draft is a grid whose rows are being gathered.
type draft struct {
	start, end  int
	rows, width int
	cells, text int // totals, for the limits
	seen        tally
	marked      bool // a gap has been seen
	compact     bool // its rows are single tokens, to be cut up
}

func (s *stream) newDraft(i int) *draft {
	d := &draft{start: i, seen: tally{}}
	if width, _ := s.size(); width != 1 && len(s.peek(i).tokens) == 1 {
		next, _ := s.after(i)
		d.compact = next == nil || len(next.tokens) == 1
	}
	return d
}

// cellsOf returns the cells of l, taken as a row of d.
func (d *draft) cellsOf(l *line) []string {
	if d.compact {
		return l.cells
	}
	return l.tokens
}

func (d *draft) add(l *line, place int) {
	cells := d.cellsOf(l)
	d.marked = d.marked || d.rows > 0 && len(cells) != d.width ||
		slices.ContainsFunc(cells, func(cell string) bool { return isGapMark(canonical(cell)) })
	d.end, d.rows, d.width = place+1, d.rows+1, max(d.width, len(cells))
	d.cells, d.text = d.cells+len(l.tokens), d.text+len(l.raw)
	d.seen.add(cells)
}

func (d *draft) tooLarge() bool { return d.rows > MaxSide || d.cells > MaxCells || d.text > maxText }

// gridEnd returns the end of the grid whose first row is at i. If bridge is
// set, the grid may have blank lines among its rows.
func (s *stream) gridEnd(i int, bridge bool) int {
	d := s.newDraft(i)
	for place := i; ; {
		l := s.peek(place)
		d.add(l, place)
		if d.tooLarge() || l.kind == broken || s.isComplete(d) {
			return d.end
		}
		switch next := s.peek(d.end); {
		case next == nil:
			return d.end
		case next.kind != blank && s.continues(d):
			place = d.end
		case next.kind == blank && bridge && s.continuesPastBlank(d):
			place = d.end + 1
		default:
			return d.end
		}
	}
}

// isComplete reports whether d has all the rows of the size given, and there is
// no call to look further.
func (s *stream) isComplete(d *draft) bool {
	_, height := s.size()
	return d.rows == height && (s.mayRepeat() || !s.ready(d.end-1) && s.isValid(d.start, d.end))
}

// continues reports whether the line right below d is another of its rows. In
// doubt it is, so that junk spoils the grid instead of cutting it short.
func (s *stream) continues(d *draft) bool {
	next := s.peek(d.end)
	width, _ := s.size()
	switch {
	case next.kind != cellRow:
		return next.kind == broken
	case d.rows < 2 || s.Input == inputGrid || width > 0 && s.mayRepeat(), s.isOddRow(d, next):
		return true
	case (d.marked || d.rows >= d.width) && s.beginsAnother(d):
		return false
	case !d.seen.holds(d.cellsOf(next)):
		return true
	}
	// The tiles have begun to repeat, so a second grid begins if there is room.
	another := d.rows == d.width || s.hasRows(d.end, d.rows)
	return !another || s.mayRepeat() && !s.isValid(d.start, d.end)
}

// beginsAnother reports whether the line below d is a title or a size, or
// begins a board of another width.
func (s *stream) beginsAnother(d *draft) bool {
	next := s.peek(d.end)
	n := len(d.cellsOf(next))
	switch {
	case s.isProse(next) && !s.isBoard(next):
		return (!s.isProse(s.peek(d.start)) || isCaption(next)) && s.isTitle(d.end)
	case n == d.width, n == d.width-1 && !d.marked:
		return false
	}
	return s.isNumberLine(d.end) || len(next.cells) >= wide && s.isBoard(next) || s.beginsSquare(d.end)
}

// isOddRow reports whether l is a row of d, though it looks like a title or a size.
func (s *stream) isOddRow(d *draft, l *line) bool {
	row := s.peek(d.end - 1)
	if loneNumber(l) != "" {
		return d.width == 2 && !d.marked && s.Input != inputSize && s.Input != inputCount && showsEmptyCell(l, row)
	}
	return s.isMistypedRow(l, row, d.seen, d.rows, d.width)
}

// beginsSquare reports whether a sound square grid begins at i.
func (s *stream) beginsSquare(i int) bool {
	n := len(s.peek(i).cells)
	return n >= 2 && n <= MaxSide && s.hasRows(i, n) && s.isValid(i, i+n)
}

// hasRows reports whether n lines of tiles begin at i.
func (s *stream) hasRows(i, n int) bool {
	cells, text := 0, 0
	for j := range n {
		l := s.peek(i + j)
		if l == nil || l.kind != cellRow {
			return false
		}
		if cells, text = cells+len(l.cells), text+len(l.raw); cells > MaxCells || text > maxText {
			return false
		}
	}
	return true
}

// continuesPastBlank reports whether the rows after the blank line below d are
// more of the same grid.
func (s *stream) continuesPastBlank(d *draft) bool {
	if s.Input == inputGrid || !s.ready(d.end) && d.rows == d.end-d.start && s.isValid(d.start, d.end) {
		return false
	}
	start := d.end + 1
	next := s.peek(start)
	if next == nil || next.kind != cellRow || !alike(d.width, len(d.cellsOf(next))) {
		return false
	}
	if !s.isOddRow(d, next) && (s.isTitle(start) || s.isNumberLine(start)) {
		return false
	}
	// One repeated tile is a typo, in however few cells.
	if cells := d.cellsOf(next); !s.mayRepeat() && d.seen.holds(cells) && d.seen.shared(cells) > 1 {
		return false
	}
	end := s.gridEnd(start, false)
	var cells []string
	for _, l := range s.lines[start:end] {
		cells = append(cells, d.cellsOf(l)...)
	}
	if shared := d.seen.shared(cells); !s.mayRepeat() && shared > 1 && 3*shared > len(cells) {
		return false
	}
	if _, height := s.size(); height > 0 {
		return d.rows+end-start <= height
	}
	return !s.isValid(start, end) || !s.isValid(d.start, d.end)
}

// bracketEnd returns the end of the brackets that open at i.
func (s *stream) bracketEnd(i int) int {
	first := s.peek(i)
	open, deepest := nesting(first.body)
	text := len(first.raw)
	for end := i + 1; ; end++ {
		if open <= 0 || open > maxDepth || text > maxText || end-i > maxLists {
			return end
		}
		next := s.peek(end)
		if next == nil || s.interrupts(first, deepest, next) {
			return end
		}
		more, _ := nesting(next.text)
		open, text = open+more, text+len(next.raw)
	}
}

// interrupts reports whether next is a board in its own right, which shows that
// first, whose brackets reach this depth, lacks a closing one.
func (s *stream) interrupts(first *line, depth int, next *line) bool {
	body := strings.TrimRight(first.body, spaces)
	if strings.ContainsAny(body[len(body)-1:], openers) {
		return false
	}
	open, deepest := nesting(next.text)
	if deepest > 0 {
		return open == 0 && deepest >= depth && (isObject(next.text) || !strings.Contains(next.text, `":`))
	}
	return (next.kind == whole || len(next.cells) >= wide) && !strings.HasSuffix(next.text, ",") && s.isBoard(next)
}

package tiles

import (
	"fmt"
	"slices"
	"strings"
)

// This file reads the numbers that stand above boards: a side, two dimensions,
// or a count of boards.

// A count is a first line's promise of so many boards.
type count struct {
	line, boards int
}

// takesPreface reports whether the options leave room for such numbers.
func (s *stream) takesPreface() bool {
	width, _ := s.size()
	return width != 1 && !s.oneLine() && s.Input != inputGrid
}

// loneNumber returns the short whole number that is all of l, or "".
func loneNumber(l *line) string {
	if l == nil || len(l.tokens) != 1 {
		return ""
	}
	if token := canonical(l.tokens[0]); len(l.tokens[0]) < 8 && isNumber(strings.TrimPrefix(token, "-")) {
		return token
	}
	return ""
}

// isNumberLine reports whether line i is a side or a count, and not a compact
// row, a compact board or part of a column.
func (s *stream) isNumberLine(i int) bool {
	l := s.peek(i)
	if loneNumber(l) == "" || !s.takesPreface() {
		return false
	}
	next, j := s.after(i)
	switch {
	case next == nil:
		return false
	case s.Input == inputSize || s.Input == inputCount:
		return i == 0 && !s.begun || len(next.tokens) > 1
	case len(next.tokens) != 1 || len(next.cells) != len(l.cells):
		return !s.isBoard(l) && !s.topsNarrowGrid(i) && !s.holdsOnlyGap(i)
	}
	third, _ := s.after(j)
	return len(l.cells) == 1 && third != nil && len(third.cells) > 1
}

// topsNarrowGrid reports whether the number at i is the top row of a grid two
// wide, with the gap left blank beside it.
func (s *stream) topsNarrowGrid(i int) bool {
	seen, end := newTally(s.peek(i).tokens), i+1
	for ; end-i <= MaxSide; end++ {
		l := s.peek(end)
		if l == nil || len(l.tokens) != 2 || seen.shared(l.tokens) > 0 {
			break
		}
		seen.add(l.tokens)
	}
	return end > i+1 && s.isValid(i, end)
}

// holdsOnlyGap reports whether the number at i has an empty cell beside it, and the
// rows of two below it have no gap of their own. It is then their top row, sound or not.
func (s *stream) holdsOnlyGap(i int) bool {
	first, j := s.after(i)
	if len(first.tokens) != 2 || !showsEmptyCell(s.peek(i), first) {
		return false
	}
	seen := tally{}
	for l := first; l != nil && j-i <= 2*MaxSide; l, j = s.after(j) {
		if len(l.tokens) == 1 && showsEmptyCell(l, first) && j-i == 2 {
			return false // the gap of a 2x2
		} else if len(l.tokens) != 2 || seen.shared(l.tokens) == 2 {
			break
		} else if slices.ContainsFunc(l.tokens, func(token string) bool { return isGapMark(canonical(token)) }) {
			return false
		} else if seen.add(l.tokens); !s.ready(j) {
			break
		}
	}
	return true
}

// showsEmptyCell reports whether l has one token and room for another, going by its
// delimiters or by how it lines up with a full row.
func showsEmptyCell(l, row *line) bool {
	if len(l.tokens) != 1 {
		return false
	}
	before, after, _ := strings.Cut(l.body, l.tokens[0])
	indent := len(row.body) - len(strings.TrimLeft(row.body, spaces))
	return strings.ContainsAny(l.body, delimiters) || len(before) >= indent+2 || len(after) >= 2 ||
		strings.Contains(before[min(indent, len(before)):]+after, "\t")
}

// readNumberLine reads the number at the front as the side of the board below
// it or, at the start of the input, as a count.
func (s *stream) readNumberLine() {
	l := s.peek(0)
	n := value(loneNumber(l))
	_, start := s.after(0)
	mayCount := !s.begun && n > 0 && s.Input != inputSize
	if mayCount && (s.Input == inputCount || s.isNumberLine(start)) {
		s.beginCount(n)
		return
	}
	if s.isTitle(start) {
		_, start = s.after(start)
	}
	end := s.extent(start)
	boards := s.boards(start, end)
	fits := boards[0].grid.Width == n && boards[0].grid.Height == n
	switch {
	case mayCount && (n == 1 || len(boards) > 1 || s.hasMore(end, fits)):
		s.beginCount(n)
	case fits:
		s.emit(boards, l.number, end)
	case end == start+1 && (s.begun || n < 1):
		s.refuse(errorf("%s is neither a board nor the side of the next; remove it", loneNumber(l)).at(l.number), 1)
	default:
		s.refuse(s.sideError(l, start, end, boards[0], mayCount), end)
	}
}

// hasMore reports whether the board that ends at end is one of several under a
// count. If it fits the number above it as a side, the next may have its own.
func (s *stream) hasMore(end int, fits bool) bool {
	if fits && !s.ready(end-1) {
		return false
	}
	next, j := s.after(end - 1)
	if next == nil {
		return false
	}
	if s.isTitle(j) {
		_, j = s.after(j)
	}
	return !s.isNumberLine(j)
}

func (s *stream) beginCount(n int) {
	s.count, s.begun = count{s.peek(0).number, n}, true
	s.drop(1)
}

// checkCount returns an error if the boards were not as many as promised.
func (s *stream) checkCount() *Error {
	if s.count.boards == 0 || s.count.boards == s.entries {
		return nil
	}
	return errorf("the first number promises %s, but the input has %d; correct or remove it, or give --input size if it is their side",
		plural(s.count.boards, "board"), s.entries).at(s.count.line)
}

// sideError says why b, the board from start to end, does not bear out the
// number l above it.
func (s *stream) sideError(l *line, start, end int, b board, mayCount bool) *Error {
	n, rows := value(loneNumber(l)), s.countRows(start, end)
	found := fmt.Sprintf("it has %s of %d", plural(rows, "row"), s.width(s.peek(start)))
	switch {
	case b.err == nil:
		found = fmt.Sprintf("it is %dx%d", b.grid.Width, b.grid.Height)
	case b.err.limit || rows == 1 || rows >= n && s.width(s.peek(start)) >= n && n > 0:
		return b.err
	}
	if !mayCount {
		return errorf("%s is not the side of the board below (%s); correct or remove it", loneNumber(l), found).at(l.number)
	}
	return errorf("%d is neither the size of the board below (%s) nor a count of boards (only one follows); correct or remove it (--input size or --input count says which is meant)",
		n, found).at(l.number)
}

func (s *stream) countRows(start, end int) int {
	rows := 0
	for _, l := range s.lines[start:end] {
		if l.kind != blank {
			rows++
		}
	}
	return rows
}

// dimensions returns the two numbers of a line such as "2 3" or "2x3".
func dimensions(l *line) (a, b int, ok bool) {
	tokens := l.tokens
	if len(tokens) == 1 || len(tokens) == 3 {
		tokens = strings.SplitN(strings.Join(tokens, ""), "x", 3)
	}
	if len(tokens) != 2 {
		return 0, 0, false
	}
	a, b = value(tokens[0]), value(tokens[1])
	return a, b, a > 0 && b > 0 && checkSize(a, b) == nil
}

// readsDimensions reads the first line as the rows and columns, in either
// order, of the board below, if they fit it and the line is not its first row.
func (s *stream) readsDimensions() bool {
	l := s.peek(0)
	a, b, ok := dimensions(l)
	if !ok || !s.takesPreface() || s.list.cells > 0 && !s.ready(0) {
		return false
	}
	next, start := s.after(0)
	if next == nil || a != b && s.width(next) == 2 && s.isFirstRow() {
		return false
	}
	end := s.extent(start)
	boards := s.boards(start, end)
	sound, width, height := boards[0].err == nil, boards[0].grid.Width, boards[0].grid.Height
	if !sound {
		width, height = s.width(next), s.countRows(start, end)
	}
	switch fits := width == a && height == b || width == b && height == a || height == 1 && width == a*b; {
	case !fits, sound && s.ready(end-1) && s.isFirstRow():
		return false
	case !sound && (min(a, b) == 1 || s.isValid(0, s.extent(0)) || width == 2 && a != b && s.extent(0) != end):
		return false
	case sound && s.Free && s.boards(0, end)[0].err == nil && !s.isValid(start, end):
		s.refuse(errorf("%d and %d could be the board's size or its first row; give --size or --input grid", a, b).at(l.number), end)
	default:
		s.emit(boards, l.number, end)
	}
	return true
}

// isFirstRow reports whether the first line begins a sound grid, and leaves no
// stray rows below it.
func (s *stream) isFirstRow() bool {
	end := s.extent(0)
	if !s.isValid(0, end) {
		return false
	}
	if !s.ready(end-1) || s.peek(end) == nil || s.peek(end).kind != cellRow {
		return true
	}
	return s.isValid(end, s.extent(end))
}

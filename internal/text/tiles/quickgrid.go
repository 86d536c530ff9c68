package tiles

import "bytes"

// This file is the fast path for lists of plain grids with blank lines between.
// Like quick.go it only accepts, and it never waits for input.

// readsGridQuickly yields the grid at the front if the next paragraph is at hand
// and is a grid too, so that it cannot be more of this one.
func (s *stream) readsGridQuickly() bool {
	if s.Gap != "" || s.Input != "" && s.Input != inputAuto || s.Free || s.Goal != nil && s.Goal.Labels != nil {
		return false
	}
	ahead := lookahead{s.lines, s.scanner.text[s.scanner.pos:], s.scanner.afterCR}
	var q, next quickBoard
	if !ahead.scanGrid(&q) || !ahead.scanGrid(&next) || next.width != q.width {
		return false
	}
	width, height, ok := q.shape(s.Options)
	if !ok {
		return false
	}
	line := s.scanner.number + 1
	if len(s.lines) > 0 {
		line = s.lines[0].number
	}
	held := min(len(s.lines), height+1)
	s.drop(held)
	for range height + 1 - held {
		_, _ = s.scanner.next() // already seen, so it cannot fail
	}
	s.send(Entry{Line: line, Grid: q.grid(width, height)})
	s.grids = true
	return true
}

// A lookahead goes through the lines at hand without using them: first the window's,
// then the scanner's.
type lookahead struct {
	lines   []*line
	text    []byte
	afterCR bool
}

func (a *lookahead) next() (text []byte, ok bool) {
	if len(a.lines) > 0 {
		l := a.lines[0]
		a.lines = a.lines[1:]
		return []byte(l.raw), l.kind != broken
	}
	if a.afterCR {
		a.text = bytes.TrimPrefix(a.text, []byte("\n"))
	}
	end := lineEnd(a.text)
	if end == len(a.text) {
		return nil, false
	}
	text, a.text, a.afterCR = a.text[:end], a.text[end+1:], a.text[end] == '\r'
	return text, true
}

// scanGrid reads the rows of a plain board and the empty line after them. It leaves
// alone rows of two, which may be a size, and those long enough to be a board.
func (a *lookahead) scanGrid(q *quickBoard) bool {
	for {
		text, ok := a.next()
		switch {
		case !ok:
			return false
		case len(text) == 0:
			q.rows-- // the last row has no slash after it
			return q.rows > 0 && q.width > 2 && q.width < wide && q.seen == 1<<q.n-1
		case !isSpacedNumbers(text) || !scanTiles(q, text) || !q.endRow():
			return false
		}
	}
}

func isSpacedNumbers(text []byte) bool {
	for _, c := range text {
		if !isDigit(c) && c != ' ' {
			return false
		}
	}
	return true
}

package tiles

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// This file tells the numbers that stand above boards from their first rows.

// takesSizeLine reports whether the options allow a line above a board to be its size, or a count of boards.
func (d *dialect) takesSizeLine() bool {
	width, _ := d.size()
	return width != 1 && !d.oneLine() && d.Input != inputGrid
}

// isLoneNumber reports whether a short whole number is all of l.
func isLoneNumber(l *line) bool {
	return len(l.tokens) == 1 && len(l.tokens[0]) < 8 && phrase.IsNumber(strings.TrimPrefix(Canonical(l.tokens[0]), "-"))
}

// isNumberLine reports whether line i is a number that gives a side or a count. A lone number may also be a
// row or board of one-digit tiles, part of a single column, or the first row of a grid two wide with a blank gap.
func (d *dialect) isNumberLine(i int) bool {
	l := d.peek(i)
	if !isLoneNumber(l) || !d.takesSizeLine() {
		return false
	}
	next, j := d.after(i)
	switch {
	case d.w.Peek(j) == nil:
		return false
	case d.Input == inputSize || d.Input == inputCount:
		return len(l.cells) < 3 || len(next.tokens) > 1 || len(next.cells) != len(l.cells)
	case len(next.tokens) == 2:
		below := d.gather(j, false)
		marked := slices.ContainsFunc(below.cells, func(cell string) bool { return isGapMark(Canonical(cell)) })
		gapBelow := marked || below.rows == 2 && len(below.cells) == 3
		return !d.isValid(i, below.end) && (gapBelow || !showsEmptyCell(l, next))
	case len(next.tokens) != 1 || len(next.cells) != len(l.cells):
		return !d.isBoard(l)
	}
	third, _ := d.after(j)
	return len(l.cells) == 1 && len(third.cells) > 1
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

// underDimensions checks whether the first line, such as "2 3", gives the rows and columns, in either order, of
// the board below it. If so it returns that board's Frame. If the line is a first row, it returns the zero Frame.
func (d *dialect) underDimensions() records.Frame {
	a, b, ok := dimensions(d.peek(0))
	if !ok || !d.takesSizeLine() {
		return records.Frame{}
	}
	next, start := d.after(0)
	if next.kind == other || a != b && d.width(next) == 2 && d.isFirstRow() {
		return records.Frame{}
	}
	f := records.Frame{Start: start}
	f.End, f.CutOff = d.extent(start)
	width, height := d.Measure(d.w.Text(start, f.End))
	sound := width > 0
	if !sound {
		width, height = d.width(next), d.gather(start, false).rows
		if f.End == start+1 {
			height = 1
		}
	}
	switch fits := width == a && height == b || width == b && height == a || height == 1 && width == a*b; {
	case !fits, sound && width == 2 && d.isFirstRow():
		return records.Frame{}
	case !sound && (min(a, b) == 1 || d.isValid(0, d.end(0)) || width == 2 && a != b && d.end(0) != f.End):
		return records.Frame{}
	case sound && d.Free && !d.isValid(start, f.End):
		if width, _ := d.Measure(d.w.Text(0, f.End)); width > 0 {
			f.Err = lines.Errorf("%d and %d could be the board's size or its first row; give {WithSize} or {WithInput grid}", a, b)
			f.Err.Line = d.w.Peek(0).Number
		}
	}
	return f
}

// isFirstRow reports whether the first line begins a sound grid, and leaves no stray rows
// below it.
func (d *dialect) isFirstRow() bool {
	end := d.end(0)
	if _, height := d.size(); !d.isValid(0, end) || height > 0 {
		return d.isValid(0, end)
	}
	return d.peek(end).kind != cellRow || d.isValid(end, d.end(end))
}

package tiles

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

// A window holds the lines that have been read but not yet used. It leaves out
// ignored lines and keeps one of each run of blank ones, so that neither can
// fill it.
type window struct {
	scanner  *scanner
	lines    []*line
	comments bool // keep lines that begin with #, which a table's rows may
}

// peek returns the line i places ahead, or nil past the end.
func (w *window) peek(i int) *line {
	for i >= len(w.lines) {
		if !w.push(w.scanner.next()) {
			return nil
		}
	}
	return w.lines[i]
}

// push takes in what the scanner returned, and reports whether it was a line.
func (w *window) push(text []byte, err error) bool {
	var l *line
	switch number := w.scanner.number; {
	case err == nil:
		l = newLine(number, decodeLine(text))
	case errors.Is(err, io.EOF):
		return false
	default:
		l = &line{number: number, kind: broken, err: errorf("cannot read: %s", printable(err.Error())).at(number)}
	}
	switch {
	case l.kind == ignored && (!w.comments || !strings.HasPrefix(l.raw, "#")):
	case l.kind == blank && len(w.lines) > 0 && w.lines[len(w.lines)-1].kind == blank:
	default:
		w.lines = append(w.lines, l)
	}
	return true
}

// after returns the first line past i that is not blank, and its place.
func (w *window) after(i int) (*line, int) {
	if l := w.peek(i + 1); l == nil || l.kind != blank {
		return l, i + 1
	}
	return w.peek(i + 2), i + 2
}

// ready reports whether after(i) would return without waiting for the writer.
func (w *window) ready(i int) bool {
	last := len(w.lines) - 1
	return last > i+1 || last > i && w.lines[last].kind != blank || w.scanner.ready()
}

// drop discards the first n lines.
func (w *window) drop(n int) {
	clear(w.lines[:n])
	w.lines = w.lines[n:]
}

// dropParagraph discards the lines before the next blank or broken one.
func (w *window) dropParagraph() {
	for ; len(w.lines) > 0; w.drop(1) {
		if k := w.lines[0].kind; k == blank || k == broken {
			return
		}
	}
	for {
		if text, err := w.scanner.next(); err != nil || len(bytes.TrimSpace(text)) == 0 {
			w.push(text, err)
			return
		}
	}
}

package tiles

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Error says why text is not a board, and what to do about it.
type Error struct {
	Line    int // from 1; 0 if the fault lies in no line
	Message string

	row   int  // the board's row at fault, from 1, until its line is known
	limit bool // the board is past a limit, so its end may not have been reached
}

// Error returns the message alone; front ends add the file and line.
func (e *Error) Error() string { return e.Message }

func errorf(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

func limitErrorf(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...), limit: true}
}

// at places e on a line.
func (e *Error) at(line int) *Error { return &Error{Line: line, Message: e.Message, limit: e.limit} }

// inRow places e in a row of its board, counted from 0.
func (e *Error) inRow(row int) *Error { return &Error{Message: e.Message, row: row + 1} }

// orNil keeps a nil *Error from becoming a non-nil error.
func (e *Error) orNil() error {
	if e == nil {
		return nil
	}
	return e
}

// show makes a piece of input fit for a message: short, and quoted with its
// control characters escaped unless it is a number.
func show(s string) string {
	const most = 24
	runes := 0
	for i := range s {
		if runes++; runes > most {
			s = s[:i] + "..."
			break
		}
	}
	if isNumber(s) {
		return s
	}
	return strconv.Quote(s)
}

// printable replaces whatever could command a terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, s)
}

// plural returns "1 row", "2 rows" and so on.
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

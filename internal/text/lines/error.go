package lines

import (
	"fmt"
	"strconv"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
)

// Error says why text cannot be read, and what to do about it.
type Error struct {
	Line  int // from 1; 0 if the fault lies in no line
	cause error
}

// Error returns the message alone; front ends add the file and line.
func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// Errorf returns an Error that is not yet placed on a line. The format may name options, as package
// option describes.
func Errorf(format string, args ...any) *Error { return &Error{cause: option.Errorf(format, args...)} }

// At returns e placed on a line.
func (e *Error) At(line int) *Error { return &Error{line, e.cause} }

// OrNil keeps a nil *Error from becoming a non-nil error.
func (e *Error) OrNil() error {
	if e == nil {
		return nil
	}
	return e
}

// Show makes a piece of input fit for a message: short, and quoted with its control
// characters escaped unless it is a number.
func Show(s string) string {
	if short := fmt.Sprintf("%.24s", s); short != s {
		s = short + "..."
	}
	if phrase.IsNumber(s) {
		return s
	}
	return strconv.Quote(s)
}

// Package report writes answers as text, JSON and CSV, and gives each its exit
// code, once for every front end.
package report

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
)

// Exit codes. In a list the highest wins.
const (
	ExitSolved      = 0
	ExitUnsolvable  = 1 // or a checked solution is wrong
	ExitBadInput    = 2
	ExitLimit       = 3
	ExitInterrupted = 130
)

// ExitCode returns the code for an error from the library.
func ExitCode(err error) int {
	if err == nil {
		return ExitSolved
	}
	if _, ok := errors.AsType[*slide.UnsolvableError](err); ok {
		return ExitUnsolvable
	}
	if _, ok := errors.AsType[*blocks.UnsolvableError](err); ok {
		return ExitUnsolvable
	}
	if _, ok := errors.AsType[*slide.LimitError](err); ok || errors.Is(err, context.DeadlineExceeded) {
		return ExitLimit
	}
	if errors.Is(err, context.Canceled) {
		return ExitInterrupted
	}
	return ExitBadInput
}

// The names of the formats, and of the ways to spell the moves of each kind. The first of each is the default.
var (
	Formats        = []string{"text", "json", "boards", "moves", "csv"}
	TileSpellings  = []string{"tile", "gap", "numbers"}
	BlockSpellings = []string{"letters", puzzle.Signed}
)

// RecordFormats are the formats of the commands whose answers have no moves.
var RecordFormats = []string{"text", "json", "csv"}

// Choose returns an error that lists the choices unless value is one of them. The message begins with what.
func Choose(what, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	last := len(choices) - 1
	return fmt.Errorf("%s cannot be %.40q; use %s or %s", what, value, strings.Join(choices[:last], ", "), choices[last])
}

// Style says how answers should look.
type Style struct {
	Kind     string // tiles or blocks, which chooses the columns of CSV
	Format   string // one of Formats
	Spelling string // one of TileSpellings or BlockSpellings
	// Columns is the width of the terminal, or 0 if the output is not one. Only a
	// terminal has long text abridged.
	Columns int
	Colour  bool
	// Extra names the optional fields that were asked for, and that CSV therefore needs columns for.
	Extra []string
	// Sources says whether to name the file that each puzzle came from.
	Sources bool
	// API says that the reader is a client of the API. Messages then name a request's fields in place of flags, and
	// records have the fields plan and proof, so that the client need not take moves or sentences apart.
	API bool
}

// Writer writes a list of answers. Write errors are left to the bufio.Writer.
type Writer struct {
	Style
	out     *bufio.Writer
	fields  Fields
	written int
}

// NewWriter returns a Writer.
func NewWriter(out *bufio.Writer, style Style) *Writer {
	return &Writer{Style: style, out: out, fields: Fields{Out: out, CSV: style.Format == "csv"}}
}

// WritesRecords reports whether the format is JSON or CSV.
func (s *Style) WritesRecords() bool { return s.Format == "json" || s.Format == "csv" }

// reason returns the text of an error from the library, with options named as the reader knows them.
func (w *Writer) reason(err error) string {
	switch {
	case ExitCode(err) == ExitInterrupted:
		return "interrupted"
	case w.API:
		return option.Fields.Of(err)
	}
	return option.Flags.Of(err)
}

// Place returns where an entry came from, such as "boards.txt:3".
func Place(e *puzzle.Entry) string {
	if e.Line == 0 || strings.HasPrefix(e.Source, "argument ") && e.Line == 1 {
		return phrase.Printable(e.Source)
	}
	return fmt.Sprintf("%s:%d", phrase.Printable(e.Source), e.Line)
}

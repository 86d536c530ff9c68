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

// The names of the formats and of the ways to spell moves. The first is the
// default.
var (
	Formats   = []string{"text", "json", "boards", "moves", "csv"}
	Spellings = []string{"tile", "gap", "numbers"}
)

// Notations returns the name of each [slide.Spelling], in their order.
func Notations() (names []string) {
	for s := range slide.GapCells + 1 {
		names = append(names, s.String())
	}
	return names
}

// RecordFormats are the formats of the commands whose answers have no moves.
var RecordFormats = []string{"text", "json", "csv"}

// Choose returns an error that lists the choices unless value is one of them.
func Choose(flag, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	last := len(choices) - 1
	return fmt.Errorf("--%s cannot be %q; use %s or %s", flag, value, strings.Join(choices[:last], ", "), choices[last])
}

// Style says how answers should look.
type Style struct {
	Format   string // one of Formats
	Spelling string // one of Spellings, or of BlockSpellings
	// Goal is the goal of entries that have none of their own.
	Goal slide.Goal
	// Columns is the width of the terminal, or 0 if the output is not one. Only a
	// terminal has long text abridged.
	Columns int
	Colour  bool
	// Stages says that a method is followed, for which CSV needs a column.
	Stages bool
	// Iterations says that records list them.
	Iterations bool
	// Wording is how messages name options, by default as flags.
	Wording option.Wording
	// Sources says whether to name the file that each board came from.
	Sources bool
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

// Answer writes the answer for one board.
func (w *Writer) Answer(a *slide.Answer) {
	switch w.Format {
	case "json", "csv":
		w.record(a)
	case "boards":
		w.boards(a)
	case "moves":
		w.movesLine(a)
	default:
		w.text(a)
		w.iterationsText(a.Solution.Iterations)
		if w.Iterations && a.Solution.Optimal && a.Solution.Iterations == nil {
			w.say("It took no iterations.")
		}
	}
}

// Place returns where an entry came from, such as "boards.txt:3".
func Place(e *slide.Entry) string {
	if e.Line == 0 || strings.HasPrefix(e.Source, "argument ") && e.Line == 1 {
		return phrase.Printable(e.Source)
	}
	return fmt.Sprintf("%s:%d", phrase.Printable(e.Source), e.Line)
}

// usable reports whether an answer's moves may stand alone, with nothing beside
// them to say that they lack the proof that was asked for.
func usable(a *slide.Answer) bool { return a.Solution.Found && ExitCode(a.Err) != ExitLimit }

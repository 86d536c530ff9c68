package report

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
)

// A layout has the CSV columns of one sort of record, for each kind of puzzle. Programs may read columns by
// position, so a new one goes at the end.
type layout struct{ tiles, blocks []string }

func newLayout(tiles, blocks string) layout {
	return layout{strings.Fields(tiles), strings.Fields(blocks)}
}

// Size returns a size as WIDTHxHEIGHT.
func Size(width, height int) string { return strconv.Itoa(width) + "x" + strconv.Itoa(height) }

// open starts a record with the entry's name.
func (w *Writer) open(l layout, e *puzzle.Entry) {
	columns := w.fields.columns // a Writer writes records of only one sort
	if columns == nil && w.Kind == puzzle.KindBlocks {
		columns = append(slices.Clip(l.blocks), w.Extra...)
	} else if columns == nil {
		columns = append(slices.Clip(l.tiles), w.Extra...)
	}
	w.fields.Begin(columns)
	w.fields.Optional("id", e.ID)
}

// begin starts a record with the fields that state its puzzle. If err is bad input, it writes the
// whole record of that instead, and reports false.
func (w *Writer) begin(l layout, e *puzzle.Entry, err error) bool {
	w.open(l, e)
	if ExitCode(err) == ExitBadInput {
		w.endWithError(e, err)
		return false
	}
	f, h := &w.fields, e.Puzzle().Header()
	f.String("size", Size(h.Width, h.Height))
	f.Text("board", h.Board)
	f.Text("goal", h.Goal)
	f.Optional("rules", h.Rules)
	f.Optional("along", h.Along)
	f.Optional("gates", h.Gates)
	f.Optional("goal_means", h.GoalMeans)
	if slices.Contains(f.columns, "metric") {
		f.String("metric", h.Metric)
	}
	return true
}

// endWithError finishes the record of an entry that cannot be read.
func (w *Writer) endWithError(e *puzzle.Entry, err error) {
	f := &w.fields
	f.String("error", w.reason(err))
	f.Int("line", int64(max(1, e.Line)))
	if w.Sources {
		f.String("file", e.Source)
	}
	f.End()
}

// solvable writes whether an answer shows that there is a solution, shows that there is none, or leaves it open.
func (w *Writer) solvable(a *puzzle.Answer) {
	limit, limited := errors.AsType[*slide.LimitError](a.Err)
	switch {
	case ExitCode(a.Err) == ExitUnsolvable:
		w.fields.Bool("solvable", false)
	case a.Err == nil || a.Found || limited && limit.Solvable:
		w.fields.Bool("solvable", true)
	default:
		w.fields.Null("solvable")
	}
}

// shortfall writes why a puzzle is unsolvable or a search fell short, unless err is nil.
func (w *Writer) shortfall(err error) {
	if err == nil {
		return
	}
	w.fields.String("reason", w.reason(err))
	if w.API && ExitCode(err) == ExitUnsolvable {
		w.fields.String("proof", proof(err))
	}
}

// proof returns why a puzzle is unsolvable, without the advice on what would make it solvable.
func proof(err error) string {
	if e, ok := errors.AsType[*slide.UnsolvableError](err); ok {
		return e.Reason
	}
	return err.Error()
}

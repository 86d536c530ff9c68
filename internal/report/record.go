package report

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

var answerColumns = []string{
	"id", "size", "board", "goal", "metric", "solvable", "length", "lower_bound", "optimal",
	"moves", "tiles", "cells", "solutions", "nodes", "expanded", "max_frontier", "max_depth", "branching",
	"seconds", "reason", "error", "line", "file",
}

// rectangle is a board or a block puzzle.
type rectangle interface {
	Width() int
	Height() int
}

// Size returns a puzzle's size as WIDTHxHEIGHT.
func Size[R rectangle](r R) string { return strconv.Itoa(r.Width()) + "x" + strconv.Itoa(r.Height()) }

// begin starts a record with the fields that say which board it is about. If err
// is bad input, it finishes the record too, and reports false.
func (w *Writer) begin(columns []string, e *slide.Entry, goal slide.Board, err error) bool {
	if !w.open(columns, e, err) {
		return false
	}
	w.fields.String("size", Size(e.Board))
	w.fields.Board("board", e.Board)
	w.fields.Board("goal", goal)
	return true
}

// open is the part of begin that is the same for every kind of puzzle.
func (w *Writer) open(columns []string, e *slide.Entry, err error) bool {
	f := &w.fields
	if f.Begin(columns); e.ID != "" {
		f.String("id", e.ID)
	}
	if ExitCode(err) == ExitBadInput {
		w.endWithError(e, err)
		return false
	}
	return true
}

// endWithError finishes the record of an entry that cannot be read.
func (w *Writer) endWithError(e *slide.Entry, err error) {
	f := &w.fields
	f.String("error", w.reason(err))
	f.Int("line", int64(max(1, e.Line)))
	if w.Sources {
		f.String("file", e.Source)
	}
	f.End()
}

// solvable writes what an error from the library says of that.
func (w *Writer) solvable(found bool, err error) {
	limit, limited := errors.AsType[*slide.LimitError](err)
	switch {
	case ExitCode(err) == ExitUnsolvable:
		w.fields.Bool("solvable", false)
	case err == nil || found || limited && limit.Solvable:
		w.fields.Bool("solvable", true)
	default:
		w.fields.Null("solvable")
	}
}

func (w *Writer) record(a *slide.Answer) { w.countedRecord(a, "") }

// countedRecord writes an answer, with the number of shortest solutions if given.
func (w *Writer) countedRecord(a *slide.Answer, solutions string) {
	if !w.answerFields(w.itemised(w.staged(answerColumns)), a, solutions) {
		return
	}
	if w.Iterations {
		w.iterationsField(a.Solution.Iterations)
	}
	if a.Solution.Stages != nil {
		var stages []stage
		for _, s := range a.Solution.Stages {
			stages = append(stages, stageOf(s))
		}
		w.listField("stages", stages)
	}
	w.fields.End()
}

// staged returns some columns, with that of the stages if there are to be any.
func (w *Writer) staged(columns []string) []string {
	if w.Stages {
		return append(slices.Clip(columns), "stages")
	}
	return columns
}

// itemised returns some columns, with that of the iterations if they are asked for.
func (w *Writer) itemised(columns []string) []string {
	if w.Iterations {
		return append(slices.Clip(columns), "iterations")
	}
	return columns
}

// answerFields begins an answer's record, and reports whether it is still to be ended.
func (w *Writer) answerFields(columns []string, a *slide.Answer, solutions string) bool {
	f, s := &w.fields, &a.Solution
	if !w.begin(columns, &a.Entry, s.Goal, a.Err) {
		return false
	}
	f.String("metric", s.Metric.String())
	if w.solvable(s.Found, a.Err); s.Found {
		f.Int("length", int64(s.Length))
	}
	if ExitCode(a.Err) != ExitUnsolvable {
		f.Int("lower_bound", int64(s.LowerBound))
	}
	if s.Found {
		f.Bool("optimal", s.Optimal)
		w.steps(s)
	}
	if solutions != "" {
		f.Literal("solutions", solutions)
	}
	if f.Int("nodes", s.Nodes); s.Stats != nil {
		w.stats(s.Stats)
	}
	if f.Seconds("seconds", s.Elapsed); a.Err != nil {
		f.String("reason", w.reason(a.Err))
	}
	return true
}

func (w *Writer) steps(s *slide.Solution) {
	f := &w.fields
	f.Letters("moves", s.Directions())
	f.Words("tiles", func(yield func(string) bool) {
		s.Steps()(func(step slide.Step) bool { return yield(step.Tile) })
	})
	if len(s.Start.Gaps()) > 1 {
		f.Ints("cells", func(yield func(int) bool) {
			s.Steps()(func(step slide.Step) bool { return yield(step.Cell) })
		})
	}
}

// reason words an error from the library.
func (w *Writer) reason(err error) string {
	if ExitCode(err) == ExitInterrupted {
		return "interrupted"
	}
	return cmp.Or(w.Wording, option.Flags).Of(err)
}

// boards writes every board of the solution as nested lists on one line.
func (w *Writer) boards(a *slide.Answer) {
	if ExitCode(a.Err) != ExitUnsolvable && !usable(a) {
		w.out.WriteString("null\n")
		return
	}
	w.out.WriteByte('[')
	separator := ""
	for b := range a.Solution.Boards() {
		if _, err := w.out.Write(appendRows(append(w.out.AvailableBuffer(), separator...), b)); err != nil {
			return // a big board's list is all but endless
		}
		separator = ","
	}
	w.out.WriteString("]\n")
}

// appendRows appends a board as a JSON list of rows, with null for a gap.
func appendRows(dst []byte, b slide.Board) []byte {
	dst = append(dst, "[["...)
	for cell := range b.Cells() {
		if cell > 0 && cell%b.Width() == 0 {
			dst = append(dst, "],["...)
		} else if cell > 0 {
			dst = append(dst, ',')
		}
		tile := b.Tile(cell)
		if n, err := strconv.ParseUint(tile, 10, 32); err == nil {
			dst = strconv.AppendUint(dst, n, 10)
		} else if tile == slide.Gap {
			dst = append(dst, "null"...)
		} else {
			dst = appendJSON(dst, tile)
		}
	}
	return append(dst, "]]"...)
}

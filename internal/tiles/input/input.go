// Package input reads boards of tiles in every way that they can be given: written out, or as the moves that
// make or solve them, and alone or with somebody's answer.
package input

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/grid"
)

// In these readings a board is given by moves: those that solve it, or those that make it from the goal.
const solution, scramble = "solution", "scramble"

// Names returns the names of all the readings.
func Names() []string { return append(tiles.Inputs(), solution, scramble) }

// A Reader reads boards for one goal.
type Reader struct {
	options tiles.Options
	goal    board.Goal
	byMoves string // solution or scramble, or "" if boards are written out
}

// NewReader returns a Reader for some options, whose Input may be any of Names.
func NewReader(o tiles.Options, goal board.Goal) Reader {
	r := Reader{options: o, goal: goal}
	if o.Input == solution || o.Input == scramble {
		r.byMoves, r.options.Input = o.Input, ""
	}
	if goal.Order == board.Given {
		r.options.Goal = new(goal.Board.Grid())
	}
	return r
}

// Parse reads text that has just one board.
func (r Reader) Parse(text string) (tiles.Grid, error) {
	if r.byMoves == "" {
		return tiles.Parse(text, r.options)
	}
	entries := slices.Collect(r.Boards(strings.NewReader(text)))
	if len(entries) > 1 {
		return tiles.Grid{}, lines.Errorf("a second list of moves begins where only one is expected; remove it").At(entries[1].Line)
	}
	return entries[0].Grid, entries[0].Err
}

// Boards yields the boards of a list.
func (r Reader) Boards(in io.Reader) iter.Seq[tiles.Entry] {
	if r.byMoves == "" {
		return tiles.Read(in, r.options)
	}
	return func(yield func(tiles.Entry) bool) {
		row, empty := r.rowReader(), true
		for record := range tiles.Unframed(in, r.options) {
			empty = false
			if !yield(row(record)) {
				return
			}
		}
		if empty {
			yield(tiles.Entry{Line: 1, Err: lines.Errorf("there are no moves to read; give one list of them a line").At(1)})
		}
	}
}

// Attempts yields the boards of a class file, each with a student's name and answer.
func (r Reader) Attempts(in io.Reader) iter.Seq[tiles.Entry] {
	return func(yield func(tiles.Entry) bool) {
		class := moves.TileClass(r.options)
		if r.byMoves != "" {
			row := r.rowReader()
			class.Row = func(record *records.Record) (tiles.Entry, error) {
				e := row(record)
				return e, e.Err
			}
			class.Board = func(text string) (tiles.Entry, error) { return class.Row(&records.Record{Board: text}) }
		}
		for a := range class.Read(tiles.Unframed(in, r.options)) {
			e := a.Board
			e.ID, e.Line, e.Moves, e.Err = a.Name, a.Line, cmp.Or(e.Moves, a.Moves), a.Err
			if !yield(e) {
				return
			}
		}
	}
}

// rowReader returns a function that reads the records of one file whose boards are given by moves.
// It writes each board out, and then reads the record as usual.
func (r Reader) rowReader() func(*records.Record) tiles.Entry {
	row := tiles.RowReader(r.options)
	return func(record *records.Record) tiles.Entry {
		written := *record
		if record.Err == nil {
			b, err := r.goalOf(record)
			if err == nil {
				b, err = play(b, record.Board, r.byMoves == solution)
			}
			written.Board, written.BoardLine = string(b.Append(nil)), 0
			if err != nil {
				written.Err = lines.Errorf("%w", err)
			}
		}
		return row(&written)
	}
}

// goalOf returns the goal of a record as a board. The record's own size and goal take the place of the Reader's.
func (r Reader) goalOf(record *records.Record) (b board.Board, err error) {
	goal, size := r.goal, grid.Shape{W: r.options.Width, H: r.options.Height}
	if record.Size != "" {
		size.W, size.H, err = tiles.ParseSize(record.Size)
	}
	if err == nil && record.Goal != "" {
		var own tiles.Goal
		own, err = tiles.ParseGoal(record.Goal, tiles.Options{Width: size.W, Height: size.H, Gap: r.options.Gap})
		if err == nil {
			goal = board.GoalOf(own)
		}
	}
	switch {
	case err != nil:
		return b, err
	case goal.Order == board.Given:
		return goal.Board, nil
	case size.W == 0:
		return b, option.Errorf("moves do not show the size of their board; give {WithSize}")
	}
	return goal.OfSize(size)
}

var scrambleLabel = lines.Pattern(`(?i)^\s*scramble\s*:`)

// play reads a text as the directions in which tiles slide, and returns the board after making those moves on the goal.
// If backwards is set, the moves are a solution, so it undoes them instead, the last one first.
func play(goal board.Board, text string, backwards bool) (board.Board, error) {
	steps, err := moves.Letters(scrambleLabel().ReplaceAllString(text, ""))
	if err != nil {
		return board.Board{}, err
	}
	if len(goal.Gaps()) != 1 || goal.HasTile(tiles.Wildcard) {
		return board.Board{}, errors.New("moves give no one board for a goal with several gaps or wildcards; write the board out")
	}
	fault := "the moves make no %v board, since move %d is illegal; "
	if backwards {
		slices.Reverse(steps)
		fault = "the moves solve no %v board, since move %d from the end cannot be taken back; "
	}
	p, made := grid.Puzzle{Shape: goal.Shape(), Tiles: goal.Codes(nil), Gap: goal.Gap(), Home: tiles.Gap}, 0
	for _, s := range steps {
		gapDir := grid.Dir(s.Dir)
		if !backwards {
			gapDir = gapDir.Opposite()
		}
		for range s.Times {
			made++
			if !p.Move(gapDir) || goal.IsWall(p.Gap) {
				return board.Board{}, option.Errorf(
					fault+"check {WithSize} and {WithGoal}, and write the way that each tile slides", p.Shape, made)
			}
		}
	}
	return goal.With(p.Tiles), nil
}

package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The columns of a table that mean something; others are passed over.
const (
	columnBoard = iota
	columnGoal
	columnSize
	columnID
	columnMoves
	columnSolution
	columnSolvable
	// These are common words, so they do not make a line a header.
	columnCells
	columnName
	columnStudent
	otherColumn
)

var columnNames = [otherColumn]string{"board", "goal", "size", "id", "moves", "solution", "solvable", "cells", "name", "student"}

// columnOf returns the column that has a name in lower case.
func columnOf(name string) int {
	if column := slices.Index(columnNames[:], name); column >= 0 {
		return column
	}
	return otherColumn
}

// A record is a row of a table, or a JSON object, by column.
type record struct {
	fields [otherColumn + 1]string
	has    [otherColumn + 1]bool
}

func (r *record) set(column int, field string) { r.fields[column], r.has[column] = field, true }

// id returns the row's id, or for want of one the name of its author.
func (r *record) id() string {
	return printable(cmp.Or(r.fields[columnID], r.fields[columnName], r.fields[columnStudent]))
}

// placeMoves joins the letters of a solution to the cells that they start from, as in
// "r2c3U", since with several gaps a letter alone is no move. It changes nothing unless
// there is a cell for each letter.
func (r *record) placeMoves(g Grid) {
	letters := r.fields[columnMoves]
	if r.fields[columnCells] == "" || strings.Trim(letters, "UDLR") != "" || !slices.Contains(g.Cells[slices.Index(g.Cells, Gap)+1:], Gap) {
		return
	}
	cells := strings.FieldsFunc(r.fields[columnCells], func(c rune) bool { return strings.ContainsRune("[], \t\n", c) })
	if len(cells) != len(letters) {
		return
	}
	var moves []byte
	for i, text := range cells {
		cell, err := strconv.Atoi(text)
		if err != nil || cell < 0 {
			return
		}
		moves = fmt.Appendf(moves, "r%dc%d%c ", cell/g.Width+1, cell%g.Width+1, letters[i])
	}
	r.set(columnMoves, strings.TrimSpace(string(moves)))
}

// solutions returns the Fields of an Entry. A row that has no moves because it
// calls its board unsolvable has that for its answer.
func (r *record) solutions() map[string]string {
	if r.fields[columnMoves] == "" && r.fields[columnSolution] == "" && strings.EqualFold(r.fields[columnSolvable], "false") {
		r.set(columnMoves, "unsolvable")
	}
	if !r.has[columnMoves] && !r.has[columnSolution] {
		return nil
	}
	fields := map[string]string{}
	for _, column := range []int{columnMoves, columnSolution} {
		if r.has[column] {
			fields[columnNames[column]] = r.fields[column]
		}
	}
	return fields
}

// A cachedSize saves reading the same size for every row.
type cachedSize struct {
	text          string
	width, height int
}

// A cachedGoal saves reading the same goal for every row.
type cachedGoal struct {
	text          string
	width, height int
	grid          *Grid
}

// sendRecord yields the entry of a record that begins on a given line.
func (s *stream) sendRecord(r *record, line int) {
	e := Entry{Line: line, ID: r.id()}
	if err := s.readRecord(r, &e); err != nil {
		e.GoalName, e.Goal, e.Err = "", nil, err.at(line)
	} else {
		r.placeMoves(e.Grid)
	}
	e.Fields = r.solutions()
	s.send(e)
}

// readRecord fills in the grid and goal of e.
func (s *stream) readRecord(r *record, e *Entry) *Error {
	text := r.fields[columnBoard]
	if text == "" {
		return errorf("this row has no board; fill in its board field")
	}
	o := s.Options
	var err error
	if size := r.fields[columnSize]; size != "" {
		if size != s.rowSize.text {
			width, height, err := ParseSize(size)
			if err != nil {
				return errorf("size: %v", err)
			}
			s.rowSize = cachedSize{size, width, height}
		}
		o.Width, o.Height = s.rowSize.width, s.rowSize.height
	}
	goal := r.fields[columnGoal]
	name := goal
	if goal != s.goal.text {
		name = strings.ToLower(strings.TrimSpace(fold(goal)))
	}
	switch name {
	case "":
	case "last", "first", "snail":
		e.GoalName, o.Goal = name, nil
	default:
		if e.Goal, err = s.readGoal(goal, text, o); err != nil {
			return errorf("the goal %s is not last, first, snail or a board (%v)", show(goal), err)
		}
		o.Goal = e.Goal
	}
	if e.Grid, err = parse(text, o); err != nil {
		return errorf("%v", err)
	}
	return nil
}

// readGoal reads a row's goal. One that is flat takes the shape of the board.
func (s *stream) readGoal(text, board string, o Options) (*Grid, error) {
	if c := s.goal; c.text == text && c.width == o.Width && c.height == o.Height {
		return c.grid, nil
	}
	o.Goal, o.Free = nil, true
	goal, err := parse(text, o)
	if err == nil {
		s.goal = cachedGoal{text, o.Width, o.Height, &goal}
	} else if shape, boardErr := parse(board, o); boardErr == nil {
		o.Width, o.Height = shape.Width, shape.Height
		goal, err = parse(text, o)
	}
	return &goal, err
}

package records

import (
	"cmp"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// A meaning is what a column of a table, or a member of a JSON object, holds.
type meaning uint8

const (
	unknown meaning = iota
	likeBoard
	likeGoal
	nameColumn
	cellsColumn
	metricColumn
	answerColumn
	pieceColumn
	rowColumn
	columnColumn
	// A line that has one of these beside a board column is surely a header.
	boardColumn
	goalColumn
	sizeColumn
	idColumn
	rulesColumn
	alongColumn
	movesColumn
	solutionColumn
	solvableColumn
	meanings
)

var columnNames = map[string]meaning{
	"board": boardColumn, "goal": goalColumn, "size": sizeColumn, "metric": metricColumn,
	"id": idColumn, "name": nameColumn, "student": nameColumn,
	"rules": rulesColumn, "along": alongColumn, "piece": pieceColumn, "row": rowColumn, "column": columnColumn,
	"moves": movesColumn, "solution": solutionColumn, "cells": cellsColumn, "solvable": solvableColumn,
	"answer": answerColumn, "response": answerColumn, "attempt": answerColumn, "path": answerColumn, "actions": answerColumn,
}

type column struct {
	name    string
	meaning meaning
}

func columnOf(name string) column {
	name = strings.Trim(lines.Fold(name), spaces+"*`")
	c := column{name, columnNames[strings.ToLower(name)]}
	if cue := cueOf(name); c.meaning == unknown && cue.sure && !strings.ContainsAny(name, "0123456789=:/"+Openers) {
		c.meaning = likeBoard
		if cue.role == goal {
			c.meaning = likeGoal
		}
	}
	return c
}

// sendRow yields the record of a row that begins on a given line.
func (r *reader) sendRow(line int, columns []column, fields []string) {
	var text [meanings]string
	var has [meanings]bool
	columns = columns[:min(len(columns), len(fields))]
	for i, c := range columns {
		text[c.meaning], has[c.meaning] = cmp.Or(text[c.meaning], fields[i]), true
	}
	row := &r.row
	*row = Record{
		Line: line, ID: lines.Printable(cmp.Or(text[idColumn], text[nameColumn])),
		Board: text[boardColumn], Goal: text[goalColumn], Size: text[sizeColumn], Metric: text[metricColumn],
		Rules: text[rulesColumn], Along: text[alongColumn], Cells: text[cellsColumn],
		Moves: cmp.Or(text[movesColumn], text[solutionColumn]), HasMoves: has[movesColumn] || has[solutionColumn],
	}
	if r.Attempts && !row.HasMoves {
		row.Moves, row.HasMoves = text[answerColumn], has[answerColumn]
	}
	if row.Moves == "" && strings.EqualFold(text[solvableColumn], "false") {
		row.Moves, row.HasMoves = "unsolvable", true
	}
	if r.Keys && row.Goal == "" && text[pieceColumn] != "" {
		row.Goal = text[pieceColumn] + " " + text[rowColumn] + " " + text[columnColumn]
	}
	board := -1
	if !has[boardColumn] {
		board = r.findBoard(columns, fields)
	}
	if board >= 0 {
		row.Board = fields[board]
	}
	if row.Board == "" {
		row.Err = lines.Errorf("this row has no board; fill in its board field").At(line)
	} else if row.Goal == "" {
		r.findGoal(columns, fields, board)
	}
	r.sendWithGoal(row, true)
}

// findBoard returns the first field that is named like a board and holds one, or failing that
// the longest that is so named, or -1.
func (w *Window) findBoard(columns []column, fields []string) int {
	best, rivals := -1, 0
	for i, c := range columns {
		if c.meaning != likeBoard {
			continue
		}
		rivals++
		if rivals > 1 && w.isBoard(fields[best]) {
			break
		}
		if best < 0 || len(fields[i]) > len(fields[best]) || w.isBoard(fields[i]) {
			best = i
		}
	}
	return best
}

// findGoal looks for the goal of a row that has no goal column. A board in a column that is
// not named like one is refused, since passing over it might answer the wrong question.
func (r *reader) findGoal(columns []column, fields []string, board int) {
	row, stray := &r.row, ""
	for i, c := range columns {
		ignored := c.meaning == unknown || c.meaning == likeBoard && i != board || c.meaning == solutionColumn && !r.Attempts
		switch {
		case fields[i] == "":
		case c.meaning == likeGoal && r.dialect.IsGoal(fields[i], row.Board, true):
			row.Goal = fields[i]
			return
		case ignored && stray == "" && r.dialect.IsGoal(fields[i], row.Board, false):
			stray = c.name
		}
	}
	if stray != "" && !r.HasGoal {
		row.Err = lines.Errorf("the column %s holds a board too; name it goal if it is the goal, or else remove it or add a column named goal", lines.Show(stray)).At(row.Line)
	}
}

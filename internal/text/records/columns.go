package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// A meaning is what a column of a table, or a member of a JSON object, holds.
type meaning uint8

const (
	// A column of a meaning before likeGoal is ignored, unless it is taken for the board.
	unknown   meaning = iota
	likeBoard         // such as "puzzle"
	likeStart         // such as "initial state"
	likeGoal
	nameColumn
	cellsColumn
	metricColumn
	answerColumn
	pieceColumn
	rowColumn
	columnColumn
	widthColumn
	heightColumn
	gatesColumn
	goalMeansColumn
	// A line that names a board column and any column from here on is surely a header, and no title.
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

// isUnique reports whether two columns of this meaning must agree. If they differ, the row is refused.
func (m meaning) isUnique() bool { return m == boardColumn || m == goalColumn || m == movesColumn }

var columnNames = map[string]meaning{
	"board": boardColumn, "goal": goalColumn, "size": sizeColumn, "metric": metricColumn,
	"id": idColumn, "name": nameColumn, "student": nameColumn,
	"rules": rulesColumn, "along": alongColumn, "piece": pieceColumn, "row": rowColumn, "column": columnColumn,
	"gates": gatesColumn, "goal_means": goalMeansColumn, "goal-means": goalMeansColumn, "goal means": goalMeansColumn,
	"width": widthColumn, "cols": widthColumn, "columns": widthColumn, "height": heightColumn, "rows": heightColumn,
	"moves": movesColumn, "solution": solutionColumn, "cells": cellsColumn, "solvable": solvableColumn,
	"answer": answerColumn, "response": answerColumn, "attempt": answerColumn, "path": answerColumn, "actions": answerColumn,
}

type column struct {
	name    string
	meaning meaning
	// namesGoal says that the name begins with "goal" or "target". Unless such a field holds only a
	// short number or a yes or no, it is read as the goal, and is an error if it is none.
	namesGoal bool
}

func columnOf(name string) column {
	name = strings.Trim(lines.Fold(name), spaces+"*`")
	lower := strings.ToLower(name)
	c := column{name, columnNames[lower], strings.HasPrefix(lower, "goal") || strings.HasPrefix(lower, "target")}
	if cue := cueOf(name); c.meaning == unknown && cue.sure && !strings.ContainsAny(name, "0123456789=:/"+Openers) {
		c.meaning = [...]meaning{either: likeBoard, start: likeStart, goal: likeGoal}[cue.role]
	}
	return c
}

// sendRow yields the record of a row that begins on a given line.
func (r *reader) sendRow(line int, columns []column, fields []string) {
	var text [meanings]string
	var has [meanings]bool
	columns = columns[:min(len(columns), len(fields))]
	rival := "" // a column that contradicts an earlier one
	for i, c := range columns {
		if earlier := text[c.meaning]; earlier != "" && fields[i] != "" && fields[i] != earlier && c.meaning.isUnique() {
			rival = c.name
		}
		text[c.meaning], has[c.meaning] = cmp.Or(text[c.meaning], fields[i]), true
	}
	row := &r.row
	*row = Record{
		Line:      line,
		ID:        phrase.Printable(cmp.Or(text[idColumn], text[nameColumn])),
		Board:     text[boardColumn],
		Goal:      text[goalColumn],
		Size:      text[sizeColumn],
		Metric:    text[metricColumn],
		Rules:     text[rulesColumn],
		Along:     text[alongColumn],
		Gates:     text[gatesColumn],
		GoalMeans: text[goalMeansColumn],
		Cells:     text[cellsColumn],
		Moves:     cmp.Or(text[movesColumn], text[solutionColumn]),
		HasMoves:  has[movesColumn] || has[solutionColumn],
	}
	if r.Attempts && !row.HasMoves {
		row.Moves, row.HasMoves = text[answerColumn], has[answerColumn]
	}
	if r.Attempts && has[solutionColumn] && !has[movesColumn] { // "solution" may be the teacher's, and "answer" the student's
		i := slices.IndexFunc(columns, func(c column) bool {
			return strings.EqualFold(c.name, "answer") || strings.EqualFold(c.name, "response")
		})
		if i >= 0 && fields[i] != row.Moves {
			row.Err = lines.Errorf("the columns solution and %s differ; name the one to check moves", columns[i].name).At(line)
		}
	}
	if row.Size == "" && phrase.IsNumber(text[widthColumn]) && phrase.IsNumber(text[heightColumn]) {
		row.Size = text[widthColumn] + "x" + text[heightColumn]
	}
	if row.Moves == "" && strings.EqualFold(text[solvableColumn], "false") {
		row.Moves, row.HasMoves = "unsolvable", true
	}
	if r.Keys && row.Goal == "" && text[pieceColumn] != "" {
		row.Goal = text[pieceColumn] + " " + text[rowColumn] + " " + text[columnColumn]
	}
	board := findBoard(columns)
	if board >= 0 {
		row.Board = cmp.Or(row.Board, fields[board])
	}
	switch {
	case row.Board == "":
		row.Err = lines.Errorf("this row has no board; put one in a field named board").At(line)
	case rival != "":
		row.Err = lines.Errorf("two columns named %s differ; remove or rename one", lines.Show(rival)).At(line)
	case row.Goal == "":
		r.findGoal(columns, fields, board)
	}
	r.sendWithGoal(row, true)
}

// findBoard returns the index of the column that holds the board, or -1. A name such as "start" is
// preferred to one such as "puzzle", since beside a start that column may hold only the puzzle's number.
func findBoard(columns []column) int {
	for _, m := range []meaning{boardColumn, likeStart, likeBoard} {
		if i := slices.IndexFunc(columns, func(c column) bool { return c.meaning == m }); i >= 0 {
			return i
		}
	}
	return -1
}

var (
	nestedGoal = lines.Pattern(`(?i)^\{.*"(?:goal|target)(?:[_ ]?(?:state|board))?"\s*:`)
	goalLike   = lines.Pattern(`(?i)^(?:last|first|snail|\w+ \d+ \d+\b.*)$|\?`)
	scalar     = lines.Pattern(`(?i)^(?:-?[\d.]{1,5}|true|false|yes|no)$`)
)

// findGoal looks for the goal of a row that has no goal column. It refuses the row if some field
// may be the goal but cannot be taken for it, since passing over that might answer the wrong question.
func (r *reader) findGoal(columns []column, fields []string, board int) {
	row := &r.row
	var doubt *lines.Error
	for i, c := range columns {
		field := fields[i]
		ignored := c.meaning < likeGoal && i != board || c.meaning == solutionColumn && !r.Attempts
		switch {
		case field == "":
		case c.meaning == likeGoal && (c.namesGoal && !scalar().MatchString(field) || r.mayBeGoal(field)):
			if row.Goal != "" && row.Goal != field {
				row.Err = lines.Errorf("the column %s holds a second goal; name the right one goal", lines.Show(c.name)).At(row.Line)
			}
			row.Goal = field
		case doubt != nil:
		case ignored && (c.namesGoal || isSizedLike(field, row.Board)) && r.isBoard(field):
			doubt = lines.Errorf("the column %s holds a board too; "+
				"name it goal if it is the goal, or else remove it or add a column named goal", lines.Show(c.name))
		case field[0] == '{' && nestedGoal().MatchString(strings.ReplaceAll(field, "\n", " ")):
			doubt = lines.Errorf("the column %s seems to give a goal that cannot be read; remove it, or add a column named goal",
				lines.Show(c.name))
		}
	}
	if doubt != nil && row.Goal == "" && !r.HasGoal {
		row.Err = doubt.At(row.Line)
	}
}

// isSizedLike is a cheap test of whether a field could be a board of the same size as another.
func isSizedLike(field, board string) bool {
	return numbersIn(field) == numbersIn(board) && 4*len(field) > len(board)
}

// mayBeGoal reports whether text is a board, or one of the other ways to write a goal.
func (w *Window) mayBeGoal(text string) bool { return w.isBoard(text) || goalLike().MatchString(text) }

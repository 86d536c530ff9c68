package tiles

import (
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
)

// parseBoard reads the text of one board, which begins on a given line and has no title or
// comment. In a list, habit is the name of the reading that was chosen for the board before.
func parseBoard(text string, line int, o Options, habit string) (candidate, *lines.Error) {
	c, err := parseKnownForm(text, line, o, habit)
	if err != nil && len(text) < 1<<12 && o.Goal == nil && isForeign(text) {
		err = lines.Errorf("this is not a form of board that slide knows; write its rows as in 1 2 3/4 5 6/7 8 0").At(line)
	}
	return c, err
}

// isForeign reports whether text is in some unknown form, and so is not just a board with a typo: it has
// LaTeX's backslashes, or many words among its numbers.
func isForeign(text string) bool {
	numbers, others := 0, 0
	for _, cell := range tokensOf(strings.ReplaceAll(text, "\n", " ")) {
		if phrase.IsNumber(cell) {
			numbers++
		} else if hasLetter(cell) && !isGapMark(cell) || cell == "&" {
			others++
		}
	}
	return numbers > 3 && others > 3 || strings.Contains(text, `\`)
}

func parseKnownForm(text string, line int, o Options, habit string) (candidate, *lines.Error) {
	switch {
	case len(text) > records.MaxText:
		return candidate{}, errTooLong().At(line)
	case countAny(text, records.Openers) > records.MaxLists:
		return candidate{}, errTooLarge().At(line)
	}
	rows, isFlat, err := rowsOf(text, line)
	if err != nil {
		return candidate{}, err
	}
	if isFlat {
		rows = splitRows(rows[0])
	}
	var readings []reading
	if isFlat && len(rows) == 1 {
		readings = flatReadings(rows[0].Text, o)
	} else {
		readings = gridReadings(rows, o)
	}
	c, err := decide(readings, o, habit)
	if err != nil { // its Line counts the rows
		return c, err.At(rows[min(max(err.Line, 1), len(rows))-1].Line)
	}
	return c, nil
}

// rowsOf returns the lines or the lists of a board's text. isFlat says that there is only one, with all the cells.
func rowsOf(text string, line int) (rows []row, isFlat bool, err *lines.Error) {
	next := line
	for text := range strings.SplitSeq(text, "\n") {
		if !records.IsEmpty(text) {
			rows = append(rows, row{Line: next, Text: text})
		}
		next++
	}
	if rows == nil {
		return nil, false, errNoBoard().At(line)
	}
	if first := classify(rows[0].Text); first.kind != cellRow && strings.ContainsAny(first.body, records.Openers+records.Closers) {
		return records.Lists(text, line)
	}
	for i, r := range rows {
		if strings.ContainsAny(r.Text, records.Openers) {
			rows[i].Text = classify(r.Text).body
		}
	}
	return rows, len(rows) == 1, nil
}

func errTooLong() *lines.Error {
	return lines.Errorf("the board's text is longer than the limit of 16 MiB")
}

func errNoBoard() *lines.Error {
	return lines.Errorf("there is no board in the input; write one such as 1 2 3/4 5 6/7 8 0")
}

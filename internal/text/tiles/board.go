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
	if len(text) > records.MaxText {
		return candidate{}, lines.Errorf("the board's text is longer than the limit of 16 MiB").At(line)
	}
	var rows []row
	for text := range strings.SplitSeq(text, "\n") {
		if !records.IsEmpty(text) {
			rows = append(rows, row{line, text})
		}
		line++
	}
	if rows == nil {
		return candidate{}, errNoBoard().At(line - 1)
	}
	first := classify(rows[0].text)
	switch open, depth := records.Nesting(first.body); {
	case open > 0 || first.kind == whole && (depth > 0 || len(splitRows(rows[0])) == 1):
		rows, isFlat, err := bracketedRows(rows)
		if err != nil {
			return candidate{}, err
		}
		return readRows(rows, isFlat, o, habit)
	case len(rows) == 1:
		rows = splitRows(row{rows[0].line, first.body})
		return readRows(rows, len(rows) == 1, o, habit)
	}
	for i := range rows {
		if strings.ContainsAny(rows[i].text, records.Openers) {
			rows[i].text = classify(rows[i].text).body
		}
	}
	return readRows(rows, false, o, habit)
}

func errNoBoard() *lines.Error {
	return lines.Errorf("there is no board in the input; write one such as 1 2 3/4 5 6/7 8 0")
}

// readRows reads one board, and puts any error on the line of its row.
func readRows(rows []row, isFlat bool, o Options, habit string) (candidate, *lines.Error) {
	var readings []reading
	if isFlat {
		readings = flatReadings(rows[0].text, o)
	} else {
		readings = gridReadings(rows, o)
	}
	c, err := decide(readings, o, habit)
	if err != nil {
		return c, err.At(rows[min(max(err.Line, 1), len(rows))-1].line)
	}
	return c, nil
}

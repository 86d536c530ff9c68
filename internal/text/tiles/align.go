package tiles

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// withEmptyCells lays out rows whose gap is left blank, by their tabs or by
// their alignment. It returns nil if the text does not show which cell is blank.
func withEmptyCells(rows []row) [][]string {
	if !slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.Text, "\t") }) {
		return byAlignment(rows)
	}
	spaced := slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(strings.TrimSpace(r.Text), " ") })
	if cells, err := splitAll(rows, "\t"); !spaced && err == nil && isRectangle(cells) {
		return cells
	}
	return nil
}

// byAlignment cuts the rows wherever all of them are blank. The sides of a box count as blank.
//
//	1 2 3     1 2 3     1 2 3
//	4   5     4 5 6     4 5 6
//	7 8 6       7 8     7 8
//
// The third is refused: if its spaces had been squeezed out, it would look the same wherever
// in the row the gap was. An extra space anywhere in the grid shows that they were not.
func byAlignment(rows []row) [][]string {
	texts, fullest := make([][]rune, len(rows)), 0
	var inked []byte // a # for each position at which some row has a character, and a space for the others
	for i, r := range rows {
		text := strings.ReplaceAll(r.Text, "|", " ")
		texts[i], fullest = []rune(text), max(fullest, len(strings.Fields(text)))
		inked = append(inked, strings.Repeat(" ", max(0, len(texts[i])-len(inked)))...)
		for at, c := range texts[i] {
			if c != ' ' {
				inked[at] = '#'
			}
		}
	}
	columns := inkedRun().FindAllIndex(inked, MaxSide)
	if len(columns) != fullest || fullest < 2 {
		return nil
	}
	cells, padded := make([][]string, len(rows)), false
	for i, text := range texts {
		part := func(from, to int) string { return string(text[min(from, len(text)):min(to, len(text))]) }
		for _, column := range columns {
			cells[i] = append(cells[i], strings.TrimSpace(part(column[0], column[1])))
		}
		if slices.ContainsFunc(cells[i], func(cell string) bool { return strings.Contains(cell, " ") }) {
			return nil
		}
		whole := part(columns[0][0], columns[fullest-1][1])
		padded = padded || strings.HasPrefix(whole, " ") || strings.Contains(whole, "  ")
	}
	if !padded {
		return nil
	}
	return cells
}

var inkedRun = lines.Pattern(`#+`)

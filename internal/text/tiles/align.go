package tiles

import (
	"slices"
	"strings"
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
	texts, fullest, tokens := make([][]rune, len(rows)), 0, 0
	var inked []uint16 // for each position in a row, how many rows have a character there
	for i, r := range rows {
		if len(r.Text) > 8*MaxSide { // nobody lines up such rows, and they would take much memory
			return nil
		}
		text := strings.ReplaceAll(r.Text, "|", " ")
		n := len(strings.Fields(text))
		texts[i], fullest, tokens = []rune(text), max(fullest, n), tokens+n
		inked = append(inked, make([]uint16, max(0, len(texts[i])+1-len(inked)))...)
		for at, c := range texts[i] {
			if c != ' ' {
				inked[at]++
			}
		}
	}
	cells, aligned, padded := make([][]string, len(rows)), 0, false
	for from, to := 0, 0; to < len(inked) && len(cells[0]) <= fullest; from, to = to+1, to+1 {
		to += slices.Index(inked[from:], 0)
		if to == from {
			continue
		}
		aligned += int(slices.Max(inked[from:to])) // the tokens of a column must have some position in common
		for i, text := range texts {
			cell := string(text[min(from, len(text)):min(to, len(text))])
			cells[i] = append(cells[i], strings.TrimSpace(cell))
			padded = padded || strings.Contains(cell, " ") || len(cells[i]) > 1 && inked[from-2] == 0
		}
	}
	if !padded || aligned != tokens || len(cells[0]) != fullest {
		return nil
	}
	return cells
}

package tiles

import (
	"slices"
	"strings"
)

// withEmptyCells lays out rows whose gap is left blank, by their tabs or by
// their alignment. It returns nil if the text does not show which cell is blank.
func withEmptyCells(rows []row) [][]string {
	if slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.text, "\t") }) {
		return byTabs(rows)
	}
	return byAlignment(rows)
}

func byTabs(rows []row) [][]string {
	if slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(strings.TrimSpace(r.text), " ") }) {
		return nil
	}
	if cells, err := splitAll(rows, "\t"); err == nil && isRectangle(cells) {
		return cells
	}
	return nil
}

// A span is a token, or a column of them, and the characters that it covers.
type span struct {
	text       string
	start, end int
}

func (s span) overlaps(t span) bool { return s.start < t.end && t.start < s.end }

// byAlignment puts each token in the column that it stands in.
//
//	1 2 3     1 2 3     1 2 3
//	4   5     4 5 6     4 5 6
//	7 8 6       7 8     7 8
//
// The third is refused: if its spaces had been squeezed out, it would look the same wherever
// in the row the gap was. An extra space anywhere in the grid shows that they were not.
func byAlignment(rows []row) [][]string {
	spans := make([][]span, len(rows))
	for i, r := range rows {
		spans[i] = spansOf(r.text)
	}
	columns := columnsOf(spans)
	if columns == nil || !isPadded(rows, spans, columns) {
		return nil
	}
	cells := make([][]string, len(rows))
	for i := range rows {
		cells[i] = placeSpans(spans[i], columns)
		if cells[i] == nil {
			return nil
		}
	}
	return cells
}

// spansOf finds the tokens of text; the sides of a box count as spaces.
func spansOf(text string) []span {
	var spans []span
	column, start := 0, -1
	for i, r := range text + " " {
		switch blank := r == ' ' || r == '|'; {
		case !blank && start < 0:
			spans, start = append(spans, span{start: column}), i
		case blank && start >= 0:
			last := &spans[len(spans)-1]
			last.text, last.end, start = text[start:i], column, -1
		}
		column++
	}
	return spans
}

// columnsOf returns the columns of the fullest rows, or nil if they are not
// aligned, too many, or too few to be a board's.
func columnsOf(spans [][]span) []span {
	columns := slices.Clone(slices.MaxFunc(spans, func(a, b []span) int { return len(a) - len(b) }))
	if len(columns) < 2 || len(columns) > MaxSide {
		return nil
	}
	for _, tokens := range spans {
		if len(tokens) < len(columns) {
			continue
		}
		for i, token := range tokens {
			columns[i].start, columns[i].end = min(columns[i].start, token.start), max(columns[i].end, token.end)
		}
	}
	for i := range columns[1:] {
		if columns[i].end >= columns[i+1].start {
			return nil
		}
	}
	return columns
}

// isPadded reports whether any row has a space that only alignment explains.
func isPadded(rows []row, spans [][]span, columns []span) bool {
	for i, tokens := range spans {
		next := columns[0].start
		for _, token := range tokens {
			if token.start != next {
				return true
			}
			next = token.end + 1
		}
		if len(tokens) < len(columns) && len([]rune(rows[i].text)) >= columns[len(columns)-1].end {
			return true
		}
	}
	return false
}

// placeSpans returns a cell for each column, or nil if a token is in none, in
// two, or in another token's.
func placeSpans(tokens, columns []span) []string {
	cells := make([]string, len(columns))
	for _, token := range tokens {
		i := slices.IndexFunc(columns, token.overlaps)
		if i < 0 || cells[i] != "" || i+1 < len(columns) && token.overlaps(columns[i+1]) {
			return nil
		}
		cells[i] = token.text
	}
	return cells
}

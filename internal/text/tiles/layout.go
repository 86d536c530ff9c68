package tiles

import (
	"slices"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// gridReadings returns the ways to lay out rows as a rectangle.
func gridReadings(rows []row, o Options) []reading {
	cells, err := splitAll(rows, delimiters)
	if err != nil {
		return []reading{{err: err}}
	}
	if width, _ := o.size(); width != 1 && len(cells[0]) == 1 && isRectangle(cells) {
		return compactReadings(cells)
	}
	if !isRectangle(cells) {
		if filled := withEmptyCells(rows); filled != nil {
			cells = filled
		}
	}
	return []reading{rectangle(cells)}
}

// splitAll splits each row, and trims the margins.
func splitAll(rows []row, delims string) ([][]string, *lines.Error) {
	if len(rows) > MaxSide {
		return nil, errTooLarge()
	}
	cells, total := make([][]string, len(rows)), 0
	for i, r := range rows {
		cells[i] = split(r.Text, delims)
		total += len(cells[i])
		if total > 2*MaxCells {
			return nil, errTooLarge()
		}
	}
	return trimMargins(cells), nil
}

// trimMargins drops the outer columns that are empty in every row: the sides of
// a box, trailing commas, a spreadsheet's unused columns.
func trimMargins(cells [][]string) [][]string {
	// A delimiter that ends every row is a closing mark, and has no empty cell after it, even in a short row.
	if !slices.ContainsFunc(cells, func(tokens []string) bool { return len(tokens) == 0 || tokens[len(tokens)-1] != "" }) {
		for i, tokens := range cells {
			cells[i] = tokens[:len(tokens)-1]
		}
	}
	left, right := maxTokens, 0
	for _, tokens := range cells {
		for column, token := range tokens {
			if token != "" {
				left, right = min(left, column), max(right, column+1)
			}
		}
	}
	for i, tokens := range cells {
		tokens = tokens[:min(right, len(tokens))]
		cells[i] = tokens[min(left, len(tokens)):]
	}
	return cells
}

func isRectangle(cells [][]string) bool {
	return !slices.ContainsFunc(cells, func(tokens []string) bool { return len(tokens) != len(cells[0]) })
}

// compactReadings reads rows of one token each. A dash there is a separator, as
// in 1-2, or the gap, as in 12-.
func compactReadings(column [][]string) []reading {
	readings := []reading{cutEach(column, characters)}
	if !slices.ContainsFunc(column, func(tokens []string) bool { return !strings.Contains(tokens[0], "-") }) {
		readings = slices.Insert(readings, 0, cutEach(column, dashed))
		readings[0].name, readings[1].name = "tiles between dashes", "tiles and dashes for gaps (write them as 0)"
	}
	return readings
}

// cutEach makes a row of each token in a column.
func cutEach(column [][]string, cut func(string) []string) reading {
	cells := make([][]string, len(column))
	for i, tokens := range column {
		cells[i] = cut(tokens[0])
		if len(cells[i]) > MaxSide {
			return reading{err: errTooLarge()}
		}
	}
	return rectangle(cells)
}

// rectangle returns the reading that has these rows.
func rectangle(cells [][]string) reading {
	if !isRectangle(cells) {
		return reading{err: raggedError(cells)}
	}
	return reading{width: len(cells[0]), height: len(cells), tokens: slices.Concat(cells...)}
}

// raggedError is for rows of unequal length. It names the first row whose length is not the commonest.
func raggedError(cells [][]string) *lines.Error {
	votes, width := map[int]int{}, len(cells[0])
	for _, tokens := range cells {
		votes[len(tokens)]++
		if votes[len(tokens)] > votes[width] {
			width = len(tokens)
		}
	}
	good := slices.IndexFunc(cells, func(tokens []string) bool { return len(tokens) == width })
	bad := slices.IndexFunc(cells, func(tokens []string) bool { return len(tokens) != width })
	fix := "make the rows equally long"
	switch len(cells[bad]) {
	case width - 1:
		fix += ", and write the gap as 0"
	case 1:
		fix += ", or remove " + lines.Show(cells[bad][0]) + " if it is no part of the board"
	}
	return lines.Errorf("row %d has %s but row %d has %d; %s",
		bad+1, phrase.Count(len(cells[bad]), "cell"), good+1, width, fix).At(bad + 1)
}

package tiles

import "strings"

// A board is what came of reading one board's text.
type board struct {
	candidate
	line int
	err  *Error
}

// readBoards reads lines that are one board's, or one bracketed list's.
func readBoards(lines []*line, o Options, habit string) []board {
	first := lines[0]
	rows, err := rowsOf(lines)
	if err != nil {
		return []board{{line: first.number, err: err}}
	}
	groups, isFlat := [][]row{rows}, false
	switch _, depth := nesting(first.body); {
	case first.kind == opening || first.kind == whole && (depth > 0 || len(splitRows(rows[0])) == 1):
		if groups, isFlat, err = bracketedBoards(rows); err != nil {
			return []board{{line: first.number, err: err}}
		}
	case len(rows) == 1:
		groups[0] = splitRows(rows[0])
		isFlat = len(groups[0]) == 1
	}
	boards := make([]board, len(groups))
	for i, rows := range groups {
		boards[i] = readRows(rows, isFlat, o, habit)
	}
	boards[0].line = first.number
	if len(rows) == 1 && first.id != "" {
		boards[0].id = first.id
	}
	return boards
}

// rowsOf returns the text of each line that has any.
func rowsOf(lines []*line) ([]row, *Error) {
	rows, size, cells := make([]row, 0, len(lines)), 0, 0
	for i, l := range lines {
		size, cells = size+len(l.raw), cells+len(l.tokens)
		switch {
		case l.kind == broken:
			return nil, l.err
		case l.kind == blank:
		case i > 0 && lines[0].kind == opening:
			rows = append(rows, row{l.number, l.text})
		default:
			rows = append(rows, row{l.number, l.body})
		}
	}
	switch {
	case size > maxText:
		return nil, errLongText().at(lines[0].number)
	case len(lines) > maxLists || lines[0].kind == cellRow && len(lines) > 1 && cells > MaxCells:
		return nil, errTooLarge().at(lines[0].number)
	}
	return rows, nil
}

func errLongText() *Error {
	return limitErrorf("the board's text is longer than the limit of 16 MiB")
}

// readRows reads one board, and puts any error on the line of its row.
func readRows(rows []row, isFlat bool, o Options, habit string) board {
	readings := readingsOf(rows, isFlat, o)
	if bare := withoutDashes(rows); bare != nil {
		for _, r := range readingsOf(bare, isFlat, o) {
			r.farFetched = true
			readings = append(readings, r.named("tiles between dashes (write spaces instead)"))
		}
	}
	c, err := decide(readings, o, habit)
	if err != nil {
		at := rows[min(max(err.row, 1), len(rows))-1]
		return board{line: rows[0].line, err: err.at(at.line)}
	}
	return board{candidate: c, line: rows[0].line}
}

func readingsOf(rows []row, isFlat bool, o Options) []reading {
	if isFlat {
		return flatReadings(rows[0].text, o)
	}
	return gridReadings(rows, o)
}

// withoutDashes returns rows such as "1 - 2 - 3" without their dashes, or nil
// unless a dash stands between every two tokens.
func withoutDashes(rows []row) []row {
	var bare []row
	for _, r := range rows {
		dashes := strings.Count(r.text, " - ")
		if dashes == 0 || len(tokensOf(r.text)) != 2*dashes+1 {
			return nil
		}
		bare = append(bare, row{r.line, strings.ReplaceAll(r.text, " - ", " ")})
	}
	return bare
}

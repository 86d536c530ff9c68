package tiles

import "slices"

// This file is the fast path, for the boards that long lists are made of: plain ones in decimal,
// written on one line, with one digit a cell, in rows or in square brackets. It reads a board
// in one pass and one allocation. It never reports an error: any text that it is unsure of is left
// to the general reader, against which the tests compare it.

// quickCells is the size of the largest board that the fast path reads.
const quickCells = 64

// readQuickly reads text that holds the plain board.
func readQuickly(text string, o Options) (Grid, bool) {
	var q quickBoard
	width, height := q.read(text, &o)
	if width == 0 {
		return Grid{}, false
	}
	return Grid{Width: width, Height: height, Cells: slices.Clone(q.cells[:q.n])}, true
}

// read returns the size of the plain board in text, or zeros.
func (q *quickBoard) read(text string, o *Options) (width, height int) {
	plainInput := o.Input == "" || o.Input == inputAuto || o.Input == inputLine
	if o.slow || o.Gap != "" || !plainInput || o.Goal != nil && o.Goal.Labels != nil {
		return 0, 0
	}
	if !scanTiles(q, text) {
		*q = quickBoard{}
		if !scanDigits(q, text) {
			return 0, 0
		}
	}
	width, height, ok := q.shape(o)
	if !ok || q.seen != 1<<q.n-1 {
		return 0, 0
	}
	return width, height
}

// A quickBoard gathers distinct small numbers.
type quickBoard struct {
	cells [quickCells]uint16
	n     int
	seen  uint64 // bit n is set once the number n has been read
	width int    // the number of cells in the first row, once that has ended
	rows  int    // how many rows have ended, which leaves out the last
}

func (q *quickBoard) add(tile int) bool {
	if tile >= quickCells || q.seen&(1<<tile) != 0 {
		return false
	}
	q.cells[q.n] = uint16(tile)
	q.n, q.seen = q.n+1, q.seen|1<<tile
	return true
}

func (q *quickBoard) endRow() bool {
	q.rows++
	if q.rows == 1 {
		q.width = q.n
	}
	return q.n == q.rows*q.width
}

// shape returns the board's size, if it is certain and agrees with o.
func (q *quickBoard) shape(o *Options) (width, height int, ok bool) {
	wantWidth, wantHeight := o.size()
	switch {
	case q.rows > 0:
		width, height = q.width, q.rows+1
	case wantWidth > 0:
		width, height = wantWidth, wantHeight
	default:
		width = squareSide(q.n)
		height = width
	}
	ok = width > 1 && height > 1 && width*height == q.n && (wantWidth == 0 || width == wantWidth && height == wantHeight)
	return width, height, ok && (o.Goal == nil || o.Goal.Width == width && o.Goal.Height == height)
}

// scanTiles reads numbers, with x or _ for 0. Between two numbers there may be spaces, and at
// most one comma, tab or end of a row.
func scanTiles(q *quickBoard, text string) bool {
	depth := 0
	for ; depth < 2 && len(text) > 2 && text[0] == '[' && text[len(text)-1] == ']'; depth++ {
		text = text[1 : len(text)-1]
	}
	expected := true // a tile must come before the next separator
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case isDigit(c) || c == 'x' || c == '_':
			tile := Gap
			if isDigit(c) {
				tile = int(c - '0')
				if i+1 < len(text) && isDigit(text[i+1]) {
					i++
					tile = tile*10 + int(text[i]-'0')
				}
			}
			if i+1 < len(text) && text[i+1] > '/' && text[i+1] != ']' || !q.add(tile) {
				return false
			}
			expected = false
		case c == ' ':
		case expected:
			return false
		case c == ',' || c == '\t' || (c == '/' || c == '\n') && depth == 0 && q.endRow():
			expected = true
		case c == ']' && depth == 2 && q.endRow():
			for i++; i < len(text) && (text[i] == ',' || text[i] == ' '); {
				i++
			}
			expected = true
			if i == len(text) || text[i] != '[' {
				return false
			}
		default:
			return false
		}
	}
	return !expected && (depth < 2 || q.rows > 0)
}

// scanDigits reads one digit a cell.
func scanDigits(q *quickBoard, text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c) && q.add(int(c-'0')):
		case (c == 'x' || c == '_') && q.add(Gap):
		case c == '/' && q.endRow():
		default:
			return false
		}
	}
	return true
}

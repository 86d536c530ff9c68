package score

import (
	"bytes"

	"github.com/slide/slide/internal/tiles/grid"
)

// This file says plainly what the score is made of, for the trainer and for tests.

// Views holds a puzzle's two views, as a token for each of a Layout's cells. The first has the token of the tile
// that is on the cell, and the second that of the tile that belongs there.
type Views struct {
	*Layout
	tokens [2][]uint8
}

// Views returns the two views of a puzzle.
func (l *Layout) Views(p grid.Puzzle) Views {
	v := Views{l, [2][]uint8{bytes.Repeat([]byte{outsideToken}, l.Span()), bytes.Repeat([]byte{outsideToken}, l.Span())}}
	for cell, tile := range p.Tiles {
		token := uint8(GapToken)
		if cell != p.Gap {
			token = uint8(tokenOf(l.Displacement(int(tile), cell)))
		}
		v.tokens[0][l.Number(cell)], v.tokens[1][l.Number(int(tile))] = token, token
	}
	return v
}

// Window sets w to the window of a view whose centre is on the board or just outside.
func (v Views) Window(w *Window, view, x, y int) {
	centre, first := v.at(x, y), uint16(view*ViewRows)
	for row := range 3 {
		tokens, rows := v.tokens[view][centre+(row-1)*v.stride-1:][:3], w[3*row:][:3]
		for column, token := range tokens {
			rows[column] = first + uint16(token)*WindowCells + uint16(3*row+column)
		}
	}
	for i, row := range &v.places[centre] {
		w[WindowCells+i] = first + row
	}
}

// Hidden returns a window's hidden units.
func (n *Network) Hidden(w *Window) (units Row) {
	for _, row := range w {
		for unit, weight := range &n.Rows[row] {
			units[unit] += weight
		}
	}
	return units
}

// Score works out a puzzle's score from scratch. Only differences between scores mean anything.
func (n *Network) Score(p grid.Puzzle) (sum int) {
	views := n.Lay(p).Views(p)
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			dx, dy := views.Displacement(int(tile), cell)
			EachTerm(dx, dy, func(term int) { sum += int(n.Terms[term]) })
		}
	}
	for view := range 2 {
		for y := -1; y <= p.H; y++ {
			for x := -1; x <= p.W; x++ {
				var w Window
				views.Window(&w, view, x, y)
				for unit, value := range n.Hidden(&w) {
					sum += Sign(unit) * grid.Abs(int(value))
				}
			}
		}
	}
	return sum
}

// TransposedRow returns the row that takes the place of another when a board is turned about its diagonal.
func TransposedRow(row int) int {
	first, row := row-row%ViewRows, row%ViewRows
	switch {
	case row < acrossRow:
		cell := row % WindowCells
		return first + transposedToken(row/WindowCells)*WindowCells + cell%3*3 + cell/3
	case row < downRow:
		return first + row + downRow - acrossRow
	case row < ringRow:
		return first + row + acrossRow - downRow
	}
	return first + row
}

// TransposedTerm is TransposedRow for a term.
func TransposedTerm(term int) int {
	switch {
	case term < stepTerm:
		return transposedToken(term)
	case term < stepTerm+stepClasses:
		return term + stepClasses
	case term < stepTerm+2*stepClasses:
		return term - stepClasses
	}
	return term
}

func transposedToken(token int) int {
	if tile := token - FirstTileToken; tile >= 0 {
		return FirstTileToken + tile%Buckets*Buckets + tile/Buckets
	}
	return token
}

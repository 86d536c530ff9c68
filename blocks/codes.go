package blocks

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// codeShapes are the shapes that the digits of a Huarong Dao grid stand for. Programs differ over
// which digit is which, so that is worked out from the grid.
var codeShapes = []grid.Shape{{W: 2, H: 2}, {W: 1, H: 2}, {W: 2, H: 1}, {W: 1, H: 1}}

var errNotCodes = errors.New("the digits cannot be shape codes, which need one 2x2 piece and a different shape " +
	"for each digit; give each piece a letter of its own")

// A decoding is one way to read digits as shapes.
type decoding struct {
	shapes map[string]grid.Shape // the shape that each digit stands for
	pieces []Piece               // the 2x2 one first
}

// decodings returns every way to give each digit a different shape, so that its cells are exactly covered by pieces
// of that shape and there is one 2x2 piece. Each of digits is a Piece with all the cells that show one digit.
func decodings(board grid.Shape, digits []Piece) (all []decoding) {
	var try func(digits []Piece, unused []grid.Shape, d decoding)
	try = func(digits []Piece, unused []grid.Shape, d decoding) {
		if len(digits) == 0 && !slices.Contains(unused, codeShapes[0]) {
			all = append(all, decoding{maps.Clone(d.shapes), d.pieces})
		}
		for i := 0; i < len(unused) && len(digits) > 0; i++ {
			rest := slices.Delete(slices.Clone(unused), i, i+1)
			d.shapes[digits[0].Name] = unused[i]
			switch tiles := tile(board, digits[0].Cells, unused[i]); {
			case tiles == nil:
			case unused[i] != codeShapes[0]:
				try(digits[1:], rest, decoding{d.shapes, slices.Concat(d.pieces, tiles)})
			case len(tiles) == 1:
				try(digits[1:], rest, decoding{d.shapes, slices.Concat(tiles, d.pieces)})
			}
		}
	}
	try(digits, codeShapes, decoding{shapes: map[string]grid.Shape{}})
	return all
}

// decode rereads a board of digits as shape codes. It returns the puzzle with lettered pieces, and the shape of each
// digit.
func (p Puzzle) decode() (Puzzle, map[string]grid.Shape, error) {
	all := decodings(p.shape, p.pieces)
	switch {
	case len(all) == 0 || len(all[0].pieces) > 'Z'-'A'+1:
		return p, nil, errNotCodes
	case len(all) > 1:
		return p, nil, fmt.Errorf("the shape codes can be read in %d ways; give each piece a letter of its own", len(all))
	}
	p.pieces = all[0].pieces
	return p.renamed(), all[0].shapes, nil
}

// ownCodes are the shape codes that this package writes.
var ownCodes = map[string]grid.Shape{"4": codeShapes[0], "2": codeShapes[1], "3": codeShapes[2], "1": codeShapes[3]}

// decodeGoal reads a goal in shape codes, and names each place after a piece of that shape. If the board was in
// codes, the goal must use the same. Otherwise, where it can be read in several ways, [ownCodes] are preferred.
// Codes show only shapes, so they are refused if pieces may differ in their axes or gates.
func (p Puzzle) decodeGoal(digits []Piece, codes map[string]grid.Shape) ([]Piece, error) {
	agrees := func(d decoding, codes map[string]grid.Shape) bool {
		return !slices.ContainsFunc(digits, func(digit Piece) bool { return d.shapes[digit.Name] != codes[digit.Name] })
	}
	var goals [][]Piece
	for _, d := range decodings(p.shape, digits) {
		goal, fits := p.assign(d.pieces)
		switch {
		case !fits || p.AlongString() != "" || p.rules == RushHour || p.gates != nil || codes != nil && !agrees(d, codes):
		case agrees(d, ownCodes):
			return goal, nil
		default:
			goals = append(goals, goal)
		}
	}
	if len(goals) != 1 {
		return nil, errors.New("the goal's digits are neither the board's pieces nor clearly codes for their shapes; " +
			"draw it with the board's letters")
	}
	return goals[0], nil
}

// coded returns some pieces, each named by the code of its shape.
func (p Puzzle) coded(pieces []Piece) []Piece {
	pieces = slices.Clone(pieces)
	for i, piece := range pieces {
		for digit, shape := range ownCodes {
			if box(p.shape, piece.Cells).Shape == shape {
				pieces[i].Name = digit
			}
		}
	}
	return pieces
}

// tile covers some cells exactly with rectangles of one shape, or returns nil. There is at most one way, since the
// first cell that is not yet covered must be the top left corner of a rectangle.
func tile(s grid.Shape, cells []int, piece grid.Shape) (pieces []Piece) {
	for cells = slices.Clone(cells); len(cells) > 0; {
		x, y := s.XY(cells[0])
		covered, before := rectangle(s, grid.Box{X: x, Y: y, Shape: piece}), len(cells)
		cells = slices.DeleteFunc(cells, func(cell int) bool { return slices.Contains(covered, cell) })
		if x+piece.W > s.W || before-len(cells) != len(covered) {
			return nil
		}
		pieces = append(pieces, Piece{Cells: covered})
	}
	return pieces
}

func rectangle(s grid.Shape, b grid.Box) (cells []int) {
	for i := range b.Cells() {
		cells = append(cells, (b.Y+i/b.W)*s.W+b.X+i%b.W)
	}
	return cells
}

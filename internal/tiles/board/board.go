// Package board has boards of tiles as the user wrote them, with their labels, and the moves and goals that
// go with them. It stands between the public package, which wraps its types, and the engines, which know
// only cell numbers.
//
// A cell's contents are a code, as in a tiles.Grid. Code that makes many moves unpacks a Board's codes into
// a slice, and passes that slice to the Board's methods, which supply the size, the walls and the labels.
package board

import (
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/grid"
)

// The labels of cells that hold no tile.
const (
	GapLabel  = ""
	WallLabel = "@"
)

// Board is a tiles.Grid packed into strings, so that it is immutable and can be compared with ==.
type Board struct {
	width, height uint16
	labelSize     uint16
	// cells has each cell's code in two bytes, the low one first.
	cells string
	// labels has the label of each code from 1 up, padded with zeros to labelSize.
	// It is empty for the usual board, whose labels are its codes.
	labels string
}

// Pack returns the Board of a grid.
func Pack(g tiles.Grid) Board {
	b := Board{width: uint16(g.Width), height: uint16(g.Height)}
	if g.Labels != nil {
		// A board of only gaps and walls gets one empty label, so that it is not taken for the usual board.
		b.labelSize = 1
		for _, label := range g.Labels {
			b.labelSize = max(b.labelSize, uint16(len(label)))
		}
		padded := make([]byte, max(1, len(g.Labels))*int(b.labelSize))
		for i, label := range g.Labels {
			copy(padded[i*int(b.labelSize):], label)
		}
		b.labels = string(padded)
	}
	return b.With(g.Cells)
}

// Grid is the inverse of Pack.
func (b Board) Grid() tiles.Grid {
	g := tiles.Grid{Width: int(b.width), Height: int(b.height), Cells: b.Codes(nil)}
	if b.labels != "" {
		g.Labels = b.Labels()[1:]
	}
	return g
}

// With returns a board of the same size and labels, with other codes.
func (b Board) With(codes []uint16) Board {
	var room [64]byte
	cells := room[:0]
	for _, code := range codes {
		cells = append(cells, byte(code), byte(code>>8))
	}
	b.cells = string(cells)
	return b
}

// Key returns a string that tells the board from all others with its size and labels.
func (b Board) Key() string { return b.cells }

// Shape returns the width and height.
func (b Board) Shape() grid.Shape { return grid.Shape{W: int(b.width), H: int(b.height)} }

// Cells returns the number of cells.
func (b Board) Cells() int { return len(b.cells) / 2 }

// Code returns the code on a cell.
func (b Board) Code(cell int) uint16 { return uint16(b.cells[2*cell]) | uint16(b.cells[2*cell+1])<<8 }

// Codes appends the code on each cell to dst.
func (b Board) Codes(dst []uint16) []uint16 {
	dst = slices.Grow(dst, b.Cells())
	for cells := b.cells; len(cells) >= 2; cells = cells[2:] {
		dst = append(dst, uint16(cells[0])|uint16(cells[1])<<8)
	}
	return dst
}

// Kinds returns the number of different labels that the tiles have, which is the highest code of a tile.
func (b Board) Kinds() int {
	switch {
	case b.labels == "":
		return b.Cells() - 1
	case b.labels[0] == 0:
		return 0
	}
	return len(b.labels) / int(b.labelSize)
}

// Label returns the label that a code stands for.
func (b Board) Label(code uint16) string {
	switch {
	case code == tiles.Gap:
		return GapLabel
	case b.labels == "":
		return strconv.Itoa(int(code))
	case code == tiles.Wall:
		return WallLabel
	}
	return strings.TrimRight(b.labels[int(code-1)*int(b.labelSize):][:b.labelSize], "\x00")
}

// Labels returns the labels of the gap and of all the tiles, indexed by code.
func (b Board) Labels() []string {
	labels := make([]string, b.Kinds()+1)
	for code := range labels {
		labels[code] = b.Label(uint16(code))
	}
	return labels
}

// LongestLabel returns the bytes in the longest label, or 0 for the usual board.
func (b Board) LongestLabel() int { return int(b.labelSize) }

// Tile returns the label on a cell.
func (b Board) Tile(cell int) string { return b.Label(b.Code(cell)) }

// HasTile reports whether some tile has a label.
func (b Board) HasTile(label string) bool {
	if b.labels == "" {
		n, err := strconv.Atoi(label)
		return err == nil && n > 0 && n < b.Cells()
	}
	for code := range b.Kinds() {
		if b.Label(uint16(code+1)) == label {
			return true
		}
	}
	return false
}

// IsWall reports whether a cell is a wall.
func (b Board) IsWall(cell int) bool { return b.labels != "" && b.Code(cell) == tiles.Wall }

// Gap returns the first empty cell, or the number of cells if there is none.
func (b Board) Gap() (cell int) {
	for cell < b.Cells() && b.Code(cell) != tiles.Gap {
		cell++
	}
	return cell
}

// Gaps returns the empty cells in order.
func (b Board) Gaps() (cells []int) {
	for cell := range b.Cells() {
		if b.Code(cell) == tiles.Gap {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Ordinary reports whether the board has one gap, no walls or wildcards, and tiles that all differ.
func (b Board) Ordinary() bool {
	return b.labels == "" ||
		b.Kinds() == b.Cells()-1 && len(b.Gaps()) == 1 && b.Label(uint16(b.Kinds())) != tiles.Wildcard
}

// Append appends the board's text, with its rows between slashes.
func (b Board) Append(dst []byte) []byte {
	if b.labels != "" {
		return b.Grid().Append(dst)
	}
	var room [32]uint16
	return tiles.Grid{Width: int(b.width), Height: int(b.height), Cells: b.Codes(room[:0])}.Append(dst)
}

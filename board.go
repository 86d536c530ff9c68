package slide

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/grid"
)

// Board is a rectangle of labelled tiles and gaps, and perhaps walls. It is an
// immutable value: two boards are == if they look the same, and a board can be a
// map key. The zero Board has no cells.
type Board struct {
	width, height uint16
	labelSize     uint16
	// cells has two bytes a cell: the codes of a tiles.Grid.
	cells string
	// labels has the label of each code from 1 up, padded with zeros to labelSize.
	// It is empty for the usual board, whose labels are its codes.
	labels string
}

// Labels with a meaning of their own, for [NewLabelled] and from [Board.Tile].
const (
	Gap      = ""
	Wall     = "@" // a cell that never moves
	Wildcard = "?" // in a goal, any tile
)

// New returns the board with the given rows. The gap is -1 if there is one, and
// otherwise 0. The tiles must be the numbers from 1, or from 0, once each; for
// any others use [NewLabelled].
func New(rows [][]int) (Board, error) {
	gap := 0
	if slices.ContainsFunc(rows, func(row []int) bool { return slices.Contains(row, -1) }) {
		gap = -1
	}
	labels := make([][]string, len(rows))
	for y, row := range rows {
		labels[y] = make([]string, len(row))
		for x, tile := range row {
			if tile != gap {
				labels[y][x] = strconv.Itoa(tile)
			}
		}
	}
	g, err := gridOf(labels)
	if err == nil {
		err = g.Plain()
	}
	if err != nil {
		return Board{}, err
	}
	return pack(g), nil
}

// NewLabelled returns the board with the given rows of labels, which may repeat,
// and may be [Gap], [Wall] or [Wildcard].
func NewLabelled(rows [][]string) (Board, error) {
	g, err := gridOf(rows)
	if err != nil {
		return Board{}, err
	}
	return pack(g), nil
}

var errNoCells = errors.New("the board has no cells; make one with New or Parse")

func gridOf(rows [][]string) (tiles.Grid, error) {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return tiles.Grid{}, errors.New("the board has no cells; give at least one row of tiles")
	}
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return tiles.Grid{}, fmt.Errorf("row %d has %d cells but row 1 has %d; make the rows equally long", y+1, len(row), len(rows[0]))
		}
	}
	return tiles.FromLabels(len(rows[0]), len(rows), slices.Concat(rows...))
}

func pack(g tiles.Grid) Board {
	b := Board{width: uint16(g.Width), height: uint16(g.Height)}
	for _, label := range g.Labels {
		b.labelSize = max(b.labelSize, uint16(len(label)))
	}
	if g.Labels != nil {
		// A board with no tiles at all still must not pass for the usual one.
		b.labelSize = max(1, b.labelSize)
		padded := make([]byte, max(1, len(g.Labels))*int(b.labelSize))
		for i, label := range g.Labels {
			copy(padded[i*int(b.labelSize):], label)
		}
		b.labels = string(padded)
	}
	return b.with(g.Cells)
}

// with returns a board of the same size and labels, with other codes.
func (b Board) with(codes []uint16) Board {
	var room [64]byte
	cells := room[:0]
	for _, code := range codes {
		cells = append(cells, byte(code), byte(code>>8))
	}
	b.cells = string(cells)
	return b
}

func (b Board) code(cell int) uint16 { return uint16(b.cells[2*cell]) | uint16(b.cells[2*cell+1])<<8 }

func (b Board) appendCodes(dst []uint16) []uint16 {
	dst = slices.Grow(dst, b.Cells())
	for cells := b.cells; len(cells) >= 2; cells = cells[2:] {
		dst = append(dst, uint16(cells[0])|uint16(cells[1])<<8)
	}
	return dst
}

func (b Board) grid() tiles.Grid {
	g := tiles.Grid{Width: b.Width(), Height: b.Height(), Cells: b.appendCodes(nil)}
	if b.labels != "" {
		g.Labels = make([]string, 0, b.kinds())
		for code := range b.kinds() {
			g.Labels = append(g.Labels, b.label(uint16(code+1)))
		}
	}
	return g
}

// kinds returns the number of different labels.
func (b Board) kinds() int {
	switch {
	case b.labels == "":
		return b.Cells() - 1
	case b.labels[0] == 0:
		return 0
	}
	return len(b.labels) / int(b.labelSize)
}

func (b Board) label(code uint16) string {
	switch {
	case code == tiles.Gap:
		return Gap
	case b.labels == "":
		return strconv.Itoa(int(code))
	case code == tiles.Wall:
		return Wall
	}
	return strings.TrimRight(b.labels[int(code-1)*int(b.labelSize):][:b.labelSize], "\x00")
}

func (b Board) hasTile(label string) bool {
	if b.labels == "" {
		n, err := strconv.Atoi(label)
		return err == nil && n > 0 && n < b.Cells()
	}
	for code := range b.kinds() {
		if b.label(uint16(code+1)) == label {
			return true
		}
	}
	return false
}

func (b Board) isWall(cell int) bool { return b.labels != "" && b.code(cell) == tiles.Wall }

// ordinary reports whether the board has one gap and nothing but distinct tiles.
func (b Board) ordinary() bool {
	return b.labels == "" ||
		b.kinds() == b.Cells()-1 && len(b.Gaps()) == 1 && b.label(uint16(b.kinds())) != Wildcard
}

func (b Board) shape() grid.Shape { return grid.Shape{W: b.Width(), H: b.Height()} }

// Width returns the number of columns.
func (b Board) Width() int { return int(b.width) }

// Height returns the number of rows.
func (b Board) Height() int { return int(b.height) }

// Cells returns the number of cells.
func (b Board) Cells() int { return len(b.cells) / 2 }

// Tile returns the label on a cell, which must be on the board.
func (b Board) Tile(cell int) string { return b.label(b.code(cell)) }

// Tiles returns the label on each cell.
func (b Board) Tiles() []string {
	tiles := make([]string, b.Cells())
	for cell := range tiles {
		tiles[cell] = b.Tile(cell)
	}
	return tiles
}

// Gaps returns the empty cells in order.
func (b Board) Gaps() (cells []int) {
	for cell := range b.Cells() {
		if b.code(cell) == tiles.Gap {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Manhattan returns the sum of the tiles' distances from their places in a goal,
// with like tiles sharing theirs out as well as can be along each axis. No solution
// takes fewer single-tile moves. It fails if the board does not fit the goal.
func (b Board) Manhattan(goal Goal) (int, error) {
	t, err := goal.resolve(b)
	if err != nil {
		return 0, err
	}
	return t.manhattan(b), nil
}

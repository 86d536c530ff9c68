package slide

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/board"
)

// Board is a rectangle of labelled tiles and gaps, and perhaps walls. It is an
// immutable value: two boards are == if they look the same, and a board can be a
// map key. The zero Board has no cells.
type Board struct{ inner board.Board }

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
	label := func(tile int) string {
		if tile == gap {
			return Gap
		}
		return strconv.Itoa(tile)
	}
	b, err := NewLabelled(convert(rows, func(row []int) []string { return convert(row, label) }))
	if err != nil {
		return Board{}, err
	}
	g := b.inner.Grid()
	return pack(g, g.Plain())
}

// NewLabelled returns the board with the given rows of labels, which may repeat,
// and may be [Gap], [Wall] or [Wildcard].
func NewLabelled(rows [][]string) (Board, error) {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return Board{}, errors.New("the board has no cells; give at least one row of tiles")
	}
	width := len(rows[0])
	for y, row := range rows {
		if len(row) != width {
			return Board{}, fmt.Errorf("row %d has %d cells but row 1 has %d; make the rows equally long", y+1, len(row), width)
		}
	}
	return pack(tiles.FromLabels(width, len(rows), slices.Concat(rows...)))
}

// pack returns the Board of a grid, unless there was an error in making the grid.
func pack(g tiles.Grid, err error) (Board, error) {
	if err != nil {
		return Board{}, err
	}
	return Board{board.Pack(g)}, nil
}

// convert returns a new slice with f of each element.
func convert[From, To any](all []From, f func(From) To) []To {
	converted := slices.Grow([]To(nil), len(all))
	for _, x := range all {
		converted = append(converted, f(x))
	}
	return converted
}

// Width returns the number of columns.
func (b Board) Width() int { return b.inner.Shape().W }

// Height returns the number of rows.
func (b Board) Height() int { return b.inner.Shape().H }

// Cells returns the number of cells.
func (b Board) Cells() int { return b.inner.Cells() }

// Tile returns the label on a cell, which must be on the board.
func (b Board) Tile(cell int) string { return b.inner.Tile(cell) }

// Tiles returns the label on each cell.
func (b Board) Tiles() []string {
	labels := make([]string, b.Cells())
	for cell := range labels {
		labels[cell] = b.Tile(cell)
	}
	return labels
}

// Gaps returns the empty cells in order.
func (b Board) Gaps() (cells []int) { return b.inner.Gaps() }

// Manhattan returns the sum of the tiles' distances from their places in a goal,
// with like tiles sharing theirs out as well as can be along each axis. No solution
// takes fewer single-tile moves. It fails if the board does not fit the goal.
func (b Board) Manhattan(goal Goal) (int, error) {
	t, err := goal.inner.Target(b.inner)
	if err != nil {
		return 0, err
	} else if !t.Ordinary() {
		return t.General(b.inner).Steps(), nil
	}
	return t.Puzzle(b.inner).Manhattan(), nil
}

// String returns the rows between slashes, such as "1 2 3/4 0 5/7 8 6". The gap is
// 0, or _ where a tile is labelled 0.
func (b Board) String() string { return string(b.inner.Append(nil)) }

// AppendText appends the text of [Board.String]. It never fails.
func (b Board) AppendText(dst []byte) ([]byte, error) { return b.inner.Append(dst), nil }

// MarshalText returns the text of [Board.String], which is also the board's form
// in JSON.
func (b Board) MarshalText() ([]byte, error) { return b.AppendText(nil) }

// UnmarshalText reads what [Board.MarshalText] wrote. A line without slashes is
// therefore one row; use [Parse] for text from people.
func (b *Board) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	o := tiles.Options{Free: true}
	if first, _, _ := strings.Cut(string(text), "/"); !strings.ContainsAny(string(text), "\n[") {
		o.Width, o.Height = len(strings.Fields(first)), 1+strings.Count(string(text), "/")
	}
	g, err := tiles.Parse(string(text), o)
	if err == nil {
		b.inner = board.Pack(g)
	}
	return err
}

// UnmarshalJSON reads a string as [Board.UnmarshalText] does, or a list of rows.
func (b *Board) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	return b.UnmarshalText(data)
}

package tiles

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/tiles/grid"
)

// The limits of a board.
const (
	MaxCells = grid.MaxCells
	MaxSide  = 1000
)

// Cells that hold no tile. Wall means a wall only where Labels is not nil,
// since the plain 256x256 board has a tile 65535.
const (
	Gap  = 0
	Wall = 0xFFFF
)

// Wildcard is the label that, in a goal, matches any tile.
const Wildcard = "?"

const wallMark = "@"

// Grid is a board or a goal. It is canonical: equal boards have equal Grids.
type Grid struct {
	Width, Height int

	// Cells holds, row by row, Gap, Wall, or a tile's code, from 1.
	Cells []uint16

	// Labels[code-1] is a tile's label. The labels are distinct and sorted:
	// numbers by value, then words, then Wildcard. Labels is nil exactly when
	// the board has the tiles 1 to n-1 once each, one gap and no wall.
	Labels []string
}

// FromLabels returns the Grid with exactly these labels, row by row: "" is a
// gap, "@" a wall and "?" a wildcard. It checks the limits and that the labels
// can be written and read back, but not that they make a puzzle.
func FromLabels(width, height int, labels []string) (Grid, error) {
	if err := checkSize(width, height); err != nil {
		return Grid{}, err
	}
	if len(labels) != width*height {
		return Grid{}, lines.Errorf("a %dx%d board has %d cells, not %d", width, height, width*height, len(labels))
	}
	g, err := newGrid(width, height, labels)
	return g, err.OrNil()
}

// newGrid is FromLabels for a shape that is already checked.
func newGrid(width, height int, labels []string) (Grid, *lines.Error) {
	g := Grid{Width: width, Height: height, Cells: make([]uint16, len(labels))}
	if g.fillPlain(labels) {
		return g, nil
	}
	codes := map[string]uint16{}
	for cell, label := range labels {
		if label == "" || label == wallMark {
			continue
		}
		if fault := labelFault(label); fault != "" {
			return Grid{}, g.errorf(cell, "%s at %s %s", lines.Show(label), g.place(cell), fault)
		}
		codes[label] = 0
	}
	if len(codes) >= Wall {
		return Grid{}, lines.Errorf("a board this large must have the tiles 1 to %d, once each, and 0 for the gap", len(labels)-1)
	}
	g.Labels = slices.AppendSeq([]string{}, maps.Keys(codes))
	slices.SortFunc(g.Labels, compareLabels)
	for i, label := range g.Labels {
		codes[label] = uint16(i + 1)
	}
	codes[wallMark] = Wall
	for cell, label := range labels {
		g.Cells[cell] = codes[label]
	}
	if err := g.checkReadable(); err != nil {
		return Grid{}, err
	}
	return g, nil
}

// fillPlain fills the cells if labels are those of the plain board.
func (g Grid) fillPlain(labels []string) bool {
	seen := make([]bool, len(labels))
	for cell, label := range labels {
		tile := Gap
		if label != "" {
			tile = value(label)
			if tile <= 0 || label[0] == '0' {
				return false
			}
		}
		if tile >= len(labels) || seen[tile] {
			return false
		}
		seen[tile] = true
		g.Cells[cell] = uint16(tile)
	}
	return true
}

// checkReadable refuses labels that are sound one by one, but together would be
// read back as something else.
func (g Grid) checkReadable() *lines.Error {
	written := make([]string, len(g.Cells))
	for cell := range written {
		written[cell] = g.Label(cell)
	}
	if isHex(written) {
		return lines.Errorf("these labels would be taken for hex digits; write them as numbers")
	}
	if mark := letterGap(written); mark != "" && g.gapMark() == "0" {
		return lines.Errorf("among numbers, %s marks the gap; give that tile another label", lines.Show(mark))
	}
	return nil
}

// Label returns a cell as Append writes it: a tile's label, "@" for a wall, and
// "0" for a gap, or "_" where a tile is labelled 0.
func (g Grid) Label(cell int) string {
	switch code := g.Cells[cell]; {
	case g.Labels == nil:
		return strconv.Itoa(int(code))
	case code == Gap:
		return g.gapMark()
	case code == Wall:
		return wallMark
	default:
		return g.Labels[code-1]
	}
}

func (g Grid) gapMark() string {
	if len(g.Labels) > 0 && g.Labels[0] == "0" {
		return "_"
	}
	return "0"
}

// Append appends the grid as slash rows, such as "1 2 3/4 0 5/7 8 6". If it has
// a gap, the text reads back to the same Grid with Options.Free and its size.
func (g Grid) Append(dst []byte) []byte {
	column := 0
	for cell, code := range g.Cells {
		if column == g.Width {
			dst, column = append(dst, '/'), 0
		} else if column > 0 {
			dst = append(dst, ' ')
		}
		column++
		switch {
		case g.Labels != nil:
			dst = append(dst, g.Label(cell)...)
		case code < 10:
			dst = append(dst, '0'+byte(code))
		default:
			dst = strconv.AppendUint(dst, uint64(code), 10)
		}
	}
	return dst
}

func (g Grid) equal(h Grid) bool {
	return g.Width == h.Width && slices.Equal(g.Cells, h.Cells) && slices.Equal(g.Labels, h.Labels)
}

func (g Grid) isWall(cell int) bool { return g.Labels != nil && g.Cells[cell] == Wall }

// place names a cell for a message.
func (g Grid) place(cell int) string {
	if g.Height == 1 {
		return fmt.Sprintf("cell %d", cell+1)
	}
	return fmt.Sprintf("row %d, column %d", cell/g.Width+1, cell%g.Width+1)
}

// errorf returns an error about a cell. Its Line is the cell's row, which parseBoard turns into a line of the input.
func (g Grid) errorf(cell int, format string, args ...any) *lines.Error {
	return lines.Errorf(format, args...).At(cell/g.Width + 1)
}

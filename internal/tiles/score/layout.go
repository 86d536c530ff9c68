package score

import (
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Layout is a Network laid out for one floor and goal. It is safe for concurrent use.
//
// Its cells are numbered within a border of two, so that no window needs to look for the edge. A
// row has twice the board's width, so that the difference between two numbers is a displacement.
type Layout struct {
	grid.Shape
	network *Network
	home    int // the gap's home
	stride  int
	offsets [4]int
	numbers []int32  // by a cell of the shape
	plain   []uint16 // the shape's cell for each of the Layout's numbers

	// Among walls each tile has displacements of its own, and otherwise all share theirs. See index.
	displacements []displacement
	origin, scale int
	walls         grid.Walls
	routes        [][2]int16  // on a mapped floor, the steps across and down, by tile and cell
	places        [][3]uint16 // by a window's centre: the rows of a view that say where it is
	biases        [][2]Row    // the sum of those rows in each view, plus 128
}

// A tokenOffset is where a token's rows start in a view, in words of eight bytes.
type tokenOffset uint16

const tokenWords = WindowCells * Units / 8

const border = 2

// Bytes returns the memory that a Layout takes, and that each Board does.
func Bytes(p grid.Puzzle) (layout, board int64) {
	cells, displacements := int64((2*p.W+2)*(p.H+2*border)), int64(2)
	if mapped(p) {
		displacements = cells
	}
	return cells * (displacements*int64(unsafe.Sizeof(displacement{})) + 2*Units + 12), cells * int64(unsafe.Sizeof(cell{}))
}

// mappedCells is the most cells that a floor with walls may have for the score to use true distances round the
// walls.
const mappedCells = 256

func mapped(p grid.Puzzle) bool { return p.Walls != nil && p.Cells() <= mappedCells }

// Lay lays the network out for the floor, at least 2x2, and the goal of a puzzle.
func (n *Network) Lay(p grid.Puzzle) *Layout {
	s, home := p.Shape, p.Home
	l := &Layout{Shape: s, network: n, stride: 2*s.W + 2, walls: p.Walls}
	l.numbers, l.plain = make([]int32, s.Cells()), make([]uint16, l.Span())
	for cell := range l.numbers {
		l.numbers[cell], l.plain[l.at(s.XY(cell))] = int32(l.at(s.XY(cell))), uint16(cell)
	}
	l.home, l.offsets = l.Number(home), grid.Shape{W: l.stride}.Offsets()
	l.measure(p)
	l.places, l.biases = make([][3]uint16, l.Span()), make([][2]Row, l.Span())
	for y := -1; y <= s.H; y++ {
		for x := -1; x <= s.W; x++ {
			place := placeRows(s, home, x, y)
			l.places[l.at(x, y)] = place
			for view := range 2 {
				rows := n.Rows[view*ViewRows:]
				across, down, ring, bias := &rows[place[0]], &rows[place[1]], &rows[place[2]], &l.biases[l.at(x, y)][view]
				for unit := range bias {
					bias[unit] = across[unit] + down[unit] + ring[unit] + -128
				}
			}
		}
	}
	return l
}

// placeRows returns the rows of a view that say where a window's centre is.
func placeRows(s grid.Shape, home, x, y int) [3]uint16 {
	homeX, homeY := s.XY(home)
	farthest := max(homeX, s.W-1-homeX) + max(homeY, s.H-1-homeY) + 2
	ring := (grid.Abs(x-homeX) + grid.Abs(y-homeY)) * (rings - 1) / farthest
	return [3]uint16{uint16(acrossRow + marginsOf(x, s.W)), uint16(downRow + marginsOf(y, s.H)), uint16(ringRow + ring)}
}

func (l *Layout) at(x, y int) int { return (y+border)*l.stride + x + border }

// Number returns the Layout's number for a cell of the shape.
func (l *Layout) Number(cell int) int { return int(l.numbers[cell]) }

// Span returns the length of a slice that is indexed by the Layout's numbers for cells.
func (l *Layout) Span() int { return l.stride * (l.H + 2*border) }

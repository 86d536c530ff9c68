package score

import (
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Layout is a Network laid out for one shape and goal. It is safe for concurrent use.
//
// Its cells are numbered within a border of two, so that no window needs to look for the edge. A
// row has twice the board's width, so that the difference between two numbers is a displacement.
type Layout struct {
	grid.Shape
	network *Network
	home    int // of the gap
	stride  int
	offsets [4]int
	numbers []int32  // by a cell of the shape
	plain   []uint16 // the reverse

	displacements []displacement // by a tile's home minus its cell, plus origin
	origin        int
	places        [][3]uint16 // by a window's centre: the rows of a view that say where it is
	biases        [][2]Row    // and their sum in each view, plus 128
}

type displacement struct {
	terms    int32 // their sum
	token    tokenOffset
	distance uint16
}

// A tokenOffset is where a token's rows start in a view, in words of eight bytes.
type tokenOffset uint16

const tokenWords = WindowCells * Units / 8

const border = 2

// Bytes returns the memory that a Layout takes, and that each Board does.
func Bytes(s grid.Shape) (layout, board int64) {
	cells := int64((2*s.W + 2) * (s.H + 2*border))
	return cells * int64(2*unsafe.Sizeof(displacement{})+2*Units+12), cells * int64(unsafe.Sizeof(cell{}))
}

// Lay lays the network out for a shape, at least 2x2, whose gap belongs on some cell.
func (n *Network) Lay(s grid.Shape, home int) *Layout {
	l := &Layout{Shape: s, network: n, stride: 2*s.W + 2}
	l.numbers, l.plain = make([]int32, s.Cells()), make([]uint16, l.Span())
	for cell := range l.numbers {
		l.numbers[cell], l.plain[l.at(s.XY(cell))] = int32(l.at(s.XY(cell))), uint16(cell)
	}
	l.home, l.origin, l.offsets = l.Number(home), s.H*l.stride, grid.Shape{W: l.stride}.Offsets()
	var sums [Measures][]int32 // of the terms, by measure and distance
	for measure := range sums {
		sums[measure] = make([]int32, s.W+s.H)
		for step := 1; step < s.W+s.H; step++ {
			sums[measure][step] = sums[measure][step-1] + int32(n.Terms[StepTerm(measure, step)])
		}
	}
	l.displacements = make([]displacement, 2*l.origin)
	for dy := 1 - s.H; dy < s.H; dy++ {
		for dx := 1 - s.W; dx < s.W; dx++ {
			d := &l.displacements[l.origin+dy*l.stride+dx]
			d.terms, d.token = int32(n.Terms[tokenOf(dx, dy)]), tokenOffset(tokenOf(dx, dy)*tokenWords)
			d.distance = uint16(grid.Abs(dx) + grid.Abs(dy))
			for measure, steps := range measures(dx, dy) {
				d.terms += sums[measure][steps]
			}
		}
	}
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

// Stride returns by how much the numbers of two rows differ.
func (l *Layout) Stride() int { return l.stride }

// Span returns more than the number of any cell.
func (l *Layout) Span() int { return l.stride * (l.H + 2*border) }

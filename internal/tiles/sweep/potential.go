package sweep

import (
	"math"

	"github.com/slide/slide/internal/tiles/grid"
)

// potential is a convex potential that pulls every tile home: a tile's share grows
// faster than its distance. It will push a tile that is nearly home one step away
// to bring a distant one nearer, so stragglers are not left behind.
type potential struct {
	cost []int32 // by distance along one axis
	// tilt, by the gap's column and row, levels the potential. The tiles near an edge
	// mostly want to move inward, so the gap gains by moving outward, and would
	// otherwise end up in a corner.
	tilt [2][]int32
}

// unit is the potential's slope, per step, for a tile at the typical distance from home.
const unit = 64

// newPotential returns a potential that grows as the given power of the distance,
// with the given share of its slope levelled.
func newPotential(p grid.Puzzle, power, levelled float64) potential {
	spots := make([][2][2]int16, len(p.Tiles)) // by cell and axis: where it is, and its tile's home
	var sum, squares int
	for cell, tile := range p.Tiles {
		at, home := spotOf(p.Shape, cell), spotOf(p.Shape, int(tile))
		spots[cell] = [2][2]int16{{at.x, home.x}, {at.y, home.y}}
		dx, dy := int(abs(at.x-home.x)), int(abs(at.y-home.y))
		sum, squares = sum+dx+dy, squares+dx*dx+dy*dy
	}
	typical := max(1, float64(squares)/float64(max(1, sum)))
	f := potential{cost: make([]int32, max(p.W, p.H)+1)}
	for d := range f.cost {
		f.cost[d] = int32(math.Round(float64(unit*typical/power) * pow(float64(d)/typical, power)))
	}
	for axis, size := range [2]int{p.W, p.H} {
		rise := make([]int, size+1) // the potential's rise as the gap steps to each line from the one before
		for _, s := range spots {
			at, home := s[axis][0], s[axis][1]
			here := f.cost[abs(at-home)]
			rise[at] += int(f.cost[abs(at-1-home)] - here)
			rise[at+1] -= int(f.cost[abs(at+1-home)] - here)
		}
		f.tilt[axis] = make([]int32, size)
		for i := 1; i < size; i++ {
			f.tilt[axis][i] = f.tilt[axis][i-1] - int32(levelled*float64(rise[i])/float64(2*len(spots)/size))
		}
	}
	return f
}

// pow raises x to a power that is a multiple of 1/8. Unlike math.Pow it uses only
// operations that every processor rounds alike, so answers are repeatable.
func pow(x, power float64) float64 {
	root, product := math.Sqrt(math.Sqrt(math.Sqrt(x))), 1.0
	for range int(power * 8) {
		product *= root
	}
	return product
}

// spot is a cell's column and row. A tile is named by its home.
type spot struct{ x, y int16 }

func spotOf(s grid.Shape, cell int) spot {
	x, y := s.XY(cell)
	return spot{int16(x), int16(y)}
}

func abs(x int16) int32 { return int32(max(x, -x)) }

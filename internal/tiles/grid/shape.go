// Package grid is the geometry that every engine shares: cells, steps,
// symmetries, parity, and packed paths.
//
// Cells are numbered row by row from 0. A direction in this package, and in
// every engine, is the way the gap steps; the tile slides the opposite way.
package grid

import "strconv"

// MaxCells is the most that a board may have, so that a cell's number fits 16 bits.
const MaxCells = 1 << 16

// Dir is the direction of one step of the gap.
type Dir uint8

// The four directions. Opposites differ in the low bit, axes in the high bit.
const (
	Up Dir = iota
	Down
	Left
	Right
)

// Dirs lists the directions in order.
var Dirs = [4]Dir{Up, Down, Left, Right}

// Opposite returns the direction that undoes d.
func (d Dir) Opposite() Dir { return d ^ 1 }

// Vertical reports whether d is Up or Down.
func (d Dir) Vertical() bool { return d < Left }

// Delta returns the change that d makes to the column and the row.
func (d Dir) Delta() (dx, dy int) {
	return [4]int{0, 0, -1, 1}[d&3], [4]int{-1, 1, 0, 0}[d&3]
}

// Shape is the width and height of a board.
type Shape struct{ W, H int }

// String returns the shape as WIDTHxHEIGHT.
func (s Shape) String() string { return strconv.Itoa(s.W) + "x" + strconv.Itoa(s.H) }

// Cells returns the number of cells.
func (s Shape) Cells() int { return s.W * s.H }

// IsLine reports whether the board is one row or one column.
func (s Shape) IsLine() bool { return s.W == 1 || s.H == 1 }

// XY returns a cell's column and row.
func (s Shape) XY(cell int) (x, y int) {
	y = int(uint32(cell) / uint32(s.W)) // 32-bit division is the quicker
	return cell - y*s.W, y
}

// Offsets returns what a step in each direction adds to a cell's number.
func (s Shape) Offsets() [4]int { return [4]int{-s.W, s.W, -1, 1} }

// Step returns the cell next to the given one, and whether it is on the board.
func (s Shape) Step(cell int, d Dir) (int, bool) {
	x, y := s.XY(cell)
	dx, dy := d.Delta()
	x, y = x+dx, y+dy
	return y*s.W + x, uint(x) < uint(s.W) && uint(y) < uint(s.H)
}

// Distance returns the number of steps between two cells.
func (s Shape) Distance(a, b int) int {
	ax, ay := s.XY(a)
	bx, by := s.XY(b)
	return Abs(ax-bx) + Abs(ay-by)
}

// Direction returns the direction from a cell to another in its row or column.
func (s Shape) Direction(from, to int) Dir {
	d := Left
	if Abs(to-from) >= s.W {
		d = Up
	}
	if to > from {
		return d.Opposite()
	}
	return d
}

// Route returns the steps of a shortest way from one cell to another, and whether there is one. Every cell on the
// way but the last must be passable.
func (s Shape) Route(from, to int, passable func(cell int) bool) (steps []Dir, ok bool) {
	toward := map[int]Dir{to: 0} // each cell's first step
	for queue := []int{to}; len(queue) > 0 && !ok; queue = queue[1:] {
		for _, d := range Dirs {
			next, inside := s.Step(queue[0], d)
			if _, seen := toward[next]; inside && !seen && passable(next) {
				toward[next], queue = d.Opposite(), append(queue, next)
			}
		}
		_, ok = toward[from]
	}
	for cell := from; ok && cell != to; cell += s.Offsets()[toward[cell]] {
		steps = append(steps, toward[cell])
	}
	return steps, ok
}

// Spiral returns the cells in a clockwise spiral from the top left.
func (s Shape) Spiral() []int {
	order := make([]int, 0, s.Cells())
	taken := make([]bool, s.Cells())
	turns := [4]Dir{Right, Down, Left, Up}
	for cell, turn := 0, 0; ; {
		order, taken[cell] = append(order, cell), true
		if len(order) == s.Cells() {
			return order
		}
		next, ok := s.Step(cell, turns[turn])
		if !ok || taken[next] {
			turn = (turn + 1) % 4
			next, _ = s.Step(cell, turns[turn])
		}
		cell = next
	}
}

// Abs returns the magnitude of x.
func Abs(x int) int { return max(x, -x) }

package grid

import "slices"

// Walls says of each cell whether it is a wall, which never moves. Nil is no walls.
type Walls []bool

// Has reports whether a cell is a wall.
func (w Walls) Has(cell int) bool { return w != nil && w[cell] }

// Count returns the number of walls.
func (w Walls) Count() (n int) {
	for _, wall := range w {
		if wall {
			n++
		}
	}
	return n
}

// A Floor is the cells that tiles can be on, as a graph.
type Floor struct {
	Shape
	// Next has, for each cell and direction, the cell beside it or Off. A wall has only Off.
	Next [][4]int32
}

// Off is what lies beyond an edge or in a wall, and the distance to where there is no way.
const Off = -1

// NewFloor returns the floor of a shape with some walls.
func NewFloor(s Shape, w Walls) Floor {
	f := Floor{s, make([][4]int32, s.Cells())}
	for cell := range f.Next {
		for _, d := range Dirs {
			f.Next[cell][d] = Off
			if to, inside := s.Step(cell, d); inside && !w.Has(cell) && !w.Has(to) {
				f.Next[cell][d] = int32(to)
			}
		}
	}
	return f
}

// Floor returns the puzzle's cells as a graph.
func (p Puzzle) Floor() Floor { return NewFloor(p.Shape, p.Walls) }

// Distances returns each cell's true distance, round the walls, from the nearest of some cells. It also returns
// the cells that those can reach, nearest first.
func (f Floor) Distances(from ...int) (distances, reached []int32) {
	distances, reached = slices.Repeat([]int32{Off}, len(f.Next)), make([]int32, 0, len(f.Next))
	for _, cell := range from {
		distances[cell], reached = 0, append(reached, int32(cell))
	}
	for i := 0; i < len(reached); i++ {
		for _, to := range f.Next[reached[i]] {
			if to != Off && distances[to] == Off {
				distances[to], reached = distances[reached[i]]+1, append(reached, to)
			}
		}
	}
	return distances, reached
}

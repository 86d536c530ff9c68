package grid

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

// Distances returns the true distance from one cell to each, round the walls, and the cells that
// it can reach, nearest first.
func (f Floor) Distances(from int) (distances, reached []int32) {
	distances, reached = make([]int32, len(f.Next)), append(make([]int32, 0, len(f.Next)), int32(from))
	for cell := range distances {
		distances[cell] = Off
	}
	distances[from] = 0
	for i := 0; i < len(reached); i++ {
		for _, to := range f.Next[reached[i]] {
			if to != Off && distances[to] == Off {
				distances[to], reached = distances[reached[i]]+1, append(reached, to)
			}
		}
	}
	return distances, reached
}

// Toward returns the direction from a cell to one beside it.
func (f Floor) Toward(from, to int) Dir {
	d := Left
	if Abs(to-from) == f.W {
		d = Up
	}
	if to > from {
		d++
	}
	return d
}

// Package method divides a board into the stages in which people solve it, and solves each as a
// beginner would. A stage finishes some cells, and leaves those of earlier stages alone.
//
// Lines come off the side that is away from the gap's home, so that the gap can end there.
package method

import (
	"fmt"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Kind is one of the methods by which people solve a board.
type Kind int

// The methods.
const (
	Rows     Kind = iota // a row at a time, and the last two together
	Fringe               // a row and a column at a time
	Beginner             // as Rows, but a tile at a time, and the last two rows a column at a time
)

// A Stage is one step of a method.
type Stage struct {
	// Lines names the rows and columns that it works on, and is empty for the last few cells.
	Lines string
	// Box is the part of the board that is free before it.
	Box grid.Box
	// Cells are the cells that the stage finishes, without the gap's home.
	Cells []int
	// Along is the direction from the first of Cells to the second. Inward is the direction from their line to the
	// part of the board that is still free.
	Along, Inward grid.Dir

	lines []Stage // the stages that this one joins, if any
}

// cutter takes lines off a board.
type cutter struct {
	grid.Shape
	home int
	rest grid.Box
}

// line takes off a row or a column.
func (c *cutter) line(column bool) Stage {
	s, r := Stage{Box: c.rest, Along: grid.Right, Inward: grid.Down}, &c.rest
	homeX, homeY := c.XY(c.home)
	name, near, depth, home, length := "row", &r.Y, &r.H, homeY, r.W
	if column {
		s.Along, s.Inward = grid.Down, grid.Right
		name, near, depth, home, length = "column", &r.X, &r.W, homeX, r.H
	}
	at := *near
	*depth--
	if home == at {
		at, s.Inward = at+*depth, s.Inward.Opposite()
	} else {
		*near++
	}
	first := at*c.W + r.X
	if column {
		first = r.Y*c.W + at
	}
	for i := range length {
		s.Cells = append(s.Cells, first+i*c.Offsets()[s.Along])
	}
	s.Lines = fmt.Sprint(name, " ", at+1)
	return s
}

// last returns the final stage, which has all the cells that are left.
func (c *cutter) last() Stage {
	s := Stage{Box: c.rest}
	for i := range c.rest.Cells() {
		if cell := (c.rest.Y+i/c.rest.W)*c.W + c.rest.X + i%c.rest.W; cell != c.home {
			s.Cells = append(s.Cells, cell)
		}
	}
	return s
}

func joined(name string, lines ...Stage) Stage {
	s := Stage{Lines: name, Box: lines[0].Box, lines: lines}
	for _, line := range lines {
		s.Cells = append(s.Cells, line.Cells...)
	}
	return s
}

// Stages returns the stages of a method, for a goal with its gap on home.
func Stages(shape grid.Shape, home int, kind Kind) (stages []Stage) {
	c := cutter{shape, home, grid.Box{Shape: shape}}
	if shape.IsLine() {
		return []Stage{c.last()}
	}
	if kind == Fringe {
		for c.rest.Cells() > 4 {
			square := c.rest.W == c.rest.H
			s := c.line(c.rest.W > c.rest.H)
			if square {
				column := c.line(true)
				s = joined(s.Lines+" and "+column.Lines, s, column)
			}
			stages = append(stages, s)
		}
		return append(stages, c.last())
	}
	for c.rest.H > 2 {
		stages = append(stages, c.line(false))
	}
	rows, name := len(stages), fmt.Sprintf("rows %d and %d", c.rest.Y+1, c.rest.Y+2)
	for c.rest.W > 2 {
		stages = append(stages, c.line(true))
	}
	stages = append(stages, c.last())
	if kind == Rows {
		return append(stages[:rows:rows], joined(name, stages[rows:]...))
	}
	var small []Stage
	for _, s := range stages {
		small = append(small, s.pieces()...)
	}
	return small
}

// pieces divides a line into single tiles and a last pair.
func (s Stage) pieces() (all []Stage) {
	for s.Lines != "" && len(s.Cells) > 2 {
		one := s
		one.Cells, s.Cells = s.Cells[:1], s.Cells[1:]
		all = append(all, one)
	}
	return append(all, s)
}

// Done reports whether a stage's cells hold their own tiles.
func (s Stage) Done(p grid.Puzzle) bool {
	return !slices.ContainsFunc(s.Cells, func(cell int) bool { return int(p.Tiles[cell]) != cell })
}

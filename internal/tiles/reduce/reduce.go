// Package reduce solves a board of any size at once, as a person would: it puts
// one edge line in place tile by tile, forgets it, and repeats on the rest. The
// time is proportional to the solution's length, which is about four times the
// Manhattan distance.
package reduce

import (
	"context"

	"github.com/slide/slide/internal/tiles/grid"
)

// Reduction is a puzzle that is being solved from the outside in.
type Reduction struct {
	// Rest is what is still unsolved, turned however the last line needed.
	Rest grid.Puzzle
	// Path leads from the original puzzle to here, and is not turned.
	Path grid.Path

	back grid.Symmetry // from Rest's frame to the original
}

// New starts on a solvable puzzle of at least 2x2.
func New(p grid.Puzzle) *Reduction { return &Reduction{Rest: p.Clone()} }

// Turn turns Rest so that the next line to solve is on top. It picks a shorter side, to keep the rest nearly
// square. Of the two, it picks the one farther from the gap's home, so that the gap can end at home. And it starts
// the line at the end nearer the gap.
func (o *Reduction) Turn() {
	p := o.Rest
	var m grid.Symmetry
	if p.W > p.H {
		m = grid.Transpose
	}
	s := m.Shape(p.Shape)
	if _, y := s.XY(m.Cell(p.Shape, p.Home)); 2*y < s.H-1 {
		m = m.Then(grid.FlipY)
	}
	if x, _ := s.XY(m.Cell(p.Shape, p.Gap)); 2*x > s.W-1 {
		m = m.Then(grid.FlipX)
	}
	if m != 0 {
		o.Rest, o.back = p.Map(m), m.Inverse().Then(o.back)
	}
}

// Play makes moves on Rest.
func (o *Reduction) Play(path grid.Path) {
	o.Rest.Play(path)
	o.Path.Join(path.Map(o.back))
}

// Strip forgets the top line, which must be solved.
func (o *Reduction) Strip() {
	p, w := &o.Rest, o.Rest.W
	p.H, p.Tiles, p.Gap, p.Home = p.H-1, p.Tiles[w:], p.Gap-w, p.Home-w
	for cell := range p.Tiles {
		p.Tiles[cell] -= uint16(w)
	}
}

// Solve returns a solution of a solvable puzzle. It fails only if ctx ends.
func Solve(ctx context.Context, p grid.Puzzle) (grid.Path, error) {
	if p.IsLine() {
		return Straight(p), nil
	}
	o := New(p.Crop(p.Disorder()))
	for o.Rest.Cells() > 4 {
		if err := ctx.Err(); err != nil {
			return grid.Path{}, err
		}
		o.Turn()
		o.Path.Join(placeLine(&o.Rest).Map(o.back))
		o.Strip()
	}
	o.Play(rotate(o.Rest))
	return o.Path, nil
}

// Line returns moves that solve the top line of a puzzle at least three high.
func Line(p grid.Puzzle) grid.Path {
	p = p.Clone()
	return placeLine(&p)
}

// Straight returns the shortest solution of a single row or column.
func Straight(p grid.Puzzle) (path grid.Path) {
	for range grid.Abs(p.Gap - p.Home) {
		path.Push(p.Direction(p.Gap, p.Home))
	}
	return path
}

// rotate solves a 2x2 board, whose twelve positions lie on one ring.
func rotate(p grid.Puzzle) grid.Path {
	clockwise := [4]grid.Dir{grid.Right, grid.Down, grid.Up, grid.Left}
	against := [4]grid.Dir{grid.Down, grid.Left, grid.Right, grid.Up}
	paths, boards := [2]grid.Path{}, [2]grid.Puzzle{p.Clone(), p.Clone()}
	for range 7 {
		for i, turn := range [2][4]grid.Dir{clockwise, against} {
			if boards[i].IsSolved() {
				return paths[i]
			}
			paths[i].Push(turn[boards[i].Gap])
			boards[i].Move(turn[boards[i].Gap])
		}
	}
	panic("reduce: unsolvable " + p.String())
}

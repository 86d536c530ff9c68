package grid

// Box is a rectangle of cells within a board.
type Box struct {
	X, Y int
	Shape
}

// Crop returns the part of a puzzle inside a box, as a puzzle of its own. The gap
// and its home must be inside, and every tile outside must be home.
func (p Puzzle) Crop(b Box) Puzzle {
	inner := func(cell int) int {
		x, y := p.XY(cell)
		return (y-b.Y)*b.W + x - b.X
	}
	q := Puzzle{b.Shape, make([]uint16, 0, b.Cells()), inner(p.Gap), inner(p.Home), nil}
	for y := b.Y; y < b.Y+b.H; y++ {
		for _, tile := range p.Tiles[y*p.W+b.X:][:b.W] {
			q.Tiles = append(q.Tiles, uint16(inner(int(tile))))
		}
		if p.Walls != nil {
			q.Walls = append(q.Walls, p.Walls[y*p.W+b.X:][:b.W]...)
		}
	}
	return q
}

// Disorder returns the smallest box of at least 2x2 that holds the gap's home and
// everything out of place. The parity rule is the same inside it as outside, so
// if the puzzle is solvable then so is its crop to that box.
func (p Puzzle) Disorder() Box {
	left, top := p.XY(p.Home)
	right, bottom := left, top
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			x, y := p.XY(cell)
			left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
		}
	}
	left, top = min(left, p.W-2), min(top, p.H-2)
	return Box{left, top, Shape{max(2, right-left+1), max(2, bottom-top+1)}}
}

// Grow returns the box widened by a cell on each side, as far as s has room.
func (b Box) Grow(s Shape) Box {
	left, top := max(0, b.X-1), max(0, b.Y-1)
	return Box{left, top, Shape{min(s.W, b.X+b.W+1) - left, min(s.H, b.Y+b.H+1) - top}}
}

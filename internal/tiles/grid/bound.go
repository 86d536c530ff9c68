package grid

import "slices"

// Manhattan returns the sum of the tiles' distances from home. No solution is
// shorter, and every solution's length has the same parity.
func (p Puzzle) Manhattan() int {
	sum := 0
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			sum += p.Distance(cell, int(tile))
		}
	}
	return sum
}

// Astray returns how many cells lack their own tile, or the gap.
func (p Puzzle) Astray() (cells int) {
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			cells++
		}
	}
	return cells
}

// TrueDistance is Manhattan with each tile's distance measured round the walls.
func (p Puzzle) TrueDistance() (sum int) {
	f := p.Floor()
	for cell, tile := range p.Tiles {
		if cell != p.Gap && cell != int(tile) {
			distances, _ := f.Distances(cell)
			sum += int(distances[tile])
		}
	}
	return sum
}

// LinearConflict returns the Manhattan distance plus two moves for each tile
// that must leave its home row or column to let others pass (Hansson, Mayer
// and Yung, 1992). No solution is shorter.
func (p Puzzle) LinearConflict() int {
	across, down := p.ConflictMoves()
	return across + down
}

// ConflictMoves returns the two parts of LinearConflict: the fewest sideways moves, and the
// fewest vertical ones.
func (p Puzzle) ConflictMoves() (across, down int) {
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			x, y := p.XY(cell)
			homeX, homeY := p.XY(int(tile))
			across, down = across+Abs(x-homeX), down+Abs(y-homeY)
		}
	}
	for y := range p.H {
		down += 2 * p.RowConflicts(y)
	}
	for x := range p.W {
		across += 2 * p.ColumnConflicts(x)
	}
	return across, down
}

// AxisMoves returns the greater of ConflictMoves and InversionMoves along each axis. No solution is
// shorter than their sum. The board's mirror image has other inversions, so those are counted too.
func (p Puzzle) AxisMoves() (across, down int) {
	across, down = p.ConflictMoves()
	sortAcross, sortDown := p.InversionMoves()
	mirrorAcross, mirrorDown := p.Map(FlipX).InversionMoves()
	return max(across, sortAcross, mirrorAcross), max(down, sortDown, mirrorDown)
}

// Pushes returns a lower bound in the multi-tile metric. A push moves at most a
// line's worth of tiles one step along one axis, and a shortest solution changes
// axis with every push.
func (p Puzzle) Pushes() int {
	across, down := p.Shape.Pushes(p.AxisMoves())
	return max(across+down, 2*max(across, down)-1)
}

// Pushes returns the fewest pushes along each axis that can move tiles the given numbers of steps along it.
func (s Shape) Pushes(across, down int) (int, int) {
	wide, high := max(1, s.W-1), max(1, s.H-1)
	return (across + wide - 1) / wide, (down + high - 1) / high
}

// RowConflicts returns how many of the tiles that are in row y and belong there
// must leave it for the rest to be in order.
func (p Puzzle) RowConflicts(y int) int {
	var room [32]uint16
	run, members := room[:0], 0
	for _, tile := range p.Tiles[y*p.W : (y+1)*p.W] {
		if uint(int(tile)-y*p.W) < uint(p.W) && int(tile) != p.Home {
			run, members = extendRun(run, tile), members+1
		}
	}
	return members - len(run)
}

// ColumnConflicts is RowConflicts for column x.
func (p Puzzle) ColumnConflicts(x int) int {
	var room [32]uint16
	run, members := room[:0], 0
	for cell := x; cell < len(p.Tiles); cell += p.W {
		if tile := p.Tiles[cell]; int(uint32(tile)%uint32(p.W)) == x && int(tile) != p.Home {
			run, members = extendRun(run, tile), members+1
		}
	}
	return members - len(run)
}

// extendRun is one step of patience sorting: run[i] is the least tile that ends
// an increasing subsequence of length i+1.
func extendRun(run []uint16, tile uint16) []uint16 {
	if len(run) == 0 || run[len(run)-1] < tile {
		return append(run, tile)
	}
	i, _ := slices.BinarySearch(run, tile)
	run[i] = tile
	return run
}

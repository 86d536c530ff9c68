package grid

// Solvable reports whether any path reaches the goal, in time linear in the
// number of cells.
//
// A step swaps the gap with a tile and moves the gap one cell. It flips both
// the parity of the permutation and the parity of the gap's distance from home,
// so the two must agree, as they do in the goal. On a board of at least 2x2
// nothing else stands in the way (Johnson and Story, 1879). On a line no tile
// can pass another, so their order decides.
func (p Puzzle) Solvable() bool {
	if p.IsLine() {
		return p.inOrder()
	}
	return p.Swaps()%2 == p.Distance(p.Gap, p.Home)%2
}

// Swaps returns the fewest exchanges of two cells' contents, the gap counting
// as a tile, that would solve the puzzle: a cycle of k tiles takes k-1.
func (p Puzzle) Swaps() int {
	var small [1]uint64
	seen := small[:]
	if len(p.Tiles) > 64 {
		seen = make([]uint64, (len(p.Tiles)+63)/64)
	}
	cycles := 0
	for start := range uint(len(p.Tiles)) {
		if seen[start/64]>>(start%64)&1 != 0 {
			continue
		}
		cycles++
		for cell := uint(p.Tiles[start]); cell != start; cell = uint(p.Tiles[cell]) {
			seen[cell/64] |= 1 << (cell % 64)
		}
	}
	return len(p.Tiles) - cycles
}

func (p Puzzle) inOrder() bool {
	last := -1
	for cell, tile := range p.Tiles {
		if cell == p.Gap {
			continue
		}
		if int(tile) < last {
			return false
		}
		last = int(tile)
	}
	return true
}

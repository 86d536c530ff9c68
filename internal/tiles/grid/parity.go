package grid

// Solvable reports whether any path reaches the goal, in time about linear in the
// number of cells.
//
// A step swaps the gap with a tile and moves the gap one cell. It flips both
// the parity of the permutation and the parity of the gap's distance from home,
// so the two must agree, as they do in the goal. On a board of at least 2x2
// nothing else stands in the way (Johnson and Story, 1879). On a line no tile
// can pass another, so their order decides.
func (p Puzzle) Solvable() bool {
	if p.IsLine() {
		return p.Inversions() == 0
	}
	return p.Swaps()%2 == p.Distance(p.Gap, p.Home)%2
}

// Swaps returns the fewest exchanges of two cells' contents, the gap counting
// as a tile, that would solve the puzzle: a cycle of k tiles takes k-1.
func (p Puzzle) Swaps() int {
	seen, cycles := make([]bool, len(p.Tiles)), 0
	for start := range p.Tiles {
		if seen[start] {
			continue
		}
		cycles++
		for cell := int(p.Tiles[start]); cell != start; cell = int(p.Tiles[cell]) {
			seen[cell] = true
		}
	}
	return len(p.Tiles) - cycles
}

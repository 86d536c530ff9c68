package grid

// This file has the inversion distance (Takahashi, 2001). It sees every pair of tiles, so it is
// far above other bounds on narrow boards, and on those that are nearly reversed.
//
// Read the tiles row by row. A sideways move leaves their order as it is, and a vertical move
// carries one past W-1 others. So it takes at least inversions/(W-1) vertical moves to put them in
// order. Reading column by column bounds the sideways moves, and no move is of both kinds.

// Inversions returns how many pairs of tiles are not in the goal's order, when read row by row.
func (p Puzzle) Inversions() (pairs int) {
	// A Fenwick tree counts the tiles that have been read, from the last cell back.
	var room [64]uint16
	tree := append(room[:0], make([]uint16, len(p.Tiles))...)
	for cell := len(p.Tiles) - 1; cell >= 0; cell-- {
		if cell == p.Gap {
			continue
		}
		for i := int(p.Tiles[cell]) - 1; i >= 0; i = i&(i+1) - 1 {
			pairs += int(tree[i])
		}
		for i := int(p.Tiles[cell]); i < len(tree); i |= i + 1 {
			tree[i]++
		}
	}
	return pairs
}

// SortingMoves returns the fewest moves along one axis that can undo some inversions, if each move carries a tile
// past line-1 others. The number has the same parity as distance, which is how far the gap must go along that
// axis.
func SortingMoves(inversions, line, distance int) int {
	passed := max(1, line-1)
	moves := (inversions + passed - 1) / passed
	return moves + (moves+distance)&1
}

// InversionMoves returns the two parts of the inversion distance: the fewest sideways moves, and the
// fewest vertical ones.
func (p Puzzle) InversionMoves() (across, down int) {
	x, y := p.XY(p.Gap)
	homeX, homeY := p.XY(p.Home)
	return SortingMoves(p.Map(Transpose).Inversions(), p.H, x-homeX), SortingMoves(p.Inversions(), p.W, y-homeY)
}

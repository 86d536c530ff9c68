package board

import (
	"fmt"
	"slices"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pebble"
)

// A Proof says why no moves take a board to its goal.
type Proof struct {
	Reason string
	// Swap has two cells whose tiles, if exchanged, would make the board solvable. It is nil if none are known.
	Swap []int
}

// Decide says without a search whether a board can reach the goal, and gives a proof if it cannot.
// If it returns neither true nor a proof, only a search can tell.
func (t *Target) Decide(b Board) (solvable bool, proof *Proof) {
	if t.Ordinary() {
		switch p := t.Puzzle(b); {
		case p.Solvable():
			return true, nil
		case p.IsLine():
			return false, &Proof{lineReason, lineSwap(p)}
		default:
			return false, parityProof(p)
		}
	}
	p := t.General(b)
	if p.Open() && p.Solvable() {
		return true, nil
	} else if p.Open() {
		return false, parityProof(p.Assign())
	}
	ruling := pebble.Decide(p)
	x, y := p.XY(ruling.Cell)
	place := fmt.Sprintf("row %d, column %d", y+1, x+1)
	var reason string
	switch ruling.Obstacle {
	case pebble.None, pebble.Unknown:
		return ruling.Obstacle == pebble.None, nil
	case pebble.WalledOff:
		reason = "the walls cut off a part of the board, at " + place +
			", that lacks the tiles the goal wants there, or a gap to move them with"
	case pebble.Confined:
		reason = "the goal wants tile " + t.Board.Tile(ruling.Cell) + " at " + place + ", but it cannot get there: " +
			"the way is too narrow for tiles to pass each other with " + phrase.Count(p.Gaps(), "gap")
		if p.IsLine() {
			reason = lineReason
		}
	case pebble.Ring:
		reason = "the tiles on the ring of cells through " + place + " can only go round it, and they are not in the goal's order"
	case pebble.Parity:
		reason = "with the gap home, the tiles in the part of the board round " + place +
			" are an odd number of swaps from the goal, and every trip of the gap makes an even number"
	}
	return false, &Proof{Reason: reason}
}

const lineReason = "the tiles are out of order, and in a single line none can pass another"

func parityProof(p grid.Puzzle) *Proof {
	reason := fmt.Sprintf("the board is %s from the goal but its gap is %s from home, "+
		"and as each move is one swap and one step, the two must be both even or both odd",
		phrase.Count(p.Swaps(), "swap"), phrase.Count(p.Distance(p.Gap, p.Home), "step"))
	return &Proof{reason, bestSwap(p)}
}

// bestSwap returns the cells of two tiles to exchange. Any two would mend the parity, so it prefers
// the swap that sends a tile home and gains the most distance.
func bestSwap(p grid.Puzzle) []int {
	a, b, most := (p.Gap+1)%p.Cells(), (p.Gap+2)%p.Cells(), -1
	for cell, tile := range p.Tiles {
		home := int(tile)
		if cell == p.Gap || home == p.Gap || home == cell {
			continue
		}
		other := int(p.Tiles[home])
		if gain := p.Distance(cell, home) + p.Distance(home, other) - p.Distance(cell, other); gain > most {
			a, b, most = cell, home, gain
		}
	}
	if p.Tiles[a] > p.Tiles[b] {
		return []int{b, a}
	}
	return []int{a, b}
}

// lineSwap returns the cells of the tiles that are out of order in a single row or column, if there are just two.
func lineSwap(p grid.Puzzle) (cells []int) {
	rank := 0
	for cell, tile := range p.Tiles {
		if rank == p.Home {
			rank++
		}
		if cell == p.Gap {
			continue
		}
		if int(tile) != rank {
			cells = append(cells, cell)
		}
		rank++
	}
	if len(cells) != 2 {
		return nil
	}
	slices.Reverse(cells)
	return cells
}

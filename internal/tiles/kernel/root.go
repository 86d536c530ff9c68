package kernel

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A Root is the first node of a search, with the full value of each of the heuristic's sums.
type Root struct {
	node   Node
	guards uint64
	sums   []int
}

// Root looks a puzzle up from scratch.
func (h *Heuristic) Root(p grid.Puzzle) (Root, error) {
	roots, err := h.Roots([]grid.Puzzle{p})
	return roots[0], err
}

// Roots is Root for several puzzles, which is quicker than one at a time.
func (h *Heuristic) Roots(puzzles []grid.Puzzle) ([]Root, error) {
	walks := make([]pdb.Walk, 0, len(puzzles)*len(h.slots))
	for _, p := range puzzles {
		walks = h.appendWalks(walks, p)
	}
	err := pdb.Descend(walks)
	roots := make([]Root, len(puzzles))
	for i, p := range puzzles {
		r, own := &roots[i], walks[i*len(h.slots):][:len(h.slots)]
		r.node, r.guards, r.sums = h.place(p), h.board.guards, make([]int, len(h.sums))
		for slot := range own {
			r.node[wordValues] |= uint64(own[slot].Steps&3) << (2 * slot)
		}
		for n, slots := range h.sums {
			for _, slot := range slots {
				r.sums[n] += own[slot].Steps
			}
		}
		if h.inversions != nil {
			r.startInversions(p)
		}
	}
	return roots, err
}

// appendWalks appends the walk that finds each slot's value for a puzzle.
func (h *Heuristic) appendWalks(walks []pdb.Walk, p grid.Puzzle) []pdb.Walk {
	var where [pdb.MaxCells]int
	for cell, tile := range p.Tiles {
		where[tile] = cell
	}
	for _, s := range h.slots {
		var places [maxTiles]uint8
		for t, tile := range s.tiles {
			places[t] = uint8(s.frame.Cell(h.Shape, where[tile]))
		}
		walks = append(walks, s.table.Walk(places[:len(s.tiles)], s.frame.Cell(h.Shape, p.Gap)))
	}
	return walks
}

// Bound returns the largest of the sums. No solution is shorter.
func (r *Root) Bound() int { return slices.Max(r.sums) }

// Node returns the root with just enough slack to keep the descendants that may lie on a solution of at most
// length steps. The length must be at least Bound, and of its parity. If it is more than Reach, some of those
// descendants are lost.
func (r *Root) Node(length int) Node {
	n := r.node
	n[wordSlack] = r.guards
	for i, sum := range r.sums {
		n[wordSlack] |= uint64(min(length-sum, maxSlack)/2) << (8 * i)
	}
	return n
}

// Reach returns the greatest length that Node can allow.
func (r *Root) Reach() int { return slices.Min(r.sums) + maxSlack }

package kernel

import (
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// This file makes the inversion distance, which package grid explains, one more sum of a heuristic. Like the
// others it changes by exactly one with each move.
//
// A node keeps the inversions for each axis in a byte above its slots' values. They are halved to fit, which
// loses nothing, since the gap's place says whether they are odd.
const inversionsShift = 48

// inversions holds the tables that update a node's inversion counts after a move. Axis 0 is vertical.
type inversions struct {
	moves [32][4]inversionMove // by the gap's new cell, and the way it went
	lower [2][64][2]uint64     // by axis and a tile's mark: the top bit of the field of each tile before it in the goal
	bound [2][2][256]uint8     // by axis, the parity of the gap's distance from home along it, and the halved inversions
	sum   uint64               // a one in this sum's slack
}

type inversionMove struct {
	// passed has the cells that the moving tile jumps over, when the board is read along the axis. Each word repeats one
	// cell in all its fields.
	passed []uint64
	// The inversion count changes by base, plus each for every passed tile that comes before the moving one in the
	// goal.
	base, each int
	distance   uint8 // the parity of the gap's distance, afterward
}

// WithInversions returns the heuristic with the inversion distance as another sum, or h if a node has no room
// for that. It makes a node about twice as dear.
func (h *Heuristic) WithInversions() *Heuristic {
	if 2*len(h.slots) > inversionsShift || len(h.layers) == maxSums {
		return h
	}
	with := *h
	n := min(len(h.sums), maxSums-1) // the new sum may displace one that mixes layers
	with.sums, with.layers = h.sums[:n], slices.Clone(h.layers)
	with.inversions = &inversions{sum: 1 << (8 * n)}
	with.board.guards |= 0x80 << (8 * n)
	for i := range with.layers {
		for part := range maxParts {
			with.layers[i].sums[part] &^= with.inversions.sum
		}
	}
	with.kernel.ready(&with)
	with.listInversions(0, 0)
	with.listInversions(1, grid.Transpose)
	return &with
}

// listInversions fills in one axis, which is the vertical one of the board as it looks in a frame.
func (h *Heuristic) listInversions(axis int, frame grid.Symmetry) {
	v, seen := h.inversions, frame.Shape(h.Shape)
	var lower [2]uint64
	for place := range h.Cells() {
		cell := frame.Cell(seen, place)
		if cell != h.Home {
			word, shift := h.field(cell)
			v.lower[axis][mark(word, shift)] = lower
			lower[word] |= 1 << (shift + fieldBits - 1)
		}
		for _, d := range [2]grid.Dir{grid.Up, grid.Down} {
			before, ok := seen.Step(place, d.Opposite())
			if !ok {
				continue
			}
			m := &v.moves[cell][frame.Dir(d)]
			for between := min(place, before) + 1; between < max(place, before); between++ {
				m.passed = append(m.passed, uint64(frame.Cell(seen, between))*eachField)
			}
			// When the gap goes up the tile goes later, and undoes an inversion with each lower tile.
			m.base, m.each = len(m.passed), -2
			if d == grid.Down {
				m.base, m.each = -m.base, -m.each
			}
			m.distance = uint8(place/seen.W-frame.Cell(h.Shape, h.Home)/seen.W) & 1
			m.base += int(m.distance^1) & len(m.passed) // what the halving left out
		}
	}
	for distance := range 2 {
		for half := range v.bound[axis][distance] {
			v.bound[axis][distance][half] = uint8(grid.SortingMoves(2*half+distance&(seen.W-1), seen.W, distance))
		}
	}
}

// startInversions gives a root its inversions, and their sum.
func (r *Root) startInversions(p grid.Puzzle) {
	across, down := p.InversionMoves()
	r.sums = append(r.sums, across+down)
	r.node[wordValues] |= uint64(p.Inversions()/2|p.Map(grid.Transpose).Inversions()/2<<8) << inversionsShift
}

// sift updates the inversions of n new children, moves to the front those that still have slack, and returns their
// number.
func (v *inversions) sift(nodes *columns, n int) (kept int) {
	for i, state := range nodes[wordState][:n] {
		d := state >> transitionShift & 3
		m, axis := &v.moves[state>>gapShift&31][d], d>>1
		places, more, values := nodes[wordPlaces][i], nodes[wordMorePlaces][i], nodes[wordValues][i]
		lower, shift := countPassed(m.passed, places, more, &v.lower[axis][state&63]), inversionsShift+8*axis
		was := uint8(values >> shift)
		now := uint8((2*int(was) + m.base + m.each*lower) >> 1)
		rose := uint64(v.bound[axis][m.distance&1^1][was]) - uint64(v.bound[axis][m.distance&1][now])
		slack := nodes[wordSlack][i] - v.sum*(rose>>63)

		k := kept & (4*MaxBatch - 1)
		nodes[wordPlaces][k], nodes[wordMorePlaces][k] = places, more
		nodes[wordSlack][k], nodes[wordValues][k] = slack, values^uint64(was^now)<<shift
		nodes[wordTrail][k], nodes[wordState][k] = nodes[wordTrail][i], state
		kept += int(-(slack & (v.sum << 7)) >> 63)
	}
	return kept
}

// countPassed returns how many tiles of a set stand on the passed cells. The set has the top bit of each tile's
// field.
//
//go:noinline
func countPassed(passed []uint64, places, more uint64, tiles *[2]uint64) int {
	// A field's top bit stays set for as long as it differs from every cell.
	const rest = eachField<<(fieldBits-1) - eachField
	first, second := ^uint64(0), ^uint64(0)
	for _, cell := range passed {
		x, y := places^cell, more^cell
		first, second = first&(x&rest+rest|x), second&(y&rest+rest|y)
	}
	return bits.OnesCount64(tiles[0]&^first | tiles[1]&^second>>1)
}

package jigsaw

// Matching is an assignment problem. The cost of putting a piece on a cell is the mean
// squared difference of their patches; the cost of calling a cell the gap is its distance
// from a plain colour. The Hungarian method gives the cheapest way to use every piece
// once. The pieces' brightness and the edges of the board are then fitted to the cells they
// were given, and they are assigned again.
//
// The cheapest assignment always exists, even between unrelated pictures, so it is put to
// two tests. Each cell must be near its piece. And the assignment must win again when
// every choice in it is handicapped by its own error: if noise of the size that is
// evidently there could have changed the answer, the cells that change are unsure,
// unless close-ups tell them apart.

import (
	"math"
	"slices"

	"github.com/slide/slide/internal/assign"
)

// barred is the cost of a choice that must not be made: more than that of any assignment.
const barred = 2 * maxCells * 255 * 255

// speckle is the most levels, as a root mean square, by which a plain cell may differ from its piece.
const speckle = 8

// matching pairs the cells of a scrambled picture with the pieces of a whole one.
type matching struct {
	cells, pieces []patch
	expected      []bool // which pieces the goal has missing

	gain, offset float64     // a piece's level times gain, plus offset, is its level on a cell
	lit          []patch     // the pieces at the cells' brightness
	distances    [][]float64 // distances[c][p] is that between cell c and piece p
	details      []float64   // each cell's distance from a plain colour
	missing      []bool      // which pieces no cell shows; they are put on the gaps
	pieceOn      []int       // the piece that each cell has been given
}

func newMatching(cells, pieces []patch, expected []bool) *matching {
	m := &matching{cells: cells, pieces: pieces, expected: expected, missing: expected}
	m.assign(1, 0)
	m.refine()
	return m
}

// assign solves the problem with the pieces' levels changed to gain × level + offset.
func (m *matching) assign(gain, offset float64) {
	m.gain, m.offset = gain, offset
	pieces := m.lighted(slices.Clone(m.pieces))
	m.lit, m.distances, m.details = pieces, make([][]float64, len(m.cells)), make([]float64, len(m.cells))
	for c := range m.cells {
		m.distances[c], m.details[c] = make([]float64, len(pieces)), m.cells[c].detail()
		for p := range pieces {
			m.distances[c][p] = m.cells[c].distance(&pieces[p])
		}
	}
	m.solve(m.missing)
}

// solve gives each cell a piece, when some pieces are missing.
func (m *matching) solve(missing []bool) {
	m.missing = missing
	m.pieceOn = assign.Cheapest(len(m.cells), len(m.pieces), m.cost)
}

// light returns a piece's level at the cells' brightness.
func (m *matching) light(level float64) float64 { return max(0, min(255, m.gain*level+m.offset)) }

// lighted changes some pieces to the cells' brightness, and returns them.
func (m *matching) lighted(pieces []patch) []patch {
	for p := range pieces {
		for i, level := range &pieces[p] {
			pieces[p][i] = m.light(level)
		}
	}
	return pieces
}

// mismatch returns what the assignment would cost if the cells and the pieces had other patches.
func (m *matching) mismatch(cells, lit []patch) (total float64) {
	for c, p := range m.pieceOn {
		if m.missing[p] {
			total += cells[c].detail()
		} else {
			total += cells[c].distance(&lit[p])
		}
	}
	return total
}

// cost returns the cost of putting piece p on cell c.
func (m *matching) cost(c, p int) float64 {
	if m.missing[p] {
		return m.details[c]
	}
	return m.distances[c][p]
}

// handicapped returns a cost with as much added as noise could have taken from it.
func handicapped(cost float64) float64 { return 1.5*cost + 0.25 }

// refine fits the brightness by least squares, and assigns again.
func (m *matching) refine() {
	var n, x, y, xx, xy float64
	for c, p := range m.pieceOn {
		for i, seen := range &m.cells[c] {
			// a level near 0 or 255 may have been clipped, so it is left out
			if want := m.pieces[p][i]; !m.missing[p] && seen > 4 && seen < 251 {
				n, x, y, xx, xy = n+1, x+want, y+seen, xx+want*want, xy+want*seen
			}
		}
	}
	if n == 0 {
		return
	}
	// The added 1 keeps the gain near 1 for a plain picture, and the limits keep it from
	// flattening a wrong picture until it fits.
	gain := max(0.5, min(2, (xy/n-x*y/n/n+1)/(xx/n-x*x/n/n+1)))
	m.assign(gain, (y-gain*x)/n)
}

func (m *matching) total() (sum float64) {
	for c, p := range m.pieceOn {
		sum += m.cost(c, p)
	}
	return sum
}

// strangers returns the cells that do not look like their pieces. A detailed piece is allowed a greater
// difference, since a slight misalignment costs in proportion to the detail.
func (m *matching) strangers() (cells []int) {
	const perDetail = 0.4
	for c, p := range m.pieceOn {
		if math.Sqrt(m.cost(c, p)) > speckle+perDetail*math.Sqrt(min(m.details[c], m.pieces[p].detail())) {
			cells = append(cells, c)
		}
	}
	if cells == nil && m.unmoved() {
		return m.gaps()
	}
	return cells
}

// unmoved reports whether the cells are just as in the reference, gaps and all. Such cells are more likely a part of the
// window that both pictures show than a board to solve.
func (m *matching) unmoved() bool {
	var inPlace float64
	for c := range m.cells {
		if !m.missing[c] {
			inPlace += m.distances[c][c]
		} else if m.distances[c][c] > speckle*speckle {
			return false
		}
	}
	return inPlace <= handicapped(m.total())
}

// contested returns the cells that could nearly as well have a piece with another label. Cell c may not
// take the piece of cell d if apart(c, d) says that the two have been told apart.
func (m *matching) contested(labels []string, apart func(c, d int) bool) (cells []int) {
	costs := make([][]float64, len(m.cells))
	for c, own := range m.pieceOn {
		costs[c] = make([]float64, len(m.pieces))
		for d, p := range m.pieceOn {
			costs[c][p] = m.cost(c, p)
			if labels[p] == labels[own] {
				costs[c][p] = handicapped(costs[c][p])
			} else if apart(c, d) {
				costs[c][p] = barred
			}
		}
	}
	for c, p := range assign.Cheapest(len(costs), len(costs), func(c, p int) float64 { return costs[c][p] }) {
		if labels[p] != labels[m.pieceOn[c]] {
			cells = append(cells, c)
		}
	}
	return cells
}

// lookCloser assigns the pieces again with the help of close-ups, and returns the cells that
// are still in doubt. The gaps stay where they are.
func (m *matching) lookCloser(labels []string, cells []sight, pieces []closeUp) (unsure []int) {
	costs := make([][]float64, len(cells))
	for c, own := range m.pieceOn {
		costs[c] = make([]float64, len(pieces))
		for p := range pieces {
			costs[c][p] = m.cost(c, p)
			if m.missing[p] != m.missing[own] {
				costs[c][p] = barred
			} else if !m.missing[p] {
				costs[c][p] += cells[c].near.distance(&pieces[p])
			}
		}
	}
	m.pieceOn = assign.Cheapest(len(costs), len(costs), func(c, p int) float64 { return costs[c][p] })

	apart := func(c, d int) bool {
		p, q := m.pieceOn[c], m.pieceOn[d]
		noise := max(m.cost(c, p), m.cost(d, q))
		return !m.missing[p] && !m.missing[q] && toldApart(cells[c], cells[d], &pieces[p], &pieces[q], noise)
	}
	contested := m.contested(labels, apart)
	// A piece whose detail is hidden may be on any of the cells that look like it.
	for c, p := range m.pieceOn {
		if slices.ContainsFunc(contested, func(d int) bool {
			q := m.pieceOn[d]
			rivals := labels[p] != labels[q] && !m.missing[p] && !m.missing[q]
			return c == d || rivals && m.pieces[p].looksLike(&m.pieces[q]) && !apart(c, d)
		}) {
			unsure = append(unsure, c)
		}
	}
	return unsure
}

// merge gives pieces that are alike the label of the first of them. A piece's patch must also
// look like all the others of its kind, or a gradient would be merged from end to end.
func (m *matching) merge(labels []string, alike func(p, q int) bool) []string {
	merged := slices.Clone(labels)
	var kinds [][]int
	for p := range m.pieces {
		if m.missing[p] {
			continue
		}
		k := slices.IndexFunc(kinds, func(kind []int) bool {
			return !slices.ContainsFunc(kind, func(q int) bool { return !m.pieces[p].looksLike(&m.pieces[q]) }) && alike(p, kind[0])
		})
		if k < 0 {
			kinds = append(kinds, []int{p})
		} else {
			kinds[k], merged[p] = append(kinds[k], p), labels[kinds[k][0]]
		}
	}
	return merged
}

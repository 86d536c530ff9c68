package jigsaw

// The missing piece is the one that no cell shows. The goal says which is expected, and is believed unless the
// picture says otherwise. Pictures cannot always say: if two pieces are the same, either may be the one on the board.

import (
	"slices"

	"github.com/slide/slide/internal/assign"
)

// findMissing decides afresh which pieces are missing, and reports whether they are other than the expected ones.
func (m *matching) findMissing() (moved bool) {
	m.solve(m.expected)
	if !m.referenceShowsGap() {
		m.solve(m.unshown())
	}
	return m.moved()
}

func (m *matching) moved() bool { return !slices.Equal(m.missing, m.expected) }

// unshown returns which pieces are left over when each cell takes a piece or is a gap. A piece that is expected
// to be missing is handicapped, so a cell takes it only if it is plainly better than any other.
func (m *matching) unshown() []bool {
	pieces, gaps := len(m.pieces), len(m.gaps())
	noise := m.noise()
	cost := func(c, p int) float64 {
		switch {
		case p >= pieces:
			return m.details[c] - barred // so cheap that every gap is taken
		case m.expected[p]:
			return plainlyAbove(m.distances[c][p], noise)
		}
		return m.distances[c][p]
	}
	left := slices.Repeat([]bool{true}, pieces+gaps)
	for _, p := range assign.Cheapest(len(m.cells), pieces+gaps, cost) {
		left[p] = false
	}
	return left[:pieces]
}

// plainlyAbove returns the least cost that is plainly more than some cost. Only one cell says which piece is missing,
// and it may fit its piece worse than most by chance, so the usual error of a cell is added to its handicap.
func plainlyAbove(cost, noise float64) float64 { return handicapped(cost) + 2*noise }

// noise returns the median cost of a cell.
func (m *matching) noise() float64 {
	costs := make([]float64, len(m.cells))
	for c, p := range m.pieceOn {
		costs[c] = m.cost(c, p)
	}
	slices.Sort(costs)
	return costs[len(costs)/2]
}

// gaps returns the cells that have been given a missing piece.
func (m *matching) gaps() (cells []int) {
	for c, p := range m.pieceOn {
		if m.missing[p] {
			cells = append(cells, c)
		}
	}
	return cells
}

// referenceShowsGap reports whether the reference has the gap itself in place of the missing piece, as a
// screenshot of the solved puzzle does.
func (m *matching) referenceShowsGap() bool {
	return slices.ContainsFunc(m.gaps(), func(c int) bool {
		return m.details[c] < speckle*speckle && m.distances[c][m.pieceOn[c]] < speckle*speckle
	})
}

// otherGaps returns the cells that could as well be the gap. If the reference shows the gap, then every cell has
// its like there, and the gap is known only by being plain and like no other piece.
func (m *matching) otherGaps() (cells []int) {
	const faint = 2 // the detail that compression may add to a plain cell
	if !m.referenceShowsGap() {
		return nil
	}
	gap := m.gaps()[0]
	for c, p := range m.pieceOn {
		twin := slices.ContainsFunc(m.pieceOn, func(q int) bool { return q != p && m.pieces[p].looksLike(&m.pieces[q]) })
		if c != gap && !twin && m.details[c] < handicapped(m.details[gap])+faint {
			cells = append(cells, c)
		}
	}
	return cells
}

// suspects returns the cells that may show a piece that is taken to be missing, in place of their own.
func (m *matching) suspects(missing int) (cells []int) {
	noise := m.noise()
	for c, p := range m.pieceOn {
		if !m.missing[p] && m.distances[c][missing] <= plainlyAbove(m.distances[c][p], noise) {
			cells = append(cells, c)
		}
	}
	return cells
}

// betrays reports whether the close-up of a cell is plainly nearer to a piece that is taken to be missing than to the
// cell's own. It must be nearer by a good part of what the two pieces differ, and by more than the noise.
func (f *fit) betrays(c, missing int) bool {
	cell, own := f.seen.sights([]int{f.open[c]})[0].near, f.pieceOn[c]
	pair := f.wanted.closeUps([]int{f.open[own], f.open[missing]}, 0, f.light)
	return cell.distance(&pair[0])-cell.distance(&pair[1]) > pair[0].distance(&pair[1])/4+handicapped(f.cost(c, own))
}

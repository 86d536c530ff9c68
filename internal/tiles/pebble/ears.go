package pebble

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// decompose splits a component into a ring and the ears that make up the rest, outward from the ring, and opens
// all their cells to the router. The ring is a square if the component has one. Otherwise the first ear is at
// least as long as both arcs of the ring between its ends.
func (s *solver) decompose(entry int, inComponent func(int) bool) (ring []int, ears []ear) {
	ring = s.firstRing(entry, inComponent)
	order := slices.Clone(ring)
	for _, cell := range ring {
		s.open[cell] = true
	}
	for i := 0; i < len(order); i++ {
		from := order[i]
		for _, to := range s.Next[from] {
			if to == grid.Off || s.open[to] || !inComponent(int(to)) {
				continue
			}
			way, _ := s.seek(int(to),
				func(cell int) bool { return !s.open[cell] && inComponent(cell) },
				func(cell int) bool { return s.open[cell] && cell != from })
			e := ear{from, way[len(way)-1], append([]int{int(to)}, way[:len(way)-1]...)}
			for _, cell := range e.cells {
				s.open[cell] = true
			}
			ears, order = append(ears, e), append(order, e.cells...)
		}
	}
	if len(ring) > 4 {
		ring, ears[0] = longestAsEar(ring, ears[0])
	}
	return ring, ears
}

// firstRing returns the square nearest a cell, or else a shortest ring through one of its edges.
func (s *solver) firstRing(entry int, inComponent func(int) bool) []int {
	square := func(cell int) []int {
		right, below := s.Next[cell][grid.Right], s.Next[cell][grid.Down]
		if right == grid.Off || below == grid.Off || s.Next[right][grid.Down] == grid.Off {
			return nil
		}
		cells := []int{cell, int(right), int(below) + 1, int(below)}
		if slices.ContainsFunc(cells, func(cell int) bool { return !inComponent(cell) }) {
			return nil
		}
		return cells
	}
	if cells := square(entry); cells != nil {
		return cells
	}
	if way, found := s.seek(entry, inComponent, func(cell int) bool { return square(cell) != nil }); found {
		return square(way[len(way)-1])
	}
	side := slices.IndexFunc(s.Next[entry][:], func(to int32) bool { return to != grid.Off && inComponent(int(to)) })
	first := int(s.Next[entry][side])
	way, _ := s.seek(first,
		func(cell int) bool { return cell != entry && inComponent(cell) },
		func(cell int) bool { return s.Distance(cell, entry) == 1 && inComponent(cell) })
	return append([]int{entry, first}, way...)
}

// longestAsEar regroups the three paths between an ear's ends, so that the longest is the ear.
func longestAsEar(ring []int, e ear) ([]int, ear) {
	in := slices.Index(ring, e.in)
	ring = slices.Concat(ring[in+1:], ring[:in])
	out := slices.Index(ring, e.out)
	paths := [][]int{e.cells, ring[:out], ring[out+1:]}
	slices.Reverse(paths[2])
	slices.SortStableFunc(paths, func(a, b []int) int { return len(b) - len(a) })
	e.cells = paths[0]
	slices.Reverse(paths[2])
	return slices.Concat([]int{e.in}, paths[1], []int{e.out}, paths[2]), e
}

// solveRing places a component's last tiles, which lie on a ring. The gap must be on the ring too, at e.out.
//
// The three tiles of a square need only be turned. On a longer ring, one sequence of moves is found
// that cycles three tiles. Any other three are cycled by bringing them to those cells, making the
// moves, and taking back the moves that brought them.
func (s *solver) solveRing(ring []int, e ear, wanted func(cell int) int) {
	if len(ring) == 3 {
		s.turn(ring, wanted(ring[0]), ring[0])
		return
	}
	var cycle grid.Path
	for {
		wrong := slices.DeleteFunc(slices.Clone(ring), func(cell int) bool { return s.tiles[cell] == wanted(cell) })
		if len(wrong) == 0 {
			return
		} else if cycle.Len() == 0 {
			cycle = s.threeCycle(ring, e)
		}
		cell := wrong[0]
		from := s.where[wanted(cell)]
		// The tile that is in the way goes to its own cell, if that is a third one.
		wrong = slices.DeleteFunc(wrong, func(c int) bool { return c == cell || c == from })
		third := wrong[max(0, slices.IndexFunc(wrong, func(c int) bool { return wanted(c) == s.tiles[cell] }))]
		setup := s.setUp(e, []int{from, cell, third})
		s.play(conjugate(setup, cycle))
	}
}

// setUp returns the moves that push the tiles on some cells into an ear, one after another, except that the last
// is only made ready for its push. It leaves the board as it was.
func (s *solver) setUp(e ear, cells []int) grid.Path {
	tiles := make([]int, len(cells))
	for i, cell := range cells {
		tiles[i] = s.tiles[cell]
	}
	steps := s.record(func() {
		for filled, tile := range tiles {
			s.present(e, filled, tile)
			if filled < len(tiles)-1 {
				s.push(e)
			}
		}
	})
	s.play(steps.Reverse())
	return steps
}

// threeCycle returns moves that take the first tile of any setUp of three to the second's cell, the
// second to the third's, and the third to the first's.
func (s *solver) threeCycle(ring []int, e ear) grid.Path {
	loop := func(cells ...int) (path grid.Path) {
		at := s.gap
		for _, cell := range append(cells, s.gap) {
			path.Push(s.Direction(at, cell))
			at = cell
		}
		return path
	}
	through := slices.Clone(e.cells)
	slices.Reverse(through)
	round := loop(slices.Clone(ring)...)
	cycle := commutator(round, loop(append(through, ring[slices.Index(ring, e.in):]...)...))

	// The commutator of two rings that share several tiles makes two swaps, one at each junction. Move three of
	// those four tiles into the ear, and the ring shares just one tile with the swaps. A second commutator then
	// makes a 3-cycle.
	if moved, _ := s.effect(cycle); len(moved) > 3 {
		cycle = commutator(conjugate(s.setUp(e, moved).Reverse(), cycle), round)
	}
	moved, to := s.effect(cycle)
	return conjugate(s.setUp(e, []int{moved[0], to[moved[0]], to[to[moved[0]]]}).Reverse(), cycle)
}

// effect returns the cells whose tiles a closed path moves, and where to.
func (s *solver) effect(path grid.Path) (moved []int, to map[int]int) {
	before, to := slices.Clone(s.tiles), map[int]int{}
	s.play(path)
	for cell, tile := range before {
		if s.tiles[cell] != tile {
			moved, to[cell] = append(moved, cell), s.where[tile]
		}
	}
	s.play(path.Reverse())
	return moved, to
}

// conjugate returns a setup, a path, and the setup undone.
func conjugate(setup, path grid.Path) grid.Path {
	whole := setup.Clone()
	whole.Join(path)
	whole.Join(setup.Reverse())
	return whole
}

func commutator(a, b grid.Path) grid.Path {
	whole := conjugate(a, b)
	whole.Join(b.Reverse())
	return whole
}

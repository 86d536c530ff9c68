package pebble

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A two-connected component is solved an ear at a time, as in Wilson's proof. It is built up from a ring by adding
// ears: paths whose two ends are on what there was before. What remains without the last ear is still
// two-connected, so there the gap can get round any tile and carry it anywhere. The ear is filled like a queue,
// and never entered again.

// An ear is a path from the cell in to the cell out. Its cells are those between them.
type ear struct {
	in, out int
	cells   []int
}

// A solver moves the one gap of a puzzle. Its router is open where tiles are still to be placed.
type solver struct {
	router
	meter
	tiles, where []int
	gap          int
	path         grid.Path
	route, walk  []int // scratch space for a tile's route, and for the gap's
}

// Solve returns a solution of a solvable puzzle. Its length is a few times the Manhattan distance where the floor
// is mostly open, and at worst about the cube of the number of cells.
func Solve(p grid.Puzzle, limit Limit) (_ grid.Path, err error) {
	defer catch(&err)
	s := &solver{
		router: newRouter(p.Floor()),
		meter:  meter{limit: limit},
		tiles:  make([]int, p.Cells()),
		where:  make([]int, p.Cells()),
		gap:    p.Gap,
	}
	for cell, tile := range p.Tiles {
		s.tiles[cell], s.where[tile] = int(tile), cell
	}
	survey := newSurvey(s.Floor)
	survey.explore(p.Home)
	s.follow(s.shortest(p.Home))
	for _, o := range survey.components() {
		if !slices.ContainsFunc(o.cells, func(cell int) bool { return s.tiles[cell] != cell }) {
			continue
		}
		there := s.record(func() { s.follow(s.shortest(o.entry)) })
		if o.freedom == turning {
			s.turn(o.cells, o.cells[0], o.cells[0])
		} else {
			s.solveComponent(o)
		}
		s.play(there.Reverse())
	}
	return s.path, nil
}

// shortest returns the gap's way to a cell, over the whole floor.
func (s *solver) shortest(to int) []int {
	way, _ := s.seek(s.gap, func(int) bool { return true }, func(cell int) bool { return cell == to })
	return way
}

func (s *solver) step(to int) {
	s.tick(1)
	tile := s.tiles[to]
	s.path.Walk(s.Direction(s.gap, to))
	s.tiles[s.gap], s.tiles[to], s.where[tile], s.gap = tile, s.tiles[s.gap], s.gap, to
}

func (s *solver) follow(cells []int) {
	for _, cell := range cells {
		s.step(cell)
	}
}

func (s *solver) play(path grid.Path) {
	for d := range path.All() {
		s.step(int(s.Next[s.gap][d]))
	}
}

// record returns the steps that do makes.
func (s *solver) record(do func()) grid.Path {
	before := s.path
	s.path = grid.Path{}
	do()
	steps := s.path
	s.path = before
	s.path.Join(steps)
	return steps
}

// fetchGap brings the gap to an open cell without disturbing the tile on the cell avoid, which may be grid.Off.
func (s *solver) fetchGap(to, avoid int) {
	s.walk = s.way(s.walk, s.gap, to, avoid)
	s.follow(s.walk)
}

// carry takes a tile from one open cell to another.
func (s *solver) carry(tile, to int) {
	s.route = s.way(s.route, s.where[tile], to, grid.Off)
	for _, cell := range s.route {
		s.fetchGap(cell, s.where[tile])
		s.step(s.where[tile])
	}
}

// turn sends the gap round a ring, whose other cells are given in order, until a tile is on a cell.
func (s *solver) turn(ring []int, tile, cell int) {
	turns := (slices.Index(ring, s.where[tile]) - slices.Index(ring, cell) + len(ring)) % len(ring)
	ring = slices.Clone(ring)
	if turns > len(ring)/2 {
		turns = len(ring) - turns
		slices.Reverse(ring)
	}
	for ring = append(ring, s.gap); turns > 0; turns-- {
		s.follow(ring)
	}
}

// solveComponent solves an orbit. The gap must be on the orbit's entry, and ends there.
func (s *solver) solveComponent(o orbit) {
	inComponent := map[int]bool{o.entry: true}
	for _, cell := range o.cells {
		inComponent[cell] = true
	}
	ring, ears := s.decompose(o.entry, func(cell int) bool { return inComponent[cell] })

	// The component is solved for a gap that ends where the first ear comes out, and walks back from there.
	var back []int
	if out := ears[0].out; out != o.entry {
		back, _ = s.seek(out, func(cell int) bool { return inComponent[cell] }, func(cell int) bool { return cell == o.entry })
	}
	shifted, before := map[int]int{}, ears[0].out
	for _, cell := range back {
		shifted[cell], before = before, cell
	}
	wanted := func(cell int) int {
		if tile, is := shifted[cell]; is {
			return tile
		}
		return cell
	}

	for _, e := range slices.Backward(ears) {
		if slices.Contains(e.cells, s.gap) { // the gap may start inside an ear
			s.follow(e.cells[slices.Index(e.cells, s.gap)+1:])
			s.step(e.out)
		}
		for _, cell := range e.cells {
			s.open[cell] = false
		}
		if slices.ContainsFunc(e.cells, func(cell int) bool { return s.tiles[cell] != wanted(cell) }) {
			for filled := range e.cells {
				s.present(e, filled, wanted(e.cells[len(e.cells)-1-filled]))
				s.push(e)
			}
		}
	}
	s.fetchGap(ears[0].out, grid.Off)
	at := slices.Index(ring, s.gap)
	s.solveRing(slices.Concat(ring[at+1:], ring[:at]), ears[0], wanted)
	for _, cell := range ring {
		s.open[cell] = false
	}
	s.follow(back)
}

// push moves the tile on e.in into the ear, which shifts the ear's last tile out onto e.out. The gap must be on
// e.out.
func (s *solver) push(e ear) {
	for _, cell := range slices.Backward(e.cells) {
		s.step(cell)
	}
	s.step(e.in)
}

// present brings a tile to e.in and the gap to e.out, ready for a push. The first filled tiles of the ear end as
// they were.
func (s *solver) present(e ear, filled, tile int) {
	if at := slices.Index(e.cells, s.where[tile]); at >= 0 {
		// The tile is in the ear already. Push it out, and pull the others back without it.
		pushes := len(e.cells) - at
		for range pushes {
			s.fetchGap(e.out, grid.Off)
			s.push(e)
		}
		for i := 0; i < pushes && filled > 0; i++ {
			s.pull(e, tile)
		}
	}
	s.carry(tile, e.in)
	s.fetchGap(e.out, e.in)
}

// pull undoes a push, taking any tile back into the ear except the tile but.
func (s *solver) pull(e ear, but int) {
	s.fetchGap(e.in, grid.Off)
	if s.tiles[e.out] == but {
		open := func(cell int) bool { return s.open[cell] }
		way, _ := s.seek(e.out, open, func(cell int) bool { return open(cell) && cell != s.gap })
		s.carry(s.tiles[way[len(way)-1]], e.out)
		s.fetchGap(e.in, e.out)
	}
	s.follow(e.cells)
	s.step(e.out)
}

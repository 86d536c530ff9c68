package pebble

import (
	"slices"

	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// Ready turns a solvable puzzle, whose goal shows its gaps, into an ordinary one: assigned has a single gap and
// tiles that all differ, the other gaps having become tiles. Some moves may be needed first. Those are lead, and
// ready is the puzzle after them.
func Ready(p general.Puzzle, limit Limit) (ready general.Puzzle, assigned grid.Puzzle, lead general.Moves, err error) {
	defer catch(&err)
	f := p.Floor()
	gaps, homes := p.GapCells()
	for _, gap := range gaps[:min(2, len(gaps))] {
		for _, home := range homes[:min(2, len(homes))] {
			if q, ok := withOneGap(f, p, gap, home); ok {
				return p, q, lead, nil
			} else if err := limit(0); err != nil {
				return p, q, lead, err
			}
		}
	}
	m := &mover{router: newRouter(f), meter: meter{limit: limit}, Puzzle: p}
	m.Tiles = slices.Clone(p.Tiles)
	m.homes, _ = assign(f, p, true)
	var q grid.Puzzle
	for room, s := range rooms(f, p.Goal) {
		if m.Goal[room[0]] != general.Gap {
			continue
		}
		if q.Tiles != nil { // solve the room before; only the last room is left to the caller
			path, err := Solve(q, limit)
			if err != nil {
				return p, q, lead, err
			}
			m.walk(q.Gap, path)
		}
		if err := m.prepare(s); err != nil {
			return p, q, lead, err
		}
		q = grid.Solved(p.Shape, room[0])
		q.Walls = p.Walls()
		for _, cell := range room {
			if m.Tiles[cell] != general.Gap {
				q.Tiles[cell] = uint16(m.homes[cell])
			}
		}
	}
	return m.Puzzle, q, m.made, nil
}

// withOneGap returns an assignment in which one gap goes to some home, if any is solvable.
func withOneGap(f grid.Floor, p general.Puzzle, gap, home int) (grid.Puzzle, bool) {
	used := make([]bool, 1<<16)
	for _, kind := range p.Tiles {
		used[kind] = true
	}
	spare := slices.Index(used, false) // an unused kind, for the gaps that become tiles
	filled := func(kinds []uint16, but int) []uint16 {
		kinds = slices.Clone(kinds)
		for cell, kind := range kinds {
			if kind == general.Gap && cell != but {
				kinds[cell] = uint16(spare)
			}
		}
		return kinds
	}
	homes, ruling := assign(f, general.Puzzle{Shape: p.Shape, Tiles: filled(p.Tiles, gap), Goal: filled(p.Goal, home)}, true)
	q := grid.Puzzle{Shape: p.Shape, Tiles: make([]uint16, p.Cells()), Gap: gap, Home: home, Walls: p.Walls()}
	for cell, to := range homes {
		q.Tiles[cell] = uint16(to)
	}
	q.Tiles[gap] = uint16(home)
	return q, ruling.Obstacle == None
}

// A mover moves the tiles of a board with several gaps.
type mover struct {
	router
	general.Puzzle
	meter
	homes []int // by cell, of the tile there
	made  general.Moves
}

func (m *mover) isGap(cell int) bool { return m.Tiles[cell] == general.Gap }

// slide moves a tile into a gap beside it.
func (m *mover) slide(from, to int) {
	m.Tiles[to], m.Tiles[from], m.homes[to], m.homes[from] = m.Tiles[from], general.Gap, m.homes[from], from
	m.tick(1)
	m.made.Push(m.Direction(to, from), from)
}

// undo makes the reverse of the moves between two numbers.
func (m *mover) undo(first, end int) {
	for i := end - 1; i >= first; i-- {
		from := int(m.made.Cells[i])
		m.slide(int(m.Next[from][m.made.Path.At(i).Opposite()]), from)
	}
}

// walk plays the path of one gap. A step onto another gap moves no tile, and is left out.
func (m *mover) walk(gap int, path grid.Path) {
	for d := range path.All() {
		to := int(m.Next[gap][d])
		if !m.isGap(to) {
			m.slide(to, gap)
		}
		gap = to
	}
}

// bring empties a cell, by shifting tiles toward the nearest gap that spare accepts. All other cells stay as full
// or empty as they were, and those in avoid are not touched.
func (m *mover) bring(cell int, spare func(gap int) bool, avoid ...int) {
	if m.isGap(cell) {
		return
	}
	passable := func(cell int) bool { return !slices.Contains(avoid, cell) }
	way, _ := m.seek(cell, passable, func(cell int) bool { return passable(cell) && m.isGap(cell) && spare(cell) })
	m.spend(len(m.now))
	way = append([]int{cell}, way...)
	for end, i := len(way)-1, len(way)-2; i >= 0; i-- {
		if !m.isGap(way[i]) { // this tile moves up to the cell that was last emptied
			for j := i; j < end; j++ {
				m.slide(way[j], way[j+1])
			}
			end = i
		}
	}
}

// prepare takes the gaps of a room home, and swaps tiles until the room can be solved by moving only the gap on
// the survey's root.
func (m *mover) prepare(s *survey) error {
	gaps := holding(m.Goal, s.order, general.Gap)
	if len(gaps) > 1 && s.isRing() {
		m.turnRing(s.order)
		return nil
	}
	for _, home := range gaps {
		m.bring(home, func(gap int) bool { return m.Goal[gap] != general.Gap })
	}
	if len(gaps) == 1 {
		return nil
	}
	components, componentOf := s.components(), map[int]int{}
	for i, o := range components {
		for _, cell := range o.cells {
			componentOf[cell] = i
		}
	}
	for i, o := range components {
		for _, cell := range o.cells {
			for !m.isGap(cell) && (componentOf[m.homes[cell]] != i || o.freedom != even && m.homes[cell] != cell) {
				if err := m.swap(cell, m.homes[cell]); err != nil {
					return err
				}
			}
		}
	}
	for _, o := range components {
		if (assigner{homes: m.homes}).odd(o.cells, o.cells) {
			cell := o.cells[slices.IndexFunc(o.cells, func(cell int) bool { return m.homes[cell] != cell })]
			if err := m.swap(cell, m.homes[cell]); err != nil {
				return err
			}
		}
	}
	return nil
}

// turnRing takes the tiles of a room that is a ring home, all one way round.
func (m *mover) turnRing(ring []int) {
	n, place := len(ring), map[int]int{}
	for i, cell := range ring {
		place[cell] = i
	}
	// Work out how far each tile must go round. Each must end ahead of the one behind it. If any would have to go
	// backward, they all go one lap more.
	left, behind, least := make([]int, n), -1, 0
	for i, cell := range ring {
		if !m.isGap(cell) {
			end := place[m.homes[cell]]
			for end <= behind {
				end += n
			}
			left[i], behind, least = end-i, end, min(least, end-i)
		}
	}
	for i, cell := range ring {
		if !m.isGap(cell) && least < 0 {
			left[i] += n
		}
	}
	for moved := true; moved; {
		moved = false
		m.spend(n)
		for i := n - 1; i >= 0; i-- {
			if next := (i + 1) % n; left[i] > 0 && m.isGap(ring[next]) {
				m.slide(ring[i], ring[next])
				left[next], left[i], moved = left[i]-1, 0, true
			}
		}
	}
}

package pebble

import (
	"errors"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// With two gaps, two tiles change places at a junction in six moves. To swap any two tiles of an
// orbit, bring them to a junction, exchange them, and take back the moves that brought them.
//
// A search finds the moves that bring the two tiles to a junction. To that search the other tiles are all alike,
// and gaps can go anywhere within each part that the two tiles cut the room into. So it need only know where the
// two are, and how many gaps each part has.

// A standing is a state of the search for a junction: the cells of the two tiles, and the gaps in each part of the
// room.
type standing struct {
	pair [2]int
	gaps [maxParts]int
}

const maxParts = 8

// parts is how two tiles cut up their room.
type parts struct {
	of    []int8 // the part of each cell; Off for the two tiles' own
	sizes []int
	first []int // one cell of each part
}

func (m *mover) cut(pair [2]int) parts {
	m.spend(len(m.Next))
	p := parts{of: slices.Repeat([]int8{grid.Off}, len(m.Next))}
	free := func(cell int) bool { return cell != pair[0] && cell != pair[1] }
	for _, start := range slices.Concat(m.Next[pair[0]][:], m.Next[pair[1]][:]) {
		if start == grid.Off || p.of[start] != grid.Off || !free(int(start)) {
			continue
		}
		m.seek(int(start), free, func(int) bool { return false })
		for _, v := range m.now {
			p.of[v.cell] = int8(len(p.sizes))
		}
		p.sizes, p.first = append(p.sizes, len(m.now)), append(p.first, int(start))
	}
	return p
}

var errStuck = errors.New("internal error: two tiles that should be able to change places cannot; please report this board")

// swap exchanges the tiles on two cells of one orbit, and leaves all else as it was.
func (m *mover) swap(a, b int) error {
	start, p := standing{pair: [2]int{a, b}}, m.cut([2]int{a, b})
	for cell, part := range p.of {
		if part != grid.Off && m.isGap(cell) {
			start.gaps[part]++
		}
	}
	// Standings are tried in the order of how near the two tiles are to where the second began.
	distances, _ := m.Distances(b)
	before, queue := map[standing]standing{start: start}, map[int32][]standing{0: {start}}
	for least := int32(0); len(queue) > 0; least++ {
		list := queue[least]
		if len(list) == 0 {
			delete(queue, least)
			continue
		}
		s := list[len(list)-1]
		queue[least], p = list[:len(list)-1], m.cut(s.pair)
		if junction, ok := m.junction(s, p); ok {
			first := len(m.made.Cells)
			m.reach(s, before)
			m.exchange(junction, first)
			return nil
		}
		least--
		for _, next := range m.successors(s, p) {
			if _, seen := before[next]; !seen {
				rank := distances[next.pair[0]] + distances[next.pair[1]]
				before[next], queue[rank], least = s, append(queue[rank], next), min(least, rank-1)
			}
		}
	}
	return errStuck
}

// successors returns the standings that one move of either tile leads to. The move may cut the part that the tile
// enters into several, and then there is a standing for each way to share the gaps among those.
func (m *mover) successors(s standing, old parts) (all []standing) {
	for i, from := range s.pair {
		for _, to := range m.Next[from] {
			if to == grid.Off || old.of[to] == grid.Off || s.gaps[old.of[to]] == 0 {
				continue
			}
			next, entered := standing{pair: s.pair}, old.of[to]
			next.pair[i] = int(to)
			now := m.cut(next.pair)
			behind, room := now.of[from], old.sizes[entered]-1
			next.gaps[behind] = 1
			for part, cell := range old.first {
				if part != int(entered) {
					next.gaps[now.of[cell]] += s.gaps[part]
				}
			}
			var ahead []int
			for part, cell := range now.first {
				if part != int(behind) && old.of[cell] == entered {
					ahead, room = append(ahead, part), room-now.sizes[part]
				}
			}
			var share func(next standing, ahead []int, gaps int)
			share = func(next standing, ahead []int, gaps int) {
				if len(ahead) == 0 && gaps <= room {
					next.gaps[behind] += gaps
					all = append(all, next)
				}
				for n := 0; len(ahead) > 0 && n <= min(gaps, now.sizes[ahead[0]]); n++ {
					next.gaps[ahead[0]] = n
					share(next, ahead[1:], gaps-n)
				}
			}
			share(next, ahead, s.gaps[entered]-1)
		}
	}
	return all
}

// reach makes the moves that lead to a standing.
func (m *mover) reach(s standing, before map[standing]standing) {
	old := before[s]
	if old == s {
		return
	}
	m.reach(old, before)
	i := slices.Index([]bool{old.pair[0] != s.pair[0], true}, true)
	from, to, now := old.pair[i], s.pair[i], m.cut(s.pair)
	surplus := [maxParts]int{}
	for cell, part := range now.of {
		if part != grid.Off && (m.isGap(cell) || cell == from) {
			surplus[part]++
		}
	}
	fill := func(cell int) {
		m.bring(cell, func(gap int) bool {
			spare := gap != to && surplus[now.of[gap]] > s.gaps[now.of[gap]]
			if spare {
				surplus[now.of[gap]]--
			}
			return spare
		}, old.pair[:]...)
	}
	fill(to)
	for part := range now.sizes {
		for ; surplus[part] < s.gaps[part]; surplus[part]++ {
			way, _ := m.seek(to, func(cell int) bool { return cell != from && int(now.of[cell]) == part },
				func(cell int) bool { return cell != from && int(now.of[cell]) == part && !m.isGap(cell) })
			fill(way[len(way)-1])
		}
	}
	m.slide(from, to)
}

// A junction is a cell and three beside it.
type junction struct{ centre, behind, left, right int }

// junction returns a junction that has the two tiles on its centre and behind cells, if there is one to whose
// other two cells gaps can be brought.
func (m *mover) junction(s standing, p parts) (junction, bool) {
	for i, centre := range s.pair {
		var sides []int
		gaps := s.gaps
		for _, side := range m.Next[centre] {
			if side != grid.Off && p.of[side] != grid.Off && gaps[p.of[side]] > 0 {
				sides = append(sides, int(side))
				gaps[p.of[side]]--
			}
		}
		if len(sides) > 1 && m.router.Distance(centre, s.pair[1-i]) == 1 {
			return junction{centre, s.pair[1-i], sides[0], sides[1]}, true
		}
	}
	return junction{}, false
}

// exchange makes the two tiles at a junction change places. Then it takes back the moves that brought them there,
// which begin at index first.
func (m *mover) exchange(j junction, first int) {
	for _, side := range []int{j.left, j.right} {
		m.bring(side, func(gap int) bool { return gap != j.left }, j.centre, j.behind)
	}
	end := len(m.made.Cells)
	steps := [][2]int{
		{j.centre, j.left}, {j.behind, j.centre}, {j.centre, j.right},
		{j.left, j.centre}, {j.centre, j.behind}, {j.right, j.centre},
	}
	for _, step := range steps {
		m.slide(step[0], step[1])
	}
	m.undo(first, end)
}

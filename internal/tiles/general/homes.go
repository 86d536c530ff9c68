package general

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sort"

	"github.com/slide/slide/internal/assign"
	"github.com/slide/slide/internal/tiles/grid"
)

// kinds returns the cells that hold each kind, and those that ask for it.
func (p Puzzle) kinds() (holding, asking map[uint16][]int) {
	holding, asking = map[uint16][]int{}, map[uint16][]int{}
	for cell := range p.Tiles {
		holding[p.Tiles[cell]] = append(holding[p.Tiles[cell]], cell)
		asking[p.Goal[cell]] = append(asking[p.Goal[cell]], cell)
	}
	return holding, asking
}

// Unique returns the cells that ask for a tile with none like it.
func (p Puzzle) Unique() (homes []int) {
	holding, _ := p.kinds()
	for cell, kind := range p.Goal {
		if kind != Gap && kind < Any && len(holding[kind]) == 1 {
			homes = append(homes, cell)
		}
	}
	return homes
}

// Choices returns the number of ways to give each tile a home.
func (p Puzzle) Choices() float64 {
	holding, asking := p.kinds()
	holding[Any] = asking[Any] // whichever tiles are left
	ways := 1.0
	for kind, cells := range asking {
		for i := 0; i < len(cells) && kind != Wall; i++ {
			ways *= float64(len(holding[kind]) - i)
		}
	}
	return ways
}

// Assignments yields every way to give each tile a home that parity allows, on a board with one gap.
func (p Puzzle) Assignments() iter.Seq[grid.Puzzle] {
	return func(yield func(grid.Puzzle) bool) {
		holding, _ := p.kinds()
		q := grid.Solved(p.Shape, 0)
		q.Gap, q.Walls = holding[Gap][0], p.Walls()
		var homes []int
		for cell, kind := range p.Goal {
			if kind != Wall {
				homes = append(homes, cell)
			}
		}
		// Wildcards choose last, from all that is left.
		slices.SortStableFunc(homes, func(a, b int) int { return cmp.Compare(p.Goal[a], p.Goal[b]) })
		holding[Any] = slices.Clone(homes)
		taken := make([]bool, p.Cells())
		var choose func(rest []int) bool
		choose = func(rest []int) bool {
			if len(rest) == 0 {
				q.Home = int(q.Tiles[q.Gap])
				return !q.Solvable() || yield(q.Clone())
			}
			for _, cell := range holding[p.Goal[rest[0]]] {
				if taken[cell] {
					continue
				}
				q.Tiles[cell], taken[cell] = uint16(rest[0]), true
				going := choose(rest[1:])
				taken[cell] = false
				if !going {
					return false
				}
			}
			return true
		}
		choose(homes)
	}
}

// Assign gives each tile a home nearby, and returns the ordinary puzzle that results. It
// is solvable if any such choice is, but see Ready. All gaps but one become tiles.
func (p Puzzle) Assign() grid.Puzzle {
	holding, _ := p.kinds()
	q := grid.Puzzle{Shape: p.Shape, Tiles: make([]uint16, p.Cells())}
	var all, spare []int
	for cell := range p.Tiles {
		all = append(all, cell)
	}
	p.Match(all, all, true, func(cell, home int) { q.Tiles[cell] = uint16(home) })
	for cell, home := range q.Tiles {
		if p.Goal[home] == Any {
			spare = append(spare, cell)
		}
	}
	kinds := slices.Sorted(maps.Keys(holding))
	swaps := q.Swaps() // the same whichever gap is chosen
	for _, q.Gap = range slices.Backward(holding[Gap]) {
		q.Home = int(q.Tiles[q.Gap])
		if !q.IsLine() && (swaps+q.Distance(q.Gap, q.Home))%2 == 0 || q.IsLine() && q.Solvable() {
			return q
		}
	}
	// Two tiles that may trade homes mend the parity. The nearest two cost least.
	holding[Gap], holding[Any] = holding[Gap][1:], slices.DeleteFunc(spare, func(cell int) bool { return cell == q.Gap })
	a, b := -1, -1
	for _, kind := range kinds {
		for i, cells := 1, holding[kind]; i < len(cells) && kind != Wall; i++ {
			if a < 0 || p.Distance(cells[i-1], cells[i]) < p.Distance(a, b) {
				a, b = cells[i-1], cells[i]
			}
		}
	}
	if a >= 0 {
		q.Tiles[a], q.Tiles[b] = q.Tiles[b], q.Tiles[a]
	}
	return q
}

// Ready is Assign, after any first step that is needed to make the assignment solvable. It returns the puzzle
// after that step, its assignment, and the step. The assignment is solvable if p is Open and solvable. A step is
// needed only if there are two gaps and nothing else is alike. Then the parity can be mended only by choosing the
// other gap as the one that moves, which changes the parity only while the two are on cells of one colour.
func (p Puzzle) Ready() (ready Puzzle, assigned grid.Puzzle, lead Moves) {
	assigned = p.Assign()
	if assigned.Solvable() {
		return p, assigned, lead
	}
	for _, gap := range cellsOf(p.Tiles, Gap) {
		for _, d := range grid.Dirs {
			if to, ok := p.Step(gap, d); ok && p.Tiles[to] != Gap {
				p.Tiles = slices.Clone(p.Tiles)
				p.Tiles[gap], p.Tiles[to] = p.Tiles[to], Gap
				lead.Push(d, to)
				return p, p.Assign(), lead
			}
		}
	}
	return p, assigned, lead
}

// Match pairs the tiles on some cells with as many homes, so that each tile fits its home, and calls give for each
// pair. With near it keeps the distances small, which takes longer.
func (p Puzzle) Match(cells, homes []int, near bool, give func(cell, home int)) {
	byKind := func(kinds []uint16, cells []int) []int {
		return slices.SortedFunc(slices.Values(cells), func(a, b int) int { return cmp.Or(cmp.Compare(kinds[a], kinds[b]), a-b) })
	}
	run := func(kinds []uint16, cells []int, kind uint16) int {
		return sort.Search(len(cells), func(i int) bool { return kinds[cells[i]] > kind })
	}
	cells, homes = byKind(p.Tiles, cells), byKind(p.Goal, homes)
	var spare []int // tiles left over for the wildcards, which are matched last
	pair := func(cells, homes []int) {
		taken := map[int]bool{}
		if near && len(cells) > 1 {
			p.match(slices.Clone(cells), homes, func(cell, home int) { give(cell, home); taken[cell] = true })
			spare = append(spare, slices.DeleteFunc(cells, func(cell int) bool { return taken[cell] })...)
			return
		}
		for i, home := range homes {
			give(cells[i], home)
		}
		spare = append(spare, cells[len(homes):]...)
	}
	for len(cells) > 0 && p.Tiles[cells[0]] != Any {
		kind := p.Tiles[cells[0]]
		held, asked := run(p.Tiles, cells, kind), run(p.Goal, homes, kind)
		pair(cells[:held], homes[:asked])
		cells, homes = cells[held:], homes[asked:]
	}
	pair(slices.Sorted(slices.Values(append(spare, cells...))), homes)
}

// exactMatch returns the most homes that are matched exactly, by the Hungarian method. It is fewer on a huge
// board, so that an assignment takes no more than about a tenth of a second.
func (p Puzzle) exactMatch() int { return max(12, min(96, 1<<19/p.Cells())) }

// match gives each home one of some tiles' cells, keeping the distances small. Big sets
// are halved along their longer side first. It reorders both lists.
func (p Puzzle) match(cells, homes []int, give func(cell, home int)) {
	if len(homes) == len(cells) && len(homes) > p.exactMatch() {
		// What is already in place stays there.
		rest := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool {
			_, found := slices.BinarySearch(homes, cell)
			if found {
				give(cell, cell)
			}
			return found
		})
		homes = slices.DeleteFunc(slices.Clone(homes), func(home int) bool {
			_, found := slices.BinarySearch(cells, home)
			return found
		})
		cells = rest
	}
	p.divide(cells, slices.Clone(homes), p.W > p.H, give)
}

func (p Puzzle) divide(cells, homes []int, across bool, give func(cell, home int)) {
	if len(homes) <= p.exactMatch() {
		for i, chosen := range assign.Cheapest(len(homes), len(cells), func(home, cell int) float64 {
			d := p.Distance(homes[home], cells[cell])
			return float64(d * (16 + d))
		}) {
			give(cells[chosen], homes[i])
		}
		return
	}
	order := func(a, b int) int {
		if across {
			return cmp.Or(a%p.W-b%p.W, a-b)
		}
		return a - b
	}
	slices.SortFunc(cells, order)
	slices.SortFunc(homes, order)
	half := len(homes) / 2
	share := half + (len(cells)-len(homes))/2
	p.divide(cells[:share], homes[:half], !across, give)
	p.divide(cells[share:], homes[half:], !across, give)
}

// Adopt turns a solution of q, one of the puzzle's assignments, into a solution of the puzzle. It drops steps that
// only swap two gaps, and stops as soon as the goal is reached. If only the gap is out of place, and can walk home
// over wildcards, it ends with that walk, unless the whole path is shorter in the metric.
func (p Puzzle) Adopt(q grid.Puzzle, path grid.Path, multi bool) Moves {
	tiles, gap, offsets := slices.Clone(p.Tiles), q.Gap, p.Offsets()
	several, wild := p.Gaps() > 1, slices.Contains(p.Goal, Any) && !p.Loose()
	unmet := 0 // cells that ask for a kind of tile, or for one of several gaps, and lack it
	count := func(cell, by int) {
		if want := p.Goal[cell]; want != Any && (want != Gap || several || !wild) && tiles[cell] != want {
			unmet += by
		}
	}
	for cell := range tiles {
		count(cell, 1)
	}
	var m Moves
	for i, tries := 0, 0; i < path.Len(); i++ {
		if unmet == 0 && (several || !wild) {
			break
		} else if unmet == 0 && tries < 8 {
			tries++
			if way, ok := p.Stroll(gap, q.Home); ok {
				m.Path.Join(way)
				break
			}
		}
		d := path.At(i)
		to := gap + offsets[d]
		if !several {
			m.Path.Push(d)
		} else if tiles[to] != Gap {
			m.Push(d, to)
		}
		count(gap, -1)
		count(to, -1)
		tiles[gap], tiles[to] = tiles[to], Gap
		count(gap, 1)
		count(to, 1)
		gap = to
	}
	if whole := (Moves{Path: path}); !several && whole.Length(p.Shape, multi) < m.Length(p.Shape, multi) {
		return whole
	}
	return m
}

// Stroll returns the shortest way for the gap to get home through wildcard cells.
func (p Puzzle) Stroll(gap, home int) (way grid.Path, ok bool) {
	steps, ok := p.Route(gap, home, func(cell int) bool { return p.Goal[cell] == Any })
	return grid.PathOf(steps...), ok
}

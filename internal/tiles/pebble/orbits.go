package pebble

import (
	"maps"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A freedom is the permutations that an orbit allows.
type freedom uint8

const (
	still   freedom = iota // no permutation but the identity
	turning                // only the rotations of a ring
	even                   // every even permutation
	whole                  // every permutation
)

// An orbit is a set of cells that tiles can go among but never leave, for one placing of the gaps. If its freedom
// is turning, the cells are in their order round the ring.
type orbit struct {
	freedom
	cells []int
	entry int // with one gap, the cell by which the gap enters the orbit
}

// A survey is a depth-first search of a room, after Hopcroft and Tarjan (1973).
type survey struct {
	grid.Floor
	order []int // the room's cells, as they were reached
	// By cell: its place in that order, from 1; the earliest place that its subtree has an edge
	// to, apart from the one to its parent; that parent; and the size of the subtree.
	place, low, parent, size []int32
}

func newSurvey(f grid.Floor) *survey {
	n := f.Cells()
	return &survey{Floor: f, place: make([]int32, n), low: make([]int32, n), parent: make([]int32, n), size: make([]int32, n)}
}

// explore surveys the room that holds root, and returns its cells. The room must not have been surveyed before.
func (s *survey) explore(root int) []int {
	s.order = nil
	reach := func(cell int, parent int32) {
		s.order = append(s.order, cell)
		s.place[cell], s.low[cell], s.parent[cell], s.size[cell] = int32(len(s.order)), int32(len(s.order)), parent, 1
	}
	reach(root, grid.Off)
	for cell := int32(root); cell != grid.Off; {
		next := slices.IndexFunc(s.Next[cell][:], func(to int32) bool { return to != grid.Off && s.place[to] == 0 })
		if next >= 0 {
			reach(int(s.Next[cell][next]), cell)
			cell = s.Next[cell][next]
			continue
		}
		parent := s.parent[cell]
		for _, to := range s.Next[cell] {
			if to != grid.Off && to != parent {
				s.low[cell] = min(s.low[cell], s.place[to])
			}
		}
		if parent != grid.Off {
			s.low[parent], s.size[parent] = min(s.low[parent], s.low[cell]), s.size[parent]+s.size[cell]
		}
		cell = parent
	}
	return s.order
}

func (s *survey) degree(cell int) (n int) {
	for _, to := range s.Next[cell] {
		if to != grid.Off {
			n++
		}
	}
	return n
}

// isRing reports whether the room is one cycle. Then order goes round it.
func (s *survey) isRing() bool {
	return !slices.ContainsFunc(s.order, func(cell int) bool { return s.degree(cell) != 2 })
}

// components returns the room's orbits when its only gap is on the root.
func (s *survey) components() (orbits []orbit) {
	component := make([]int, len(s.order)+1) // by place
	var edges []int
	for _, cell := range s.order[1:] {
		parent, place := s.parent[cell], s.place[cell]
		component[place] = component[s.place[parent]]
		if s.low[cell] >= s.place[parent] {
			component[place], orbits, edges = len(orbits), append(orbits, orbit{entry: int(parent)}), append(edges, 0)
		}
		orbits[component[place]].cells = append(orbits[component[place]].cells, cell)
		for _, to := range s.Next[cell] { // each edge is in the component of its later end
			if to != grid.Off && s.place[to] < place {
				edges[component[place]]++
			}
		}
	}
	for i := range orbits {
		orbits[i].freedom = freedom(min(edges[i]-len(orbits[i].cells), int(even)))
	}
	return orbits
}

// orbits returns the room's orbits when it has several gaps and is not a ring. Their number and their order are
// the same wherever the gaps are.
func (s *survey) orbits(isGap func(cell int) bool) []orbit {
	h := hubs{survey: s, leader: make([]int, len(s.order)+1), tiles: make([]int, len(s.order)+1)}
	for i, cell := range s.order {
		h.leader[i+1], h.tiles[i+1] = i+1, h.tiles[i]
		if !isGap(cell) {
			h.tiles[i+1]++
		}
	}
	for _, cell := range s.order[1:] {
		if parent := int(s.parent[cell]); !s.isBridge(cell, parent) {
			h.unite(cell, parent)
		}
	}
	// A tile is named by the place of a hub that it can get into, or else by a negative number.
	names, gaps := make([]int, len(s.order)+1), len(s.order)-h.tiles[len(s.order)]
	for place := range names {
		names[place] = place
	}
	for number, corridor := range s.corridors() {
		h.follow(corridor, number, gaps, isGap, names)
	}
	byName := map[int][]int{}
	for i, cell := range s.order {
		if name := names[i+1]; name > 0 && !isGap(cell) {
			byName[h.find(name)] = append(byName[h.find(name)], cell)
		} else if !isGap(cell) {
			byName[name] = []int{cell}
		}
	}
	var orbits []orbit
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		orbits = append(orbits, orbit{freedom: whole, cells: byName[name]})
	}
	return orbits
}

// isBridge reports whether the edge between two cells is on no cycle.
func (s *survey) isBridge(a, b int) bool {
	if s.place[a] < s.place[b] {
		a, b = b, a
	}
	return int(s.parent[a]) == b && s.low[a] > s.place[b]
}

func (s *survey) isHub(cell int) bool {
	onCycle := func(to int32) bool { return to != grid.Off && !s.isBridge(cell, int(to)) }
	return s.degree(cell) > 2 || slices.ContainsFunc(s.Next[cell][:], onCycle)
}

// corridors returns the paths of bridges that end at hubs or dead ends, with those ends.
func (s *survey) corridors() (all [][]int) {
	within := func(cell int) bool { return s.degree(cell) == 2 && !s.isHub(cell) }
	for _, start := range s.order {
		for _, to := range s.Next[start] {
			if to == grid.Off || within(start) || !s.isBridge(start, int(to)) {
				continue
			}
			path := []int{start, int(to)}
			for end := int(to); within(end); end = path[len(path)-1] {
				onward := slices.IndexFunc(s.Next[end][:], func(to int32) bool { return to != grid.Off && int(to) != path[len(path)-2] })
				path = append(path, int(s.Next[end][onward]))
			}
			if start < path[len(path)-1] {
				all = append(all, path)
			}
		}
	}
	return all
}

// hubs is a union-find structure, which joins two hubs if a tile can go from one to the other. It is indexed by a
// survey's places.
type hubs struct {
	*survey
	leader []int
	tiles  []int // a running count of the tiles, by place
}

func (h *hubs) find(place int) int {
	for h.leader[place] != place {
		h.leader[place] = h.leader[h.leader[place]]
		place = h.leader[place]
	}
	return place
}

func (h *hubs) unite(a, b int) { h.leader[h.find(int(h.place[a]))] = h.find(int(h.place[b])) }

// side returns how many cells and tiles lie on one side of a bridge: the side of cell, and not of other.
func (h *hubs) side(cell, other int) (cells, tiles int) {
	if int(h.parent[cell]) == other {
		first := int(h.place[cell]) - 1
		return int(h.size[cell]), h.tiles[first+int(h.size[cell])] - h.tiles[first]
	}
	cells, tiles = h.side(other, cell)
	return len(h.order) - cells, h.tiles[len(h.order)] - tiles
}

// follow names each tile of a corridor after the hub that it can get into, if any. The tiles keep their order
// until one gets into a hub, for which that side must have room for the tile, all those beyond it, and a gap.
func (h *hubs) follow(corridor []int, number, gaps int, isGap func(int) bool, names []int) {
	last := len(corridor) - 1
	a, b := corridor[0], corridor[last]
	cellsA, tilesA := h.side(a, corridor[1])
	cellsB, tilesB := h.side(b, corridor[last-1])
	if h.isHub(a) && h.isHub(b) && last <= gaps-2 { // some tile can get into both
		h.unite(a, b)
	}
	total, before := h.tiles[len(h.order)], tilesA // the tiles on a's side
	if !isGap(a) {
		before--
	}
	for i, cell := range corridor {
		name := &names[h.place[cell]]
		switch {
		case isGap(cell):
			continue
		case i == 0 && tilesA < cellsA, i == last && tilesB < cellsB: // an end tile with a gap on its own side stays in its hub
		case h.isHub(a) && before+2 <= cellsA:
			*name = int(h.place[a])
		case h.isHub(b) && total-before+1 <= cellsB:
			*name = int(h.place[b])
		default:
			*name = -1 - number - (before-cellsA+gaps+1)*len(h.order)
		}
		before++
	}
}

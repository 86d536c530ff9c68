package general

import (
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/dense"
	"github.com/slide/slide/internal/tiles/grid"
)

// Search is A* over boards in which like tiles are not told apart. It remembers every
// board, so it needs no rule about redundant paths, and running out of boards proves
// that there is no solution.
type Search struct {
	Puzzle
	multi  bool
	weight int
	memory *budget.Memory
	held   int64

	place  [2][]int16       // each cell's column and row
	wanted map[uint16][]int // the cells that ask for each kind
	pages  []page
	count  int
	table  []uint32   // open addressing: a node's number plus one
	open   [][]uint32 // nodes by priority, from floor up
	floor  int
	lowest int // every list of open before this index is empty
	goal   uint32

	children int // the most children that one node has
	unhashed int // the nodes that a new table still lacks

	// Tables, if set before the first Run, are lower bounds on the single steps of the one gap.
	Tables []*dense.Table
	// Nodes counts the nodes generated.
	Nodes int64
}

type page struct {
	nodes []node
	tiles []uint16
}

type node struct {
	parent   uint32
	depth    int32
	steps    [2]int32 // the lower bound on tiles' steps along each axis: see crossings
	from, to uint16   // the last move took a gap from one cell to the other
	closed   bool
}

const (
	pageNodes = 64
	// nodeBytes is a node with its share of the table and the lists.
	nodeBytes = 64
)

// State is how a run of a Search ended.
type State int

// The states.
const (
	Paused State = iota
	Found
	Exhausted // there is no solution
	Full      // the memory ran out
)

// NewSearch prepares a search that ranks a board by its depth plus weight times its
// bound. With a weight of 1 the first solution is a shortest. The caller must Close it.
func NewSearch(p Puzzle, multi bool, weight int, memory *budget.Memory) *Search {
	s := &Search{Puzzle: p, multi: multi, weight: weight, memory: memory, table: make([]uint32, 256)}
	_, s.wanted = p.kinds()
	s.children = p.Gaps() * (p.W + p.H + 4)
	for cell := range p.Tiles {
		x, y := p.XY(cell)
		s.place[0], s.place[1] = append(s.place[0], int16(x)), append(s.place[1], int16(y))
	}
	return s
}

// Close gives the search's memory back.
func (s *Search) Close() {
	s.memory.Release(s.held)
	s.held, s.pages, s.table, s.open = 0, nil, nil, nil
}

// Boards returns the number of different boards seen.
func (s *Search) Boards() int { return s.count }

// Bound returns a length that no solution is shorter than, if the weight is 1.
func (s *Search) Bound() int { return s.Round(s.floor+s.lowest, s.multi) }

func (s *Search) at(i uint32) (*node, []uint16) {
	p, n := &s.pages[i/pageNodes], len(s.Tiles)
	return &p.nodes[i%pageNodes], p.tiles[int(i%pageNodes)*n:][:n]
}

// Run searches until it has an answer, or stop returns true.
func (s *Search) Run(stop func() bool) State {
	if s.count == 0 {
		steps := s.crossings()
		if !s.add(node{steps: [2]int32{int32(steps[0]), int32(steps[1])}}, s.Tiles) {
			return Full
		}
	}
	scratch := make([]uint16, len(s.Tiles))
	for polled := s.Nodes; s.lowest < len(s.open); {
		list := s.open[s.lowest]
		if len(list) == 0 {
			s.open[s.lowest] = nil
			s.lowest++
			continue
		}
		if !s.rehash(stop) {
			return Paused
		}
		if (s.Nodes-polled)*int64(len(scratch)) > 1<<15 {
			polled = s.Nodes
			if stop() {
				return Paused
			}
		}
		i := list[len(list)-1]
		s.open[s.lowest] = list[:len(list)-1]
		n, tiles := s.at(i)
		switch {
		case n.closed:
		case n.steps == [2]int32{} && s.Reached(tiles):
			s.goal = i
			return Found
		case !s.expand(i, scratch):
			return Full
		}
	}
	return Exhausted
}

// expand adds a node's children, and reports whether there was room.
func (s *Search) expand(i uint32, scratch []uint16) bool {
	n, tiles := s.at(i)
	n.closed = true
	for start, kind := range tiles {
		if kind != Gap {
			continue
		}
		for _, d := range grid.Dirs {
			copy(scratch, tiles)
			child, gap := node{parent: i, depth: n.depth + 1, steps: n.steps, from: uint16(start)}, start
			for to, ok := s.Step(gap, d); ok && scratch[to] != Gap && scratch[to] != Wall; to, ok = s.Step(to, d) {
				axis := int(d>>1) ^ 1
				child.steps[axis] += s.cross(scratch, to, gap, axis)
				scratch[gap], scratch[to], child.to, gap = scratch[to], Gap, uint16(to), to
				s.Nodes++
				if !s.add(child, scratch) {
					return false
				}
				if !s.multi {
					break
				}
			}
		}
	}
	return true
}

// cross returns how the crossings change when a tile moves to the next cell on an axis.
func (s *Search) cross(tiles []uint16, from, to, axis int) int32 {
	kind, place := tiles[from], s.place[axis]
	if kind == Any {
		return 0
	}
	line := max(place[from], place[to])
	have, total, want := 0, 0, 0
	for cell, k := range tiles {
		if k == kind {
			have, total = have+int(uint16(place[cell]-line)>>15), total+1
		}
	}
	homes := s.wanted[kind]
	for _, cell := range homes {
		want += int(uint16(place[cell]-line) >> 15)
	}
	return int32(shortfall(have+int(place[from]-place[to]), total, want, len(homes)) - shortfall(have, total, want, len(homes)))
}

// find returns the cell of the hash table that holds a board, or the empty one in which it belongs.
func (s *Search) find(tiles []uint16) *uint32 {
	hash := uint64(0)
	for _, kind := range tiles {
		hash = (bits.RotateLeft64(hash, 23) + uint64(kind)) * 0x9e3779b97f4a7c15
	}
	for at := int(hash >> 33); ; at++ {
		cell := &s.table[at&(len(s.table)-1)]
		if *cell == 0 {
			return cell
		}
		if _, known := s.at(*cell - 1); slices.Equal(known, tiles) {
			return cell
		}
	}
}

// add opens a node, unless its board has already been reached in as few moves. It reports whether there was memory
// for it.
func (s *Search) add(n node, tiles []uint16) bool {
	cell := s.find(tiles)
	if *cell == 0 {
		if s.count%pageNodes == 0 && !s.grow() {
			return false
		}
		s.count++
		*cell = uint32(s.count)
	} else if old, _ := s.at(*cell - 1); old.closed || old.depth <= n.depth {
		return true
	}
	stored, storedTiles := s.at(*cell - 1)
	*stored = n
	copy(storedTiles, tiles)

	priority := int(n.depth) + s.weight*max(s.moves([2]int{int(n.steps[0]), int(n.steps[1])}, s.multi), s.lookUp(tiles))
	if s.count == 1 && s.weight == 1 { // with a weight of 1, no node's priority is below the root's
		s.floor = priority
	}
	priority -= s.floor
	s.open = append(s.open, make([][]uint32, max(0, priority+1-len(s.open)))...)
	s.open[priority], s.lowest = append(s.open[priority], *cell-1), min(s.lowest, priority)
	return true
}

// lookUp returns the most that any table gives for a board.
func (s *Search) lookUp(tiles []uint16) (steps int) {
	for _, t := range s.Tables {
		var cells [dense.MaxTiles]int
		for i, home := range t.Homes() {
			cells[i] = slices.Index(tiles, s.Goal[home])
		}
		steps = max(steps, t.Steps(slices.Index(tiles, Gap), cells[:len(t.Homes())]))
	}
	return steps
}

// grow makes room for a page of nodes.
func (s *Search) grow() bool {
	bytes := int64(pageNodes * (nodeBytes + 2*len(s.Tiles)))
	if s.count >= 1<<30 || !s.memory.Reserve(bytes) {
		return false
	}
	s.held += bytes
	s.pages = append(s.pages, page{make([]node, pageNodes), make([]uint16, pageNodes*len(s.Tiles))})
	return true
}

// rehash keeps the table at most half full after the next expansion. It reports false if stop
// returns true first, and goes on from there when it is called again.
func (s *Search) rehash(stop func() bool) bool {
	if need := 2 * (s.count + s.children); need > len(s.table) {
		s.table = nil // first, to leave its room
		s.table, s.unhashed = make([]uint32, 1<<bits.Len(uint(need))), s.count
	}
	for ; s.unhashed > 0; s.unhashed-- {
		if s.unhashed%1024 == 0 && stop() {
			return false
		}
		_, tiles := s.at(uint32(s.unhashed - 1))
		*s.find(tiles) = uint32(s.unhashed)
	}
	return true
}

// Moves returns the solution that Run found.
func (s *Search) Moves() (m Moves) {
	var line []*node
	for i := s.goal; i != 0; i = line[len(line)-1].parent {
		n, _ := s.at(i)
		line = append(line, n)
	}
	for _, n := range slices.Backward(line) {
		from, to := int(n.from), int(n.to)
		d := s.Direction(from, to)
		for step := range s.Distance(from, to) {
			m.Push(d, from+(step+1)*s.Offsets()[d])
		}
	}
	if s.Gaps() == 1 {
		m.Cells = nil
	}
	return m
}

// Package fetch takes a few tiles home by a beam search, and leaves the others wherever they fall. It
// serves goals that are mostly wildcards, such as the first row of a board.
//
// A node is only the cells of the gap and of those tiles. Its score is about the moves that are left:
// for each tile, a trip out to it and the carrying home, which is quicker on a diagonal than in a line.
// The trip to one tile is made from where the gap is.
package fetch

import (
	"math"
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Search is one beam on a board with no walls.
type Search struct {
	grid.Shape
	Gap          int
	Cells, Homes []int // where each tile is, and where it belongs
	Multi        bool  // a move is a push of any length
	// Width is the most nodes in a layer. Afford is given the nodes so far, and returns how many more there is
	// time for, which may make a layer narrower.
	Width  int
	Afford func(nodes int64) int64
	// Limit is the most moves that a solution may have.
	Limit int
	// Stop is given the nodes so far, and returns true to end the search.
	Stop  func(nodes int64) bool
	Nodes int64

	homes []spot
	ahead int // about how many layers are to come
}

type spot struct{ x, y int16 }

func (a spot) apart(b spot) (dx, dy int32) {
	return int32(max(a.x-b.x, b.x-a.x)), int32(max(a.y-b.y, b.y-a.y))
}

// link is how a node came from one of the layer before.
type link struct {
	parent int32
	dir    grid.Dir
	steps  uint16
}

type candidate struct {
	link
	score int32
	hash  uint64
}

// remembered is how many layers' worth of nodes are remembered, so that the beam does not return to them.
const remembered = 32

// Moves guesses the length of a solution.
func (s *Search) Moves() (moves int) {
	for i, cell := range s.Cells {
		moves += 3*s.Distance(cell, s.Homes[i]) + 3
	}
	return moves
}

// MinWidth is the narrowest beam that gets past a row's last tile.
const MinWidth = 8

// Children returns about how many children a node has.
func (s *Search) Children() int {
	if s.Multi {
		return max(s.W, s.H)
	}
	return 3
}

// Bytes returns the most memory that each unit of Width takes.
func (s *Search) Bytes() int64 {
	return int64(8*s.Limit + 8*(1+len(s.Cells)) + 16*remembered + 96*s.Children())
}

func (s *Search) spot(cell int) spot {
	x, y := s.XY(cell)
	return spot{int16(x), int16(y)}
}

// step moves the gap of a node, and reports whether the board had room. A node lists the gap's spot, and then each
// tile's.
func (s *Search) step(node []spot, d grid.Dir) bool {
	dx, dy := d.Delta()
	to := spot{node[0].x + int16(dx), node[0].y + int16(dy)}
	if uint(to.x) >= uint(s.W) || uint(to.y) >= uint(s.H) {
		return false
	}
	if i := slices.Index(node, to); i > 0 {
		node[i] = node[0]
	}
	node[0] = to
	return true
}

// judge returns a node's score, which is 0 only if every tile is home, and its hash.
func (s *Search) judge(node []spot) (score int32, hash uint64) {
	trip := int32(math.MaxInt32)
	for i, at := range node {
		hash = (hash ^ uint64(at.x)<<16 ^ uint64(at.y)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
		if i == 0 || at == s.homes[i-1] {
			continue
		}
		dx, dy := at.apart(s.homes[i-1])
		gx, gy := at.apart(node[0])
		score, trip = score+4*max(dx, dy)+2*min(dx, dy), min(trip, gx+gy-dx-dy)
	}
	if score == 0 {
		return 0, hash
	}
	return score + trip, hash
}

// Run returns the gap's steps, if it finds a way within the Limit. It takes the tiles in order, a
// group at a time, since a beam that is narrow for its tiles fills up with idle shuffles of them.
func (s *Search) Run() (path grid.Path, ok bool) {
	node := []spot{s.spot(s.Gap)}
	for i, cell := range s.Cells {
		node, s.homes = append(node, s.spot(cell)), append(s.homes, s.spot(s.Homes[i]))
	}
	s.ahead = s.Moves()
	most := max(1, bits.Len(uint(s.Width))-4)
	groups := (len(s.Cells) + most - 1) / most
	for group, made := 1, 0; group <= groups; group++ {
		part, ok := s.beam(slices.Clone(node[:1+len(s.Cells)*group/groups]), s.Limit-made)
		if !ok {
			return path, false
		}
		for d := range part.All() {
			s.step(node, d)
		}
		path.Join(part)
		made = path.Moves(s.Multi)
	}
	return path, true
}

// beam takes all the tiles of one node home, in at most limit moves.
func (s *Search) beam(layer []spot, limit int) (grid.Path, bool) {
	size := len(layer)
	if score, _ := s.judge(layer); score == 0 {
		return grid.Path{}, true
	}
	var (
		history    [][]link
		candidates []candidate
		next       []spot
		node       = make([]spot, size)
		seen       = make([]uint64, 1<<bits.Len(uint(remembered*s.Width)))
		slot       = func(hash uint64) *uint64 { return &seen[hash>>20&uint64(len(seen)-1)] }
	)
	for len(layer) > 0 && len(history) < limit {
		candidates = candidates[:0]
		for parent := range len(layer) / size {
			if parent%1024 == 0 && s.Stop(s.Nodes) {
				return grid.Path{}, false
			}
			for _, d := range grid.Dirs {
				if len(history) > 0 && s.undoes(history[len(history)-1][parent].dir, d) {
					continue
				}
				copy(node, layer[parent*size:])
				for steps := uint16(1); (steps == 1 || s.Multi) && s.step(node, d); steps++ {
					c := candidate{link: link{int32(parent), d, steps}}
					s.Nodes++
					c.score, c.hash = s.judge(node)
					if c.score == 0 {
						return trace(history, c.link), true
					} else if *slot(c.hash) != c.hash {
						candidates = append(candidates, c)
					}
				}
			}
		}
		s.ahead = max(s.ahead-1, s.Moves()/8)
		width := int(max(MinWidth, min(int64(s.Width), s.Afford(s.Nodes)/int64(s.Children()*s.ahead+1))))
		links, worst := make([]link, 0, min(width, len(candidates))), cutoff(candidates, width)
		next = next[:0]
		for _, last := range [2]bool{false, true} { // those that tie for the last places go in while there is room
			for _, c := range candidates {
				if c.score > worst || c.score == worst != last || len(links) == width || *slot(c.hash) == c.hash {
					continue
				}
				*slot(c.hash), links, next = c.hash, append(links, c.link), append(next, layer[int(c.parent)*size:][:size]...)
				for range c.steps {
					s.step(next[len(next)-size:], c.dir)
				}
			}
		}
		history, layer, next = append(history, links), next, layer
	}
	return grid.Path{}, false
}

// undoes reports whether a move after another is pointless: it goes back, or could have been part of it.
func (s *Search) undoes(last, d grid.Dir) bool { return d == last.Opposite() || s.Multi && d == last }

// cutoff returns the least score such that width of the candidates score no more.
func cutoff(candidates []candidate, width int) int32 {
	least := int32(math.MaxInt32)
	for _, c := range candidates {
		least = min(least, c.score)
	}
	var counts [256]int
	for _, c := range candidates {
		counts[min(255, c.score-least)]++
	}
	for above, n := range counts {
		width -= n
		if width <= 0 {
			return least + int32(above)
		}
	}
	return math.MaxInt32
}

func trace(history [][]link, last link) grid.Path {
	var back grid.Path
	for depth := len(history); ; depth-- {
		for range last.steps {
			back.Push(last.dir.Opposite())
		}
		if depth == 0 {
			return back.Reverse()
		}
		last = history[depth-1][last.parent]
	}
}

package sweep

import (
	"math"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A stage is one beam search. Its subgoal is to bring the targets home, which are the tiles of the top line.
//
// A big board is too dear to copy for every node, so there is one board, and a
// node is only its last 64 steps. The layer is kept in the order of the search
// tree, so neighbours in it are close kin: to get from one node's board to the
// next, take back a few steps and play a few others. Steps older than 64 are
// settled in favour of the best node, and nodes that disagree are dropped.
type stage struct {
	potential
	weights weights

	padded  grid.Shape
	offsets [4]int
	tiles   []spot // the board, within a border of walls
	gap     int
	at      history // the steps that led to the board as it stands

	places  []spot    // where the targets are, by the columns of their homes
	done    grid.Path // the steps before this search
	settled grid.Path // the steps of this search that have dropped out of the histories
	depth   int

	layer, children []node
	chooser         chooser
	nodes           int64
}

// wall is a tile that may not move.
var wall = spot{-1, -1}

type node struct {
	history
	key     uint32 // a hash of the gap and the targets alone
	pull    int32  // the potential, from an arbitrary zero
	subgoal int32
	score   int32    // lower is better
	astray  uint16   // the targets' total distance from home
	oldest  grid.Dir // the step that has just dropped out of the history
}

// weights make up the estimate of a subgoal, in the units of the potential.
type weights struct {
	carry    int32 // added for each step of a target from home
	straight int32 // added for each of those steps that cannot be part of a staircase
	away     int32 // added for each target that is not home
	approach int32 // added for each step of the gap to the target that it will fetch next
	credit   int32 // taken off for each step of that next target from home
	turn     int32 // added to the potential for each change of direction
}

// newStage prepares a search for the top line, which must not hold the gap's home.
func newStage(p grid.Puzzle, f potential, w weights) *stage {
	padded := grid.Shape{W: p.W + 2, H: p.H + 2}
	s := &stage{
		potential: f, weights: w, padded: padded, offsets: padded.Offsets(),
		tiles: slices.Repeat([]spot{wall}, padded.Cells()), places: make([]spot, p.W),
	}
	for cell := range p.Tiles {
		at, tile := spotOf(p.Shape, cell), spotOf(p.Shape, int(p.Tiles[cell]))
		padCell := (int(at.y)+1)*padded.W + int(at.x) + 1
		s.tiles[padCell] = tile
		if cell == p.Gap {
			s.gap = padCell
		} else if tile.y == 0 {
			s.places[tile.x] = at
		}
	}
	s.nodes = int64(len(s.tiles) / 2) // charge for setting the stage up
	s.restart(0)
	return s
}

// restart begins a new search from the board as it stands, and returns its root.
func (s *stage) restart(pull int32) node {
	root := node{pull: pull, subgoal: s.estimate(s.spot(s.gap))}
	for i, at := range s.places {
		root.astray += uint16(abs(at.x-int16(i)) + int32(at.y))
	}
	s.at, s.settled, s.depth, s.layer = history{}, grid.Path{}, 0, append(s.layer[:0], root)
	return root
}

// adopt makes a child that was made at the given depth the root of a new search.
// The old root counts as made at depth -1.
func (s *stage) adopt(c node, depth int) node {
	shared := max(0, depth-historySteps)
	for i := s.depth - 1; i >= shared; i-- {
		if i < s.settled.Len() {
			s.step(s.settled.At(i).Opposite())
		} else {
			s.step(s.at.back(s.depth - 1 - i).Opposite())
		}
	}
	s.done.Extend(s.settled, 0, shared)
	for i := depth - shared; i >= 0; i-- {
		d := c.oldest
		if i < historySteps {
			d = c.back(i)
		}
		s.step(d)
		s.done.Walk(d)
	}
	return s.restart(c.pull)
}

func (s *stage) spot(cell int) spot {
	x, y := s.padded.XY(cell)
	return spot{int16(x - 1), int16(y - 1)}
}

// step moves the gap. What it leaves on the gap's cell is never read.
func (s *stage) step(d grid.Dir) {
	to := s.gap + s.offsets[d&3]
	tile := s.tiles[to]
	s.tiles[s.gap] = tile
	if tile.y == 0 {
		s.places[tile.x] = s.spot(s.gap)
	}
	s.gap = to
}

// visit makes the board that of another node of the same layer.
func (s *stage) visit(h history) {
	k := s.at.parted(h)
	for i := range k {
		s.step(s.at.back(i).Opposite())
	}
	for i := k - 1; i >= 0; i-- {
		s.step(h.back(i))
	}
	s.at = h
}

// mix hashes a tile on a cell.
func mix(tile spot, cell int) uint32 {
	x := (uint64(uint16(tile.x))<<48 | uint64(uint16(tile.y))<<32 | uint64(cell)) * 0x9e3779b97f4a7c15
	return uint32((x ^ x>>29) * 0xbf58476d1ce4e5b9 >> 32)
}

var unitSteps = [4]spot{grid.Up: {0, -1}, grid.Down: {0, 1}, grid.Left: {-1, 0}, grid.Right: {1, 0}}

// expand makes the children of the whole layer.
func (s *stage) expand() {
	s.children = s.children[:0]
	for i := range s.layer {
		n := &s.layer[i]
		s.visit(n.history)
		gap := s.spot(s.gap)
		for _, d := range grid.Dirs {
			to := s.gap + s.offsets[d]
			tile := s.tiles[to]
			if tile == wall || d == grid.Dir(n.low&3).Opposite() && s.depth > 0 {
				continue
			}
			from := spot{gap.x + unitSteps[d].x, gap.y + unitSteps[d].y}
			was, is := abs(from.x-tile.x), abs(gap.x-tile.x)
			if d.Vertical() {
				was, is = abs(from.y-tile.y), abs(gap.y-tile.y)
			}
			s.children = append(s.children, *n)
			c := &s.children[len(s.children)-1]
			c.history, c.oldest = n.push(d), grid.Dir(n.high>>62)
			c.key += uint32(to-s.gap) * 0x9e3779b1
			c.pull += s.cost[is] - s.cost[was]
			if d != grid.Dir(n.low&3) {
				c.pull += s.weights.turn
			}
			if tile.y == 0 {
				c.key += mix(tile, s.gap) - mix(tile, to)
				c.astray += uint16(is - was)
				s.places[tile.x] = gap
				c.subgoal = s.estimate(from)
				s.places[tile.x] = from
			} else {
				c.subgoal = s.estimate(from)
			}
			c.score = c.subgoal + c.pull + s.tilt[0][from.x] + s.tilt[1][from.y]
		}
	}
	s.nodes += int64(len(s.children))
}

// estimate returns about what it will cost to place the targets. Each is charged as if the gap had to come from
// the line to fetch it, except the one that is cheapest to fetch next, for which the gap's real distance counts.
// That way the estimate does not jump when a target is placed, which would make the beam shy of placing it.
func (s *stage) estimate(gap spot) int32 {
	w, total, least := &s.weights, int32(0), int32(math.MaxInt32)
	for i, at := range s.places {
		across := int16(i) - at.x
		dx, dy := abs(across), int32(at.y)
		if dx+dy == 0 {
			continue
		}
		gx, gy := gap.x-at.x, gap.y-at.y
		approach := abs(gx) + abs(gy)
		if int32(gx)*int32(across) <= 0 && gy >= 0 { // the gap must go round to get ahead
			approach += 2
			if (dx == 0 || gy == 0) && (dy == 0 || gx == 0) {
				approach += 2
			}
		}
		total += (dx+dy)*w.carry + max(dx-dy, dy-dx)*w.straight + w.away
		least = min(least, approach*w.approach-(dx+dy)*w.credit)
	}
	if least == math.MaxInt32 {
		return 0
	}
	return total + least
}

// advance makes the best children the new layer, and reports whether there were
// any.
func (s *stage) advance(width int) bool {
	s.layer = s.chooser.choose(s.layer[:0], s.children, width)
	if len(s.layer) == 0 {
		return false
	}
	c := &s.layer[0]
	s.visit(c.pop(c.oldest))
	s.step(c.back(0))
	s.at = c.history
	if s.depth >= historySteps {
		s.settled.Push(c.oldest)
	}
	s.depth++
	return true
}

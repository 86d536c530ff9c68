package beam

import (
	"math"
	"math/rand/v2"
	"sort"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

// A Search is a beam over a whole board, under a learned score, that is taken a layer at a time.
// The threads do not change what it finds.
type Search struct {
	layout *score.Layout
	guide  score.Guide
	coding coding
	fanOut int   // the most children that a node has
	keys   []key // by cell
	team   *budget.Team

	puzzle  grid.Puzzle
	goal    uint64 // the goal's hash
	walkers []*walker
	origin  node // stands before the first board, as the ancestor that every path leads back to

	layer, parents []node
	chosen         []child // the parents' children that become the next layer
	children       []child // the layer's children, in chunks
	chunks         []chunk
	best           child
	solved         bool
	level          int // what to add to a stored score to make it relative to the root's
	admission

	// Nodes counts the children that have been scored.
	Nodes int64
}

// A key is the two random numbers for one cell and its tile. A board's hash is the sum, over its tiles, of the
// tile's key times the key of the cell that it is on, less that sum at the root. The low 16 bits of that are zero,
// and hold the gap's cell instead.
type key struct{ tile, cell uint64 }

// A child is a node that has been scored, and may get into the next layer.
type child struct {
	hash  uint64
	score int32
	link  uint32 // its parent's number, above the move from there
}

// MaxWidth is the greatest width that may be asked for. A link has room for four times as many parents, since a
// layer can come out wider than was asked.
const MaxWidth = 1 << 22

func (c child) parent() int { return int(c.link >> 8) }
func (c child) move() move  { return move(c.link) }

// A chunk is the children of a run of nodes, which one thread makes.
type chunk struct {
	children []child
	best     child
	worst    int32
	solved   bool // best is the goal
	_        [16]byte
}

// NewSearch returns a Search for puzzles of a layout. The team may be nil.
func NewSearch(l *score.Layout, g score.Guide, multi bool, team *budget.Team) *Search {
	s := &Search{layout: l, guide: g, coding: singleCoding, fanOut: fanOut(l.Shape, multi), keys: make([]key, l.Span()), team: team}
	if multi {
		s.coding = multiCoding
	}
	rng := rand.NewPCG(0, 0)
	for i := range s.keys {
		s.keys[i] = key{rng.Uint64() << 16, rng.Uint64()}
	}
	s.walkers = make([]*walker, team.Size())
	return s
}

func fanOut(s grid.Shape, multi bool) int {
	if multi {
		return min(max(s.W, s.H)-1, 2*maxPush)
	}
	return 3
}

// Start begins a search from a puzzle that is not solved, for layers up to about some width.
func (s *Search) Start(p grid.Puzzle, width int) {
	root := uint64(s.layout.Number(p.Gap))
	s.puzzle, s.goal, s.solved, s.level = p, uint64(s.layout.Number(p.Home)), false, 0
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			home := &s.keys[s.layout.Number(int(tile))]
			s.goal += home.tile * (home.cell - s.keys[s.layout.Number(cell)].cell)
		}
	}
	for _, w := range s.walkers {
		if w != nil {
			w.base = nil
		}
	}
	s.reset(width * remembered(p))
	s.admit(root)
	s.layer, s.children = append(s.layer[:0], node{base: &s.origin, hash: root}), resized(s.children, 2*s.fanOut)
	s.chunks = resized(s.chunks, 1)
	s.chunks[0] = chunk{children: s.children[:0], best: child{score: math.MaxInt32}, worst: math.MinInt32}
	s.expand(s.walker(0), 0, &s.chunks[0])
	s.gather()
}

func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/8)
	}
	return s[:n]
}

// walker returns a thread's own walker, and makes or loads it if need be.
func (s *Search) walker(thread int) *walker {
	if s.walkers[thread] == nil {
		s.walkers[thread] = &walker{Board: s.layout.NewBoard(s.guide), coding: s.coding}
	}
	w := s.walkers[thread]
	if w.base == nil {
		w.Load(s.puzzle)
		w.base, w.trail, w.used = &s.origin, 0, 0
	}
	return w
}

// Advance makes about width of the best children the next layer, and generates their children. It reports false if
// every child has been in an earlier layer, or if stop returns true. Stop may be nil.
func (s *Search) Advance(width int, stop func() bool) bool {
	s.chosen = s.choose(s.chosen, s.chunks, width)
	n := len(s.chosen)
	if n == 0 {
		return false
	}
	s.level += int(s.best.score)
	s.parents, s.layer, s.children = s.layer, resized(s.parents, n), resized(s.children, n*s.fanOut)
	size := n
	if threads := s.team.Size(); threads > 1 {
		size = max(leastChunk, n/(4*threads)+1)
	}
	size = min(size, mostChunk/s.fanOut)
	s.chunks = resized(s.chunks, (n-1)/size+1)
	var stopped atomic.Bool
	s.team.For(len(s.chunks), func(thread, i int) {
		if i > 0 && size >= mostChunk/s.fanOut && stop != nil && stop() {
			stopped.Store(true)
			return
		}
		s.grow(s.walker(thread), i*size, min(n, (i+1)*size), &s.chunks[i])
	})
	if stopped.Load() {
		return false
	}
	s.gather()
	return true
}

// leastChunk is the fewest nodes that are worth walking a thread's board to. mostChunk is the most children in a
// chunk, so that the clock is read every millisecond.
const leastChunk, mostChunk = 24, 1 << 13

// grow turns a range of the chosen children into nodes of the layer, and expands them.
func (s *Search) grow(w *walker, from, to int, c *chunk) {
	room := s.children[from*s.fanOut : from*s.fanOut : to*s.fanOut]
	*c = chunk{children: room, best: child{score: math.MaxInt32}, worst: math.MinInt32}
	var base *node
	for i := from; i < to; i++ {
		chosen := s.chosen[i]
		n := s.parents[chosen.parent()]
		if used := s.coding.used(&n); used < 64 {
			n.trail |= uint64(chosen.move()) << used
		} else {
			if base == nil || base.hash != n.hash {
				base = new(n)
			}
			n.base, n.trail = base, uint64(chosen.move())
		}
		n.hash, n.score, n.depth = chosen.hash, chosen.score-s.best.score, n.depth+1
		s.layer[i] = n
		s.expand(w, i, c)
	}
}

// expand scores the children of one node of the layer.
func (s *Search) expand(w *walker, i int, c *chunk) {
	n := &s.layer[i]
	w.visit(n)
	// A step never undoes the last, and a push never follows one along the same line.
	barred := uint(0)
	if n.depth > 0 {
		last := s.coding.at(n.trail, w.used-uint(s.coding)).dir()
		barred = 1 << last.Opposite()
		if s.coding == multiCoding {
			barred |= 1 << last
		}
	}
	for d := range grid.Dir(4) {
		next := child{n.hash, n.score, uint32(i)<<8 | uint32(d)}
		for steps := 0; barred>>d&1 == 0; {
			cell, tile := w.Next(d)
			if tile == 0 || steps == maxPush {
				w.back(d, steps)
				break
			}
			next.hash += s.keys[tile].tile*(s.keys[w.Gap()].cell-s.keys[cell].cell) + uint64(cell-w.Gap())
			next.score += w.Change(d)
			c.add(next, next.hash == s.goal)
			if s.coding == singleCoding {
				break
			}
			w.Walk(uint64(d), 1)
			steps, next.link = steps+1, next.link+4
		}
	}
}

func (w *walker) back(d grid.Dir, steps int) {
	if steps > 0 {
		w.push(pushOf(d.Opposite(), steps))
	}
}

func (c *chunk) add(next child, goal bool) {
	c.children, c.worst = append(c.children, next), max(c.worst, next.score)
	if (next.score < c.best.score || goal) && !c.solved {
		c.best, c.solved = next, goal
	}
}

// gather finds the best of the children.
func (s *Search) gather() {
	s.best = child{score: math.MaxInt32}
	for i := range s.chunks {
		c := &s.chunks[i]
		s.Nodes += int64(len(c.children))
		if (c.best.score < s.best.score || c.solved) && !s.solved {
			s.best, s.solved = c.best, c.solved
		}
	}
}

// settle drops the children whose line of descent parted from the best child's more than about the given number of
// moves ago. Walking a board between such distant relatives would take too long.
func (s *Search) settle(moves int) {
	best := s.best.parent()
	ancestor := func(i int) uint64 {
		n := &s.layer[i]
		for depth := n.depth - int32(moves); n.depth > depth && n.base != nil; {
			n = n.base
		}
		return n.hash
	}
	// A layer is in tree order, so the descendants of one ancestor lie together.
	root := ancestor(best)
	from := sort.Search(best, func(i int) bool { return ancestor(i) == root })
	to := best + sort.Search(len(s.layer)-best, func(i int) bool { return ancestor(best+i) != root })
	for i := range s.chunks {
		c := s.chunks[i].children
		first := func(parent int) int { return sort.Search(len(c), func(j int) bool { return c[j].parent() >= parent }) }
		s.chunks[i].children = c[first(from):first(to)]
	}
}

// Solved reports whether the best child is the goal.
func (s *Search) Solved() bool { return s.solved }

// stuck reports whether there are no children, since every gap is in a dead end.
func (s *Search) stuck() bool { return s.best.score == math.MaxInt32 }

// Depth returns how many moves lead to the children.
func (s *Search) Depth() int { return int(s.layer[0].depth) + 1 }

// A Leaf is a child that can be kept while the search goes on.
type Leaf struct {
	// Score is the child's, less the root's.
	Score  int
	parent node
	move   move
	coding coding
}

func (s *Search) leaf(c child) Leaf {
	return Leaf{s.level + int(c.score), s.layer[c.parent()], c.move(), s.coding}
}

// Best returns the goal, or else the child with the lowest score.
func (s *Search) Best() Leaf { return s.leaf(s.best) }

// Sample returns a random child.
func (s *Search) Sample(rng *rand.Rand) Leaf {
	c := s.chunks[rng.IntN(len(s.chunks))].children
	return s.leaf(c[rng.IntN(len(c))])
}

// Path returns the steps from the root.
func (l Leaf) Path() grid.Path {
	path := l.coding.path(&l.parent)
	for range l.move.steps() {
		path.Push(l.move.dir())
	}
	return path
}

// parentOf returns the board before a Leaf's last move. It is good until the search is next used.
func (s *Search) parentOf(l Leaf) *score.Board {
	w := s.walker(0)
	w.visit(&l.parent)
	return w.Board
}

// Puzzle returns the board of a Leaf of this search.
func (s *Search) Puzzle(l Leaf) grid.Puzzle {
	p := s.parentOf(l).Puzzle()
	for range l.move.steps() {
		p.Move(l.move.dir())
	}
	return p
}

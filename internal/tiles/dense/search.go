package dense

import (
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// A Search is IDA* over the sum of some additive tables. It prunes nothing but a step that undoes
// the last, since among walls a path's twin may be blocked.
type Search struct {
	root     walker
	gap      int
	bound    int
	limit    int
	subtrees []subtree
	nodes    atomic.Int64
	solution atomic.Pointer[[]grid.Dir]
}

// A subtree is the descendants of a path.
type subtree struct {
	// path leads to its root, and on to the node at which its search was paused.
	path  []grid.Dir
	depth int // how many steps of path lead to the subtree's root
	done  bool
}

// A walker is a board, with its index in each table.
type walker struct {
	next   *[MaxCells][4]int8
	tiles  [MaxCells]tile // by cell
	tables [MaxCells]struct {
		steps      []uint8
		row, value int
	}

	path   []grid.Dir
	resume []grid.Dir // the rest of the way to where it was paused
	nodes  int64
	poll   func() bool
}

type tile struct{ table, stride int32 }

// NewSearch prepares to solve a solvable puzzle, with tables that have each tile of its room once.
func NewSearch(p grid.Puzzle, tables []*Table) *Search {
	r := tables[0].room
	s := &Search{root: walker{next: &r.next}}
	for i, t := range tables {
		at := &s.root.tables[i]
		for j, home := range t.homes {
			cell := int(r.numbers[slices.Index(p.Tiles, uint16(home))])
			s.root.tiles[cell], at.row = tile{int32(i), int32(t.strides[j])}, at.row+cell*t.strides[j]
		}
		at.steps, at.value = t.steps, int(t.steps[at.row+int(r.numbers[p.Gap])])
		s.bound += at.value - 1
	}
	s.gap = int(r.numbers[p.Gap])
	return s
}

// Bound returns a length that no solution is shorter than.
func (s *Search) Bound() int { return s.bound }

// Nodes returns how many nodes have been generated.
func (s *Search) Nodes() int64 { return s.nodes.Load() }

// enoughSubtrees is how many subtrees it takes to keep every core busy to the end of an iteration.
const enoughSubtrees = 256

// Begin starts an iteration that looks for a solution of at most limit steps.
func (s *Search) Begin(limit int) {
	s.limit, s.subtrees = limit, []subtree{{}}
	for depth := 1; depth < min(limit, 32) && len(s.subtrees) < enoughSubtrees; depth++ {
		var children []subtree
		for _, parent := range s.subtrees {
			gap := s.gap
			for _, d := range parent.path {
				gap = int(s.root.next[gap][d])
			}
			for _, d := range grid.Dirs {
				if s.root.next[gap][d] != grid.Off && (depth == 1 || d != parent.path[depth-2].Opposite()) {
					children = append(children, subtree{path: append(slices.Clip(parent.path), d), depth: depth})
				}
			}
		}
		if len(children) == 0 {
			break
		}
		s.subtrees = children
	}
}

// Run goes on with the iteration until stop returns true. It returns a solution if it finds one, and
// otherwise whether there is none within the limit. It may miss one shorter than the limit, so
// the limit must be a lower bound.
func (s *Search) Run(cores *budget.Pool, stop func() bool) (path grid.Path, found, exhausted bool) {
	over := func() bool { return s.solution.Load() != nil || stop() }
	cores.For(len(s.subtrees), func(i int) {
		if i == 0 || !over() {
			s.explore(&s.subtrees[i], over)
		}
	})
	if steps := s.solution.Load(); steps != nil {
		return grid.PathOf(*steps...), true, false
	}
	s.subtrees = slices.DeleteFunc(s.subtrees, func(t subtree) bool { return t.done })
	return path, false, len(s.subtrees) == 0
}

// How a descent ends.
type outcome uint8

const (
	nothing outcome = iota
	paused
	solved
)

const pollNodes = 1 << 12

func (s *Search) explore(t *subtree, over func() bool) {
	w, gap, h, back := s.root, s.gap, s.bound, grid.Off
	w.path, w.resume = make([]grid.Dir, s.limit+1), t.path[t.depth:]
	w.poll = func() bool {
		s.nodes.Add(w.nodes)
		w.nodes = 0
		return over()
	}
	for i, d := range t.path[:t.depth] {
		to := int(w.next[gap][d])
		moved := w.tiles[to]
		at := &w.tables[moved.table]
		at.row += (gap - to) * int(moved.stride)
		h += int(at.steps[at.row+to]) - at.value
		at.value, w.tiles[gap], w.path[i], gap, back = int(at.steps[at.row+to]), moved, d, to, gap
	}
	result := nothing
	if t.depth+h <= s.limit {
		result = w.descend(gap, back, t.depth, h)
	}
	s.nodes.Add(w.nodes + 1)
	switch result {
	case solved:
		s.solution.Store(&w.path)
	case paused:
		t.path = w.path
	case nothing:
		t.done = true
	}
}

// descend searches below a node whose estimate is h. If it finds a solution or is paused, it cuts w.path to the
// steps that lead to where it stopped.
func (w *walker) descend(gap, back, depth, h int) outcome {
	first := grid.Up
	switch {
	case h == 0:
		w.path = w.path[:depth]
		return solved
	case len(w.resume) > 0:
		first, w.resume = w.resume[0], w.resume[1:]
	case w.nodes >= pollNodes && w.poll():
		w.path = w.path[:depth]
		return paused
	}
	for d := first; d < 4; d++ {
		to := int(w.next[gap%MaxCells][d])
		if to == grid.Off || to == back {
			continue
		}
		w.nodes++
		moved := w.tiles[to%MaxCells]
		at := &w.tables[moved.table%MaxCells]
		row := at.row + (gap-to)*int(moved.stride)
		value := int(at.steps[row+to])
		if depth+1+h+value-at.value >= len(w.path) {
			continue
		}
		oldRow, oldValue := at.row, at.value
		at.row, at.value, w.tiles[gap%MaxCells], w.path[depth] = row, value, moved, d
		if result := w.descend(to, gap, depth+1, h+value-oldValue); result != nothing {
			return result
		}
		at.row, at.value, w.tiles[to%MaxCells] = oldRow, oldValue, moved
	}
	return nothing
}

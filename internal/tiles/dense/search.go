package dense

import (
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// A Search is IDA* over the sum of some additive tables. It prunes nothing but a step that undoes
// the last, since among walls a path's twin may be blocked.
type Search struct {
	idastar.Forest
	root  walker
	gap   int
	bound int
}

// A walker is a board, with its index in each table.
type walker struct {
	next   *[MaxCells][4]int8
	tiles  [MaxCells]tile // by cell
	tables [MaxCells]struct {
		steps      []uint8
		row, value int
	}

	path  []grid.Dir
	nodes int64
	poll  func() bool
}

type tile struct{ table, stride int32 }

// NewSearch prepares to solve a solvable puzzle, with tables that have each tile of its room once.
func NewSearch(p grid.Puzzle, tables []*Table) *Search {
	r := tables[0].room
	s := &Search{Forest: idastar.Forest{Puzzle: p}, root: walker{next: &r.next}}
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

// Run works on the iteration until it ends or stop returns true.
func (s *Search) Run(cores *budget.Pool, stop func() bool) idastar.Outcome {
	return s.Share(cores, stop, s.explore)
}

const pollNodes = 1 << 12

// explore is an idastar.SubtreeSearch.
func (s *Search) explore(prefix grid.Path, stop func() bool) (idastar.Outcome, []grid.Path) {
	w, gap, h, back := s.root, s.gap, s.bound, grid.Off
	w.path = make([]grid.Dir, s.Limit+1)
	w.poll = func() bool {
		s.Made.Add(w.nodes)
		w.nodes = 0
		return stop()
	}
	for i := range prefix.Len() {
		d := prefix.At(i)
		to := int(w.next[gap][d])
		moved := w.tiles[to]
		at := &w.tables[moved.table]
		at.row += (gap - to) * int(moved.stride)
		h += int(at.steps[at.row+to]) - at.value
		at.value, w.tiles[gap], w.path[i], gap, back = int(at.steps[at.row+to]), moved, d, to, gap
	}
	outcome := idastar.Exhausted
	if prefix.Len()+h <= s.Limit {
		outcome = w.descend(gap, back, prefix.Len(), h)
	}
	s.Made.Add(w.nodes + 1)
	if outcome == idastar.Exhausted {
		return outcome, nil
	}
	// After a pause, what is left is the node that was reached, and the later siblings of each node on the way.
	reached := grid.PathOf(w.path...)
	paths := []grid.Path{reached}
	for i := reached.Len() - 1; outcome == idastar.Paused && i >= prefix.Len(); i-- {
		searched := func(sibling grid.Path) bool { return sibling.At(i) <= reached.At(i) }
		paths = append(paths, slices.DeleteFunc(s.Children(reached.Slice(0, i)), searched)...)
	}
	return outcome, paths
}

// descend searches below a node whose estimate is h. If it finds a solution or is paused, it cuts w.path to the
// steps that lead to where it stopped.
func (w *walker) descend(gap, back, depth, h int) idastar.Outcome {
	switch {
	case h == 0:
		w.path = w.path[:depth]
		return idastar.Found
	case w.nodes >= pollNodes && w.poll():
		w.path = w.path[:depth]
		return idastar.Paused
	}
	for d := range grid.Dir(4) {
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
		if result := w.descend(to, gap, depth+1, h+value-oldValue); result != idastar.Exhausted {
			return result
		}
		at.row, at.value, w.tiles[to%MaxCells] = oldRow, oldValue, moved
	}
	return idastar.Exhausted
}

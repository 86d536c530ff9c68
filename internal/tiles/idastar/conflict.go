package idastar

import (
	"sync"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/prune"
)

// ConflictSearch is IDA* that bounds the moves along each axis by linear conflicts, and by inversions.
// It needs no tables, so it serves boards of any size that are near their goal.
type ConflictSearch struct {
	Forest
	automaton *prune.Automaton
	bound     int
	axes      [2]axis  // the root's bounds: the vertical, and then the sideways
	byColumns []uint16 // each tile's place when the goal is read by columns, or nil if inversions are not counted
	walkers   sync.Pool
}

// NewConflictSearch prepares to solve a solvable puzzle.
func NewConflictSearch(p grid.Puzzle, automaton *prune.Automaton) *ConflictSearch {
	across, down := p.ConflictMoves()
	s := &ConflictSearch{Forest: Forest{Puzzle: p}, automaton: automaton}
	s.axes[0] = axis{conflict: down, inversions: p.Inversions()}
	s.axes[1] = axis{conflict: across, inversions: p.Map(grid.Transpose).Inversions()}
	s.axes[0].settle(p.W)
	s.axes[1].settle(p.H)
	s.bound = s.axes[0].moves + s.axes[1].moves
	if s.bound > across+down { // inversions pay only if they raise the root's bound
		for tile := range p.Tiles {
			s.byColumns = append(s.byColumns, uint16(grid.Transpose.Cell(p.Shape, tile)))
		}
	}
	return s
}

// Bound returns the heuristic's lower bound for the puzzle.
func (s *ConflictSearch) Bound() int { return s.bound }

// Run works on the iteration, as Search.Run does.
func (s *ConflictSearch) Run(cores *budget.Pool, stop func() bool) Outcome {
	return s.Share(cores, stop, func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path) {
		w := s.walker()
		defer s.walkers.Put(w)
		w.limit, w.stop, w.prefix, w.paths, w.nodes = s.Limit, stop, prefix, nil, 0
		outcome := w.descend(s.bound, 0)
		s.Made.Add(w.nodes)
		return outcome, w.paths
	})
}

// walker plays moves on its own copy of the board, and takes them back.
type walker struct {
	grid.Puzzle
	transitions   []uint32
	rows, columns []int // the linear conflicts in each row and column
	axes          [2]axis
	byColumns     []uint16
	limit         int
	nodes         int64
	total         *atomic.Int64
	poll          int64 // nodes between calls of stop
	stop          func() bool
	prefix        grid.Path
	path          grid.Path
	paths         []grid.Path // the solution, or what a pause has left
}

// An axis holds the lower bounds on a board's vertical moves, or on its sideways moves.
type axis struct {
	conflict   int // the bound by linear conflicts
	inversions int
	moves      int // the greater of the bounds by conflicts and by inversions
}

// settle works out the better bound, given the length of the line that a move carries a tile across.
func (a *axis) settle(line int) {
	a.moves = max(a.conflict, grid.SortingMoves(a.inversions, line, a.conflict))
}

// walker returns a walker at the root.
func (s *ConflictSearch) walker() *walker {
	if w, ok := s.walkers.Get().(*walker); ok {
		return w
	}
	w := &walker{Puzzle: s.Puzzle.Clone(), transitions: s.automaton.Next, axes: s.axes, byColumns: s.byColumns, total: &s.Made}
	w.poll = int64(16 + 4096/(w.W+w.H)) // a node may cost a pass over a line
	for y := range w.H {
		w.rows = append(w.rows, w.RowConflicts(y))
	}
	for x := range w.W {
		w.columns = append(w.columns, w.ColumnConflicts(x))
	}
	return w
}

// descend searches below the current board, whose bound is h. Previous is the number of the
// automaton's transition that led to it.
func (w *walker) descend(h int, previous uint32) Outcome {
	depth := w.path.Len()
	switch {
	case h == 0:
		w.paths = []grid.Path{w.path.Clone()}
		return Found
	case w.nodes >= w.poll && depth >= w.prefix.Len():
		w.total.Add(w.nodes)
		w.nodes = 0
		if w.stop() {
			w.paths = []grid.Path{w.path.Clone()}
			return Paused
		}
	}
	transition := w.transitions[previous]
	allowed := prune.Allowed(transition)
	if depth < w.prefix.Len() {
		allowed &= 1 << w.prefix.At(depth)
	}
	gap := w.Gap
	x, y := w.XY(gap)
	outcome := Exhausted
	for _, d := range grid.Dirs {
		dx, dy := d.Delta()
		if allowed>>d&1 == 0 || uint(x+dx) >= uint(w.W) || uint(y+dy) >= uint(w.H) {
			continue
		}
		w.nodes++
		to := gap + dy*w.W + dx
		tile := w.Tiles[to]
		w.Tiles[gap], w.Tiles[to], w.Gap = tile, uint16(w.Home), to

		// Only the tile's own row or column can gain or lose a conflict, and only
		// if the tile enters or leaves it.
		homeX, homeY := w.XY(int(tile))
		from, into, home, conflicts := x+dx, x, homeX, &w.columns[homeX]
		if d.Vertical() {
			from, into, home, conflicts = y+dy, y, homeY, &w.rows[homeY]
		}
		before := *conflicts
		if into == home || from == home && before > 0 {
			if d.Vertical() {
				*conflicts = w.RowConflicts(home)
			} else {
				*conflicts = w.ColumnConflicts(home)
			}
		}
		a := &w.axes[d>>1&1]
		was := *a
		a.conflict += grid.Abs(into-home) - grid.Abs(from-home) + 2*(*conflicts-before)
		a.moves = a.conflict
		if w.byColumns != nil && depth+1+h-was.moves+a.moves <= w.limit {
			w.countInversions(a, gap, to)
		}
		next := h - was.moves + a.moves

		if depth+1+next <= w.limit {
			w.path.Push(d)
			if outcome == Paused && next > 0 {
				w.paths = append(w.paths, w.path.Clone())
			} else {
				outcome = w.descend(next, prune.State(transition)+uint32(d))
			}
			w.path.Pop()
		}
		*conflicts, *a = before, was
		w.Tiles[gap], w.Tiles[to], w.Gap = uint16(w.Home), tile, gap
		if outcome == Found {
			break
		}
	}
	return outcome
}

// countInversions updates an axis's inversions and bound, after a tile has moved to cell from the neighbouring
// cell from.
func (w *walker) countInversions(a *axis, cell, from int) {
	first, last := min(cell, from), max(cell, from)
	line, lower := w.W, 0 // lower counts the passed tiles that come before this one in the goal
	if last-first == w.W {
		for _, tile := range w.Tiles[first+1 : last] {
			lower += below(tile, w.Tiles[cell])
		}
	} else {
		own := w.byColumns[w.Tiles[cell]]
		for c := first + w.W; c < len(w.Tiles); c += w.W {
			lower += below(w.byColumns[w.Tiles[c]], own)
		}
		for c := last - w.W; c >= 0; c -= w.W {
			lower += below(w.byColumns[w.Tiles[c]], own)
		}
		line = w.H
	}
	if higher := line - 1 - lower; cell == last {
		a.inversions += higher - lower
	} else {
		a.inversions += lower - higher
	}
	a.settle(line)
}

// below returns 1 if a is less than b, and otherwise 0, with no branch to mispredict.
func below(a, b uint16) int { return int((uint32(a) - uint32(b)) >> 31) }

package idastar

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// PushSearch is IDA* in the multi-tile metric, for boards of up to
// pdb.MaxMultiCells. Its limit rises by one, since a solution's length has no
// fixed parity. Two pushes along one axis are never better than one, so the axes
// alternate; nothing else is pruned.
//
// It goes depth first by batches: the surviving children of a batch are cut into
// batches in their turn, so that each table is read for many boards at once.
type PushSearch struct {
	forest
	puzzle     grid.Puzzle
	heuristics []pdb.PushHeuristic
	limit      int
	nodes      atomic.Int64
}

const (
	pushBatch = 64
	// An iteration is split into about pushSubtrees once the search has made
	// splitNodes, and more as it grows, to keep a pause cheap.
	pushSubtrees = 256
)

// NewPushSearch prepares to solve a solvable puzzle of the heuristics' shape and goal.
func NewPushSearch(heuristics []pdb.PushHeuristic, p grid.Puzzle) *PushSearch {
	return &PushSearch{puzzle: p, heuristics: heuristics}
}

// Bound returns the tables' lower bound for the puzzle.
func (s *PushSearch) Bound() (bound int) {
	for i := range s.heuristics {
		var value [1]uint8
		s.heuristics[i].Read(value[:], []pdb.Places{pdb.PlacesOf(s.puzzle)}, make([]uint64, 1), make([]uintptr, 1))
		bound = max(bound, int(value[0]))
	}
	return bound
}

// Nodes returns how many nodes have been generated.
func (s *PushSearch) Nodes() int64 { return s.nodes.Load() }

// Begin starts an iteration. The limit must be a proven lower bound.
func (s *PushSearch) Begin(limit int) {
	s.limit, s.todo = limit, []grid.Path{{}}
	want := min(s.Nodes()/splitNodes*8, pushSubtrees+s.Nodes()/splitNodes)
	for depth := 1; depth < limit && int64(len(s.todo)) < min(want, 1<<18); depth++ {
		var deeper []grid.Path
		for _, prefix := range s.todo {
			deeper = s.appendPushes(deeper, prefix)
		}
		s.todo = deeper
	}
}

// Resume is Begin for only some subtrees, each named by whole pushes.
func (s *PushSearch) Resume(limit int, subtrees []grid.Path) error {
	s.limit, s.todo = limit, subtrees
	return checkSubtrees(s.puzzle, limit, subtrees, grid.Path.Runs)
}

// appendPushes appends the subtrees that are one push below another.
func (s *PushSearch) appendPushes(subtrees []grid.Path, prefix grid.Path) []grid.Path {
	p, _ := s.puzzle.After(prefix)
	for _, d := range grid.Dirs {
		if prefix.Len() > 0 && d.Vertical() == prefix.At(prefix.Len()-1).Vertical() {
			continue
		}
		longer := prefix.Clone()
		for at, ok := p.Step(p.Gap, d); ok; at, ok = p.Step(at, d) {
			longer.Push(d)
			subtrees = append(subtrees, longer.Clone())
		}
	}
	return subtrees
}

// Run works on the iteration, as Search.Run does. A pause loses the work in the subtrees
// under way, and splits them so that the next loses less.
func (s *PushSearch) Run(cores *budget.Pool, stop func() bool) Outcome {
	goal := pdb.PlacesOf(grid.Solved(s.puzzle.Shape, s.puzzle.Home))
	return s.share(cores, stop, func(prefix grid.Path, stop func() bool) (Outcome, []grid.Path) {
		p, _ := s.puzzle.After(prefix)
		w := pusher{PushSearch: s, goal: goal, stop: stop, levels: make([]level, s.limit-prefix.Runs()+1), axes: 3}
		if prefix.Len() > 0 {
			w.axes = 1 << (prefix.At(prefix.Len()-1)>>1 ^ 1)
		}
		w.levels[0] = level{[]pdb.Places{pdb.PlacesOf(p)}, []int32{0}}
		outcome, at := w.descend(0)
		s.nodes.Add(w.made)
		switch outcome {
		case Found:
			prefix = prefix.Clone()
			prefix.Join(w.trace(at))
			return Found, []grid.Path{prefix}
		case Paused:
			// A subtree pauses only after thousands of nodes, so it is deep enough to split.
			return Paused, s.appendPushes(nil, prefix)
		}
		return Exhausted, nil
	})
}

// level is the boards at one depth that are still to be expanded.
type level struct {
	boards  []pdb.Places
	parents []int32 // twice the parent's place in the level above, plus one if the push was sideways
}

// pusher searches one subtree.
type pusher struct {
	*PushSearch
	goal   pdb.Places
	stop   func() bool
	levels []level
	axes   uint8 // that the first push may take: 1 for vertical, 2 for sideways
	made   int64

	values    []uint8
	scratch   []uint64
	addresses []uintptr
}

func (w *pusher) gap(b pdb.Places) int { return int(b >> (4 * w.puzzle.Home & 63) & 15) }

// descend searches below all the boards of one level. With Found it returns the goal's
// place in the last.
func (w *pusher) descend(depth int) (Outcome, int) {
	here := w.levels[depth]
	if depth == len(w.levels)-1 {
		if at := slices.Index(here.boards, w.goal); at >= 0 {
			return Found, at
		}
		return Exhausted, 0
	}
	for first := 0; first < len(here.boards); first += pushBatch {
		if w.made > pollNodes {
			w.nodes.Add(w.made)
			w.made = 0
			if w.stop() {
				return Paused, 0
			}
		}
		next := &w.levels[depth+1]
		next.boards, next.parents = next.boards[:0], next.parents[:0]
		for i := first; i < min(first+pushBatch, len(here.boards)); i++ {
			axes := w.axes
			if depth > 0 {
				axes = 2 >> (here.parents[i] & 1)
			}
			w.spawn(next, here.boards[i], i, axes)
		}
		w.made += int64(len(next.boards))
		w.sift(next, len(w.levels)-depth-2)
		if outcome, at := w.descend(depth + 1); outcome != Exhausted {
			return outcome, at
		}
	}
	return Exhausted, 0
}

// spawn adds a board's children along some axes to a level.
func (w *pusher) spawn(next *level, board pdb.Places, parent int, axes uint8) {
	const ones, tops = 0x1111111111111111, 0x8888888888888888
	s, start := w.puzzle.Shape, w.gap(board)
	x, y := s.XY(start)
	room, offsets := [4]int{y, s.H - 1 - y, x, s.W - 1 - x}, s.Offsets()
	for d := range 4 {
		if axes>>(d>>1)&1 == 0 {
			continue
		}
		child, gap := uint64(board), start
		for range room[d] {
			to := gap + offsets[d]
			// The lowest nibble that holds the cell is its tile's; unused ones are higher.
			differs := child ^ uint64(to)*ones
			tile := bits.TrailingZeros64((differs-ones)&^differs&tops) - 3
			child ^= uint64(gap^to)<<(tile&63) | uint64(gap^to)<<(4*w.puzzle.Home&63)
			next.boards, next.parents, gap = append(next.boards, pdb.Places(child)), append(next.parents, int32(2*parent+d>>1)), to
		}
	}
}

// sift keeps the boards that no table puts more than left pushes from the goal.
func (w *pusher) sift(l *level, left int) {
	if n := len(l.boards); n > len(w.values) {
		w.values, w.scratch, w.addresses = make([]uint8, 2*n), make([]uint64, 2*n), make([]uintptr, 2*n)
	}
	for g := 0; g < len(w.heuristics) && len(l.boards) > 0; g++ {
		n, kept := len(l.boards), 0
		w.heuristics[g].Read(w.values, l.boards, w.scratch[:n], w.addresses[:n])
		for i, value := range w.values[:n] {
			l.boards[kept], l.parents[kept] = l.boards[i], l.parents[i]
			kept += 1 + (left-int(value))>>(bits.UintSize-1)
		}
		l.boards, l.parents = l.boards[:kept], l.parents[:kept]
	}
}

// trace returns the steps from the subtree's root to a board of the last level.
func (w *pusher) trace(at int) grid.Path {
	var back grid.Path
	for depth := len(w.levels) - 1; depth > 0; depth-- {
		l := w.levels[depth]
		from, d := w.gap(l.boards[at]), grid.Dir(l.parents[at]&1*2)
		at = int(l.parents[at] / 2)
		to := w.gap(w.levels[depth-1].boards[at])
		if to > from {
			d++
		}
		for range w.puzzle.Distance(from, to) {
			back.Push(d)
		}
	}
	return back.Reverse()
}

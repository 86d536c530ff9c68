package idastar

import (
	"slices"
	"sync"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A board's margin in one use of a table is how far its value is below the pushes that are left. A push lowers a
// margin by at most two. So a child is looked up only in the uses where its parent's margin was 0 or 1, and first
// where it was 0, since those are the likeliest to prune it.
//
// The low byte of a PushBoard's Uses has a bit for each use that must still be looked up. The bits above it hold
// the known margins: bit margin*oneMargin+use is set for each use. A PushBoard's Parent is twice the parent's
// place in the level above, plus one if the push was sideways.
const (
	oneMargin  = pdb.PushUses
	knownShift = 2 * oneMargin
	wanted     = 1<<knownShift - 1
	noMargin   = (1<<oneMargin - 1) << knownShift // the known bits for a margin of 0
	maxMargin  = (64-knownShift)/oneMargin - 1
)

// pusher searches one subtree.
type pusher struct {
	*PushSearch
	goal   pdb.Places
	stop   func() bool
	levels [][]pdb.PushBoard // by depth, the boards that are still to be expanded
	axes   uint8             // the axes that the first push may take: 1 for vertical, 2 for sideways
	made   int64

	listed   floorPlan                        // what goal and lines were made for
	lines    [pdb.MaxMultiCells][2][]pushStep // by the gap's cell and the axis
	children []pdb.PushBoard
	values   []uintptr
}

// A floorPlan is a shape and a gap's home, with the second frame in which its boards are looked up.
type floorPlan struct {
	grid.Shape
	home   int
	mirror grid.Symmetry
}

// A pushStep takes the gap one cell on, in each frame.
type pushStep struct {
	to    [2]uint8
	first bool // this step begins a push, from the parent's board
}

var pushers = sync.Pool{New: func() any { return new(pusher) }}

func (s *PushSearch) newPusher(prefix grid.Path, stop func() bool) *pusher {
	w, h := pushers.Get().(*pusher), s.heuristic
	w.PushSearch = s
	if plan := (floorPlan{s.Puzzle.Shape, s.Puzzle.Home, h.Mirror}); w.listed != plan {
		w.listed, w.goal = plan, h.Board(grid.Solved(s.Puzzle.Shape, s.Puzzle.Home), 0).Plain
		w.listSteps()
	}
	w.stop, w.axes, w.made = stop, 3, 0
	if prefix.Len() > 0 {
		w.axes = 1 << (prefix.At(prefix.Len()-1)>>1 ^ 1)
	}
	depths := s.Limit - prefix.Runs() + 1
	w.levels = slices.Grow(w.levels[:0], depths)[:depths]
	p, _ := s.Puzzle.After(prefix)
	w.levels[0] = append(w.levels[0][:0], h.Board(p, (1<<h.Uses-1)<<knownShift))
	return w
}

// release returns the pusher to its pool. The pool outlives a garbage collection, so the pusher must first let
// go of all that leads to the tables, or evicting them would not unmap them.
func (w *pusher) release() {
	w.PushSearch, w.stop = nil, nil
	pushers.Put(w)
}

func (w *pusher) listSteps() {
	s := w.Puzzle.Shape
	for cell := range s.Cells() {
		lines := &w.lines[cell]
		lines[0], lines[1] = lines[0][:0], lines[1][:0]
		for _, d := range grid.Dirs {
			for to, ok := s.Step(cell, d); ok; to, ok = s.Step(to, d) {
				step := pushStep{[2]uint8{uint8(to), uint8(w.heuristic.Mirror.Cell(s, to))}, s.Distance(cell, to) == 1}
				lines[d>>1] = append(lines[d>>1], step)
			}
		}
	}
}

// descend searches below all the boards of one level. With Found it also returns the goal's index in the last
// level.
func (w *pusher) descend(depth int) (Outcome, int) {
	here := w.levels[depth]
	if depth == len(w.levels)-1 {
		if at := slices.IndexFunc(here, func(b pdb.PushBoard) bool { return b.Plain == w.goal }); at >= 0 {
			return Found, at
		}
		return Exhausted, 0
	}
	for first := 0; first < len(here); first += pushBatch {
		if w.made > pushPollNodes {
			w.Made.Add(w.made)
			w.made = 0
			if w.stop() {
				return Paused, 0
			}
		}
		w.children = w.children[:0]
		for i := first; i < min(first+pushBatch, len(here)); i++ {
			if depth > 0 {
				w.spawn(here[i], i, here[i].Parent&1^1)
				continue
			}
			for axis := range 2 {
				if w.axes>>axis&1 != 0 {
					w.spawn(here[i], i, axis)
				}
			}
		}
		w.made += int64(len(w.children))
		w.levels[depth+1] = w.sift(w.levels[depth+1][:0], len(w.levels)-depth-2)
		if outcome, at := w.descend(depth + 1); outcome != Exhausted {
			return outcome, at
		}
	}
	return Exhausted, 0
}

// spawn adds a board's children along one axis to those that are to be sifted.
func (w *pusher) spawn(parent pdb.PushBoard, place, axis int) {
	// The shift takes two from every margin, so that the parent's margins of 0 and 1 become the wanted uses. A
	// margin that the shift brings down to 0 is not looked up, and may really be higher, so it is filed under 1.
	uses := parent.Uses >> knownShift
	uses = uses&^noMargin | uses&noMargin<<oneMargin
	steps, n := w.lines[parent.Plain.Gap()][axis&1], len(w.children)
	w.children = slices.Grow(w.children, len(steps))[:n+len(steps)]
	children, child := w.children[n:], pdb.PushBoard{Uses: uses, Parent: 2*place + axis}
	for i, step := range steps {
		if step.first {
			child.Plain, child.Mirrored = parent.Plain, parent.Mirrored
		}
		child.Plain, child.Mirrored = child.Plain.Step(int(step.to[0])), child.Mirrored.Step(int(step.to[1]))
		children[i] = child
	}
}

// sift appends to kept the children that no table puts more than left pushes from the goal.
func (w *pusher) sift(kept []pdb.PushBoard, left int) []pdb.PushBoard {
	open, n := w.children, len(kept)
	kept = slices.Grow(kept, len(open)+1)[:n+len(open)+1]
	w.values = slices.Grow(w.values[:0], len(open))
	for len(open) > 0 {
		values, still := w.values[:len(open)], 0
		w.heuristic.Read(values, open)
		// Whether a board is kept cannot be predicted, so nothing branches on it.
		for i, value := range values {
			b, margin := open[i], left-int(value)
			b.Uses = b.Uses&(b.Uses-1) | 1<<((uint(min(margin, maxMargin))*oneMargin+knownShift+b.Use())&63)
			alive, done := int(^uint32(margin)>>31), int((b.Uses&wanted-1)>>63)
			kept[n], open[still] = b, b
			n, still = n+alive&done, still+alive&^done
		}
		open = open[:still]
	}
	return kept[:n]
}

// trace returns the steps from the subtree's root to a board of the last level.
func (w *pusher) trace(at int) grid.Path {
	var back grid.Path
	for depth := len(w.levels) - 1; depth > 0; depth-- {
		b := w.levels[depth][at]
		at = b.Parent / 2
		from, to := b.Plain.Gap(), w.levels[depth-1][at].Plain.Gap()
		for range w.Puzzle.Distance(from, to) {
			back.Push(w.Puzzle.Direction(from, to))
		}
	}
	return back.Reverse()
}

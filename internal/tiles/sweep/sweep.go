// Package sweep solves a board a line at a time, from the side farther from the gap's home. Each line
// is the subgoal of a beam search, which prefers the ways that bring the other tiles nearer home. On
// a long, narrow board, or one with only a few tiles astray, this is surer than a beam over the whole.
package sweep

import (
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

// Sweep solves the outer lines of a puzzle.
type Sweep struct {
	Cores *budget.Pool
	// Variants is how many searches, each with its own weights, compete for every
	// stretch of the solution. They run side by side.
	Variants int
	// Multi favours long runs, for the multi-tile metric.
	Multi bool
	// Tuning, if set, is used in place of Hasty, Paired and Thorough.
	Tuning *Tuning
	// Seed varies the weights from one sweep to the next.
	Seed int
	// Afford returns how many more nodes there is time for, given those so far.
	Afford   func(nodes int64) int64
	MaxWidth int
	// Stop is called often, from several goroutines, with the nodes so far.
	Stop func(nodes int64) bool

	// Nodes counts the nodes generated.
	Nodes int64
}

// A variant runs one search, with some of its weights multiplied by lean. It returns its path, its nodes, and
// whether it reached its subgoal.
type variant func(lean float64) (grid.Path, int64, bool)

// Bytes returns about how much memory a sweep needs for each variant.
func Bytes(s grid.Shape, width int) int64 { return int64(s.Cells())*32 + int64(width)*400 }

const (
	minWidth = 3
	// movesPerStep is about how many moves a solution has for each unit of a lower bound.
	movesPerStep = 1.65
	childrenEach = 2.5
	// turnCost is what a change of direction costs in the multi-tile metric.
	turnCost = unit
	// spread is the range of the variants' weights, as a share of the usual ones.
	spread = 0.6
)

// Run solves lines until no more than the given number of cells is left, or it is
// stopped.
func (w *Sweep) Run(p grid.Puzzle, cells int) *reduce.Reduction {
	o, width := reduce.New(p), w.width(p)
	t := w.tuning(p)
	path, _ := w.compete(o.Rest, func(lean float64) (grid.Path, int64, bool) {
		s := newStage(o.Rest, newPotential(o.Rest, t.DescentPower, min(1, t.DescentLevel*lean)), weights{}, nil)
		s.turn = w.turn()
		path := s.descend(width, t, w.stopOf(s))
		return path, s.nodes, true
	})
	o.Play(path)
	for o.Rest.Cells() > cells && !w.Stop(w.Nodes) {
		o.Turn()
		t := w.tuning(o.Rest)
		_, homeY := o.Rest.XY(o.Rest.Home)
		lines := max(1, min(t.Lines, homeY-1))
		if !w.place(o, lines, t) {
			lines = 1
			o.Play(reduce.Line(o.Rest))
		}
		for range lines {
			o.Strip()
		}
	}
	return o
}

// place solves the given number of top lines, and reports whether it could.
func (w *Sweep) place(o *reduce.Reduction, lines int, t *Tuning) bool {
	p := o.Rest
	targets := p.Goal().Tiles[:lines*p.W]
	if slices.Equal(p.Tiles[:len(targets)], targets) {
		return true
	}
	path, ok := w.compete(p, w.subgoal(p, newPotential(p, t.Power, t.Level), targets, w.width(p), t))
	if ok {
		o.Play(path)
	}
	return ok
}

// subgoal returns a search that takes some tiles home.
func (w *Sweep) subgoal(p grid.Puzzle, f potential, targets []uint16, width int, t *Tuning) variant {
	return func(lean float64) (grid.Path, int64, bool) {
		step := t.Approach * lean
		s := newStage(p, f, weights{
			carry: int32(step * t.Carry), straight: int32(step * t.Straight), away: int32(step * t.Away),
			approach: int32(step), credit: int32(step * t.Credit),
		}, targets)
		s.turn = w.turn()
		path, ok := s.place(width, t, w.stopOf(s))
		return path, s.nodes, ok
	}
}

func (w *Sweep) tuning(p grid.Puzzle) *Tuning {
	switch width := w.width(p); {
	case w.Tuning != nil:
		return w.Tuning
	case width < 24:
		return &Hasty
	case width >= 600 && min(p.W, p.H) == 2:
		return &Paired
	}
	return &Thorough
}

func (w *Sweep) stopOf(s *stage) func() bool {
	s.nodes += int64(len(s.tiles) / 2) // charge for setting the stage up
	return func() bool { return w.Stop(w.Nodes + s.nodes) }
}

// turn returns what a change of direction should cost.
func (w *Sweep) turn() int32 {
	if w.Multi {
		return turnCost
	}
	return 0
}

// width spreads the nodes that can be afforded over the moves still to be found.
func (w *Sweep) width(p grid.Puzzle) int {
	moves := float64(movesPerStep*float64(p.Manhattan())) + float64(2*p.Cells()) - 120
	width := float64(w.Afford(w.Nodes)) / (max(moves, 60) * childrenEach * float64(w.Variants))
	return int(max(minWidth, min(width, float64(w.MaxWidth))))
}

// compete runs the variants of a search, and returns the path that promises the
// shortest solution.
func (w *Sweep) compete(p grid.Puzzle, search variant) (best grid.Path, found bool) {
	type attempt struct {
		path     grid.Path
		nodes    int64
		ok       bool
		prospect float64
	}
	attempts := make([]attempt, w.Variants)
	w.Cores.For(len(attempts), func(i int) {
		a := &attempts[i]
		// Multiples of the golden ratio spread any number of variants evenly.
		place := float64((w.Seed*len(attempts)+i)*618%1000)/1000 - 0.3
		a.path, a.nodes, a.ok = search(1 + float64(spread*place))
		if a.ok && len(attempts) > 1 {
			after, _ := p.After(a.path)
			length := a.path.Len()
			if w.Multi {
				length = 2 * a.path.Runs() // a push is worth about two steps
			}
			a.prospect = float64(length) + float64(movesPerStep*float64(after.LinearConflict()))
		}
	})
	least := 0.0
	for _, a := range attempts {
		w.Nodes += a.nodes
		if a.ok && (!found || a.prospect < least) {
			best, least, found = a.path, a.prospect, true
		}
	}
	return best, found
}

package beam

import (
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

// Sweep solves the outer lines of a big puzzle, a few tiles at a time.
type Sweep struct {
	Cores *budget.Pool
	// Variants is how many searches, each with its own weights, compete for every
	// stretch of the solution. They run side by side.
	Variants int
	// Multi favours long runs, for the multi-tile metric.
	Multi bool
	// Seed varies the weights from one sweep to the next.
	Seed int
	// Afford returns how many more nodes there is time for, given those so far.
	Afford   func(nodes int64) float64
	MaxWidth int
	// Stop is called often, from several goroutines, with the nodes so far.
	Stop func(nodes int64) bool

	// Nodes counts those generated.
	Nodes int64
}

// SweepBytes returns about how much memory a sweep needs for each variant.
func SweepBytes(s grid.Shape, width int) int64 { return int64(s.Cells())*32 + int64(width)*400 }

const (
	minWidth = 3
	// movesPerStep is about what each step of a lower bound takes in the end.
	movesPerStep = 1.65
	// turnCost is what a change of direction costs in the multi-tile metric.
	turnCost = unit
	// spread is the range of the variants' weights, as a share of the usual ones.
	spread = 0.6
)

// Run solves lines until no more than the given number of cells is left, or it is
// stopped.
func (w *Sweep) Run(p grid.Puzzle, cells int) *reduce.Reduction {
	o, width := reduce.New(p), w.width(p, 0)
	t := tuningFor(p.Shape, width)
	path, _ := w.compete(o.Rest, func(lean float64) (grid.Path, int64, bool) {
		s := newStage(o.Rest, newField(o.Rest, t.roamPower, min(1, t.roamLevel*lean)), weights{}, 0, 0)
		s.turn = w.turn()
		path := s.roam(width, t, w.stopOf(s))
		return path, s.nodes, true
	})
	o.Play(path)
	for o.Rest.Cells() > cells && !w.Stop(w.Nodes) {
		o.Turn()
		if !w.line(o, tuningFor(p.Shape, w.width(o.Rest, 0))) {
			o.Play(reduce.Line(o.Rest))
		}
		o.Strip()
	}
	return o
}

// line solves the top line in segments, and reports whether it could.
func (w *Sweep) line(o *reduce.Reduction, t *tuning) bool {
	p := &o.Rest
	for fixed, parts := 0, (p.W-1)/t.segment+1; parts > 0; parts-- {
		targets := (p.W - fixed) / parts
		if solved(p.Tiles[fixed:fixed+targets], fixed) {
			fixed += targets
			continue
		}
		f, width := newField(*p, t.power, t.level), w.width(*p, fixed)
		path, ok := w.compete(*p, func(lean float64) (grid.Path, int64, bool) {
			step := t.approach * lean
			s := newStage(*p, f, weights{
				carry: int32(step * t.carry), straight: int32(step * t.straight), away: int32(step * t.away),
				approach: int32(step), credit: int32(step * t.credit),
			}, fixed, targets)
			s.turn = w.turn()
			path, ok := s.place(width, t, w.stopOf(s))
			return path, s.nodes, ok
		})
		if !ok {
			return false
		}
		o.Play(path)
		fixed += targets
	}
	return true
}

func (w *Sweep) stopOf(s *stage) func() bool {
	s.nodes += int64(len(s.tiles) / 2) // for setting it up
	return func() bool { return w.Stop(w.Nodes + s.nodes) }
}

// turn returns what a change of direction should cost.
func (w *Sweep) turn() int32 {
	if w.Multi {
		return turnCost
	}
	return 0
}

func solved(tiles []uint16, first int) bool {
	for i, tile := range tiles {
		if int(tile) != first+i {
			return false
		}
	}
	return true
}

// width spreads the nodes that can be afforded over the moves still to be found.
func (w *Sweep) width(p grid.Puzzle, fixed int) int {
	const childrenEach = 2.5
	moves := float64(movesPerStep*float64(p.Manhattan())) + float64(2*(p.Cells()-fixed)) - 120
	width := w.Afford(w.Nodes) / (max(moves, 60) * childrenEach * float64(w.Variants))
	return int(max(minWidth, min(width, float64(w.MaxWidth))))
}

// compete runs the variants of a search, and returns the path that promises the
// shortest solution.
func (w *Sweep) compete(p grid.Puzzle, search func(lean float64) (grid.Path, int64, bool)) (best grid.Path, found bool) {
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
		if a.path, a.nodes, a.ok = search(1 + float64(spread*place)); a.ok && len(attempts) > 1 {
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
		if w.Nodes += a.nodes; a.ok && (!found || a.prospect < least) {
			best, least, found = a.path, a.prospect, true
		}
	}
	return best, found
}

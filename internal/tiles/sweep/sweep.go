// Package sweep solves a board a line at a time, from the side farther from the gap's home. Each line
// is the subgoal of a beam search, which prefers the ways that bring the other tiles nearer home. On
// a long, narrow board, or one with only a few tiles astray, this is surer than a beam over the whole.
package sweep

import (
	"math"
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
	o := reduce.New(p)
	for o.Rest.Cells() > cells && !w.Stop(w.Nodes) {
		o.Turn()
		o.Play(w.line(o.Rest))
		o.Strip()
	}
	return o
}

// line returns steps that solve the top line. The variants compete, and it takes the path that promises the shortest
// solution. If they all fail, it solves the line as package reduce would.
func (w *Sweep) line(p grid.Puzzle) grid.Path {
	if slices.Equal(p.Tiles[:p.W], p.Goal().Tiles[:p.W]) {
		return grid.Path{}
	}
	width := w.width(p)
	t := &thorough
	if width < 24 {
		t = &hasty
	}
	f, stages := newPotential(p, t.Power, t.Level), make([]*stage, w.Variants)
	prospects := slices.Repeat([]float64{math.Inf(1)}, w.Variants)
	w.Cores.For(w.Variants, func(i int) {
		s := newStage(p, f, w.weights(t, i))
		stages[i] = s
		if s.place(width, t, func() bool { return w.Stop(w.Nodes + s.nodes) }) {
			prospects[i] = w.prospect(p, s.done)
		}
	})
	for _, s := range stages {
		w.Nodes += s.nodes
	}
	least := slices.Min(prospects)
	if math.IsInf(least, 1) {
		return reduce.Line(p)
	}
	return stages[slices.Index(prospects, least)].done
}

// weights returns the weights of one variant.
func (w *Sweep) weights(t *tuning, variant int) weights {
	// Multiples of the golden ratio spread any number of variants evenly.
	place := float64((w.Seed*w.Variants+variant)*618%1000)/1000 - 0.3
	step, turn := t.Approach*(1+float64(spread*place)), int32(0)
	if w.Multi {
		turn = turnCost
	}
	return weights{
		carry: int32(step * t.Carry), straight: int32(step * t.Straight), away: int32(step * t.Away),
		approach: int32(step), credit: int32(step * t.Credit), turn: turn,
	}
}

// prospect returns about how many steps a solution will have if it starts with a path.
func (w *Sweep) prospect(p grid.Puzzle, path grid.Path) float64 {
	after, _ := p.After(path)
	length := path.Len()
	if w.Multi {
		length = 2 * path.Runs() // a push is worth about two steps
	}
	return float64(length) + float64(movesPerStep*float64(after.LinearConflict()))
}

// width spreads the nodes that can be afforded over the moves still to be found.
func (w *Sweep) width(p grid.Puzzle) int {
	moves := float64(movesPerStep*float64(p.Manhattan())) + float64(2*p.Cells()) - 120
	width := float64(w.Afford(w.Nodes)) / (max(moves, 60) * childrenEach * float64(w.Variants))
	return int(max(minWidth, min(width, float64(w.MaxWidth))))
}

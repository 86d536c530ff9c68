package engines

import (
	"cmp"
	"slices"
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pebble"
)

// An enumeration is the prover that solves every assignment, the most promising first, each
// only as far as it might beat the best so far. The least of their bounds is the puzzle's.
type enumeration struct {
	*run
	general general.Puzzle
	open    []choice // the assignments that might still beat the best solution, lowest bound first
	closed  int      // the least bound of the other assignments
}

// enumerable reports whether a puzzle's assignments are few enough to be solved one by one, and to be
// listed in a few hundredths of a second.
func enumerable(p general.Puzzle) bool {
	choices, work := p.Choices(), float64(p.Cells())
	if !p.Open() { // among walls, each assignment needs a test of solvability and true distances
		work *= 20 + work/4
	}
	return p.Gaps() == 1 && (choices == 1 || choices <= 6000 && choices*work < 1e6)
}

type choice struct {
	grid.Puzzle
	lower int
}

func byBound(x, y choice) int { return cmp.Compare(x.lower, y.lower) }

// choices returns a puzzle's solvable assignments, lowest bound first.
func (r *run) choices(p general.Puzzle) (all []choice) {
	several := !p.Open() && p.Choices() > 1 // among walls, parity alone does not say which are solvable
	for q := range p.Assignments() {
		if !several || pebble.Solvable(q) {
			all = append(all, choice{q, QuickBound(q, r.request.Multi)})
		}
	}
	slices.SortStableFunc(all, byBound)
	return all
}

// toBeat returns the length that a new solution must be under to be of use, or 0 if any will do.
func (r *run) toBeat() int {
	if r.Solved && (r.Under == 0 || r.Length < r.Under) {
		return r.Length
	}
	return r.Under
}

// solveAs solves a generalised puzzle that has only one solvable assignment, as that ordinary puzzle. Both
// solutions and bounds carry over.
func (r *run) solveAs(p general.Puzzle, only grid.Puzzle) error {
	request := Request{Aim: r.Aim, Multi: r.request.Multi, Floor: r.Lower, Estimate: r.request.Estimate}
	request.Under = r.toBeat()
	result, err := r.other(Problem{Puzzle: &only}, r.Left(), request, func(result Result, shorter bool) {
		if shorter {
			r.adopt(p, p.Adopt(only, result.Path, request.Multi))
		}
		r.Raise(result.Lower)
		if result.Left > 0 {
			r.rest.Left = result.Left
			r.report(Event{})
		}
	})
	r.Iterations, r.inherited = result.Iterations, true
	return err
}

func (r *run) enumeration(p general.Puzzle, choices []choice) engine {
	e := &enumeration{run: r, general: p, open: choices, closed: 1 << 30}
	return engine{Work: e.Prove, Proves: true, Restarts: true}
}

// Prove works on the assignment with the least bound. Only its bound is kept from one turn to the next.
func (e *enumeration) Prove(slice time.Duration) error {
	if len(e.open) == 0 {
		return schedule.ErrDone
	}
	defer e.Account(e.Now(), 0, 0)
	c, request := e.open[0], Request{Multi: e.request.Multi, Floor: e.open[0].lower}
	request.Optimal, request.Under = true, e.toBeat()
	found := func(path grid.Path) { e.adopt(e.general, e.general.Adopt(c.Puzzle, path, request.Multi)) }
	result, err := e.part(c.Puzzle, slice, request, found)
	c.lower, e.open = result.Lower, e.open[1:]
	if e.Solved && c.lower >= e.Length || e.Under > 0 && c.lower >= e.Under {
		e.closed, err = min(e.closed, c.lower), nil
	} else {
		at, _ := slices.BinarySearchFunc(e.open, c, byBound)
		e.open = slices.Insert(e.open, at, c)
	}
	least := e.closed
	if len(e.open) > 0 {
		least = min(least, e.open[0].lower)
	}
	e.Raise(least)
	return err
}

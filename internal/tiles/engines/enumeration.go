package engines

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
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
	open    []choice // those that might, by their bounds
	later   []choice // those that have had a turn in this pass
	closed  int      // the least bound of the rest
}

// enumerable reports whether a puzzle's assignments are few enough to be solved one by one, and to be
// listed in a few hundredths of a second.
func enumerable(p general.Puzzle) bool {
	choices, work := p.Choices(), float64(p.Cells())
	if !p.Open() { // each needs a ruling and true distances
		work *= 20 + work/4
	}
	return p.Gaps() == 1 && (choices == 1 || choices <= 6000 && choices*work < 1e6)
}

type choice struct {
	grid.Puzzle
	lower int
}

func byBound(x, y choice) int { return cmp.Compare(x.lower, y.lower) }

func (r *run) newEnumeration(p general.Puzzle) *enumeration {
	e := &enumeration{run: r, general: p, closed: 1 << 30}
	several := !p.Open() && p.Choices() > 1 // and parity does not say which of those are solvable
	for q := range p.Assignments() {
		if !several || pebble.Solvable(q) {
			e.open = append(e.open, choice{q, QuickBound(q, r.terms.Multi)})
		}
	}
	slices.SortStableFunc(e.open, byBound)
	return e
}

// Predict implements schedule.Prover. There is no improver to give way to.
func (*enumeration) Predict(int) time.Duration { return 0 }

// Prove implements schedule.Prover. A search of one assignment cannot be paused, so it takes
// most of the time that is left, whatever the slice.
func (e *enumeration) Prove(time.Duration) error {
	if len(e.open) == 0 {
		slices.SortStableFunc(e.later, byBound)
		e.open, e.later = e.later, nil
	}
	if len(e.open) == 0 {
		return schedule.ErrDone
	}
	defer e.Account(e.Now(), 0, 0)
	c, terms, slice := e.open[0], Terms{Multi: e.terms.Multi}, e.Left()
	e.open = e.open[1:]
	if terms.Under = e.Under; e.Solved && (e.Under == 0 || e.Length < e.Under) {
		terms.Under = e.Length
	}
	if len(e.open)+len(e.later) > 0 && !e.Endless() {
		slice = budget.Scale(slice, 0.8)
	}
	var err error
	if terms.Under == 0 || c.lower < terms.Under {
		var result Result
		terms.Optimal, terms.Floor = e.Optimal, c.lower
		result, err = e.part(c.Puzzle, slice, terms, func(path grid.Path) { e.adopt(e.general, e.general.Adopt(c.Puzzle, path, terms.Multi)) })
		c.lower = result.Lower
		if err == nil && !result.Solved && !e.Solved { // not even a first solution fits
			err = context.DeadlineExceeded
		}
	}
	if e.Solved && c.lower >= e.Length || e.Under > 0 && c.lower >= e.Under {
		e.closed, err = min(e.closed, c.lower), nil
	} else {
		e.later = append(e.later, c)
	}
	least := e.closed
	for _, c := range slices.Concat(e.open[:min(1, len(e.open))], e.later) {
		least = min(least, c.lower)
	}
	e.Raise(least)
	return err
}

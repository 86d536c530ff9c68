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
)

// maxChoices is the most assignments that are solved one by one.
const maxChoices = 6000

// solveGeneral solves a puzzle with like tiles, wildcards, several gaps or walls.
func (r *run) solveGeneral(p general.Puzzle) error {
	if choices := p.Choices(); p.Open() && p.Gaps() == 1 && choices <= maxChoices && choices*float64(p.Cells()) < 1e6 {
		return r.Work(schedule.Engines{Provers: []schedule.Prover{r.newEnumeration(p)}})
	}
	e := schedule.Engines{Opening: 2 * time.Millisecond}
	searchable := p.Cells()*p.Gaps() <= 64*maxSearchedCells // one expansion must not outlast a limit
	if p.Open() {
		e.Improvers = append(e.Improvers, r.nearest(p))
	} else if searchable {
		staged := general.NewStaged(p, r.Memory)
		defer staged.Close()
		e.Improvers = append(e.Improvers, r.inStages(p, staged))
	}
	if searchable && (p.Cells() <= 36 || !p.Open() && p.Cells() <= maxSearchedCells) {
		e.Improvers = append(e.Improvers, r.weighted(p))
	}
	if searchable && p.Cells() <= maxSearchedCells {
		best := r.newAStar(p)
		defer best.search.Close()
		e.Provers = append(e.Provers, best)
	}
	return r.Work(e)
}

// nearest returns the improver that solves the assignment which keeps tiles nearest home.
func (r *run) nearest(puzzle general.Puzzle) schedule.ImproverFunc {
	p, q, lead := puzzle.Ready()
	return func(slice time.Duration) error {
		defer r.Account(r.Now(), 0, 0)
		if !q.Solvable() {
			return schedule.ErrDone
		}
		if !r.Solved { // so that a first solution is not begun again and again
			slice = max(slice, min(r.Left(), time.Duration(q.Manhattan())*16*(reduceStep+r.terms.delivery)))
		}
		result, err := r.part(q, slice, Terms{Multi: r.terms.Multi}, func(path grid.Path) {
			r.adopt(p, lead.Then(p.Adopt(q, path, r.terms.Multi)))
		})
		switch {
		case err == nil && result.Proven():
			return schedule.ErrDone
		case err == nil && !r.Solved && slice >= r.Left(): // not even a first solution fits
			return context.DeadlineExceeded
		}
		return err
	}
}

// inStages returns the improver that places tiles a few at a time.
func (r *run) inStages(p general.Puzzle, s *general.Staged) schedule.ImproverFunc {
	return func(slice time.Duration) error {
		var state general.State
		r.Spend(slice, priceOfNode(p), s.Nodes, func(_ *budget.Pool, stop func() bool) { state = s.Run(stop) })
		switch state {
		case general.Paused:
			return nil
		case general.Full:
			s.Close()
			return budget.ErrMemory
		case general.Found:
			r.adopt(p, s.Moves)
		case general.Exhausted:
		}
		return schedule.ErrDone
	}
}

// weighted returns the improver that runs weighted A*, less greedily each time.
func (r *run) weighted(p general.Puzzle) schedule.ImproverFunc {
	weight := 8
	return func(slice time.Duration) error {
		s := general.NewSearch(p, r.terms.Multi, weight, r.Memory)
		defer s.Close()
		state, err := r.searchFor(s, slice, func() bool { return false })
		if state == general.Found && weight > 2 {
			weight, err = max(2, weight-2), nil
		}
		return err
	}
}

// An enumeration is the prover that solves every assignment, the most promising first, each
// only as far as it might beat the best so far. The least of their bounds is the puzzle's.
type enumeration struct {
	*run
	general general.Puzzle
	open    []choice // those that might, by their bounds
	later   []choice // those that have had a turn in this pass
	closed  int      // the least bound of the rest
}

type choice struct {
	grid.Puzzle
	lower int
}

func byBound(x, y choice) int { return cmp.Compare(x.lower, y.lower) }

func (r *run) newEnumeration(p general.Puzzle) *enumeration {
	e := &enumeration{run: r, general: p, closed: 1 << 30}
	for q := range p.Assignments() {
		e.open = append(e.open, choice{q, QuickBound(q, r.terms.Multi)})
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

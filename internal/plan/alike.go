package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

const (
	// maxChoices is the most assignments that are solved one by one.
	maxChoices = 6000
	// maxSearchedCells is the size past which remembering boards gets nowhere.
	maxSearchedCells = 2500
)

// ExhaustedError says that a search saw every board that can be reached, and none is
// the goal.
type ExhaustedError struct{ Boards int }

func (e *ExhaustedError) Error() string {
	return fmt.Sprintf("none of the %d boards that can be reached from it is the goal", e.Boards)
}

// SolveAlike is Solve for a puzzle with like tiles, several gaps or walls. It need not be
// known to be solvable.
func (p *Planner) SolveAlike(ctx context.Context, puzzle general.Puzzle, terms Terms) (Result, error) {
	if farm := farmOf(ctx); farm != nil {
		return distribute(ctx, farm, Task{Alike: &puzzle}, terms)
	}
	p.cores.Enter()
	defer p.cores.Leave()
	r, cancel := p.newRun(ctx, terms, newClock(terms))
	defer cancel()
	r.start(puzzle.Bound(r.Multi))
	a := &alikeRun{run: r, puzzle: puzzle}
	if choices := puzzle.Choices(); puzzle.Open() && puzzle.Gaps() == 1 && choices <= maxChoices && choices*float64(puzzle.Cells()) < 1e6 {
		a.tryEach()
	} else {
		a.search()
	}
	return r.Result, r.err
}

type alikeRun struct {
	*run
	puzzle general.Puzzle
}

func (a *alikeRun) adopt(m general.Moves) {
	a.offerMoves(m.Path, m.Cells, m.Length(a.puzzle.Shape, a.Multi))
}

// solveAs works on one assignment for a while.
func (a *alikeRun) solveAs(q grid.Puzzle, slice time.Duration, under int) Result {
	return a.part(q, slice, Terms{Multi: a.Multi, Under: under}, func(path grid.Path) { a.adopt(a.puzzle.Adopt(q, path)) })
}

// solveNearest works on the assignment that keeps tiles nearest, and reports whether there is no
// more to be had from it.
func (a *alikeRun) solveNearest(slice time.Duration) bool {
	p, lead := a.puzzle.Ready()
	q := p.Assign()
	return !q.Solvable() || a.part(q, slice, Terms{Multi: a.Multi}, func(path grid.Path) { a.adopt(lead.Then(p.Adopt(q, path))) }).Proven()
}

// advance places tiles a few at a time for a while, and reports whether it can go on.
func (a *alikeRun) advance(s *general.Staged, slice time.Duration) bool {
	var state general.State
	a.spend(slice, alikeNode, s.Nodes, func(_ *budget.Pool, stop func() bool) { state = s.Run(stop) })
	if state == general.Found {
		a.adopt(s.Moves)
	}
	return state == general.Paused
}

// tryEach solves every assignment, the most promising first, each only as far as it might
// beat the best so far. The least of their bounds is the puzzle's.
func (a *alikeRun) tryEach() {
	type choice struct {
		grid.Puzzle
		lower int
	}
	var choices []choice
	for q := range a.puzzle.Assignments() {
		choices = append(choices, choice{q, quickBound(q, a.Multi)})
	}
	slices.SortStableFunc(choices, func(x, y choice) int { return cmp.Compare(x.lower, y.lower) })
	least := int(^uint(0) >> 1) // among those already tried
	for i, c := range choices {
		if a.raise(min(least, c.lower)); a.over() || a.Solved && c.lower >= a.Length {
			least = min(least, c.lower)
			break
		}
		under := a.Under
		if a.Solved && (under == 0 || a.Length < under) {
			under = a.Length
		}
		slice := a.left()
		if i+1 < len(choices) && !a.endless() {
			slice = scale(slice, 0.8)
		}
		least = min(least, a.solveAs(c.Puzzle, slice, under).Lower)
	}
	a.raise(least)
}

// search works in ever longer rounds, each of which gives A* some time and then looks for
// a shorter solution another way.
func (a *alikeRun) search() {
	best := general.NewSearch(a.puzzle, a.Multi, 1, a.memory)
	defer best.Close()
	searching, assigned := a.puzzle.Cells() <= maxSearchedCells || !a.puzzle.Open(), !a.puzzle.Open()
	staged, staging := general.NewStaged(a.puzzle, a.memory), !a.puzzle.Open()
	defer staged.Close()
	end := a.limit
	for round, weight := firstRound, 8; !a.over(); round, weight = scale(round, 3), max(2, weight-1) {
		if !a.endless() && !a.counted() {
			a.limit = end - time.Duration(a.Path.Len())*2*deliverStep
		}
		share := 0.6
		if a.puzzle.Cells() > 36 && a.Solved && a.Length > a.Lower+40 {
			share = 0.02 // no proof is in sight
		}
		if staging && !a.Solved && round > firstRound {
			share = 0.2
		}
		if round*4 > a.left() {
			round = a.left()
		}
		if searching {
			searching = a.runSearch(best, scale(round, share), true)
		}
		switch slice := scale(round, 1-share); {
		case a.over():
		case staging:
			staging = a.advance(staged, slice)
		case !assigned && (a.puzzle.Cells() > 36 || weight%2 == 0 || !searching):
			assigned = a.solveNearest(slice)
		case searching:
			hasty := general.NewSearch(a.puzzle, a.Multi, weight, a.memory)
			a.runSearch(hasty, slice, false)
			hasty.Close()
		default:
			a.err = ErrMemory
		}
	}
}

// runSearch gives a search some time, and reports whether it can go on.
func (a *alikeRun) runSearch(s *general.Search, slice time.Duration, exact bool) bool {
	var state general.State
	a.spend(slice, alikeNode, func() int64 { return s.Nodes }, func(_ *budget.Pool, stop func() bool) {
		state = s.Run(func() bool { return stop() || exact && a.Solved && s.Bound() >= a.Length })
	})
	if state == general.Exhausted {
		a.err = &ExhaustedError{s.Boards()}
		return false
	}
	if exact {
		a.raise(s.Bound())
	}
	switch {
	case state == general.Found:
		a.adopt(s.Moves())
	case state == general.Full && a.counted():
		a.err = ErrMemory
	case state == general.Full:
		s.Close()
	}
	return state == general.Paused
}

// bestFirst lets A* stand in for a search that works an iteration at a time.
type bestFirst struct {
	search *general.Search
	limit  int
	state  general.State
}

func (b *bestFirst) Begin(limit int)          { b.limit = limit }
func (b *bestFirst) Nodes() int64             { return b.search.Nodes }
func (b *bestFirst) Path() (grid.Path, error) { return b.search.Moves().Path, nil }

func (b *bestFirst) Run(_ *budget.Pool, stop func() bool) idastar.Outcome {
	if b.state == general.Paused {
		b.state = b.search.Run(func() bool { return stop() || b.search.Bound() > b.limit })
	}
	switch {
	case b.search.Bound() > b.limit:
		return idastar.Exhausted
	case b.state == general.Found:
		return idastar.Found
	}
	return idastar.Paused
}

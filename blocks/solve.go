package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// A request is what a caller wants of a search, beyond its limits. The zero request asks for a proof.
type request struct {
	anytime   bool           // a solution that is not proven shortest is no error
	anyWillDo bool           // the search may end at its first solution
	under     int            // if not 0, the search may end once it has proven that no solution is shorter than this
	known     []Move         // a solution to start from, or nil
	progress  func(Solution) // hears of each better solution or bound, unless it is nil
}

// Anytime returns a Solver that shares this one's limits, and accepts a solution that they left unproven:
// from its Solve and SolveList, that comes with no error.
func (s *Solver) Anytime() *Solver {
	t := *s
	t.anytime = true
	return &t
}

// WithProgress returns a Solver that shares this one's limits, and whose Solve and SolveList call a
// function when the solution or the bound gets better, once a search has lasted a few milliseconds. The
// search waits for it. For a list it is called from several goroutines at once.
func (s *Solver) WithProgress(hear func(Solution)) *Solver {
	t := *s
	t.progress = hear
	return &t
}

// From returns a Solver that shares this one's limits, and whose Solve starts from a known solution and
// never returns a longer one. Moves that do not solve the puzzle are an error.
func (s *Solver) From(moves []Move) *Solver {
	t := *s
	t.known = append([]Move{}, moves...) // not nil even if there are none
	return &t
}

// Solve returns a shortest solution. The error is an [*UnsolvableError] if there is none, a
// [*slide.LimitError] if time or memory ran out first, and the context's if it was cancelled. With
// either of the last two come the best solution found, if any, and a lower bound.
func (s *Solver) Solve(ctx context.Context, p Puzzle, metric Metric) (Solution, error) {
	b, end := s.begin(ctx)
	defer end()
	return s.solveWithin(ctx, b, p, metric, s.request)
}

// solveWithin is Solve with a budget that has begun.
func (s *Solver) solveWithin(ctx context.Context, b budget.Budget, p Puzzle, metric Metric, r request) (Solution, error) {
	sol, err := solve(b, p, metric, r)
	switch {
	case err == nil || sol.Found && r.anytime && !errors.Is(ctx.Err(), context.Canceled):
		return sol, nil
	case sol.Found:
		proven := fmt.Sprintf("with a solution of %d moves, and proof that none is shorter than %d", len(sol.Moves), sol.LowerBound)
		return sol, s.limited(ctx, err, proven)
	}
	proven := fmt.Sprintf("after %d positions, but no solution is shorter than %d moves", sol.Positions, sol.LowerBound)
	return sol, s.limited(ctx, err, proven)
}

// Check returns nil if a puzzle has a solution. No rule decides that, so it searches, but only until it has
// found any solution at all. The errors are those of [Solver.Solve].
func (s *Solver) Check(ctx context.Context, p Puzzle) error {
	b, end := s.begin(ctx)
	defer end()
	_, err := s.solveWithin(ctx, b, p, PerPiece, request{anytime: true, anyWillDo: true})
	return err
}

const (
	// delivery is about what it takes to find a move's path, replay it and print it.
	delivery = 50 * time.Microsecond
	// quietStart is how long a search must have lasted before its progress is reported.
	quietStart = 5 * time.Millisecond
)

// solve runs the engines on a puzzle. If a limit stops them, the error still has to go through Solver.limited.
func solve(b budget.Budget, p Puzzle, metric Metric, r request) (Solution, error) {
	sol, began := Solution{Start: p, Metric: metric}, time.Now()
	if err := searchable(p, metric); err != nil {
		return sol, err
	}
	run := &blocksearch.Run{Budget: b, Delivery: delivery}
	run.Under, run.AnyWillDo = r.under, r.anyWillDo
	if r.known != nil {
		moves, err := p.straighten(r.known, metric)
		if err != nil {
			return sol, err
		}
		sol.Found, sol.Moves, run.Under = true, moves, len(moves)
	}
	update := func() (err error) {
		sol.LowerBound, sol.Positions, sol.Elapsed = run.Lower, run.Nodes, time.Since(began)
		improved := run.Solved && (!sol.Found || run.Length < len(sol.Moves))
		if improved {
			sol.Found, sol.Moves = true, Regroup(p.withPaths(run.Solution, metric), metric)
		}
		if improved && !p.isSolvedBy(sol.Moves) || sol.Found && len(sol.Moves) < sol.LowerBound {
			sol.Found, sol.Moves = false, nil
			err = errors.New("internal error: a solution failed its replay, or is shorter than its bound; please report this puzzle")
		}
		sol.Optimal = sol.Found && len(sol.Moves) == sol.LowerBound
		return err
	}
	if r.progress != nil {
		run.Changed = func() {
			if time.Since(began) >= quietStart && update() == nil {
				r.progress(sol)
			}
		}
	}
	stopped := blocksearch.Solve(run, p.plain(), metric.plain())
	if err := update(); err != nil || sol.Optimal {
		return sol, err
	}
	deadlock, ok := errors.AsType[*blocksearch.Deadlock](stopped)
	if !ok {
		return sol, cmp.Or(stopped, blocksearch.ErrInterrupted)
	}
	unsolvable := &UnsolvableError{Positions: deadlock.Positions}
	for _, i := range deadlock.Pieces {
		unsolvable.Pieces += p.pieces[i].Name + p.separator()
	}
	sol.LowerBound, sol.Positions = 0, cmp.Or(deadlock.Positions, sol.Positions)
	return sol, unsolvable
}

// isSolvedBy plays some moves by the plain rules, which share nothing with the search.
func (p Puzzle) isSolvedBy(moves []Move) bool {
	var err error
	for i := 0; err == nil && i < len(moves); i++ {
		p, err = p.Apply(moves[i])
	}
	return err == nil && p.Solved()
}

// straighten returns a solution in a metric, without the stretches that come back to where they began.
func (p Puzzle) straighten(moves []Move, metric Metric) ([]Move, error) {
	var kept []Move
	trail := []string{p.String()} // the position before each kept move, and after the last
	places := map[string]int{p.String(): 0}
	for i, m := range moves {
		var err error
		p, err = p.Apply(m)
		if err != nil {
			return nil, fmt.Errorf("the moves to start from are no solution: move %d is illegal: %w", i+1, err)
		}
		here := p.String()
		if at, seen := places[here]; seen && at < len(trail) && trail[at] == here {
			kept, trail = kept[:at], trail[:at+1]
		} else {
			places[here], kept, trail = len(trail), append(kept, m), append(trail, here)
		}
	}
	if !p.Solved() {
		return nil, errors.New("the moves to start from are no solution: they do not end at the goal")
	}
	return Regroup(kept, metric), nil
}

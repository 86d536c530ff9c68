package engines

import (
	"errors"
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// part calls other for an ordinary puzzle, and passes each shorter solution of it to found.
func (r *run) part(p grid.Puzzle, slice time.Duration, request Request, found func(grid.Path)) (Result, error) {
	return r.other(Problem{Puzzle: &p}, slice, request, func(result Result, shorter bool) {
		if shorter {
			found(result.Path)
		}
	})
}

// other solves a second problem, such as a part of the run's puzzle, within a slice of the run's budget. It calls
// news with each result, and whether that has a shorter solution than the last. A bound for the second problem
// need not hold for the run's puzzle, so other does not raise the run's bound.
func (r *run) other(p Problem, slice time.Duration, request Request, news func(result Result, shorter bool)) (Result, error) {
	best := -1
	pass := func(result Result) {
		shorter := result.Solved && result.Length != best
		if shorter {
			best = result.Length
		}
		news(result, shorter)
	}
	request.Effort, request.AnyWillDo, request.Waiting = r.request.Effort, request.AnyWillDo || r.AnyWillDo, r.request.Waiting
	request.delivery = r.request.delivery
	request.Report = func(e Event) {
		pass(e.Result)
		if e.Building != "" || e.Note != "" {
			r.report(e)
		}
	}
	result, err := r.solver.solve(r.Within(slice), p, request)
	pass(result)
	r.Nodes += result.Nodes
	if _, short := errors.AsType[*EffortError](err); short && slice < r.Left() {
		err = nil // a longer slice may do
	}
	return result, err
}

// regrouping returns the improver for the multi-tile metric that solves the puzzle in the single-tile one,
// and counts the pushes in that solution.
func (r *run) regrouping() engine { return r.regroupingOf(Problem{Puzzle: &r.puzzle}, r.puzzle.Shape) }

func (r *run) regroupingOf(p Problem, s grid.Shape) engine {
	var known *Result
	return r.attempts(func(slice time.Duration) error {
		result, err := r.other(p, slice, Request{From: known}, func(result Result, shorter bool) {
			if shorter {
				moves := general.Moves{Path: result.Path, Cells: result.Cells}
				r.Offer(moves, moves.Length(s, true))
			}
		})
		result.Nodes = 0 // other has added them to the run's
		known = &result
		if err == nil && result.Proven() {
			return schedule.ErrDone
		}
		return err
	})
}

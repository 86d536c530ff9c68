package engines

import (
	"context"
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pebble"
)

// An assignment is an ordinary puzzle that stands for a generalised one, with a home chosen for every tile.
type assignment struct {
	grid.Puzzle
	lead  general.Moves  // the moves to make first, which some puzzles need before any assignment is solvable
	ready general.Puzzle // the generalised puzzle after those moves
}

// assign gives the tiles of a solvable puzzle homes nearby.
func (r *run) assign(p general.Puzzle) (a assignment, err error) {
	if p.Open() {
		a.ready, a.Puzzle, a.lead = p.Ready()
		return a, nil
	}
	ctx, cancel := r.Context()
	defer cancel()
	a.ready, a.Puzzle, a.lead, err = pebble.Ready(p, r.limit(ctx, 9))
	return a, err
}

// moves turns a solution of the assignment into moves of the generalised puzzle.
func (a *assignment) moves(path grid.Path, multi bool) general.Moves {
	return a.lead.Then(a.ready.Adopt(a.Puzzle, path, multi))
}

// nearest returns the improver that solves the assignment which keeps tiles nearest home. With once, it
// stops at a first solution.
func (r *run) nearest(p general.Puzzle, once bool) engine {
	var a assignment
	return r.attempts(func(slice time.Duration) (err error) {
		if once && r.Solved {
			return schedule.ErrDone
		}
		if a.Tiles == nil {
			a, err = r.assign(p)
			if err != nil {
				return err
			} else if !a.Solvable() {
				return schedule.ErrDone
			}
		}
		// Allow enough time for a first solution, or it would be begun and abandoned again and again.
		if !r.Solved {
			slice = max(slice, min(r.Left(), time.Duration(a.Manhattan())*16*(reduceStep+r.request.delivery)))
		}
		found := func(path grid.Path) { r.adopt(p, a.moves(path, r.request.Multi)) }
		result, err := r.part(a.Puzzle, slice, Request{Multi: r.request.Multi}, found)
		if err == nil && !r.Solved && !r.Counted() && slice < r.Left() { // a busy machine took the slice away
			result, err = r.part(a.Puzzle, r.Left(), Request{Aim: schedule.Aim{AnyWillDo: true}, Multi: r.request.Multi}, found)
		}
		switch {
		case err == nil && result.Proven():
			return schedule.ErrDone
		case err == nil && !r.Solved && slice >= r.Left(): // not even a first solution fits
			return context.DeadlineExceeded
		}
		return err
	})
}

// stages is about how many times the homes are given out afresh in one solution.
const stages = 16

// reassigning returns the improver that runs a beam for some moves at a time, and before each stretch
// gives the tiles the homes that have become nearest.
func (r *run) reassigning(start general.Puzzle) engine {
	return r.attempts(func(slice time.Duration) error {
		slice, err := r.beforeReducing(slice)
		if slice <= 0 || !r.Solved {
			return err
		}
		var moves general.Moves
		end, p, stretch := r.Now()+slice, start, 0
		for stage := 0; !p.Reached(p.Tiles); stage++ {
			a, err := r.assign(p)
			r.Charge(time.Duration(p.Cells()) * assignCell)
			if err != nil || r.Interrupted() || moves.Length(p.Shape, r.request.Multi) >= r.Length {
				return err
			}
			expected := expectedMoves(a.Puzzle, r.request.Multi)
			stretch = max(stretch, 2*beam.LeastInterval+1, expected/stages)
			last := expected < 2*stretch || stage > 3*stages || r.Now() >= end
			l := beam.Learned{Expected: expected, Limit: stretch}
			if last {
				l.Limit = 0
			}
			reduction, err := r.runBeam(&l, a.Puzzle, end-r.Now(), new(int))
			if err == nil && last {
				err = r.complete(reduction)
			}
			if err != nil {
				return err
			}
			made := a.moves(reduction.Path, r.request.Multi)
			moves, p = moves.Then(made), p.After(made)
		}
		r.adopt(start, moves)
		return nil
	})
}

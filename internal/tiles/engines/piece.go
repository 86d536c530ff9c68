package engines

import (
	"context"
	"errors"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// This file is a cluster worker's side of a shared proof: it works on the pieces that the coordinator hands out.

// A Piece is some work on a solvable puzzle that needs a search, in the single-tile metric.
type Piece struct {
	Puzzle grid.Puzzle
	From   *Result
	// Time is how long to work, apart from getting tables, and Ahead how much more work with
	// the same tables may be expected.
	Time, Ahead time.Duration
}

// SearchSubtrees searches From.Subtrees for a solution as short as From.Lower. The Result has
// that solution, or the subtrees still left, or a higher Lower if they had none. That bound
// holds for those subtrees alone.
func (s *Solver) SearchSubtrees(ctx context.Context, p Piece, report func(Event)) (Result, error) {
	b, end := s.Begin(ctx, time.Time{}, 0)
	defer end()
	r := s.newRun(b, Request{From: p.From, Track: true, Report: report})
	r.take(p.Puzzle)
	var d *deepening
	if r.puzzle.Cells() <= pdb.MaxCells {
		t := r.newTabled()
		defer func() { t.tiers.Searched(r.Nodes - p.From.Nodes) }()
		if err := t.equip(p.Ahead); err != nil {
			return r.finish(err)
		} else if t.set != nil {
			d = &t.deepening
		}
	}
	if r.Lower > p.From.Lower || r.Over() { // the tables may raise the bound by themselves
		return r.finish(nil)
	}
	guided := d != nil
	if !guided {
		d = r.withConflicts()
	}
	err := d.begin()
	if err == nil {
		err = d.advance(p.Time, d.search.Run)
	}
	if err == nil && d.limit == r.Lower && !r.Over() {
		err = d.advance(p.Time, d.search.Settle)
	}
	if err == nil && d.limit == r.Lower && !r.Proven() {
		d.takeStock()
		// Without tables there is no estimate. Guess that what outlasts one slice will outlast two more.
		if !guided {
			r.rest.Left = 2 * p.Time
		}
	}
	r.prover = nil
	return r.finish(err)
}

// Scout looks for a shorter solution than From's with a beam, and for the direction in
// which the next iteration should go. It proves nothing.
func (s *Solver) Scout(ctx context.Context, p Piece, report func(Event)) (Result, error) {
	b, end := s.Begin(ctx, time.Time{}, 0)
	defer end()
	r := s.newRun(b, Request{From: p.From, Track: true, Report: report})
	r.take(p.Puzzle)
	_ = r.construct(0) // Solved says whether it could
	if !r.Solved || r.Proven() {
		return r.finish(nil)
	}
	err := r.newBeams(false).Improve(p.Time)
	if errors.Is(err, budget.ErrMemory) || errors.Is(err, schedule.ErrDone) { // the beam has simply found nothing
		err = nil
	}
	if err == nil && r.puzzle.Cells() <= pdb.MaxCells && p.Ahead >= leastRaced {
		t := r.newTabled()
		err = t.equip(p.Ahead)
	}
	return r.finish(err)
}

package engines

import (
	"context"
	"time"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// This file does the pieces of one iteration that a cluster hands out.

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
	return s.do(ctx, p, report, func(r *run, t *tabled) error {
		d := r.withConflicts()
		if t != nil {
			d = &t.deepening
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
			if t == nil { // for want of an estimate: what outlasts one slice is likely to outlast two
				r.left = 2 * p.Time
			}
		}
		r.prover = nil
		return err
	})
}

// Scout looks for a shorter solution than From's with a beam, and proves nothing.
func (s *Solver) Scout(ctx context.Context, p Piece, report func(Event)) (Result, error) {
	return s.do(ctx, p, report, func(r *run, t *tabled) error {
		if t == nil {
			return nil
		}
		_ = r.construct(0) // Solved says whether it could
		width := t.affordable(int(min(int64(p.Time)*int64(r.Cores.Size())/int64(2*beamNode)/int64(r.Lower), maxWidth)))
		if width < firstWidth || !r.Solved || r.Proven() {
			return nil
		}
		return t.beam(width)
	})
}

// do calls work with the tables that are due, or nil, unless those raise the bound by themselves.
func (s *Solver) do(ctx context.Context, p Piece, report func(Event), work func(*run, *tabled) error) (Result, error) {
	b, end := s.Begin(ctx, time.Time{}, 0)
	defer end()
	r := s.newRun(b, Terms{From: p.From, Track: true, Report: report})
	r.take(p.Puzzle)
	var t *tabled
	if r.puzzle.Cells() <= pdb.MaxCells {
		t = r.newTabled()
		tiers := t.tiers
		defer tiers.Close()
		defer func() { tiers.Searched(r.Nodes - p.From.Nodes) }()
		if err := t.equip(p.Ahead); err != nil {
			return r.finish(err)
		}
		if t.set == nil {
			t = nil
		}
	}
	if r.Lower > p.From.Lower || r.Over() {
		return r.finish(nil)
	}
	return r.finish(work(r, t))
}

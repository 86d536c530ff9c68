package service

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/report"
)

// hintRequest is a game since its last plan. The service keeps nothing, so the client brings that back.
type hintRequest struct {
	puzzle
	From  movesText `json:"from"`
	Moves movesText `json:"moves"`
	Time  float64   `json:"time"`
}

const usualHint = time.Second

func (s *Service) hint(ctx context.Context, c *call) (Record, error) {
	var q hintRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	limit, err := s.limit(q.Time, usualHint)
	if err != nil {
		return nil, err
	}
	coach := s.hintTiles
	if q.Kind == kindBlocks {
		coach = s.hintBlocks
	}
	// Any hint will do after a glance, unless more than the usual time was asked for.
	var answer Record
	refused := s.schedule(ctx, c, true, limit, func(allowed time.Duration) bool {
		var best hinted
		best, err = coach(ctx, &q, allowed)
		answer = best.Record
		return err != nil || best.final || best.found && limit <= usualHint
	})
	return answer, cmp.Or(refused, err)
}

// hinted is the answer to a request for a hint. It is final if more time could not change it.
type hinted struct {
	Record
	found, final bool
}

func (s *Service) hintTiles(ctx context.Context, q *hintRequest, limit time.Duration) (none hinted, _ error) {
	t, err := q.tiles(maxCells)
	if err != nil {
		return none, err
	}
	options, err := t.from(q.From, t.options(slide.WithTime(limit)))
	if err != nil {
		return none, err
	}
	made, err := t.moves("moves", q.Moves)
	if err != nil {
		return none, err
	}
	coach, err := s.tiles.NewCoach(t.board, options...)
	if err != nil {
		return none, err
	}
	for _, m := range made {
		_ = coach.Play(m) // they were read as legal
	}
	began := time.Now()
	_, err = coach.Hint(ctx)
	a := slide.Answer{Entry: slide.Entry{Board: coach.Board()}, Solution: coach.Plan(), Err: err}
	a.Solution.Elapsed = time.Since(began)
	final := a.Solution.Optimal || report.ExitCode(err) == report.ExitUnsolvable
	return hinted{record(func(w *report.Writer) { w.Answer(&a) }), a.Solution.Found, final}, nil
}

func (s *Service) hintBlocks(ctx context.Context, q *hintRequest, limit time.Duration) (none hinted, _ error) {
	p, metric, err := q.blocks()
	if err != nil {
		return none, err
	}
	solver, err := blocksFrom(s.blocks, p, q.From)
	if err != nil {
		return none, err
	}
	made, err := blockMoves(p, "moves", q.Moves)
	if err != nil {
		return none, err
	}
	coach, err := solver.NewCoach(p, metric)
	for i := 0; err == nil && i < len(made); i++ {
		if err = coach.Play(made[i]); err != nil {
			err = fmt.Errorf("moves: move %d is illegal: %w", i+1, err)
		}
	}
	if err != nil {
		return none, err
	}
	began := time.Now()
	ctx, cancel := budget.WithDeadline(ctx, began.Add(limit))
	defer cancel()
	_, err = coach.Hint(ctx)
	a := blocks.Answer{Entry: blocks.Entry{Puzzle: coach.Puzzle()}, Solution: coach.Plan(), Err: err}
	a.Solution.Elapsed = time.Since(began)
	final := a.Solution.Optimal || report.ExitCode(err) == report.ExitUnsolvable
	return hinted{record(func(w *report.Writer) { w.Blocks(&a) }), a.Solution.Found, final}, nil
}

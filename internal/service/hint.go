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
	var answer Record
	work := func() { answer, err = coach(ctx, &q, limit) }
	lane := s.searches
	if limit <= s.config.Glance {
		lane = s.glances
	}
	refused := lane.run(ctx, nil, work)
	return answer, cmp.Or(refused, err)
}

func (s *Service) hintTiles(ctx context.Context, q *hintRequest, limit time.Duration) (Record, error) {
	t, err := q.tiles(maxCells)
	if err != nil {
		return nil, err
	}
	options, err := t.from(q.From, t.options(slide.WithTime(limit)))
	if err != nil {
		return nil, err
	}
	made, err := t.moves("moves", q.Moves)
	if err != nil {
		return nil, err
	}
	coach, err := s.tiles.NewCoach(t.board, options...)
	if err != nil {
		return nil, err
	}
	for _, m := range made {
		_ = coach.Play(m) // they were read as legal
	}
	began := time.Now()
	_, err = coach.Hint(ctx)
	a := slide.Answer{Entry: slide.Entry{Board: coach.Board()}, Solution: coach.Plan(), Err: err}
	a.Solution.Elapsed = time.Since(began)
	return record(func(w *report.Writer) { w.Answer(&a) }), nil
}

func (s *Service) hintBlocks(ctx context.Context, q *hintRequest, limit time.Duration) (Record, error) {
	p, metric, err := q.blocks()
	if err != nil {
		return nil, err
	}
	solver, err := blocksFrom(s.blocks, p, q.From)
	if err != nil {
		return nil, err
	}
	made, err := blockMoves(p, "moves", q.Moves)
	if err != nil {
		return nil, err
	}
	coach, err := solver.NewCoach(p, metric)
	for i := 0; err == nil && i < len(made); i++ {
		if err = coach.Play(made[i]); err != nil {
			err = fmt.Errorf("moves: move %d is illegal: %w", i+1, err)
		}
	}
	if err != nil {
		return nil, err
	}
	began := time.Now()
	ctx, cancel := budget.WithDeadline(ctx, began.Add(limit))
	defer cancel()
	_, err = coach.Hint(ctx)
	a := blocks.Answer{Entry: blocks.Entry{Puzzle: coach.Puzzle()}, Solution: coach.Plan(), Err: err}
	a.Solution.Elapsed = time.Since(began)
	return record(func(w *report.Writer) { w.Blocks(&a) }), nil
}

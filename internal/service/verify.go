package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/internal/wiring"
)

type verifyRequest struct {
	puzzle
	Moves   *movesText `json:"moves"`
	ReadAs  string     `json:"read_as"`
	Method  string     `json:"method"`
	Optimal bool       `json:"optimal"`
	Time    float64    `json:"time"`
}

func (s *Service) verify(ctx context.Context, c *call) (Record, error) {
	var q verifyRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	limit, err := s.limit(q.Time, defaultSearch)
	if err != nil {
		return nil, err
	} else if q.Moves == nil {
		return nil, errors.New(`there are no moves; give some, as in {"moves": "ULL"}`)
	}
	if q.Kind == kindBlocks {
		return s.verifyBlocks(ctx, c, &q, limit)
	}
	t, err := q.tiles(maxCells)
	if err != nil {
		return nil, err
	}
	options := t.options(slide.WithMethod(slide.Method(q.Method)))
	if q.ReadAs != "" {
		i := slices.Index(report.Notations(), q.ReadAs)
		if i < 0 {
			return nil, fmt.Errorf("read_as cannot be %.40q; use one of %v", q.ReadAs, report.Notations())
		}
		options = append(options, slide.WithSpelling(slide.Spelling(i)))
	}
	if q.Optimal {
		options = append(options, slide.WithOptimal())
	}
	g := slide.Graded{Entry: slide.Entry{Board: t.board}}
	err = s.schedule(ctx, c, t.mayBeEasy(), limit, func(allowed time.Duration) bool {
		g.Verdict, g.Err = s.tiles.Verify(ctx, t.board, q.Moves.text, append(options, slide.WithTime(allowed))...)
		return g.Verdict.LeftProven && g.Verdict.Best.Optimal || g.Verdict.Unsolvable != nil || report.ExitCode(g.Err) == report.ExitBadInput
	})
	if err == nil && g.Verdict.End.Cells() == 0 {
		err = g.Err
	}
	return record(func(w *report.Writer) { w.Verdict(&g, false) }), err
}

func (s *Service) verifyBlocks(ctx context.Context, c *call, q *verifyRequest, limit time.Duration) (Record, error) {
	p, metric, err := q.blocks()
	if err != nil {
		return nil, err
	} else if q.ReadAs != "" || q.Method != "" || q.Optimal {
		return nil, errors.New("read_as, method and optimal are only for tiles; leave them out")
	}
	var g blocks.Graded
	err = s.schedule(ctx, c, true, limit, func(allowed time.Duration) bool {
		solver := wiring.BlockSolver(s.config.Resources, allowed, 0).(*blocks.Solver)
		g.Err = context.Canceled // unless there is a verdict
		for graded := range solver.VerifyList(ctx, slices.Values([]blocks.Entry{{Puzzle: p, Moves: q.Moves.text}}), metric) {
			g = graded
		}
		return report.ExitCode(g.Verdict.BestErr) != report.ExitLimit
	})
	if err == nil && report.ExitCode(g.Err) != report.ExitLimit {
		err = g.Err
	}
	return record(func(w *report.Writer) { w.BlocksVerdict(&g, false) }), err
}

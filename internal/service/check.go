package service

import (
	"context"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
)

func (s *Service) check(ctx context.Context, c *call) (Record, error) {
	var q puzzle
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	t, err := q.tiles(maxCells)
	if err != nil {
		return nil, err
	}
	var verdict error
	check := func() {
		verdict = slide.Check(ctx, t.board, t.options(slide.WithTime(min(s.config.Glance, s.config.Time)), s.shared, slide.WithThreads(s.config.Resources.Cores.Size()))...)
	}
	if t.plain() {
		check()
	} else if err := s.glances.run(ctx, nil, check); err != nil { // it may take a search
		return nil, err
	}
	if report.ExitCode(verdict) == report.ExitBadInput {
		return nil, verdict
	}
	return record(func(w *report.Writer) { w.Check(&slide.Entry{Board: t.board}, t.target, verdict, nil, nil) }), nil
}

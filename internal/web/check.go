package web

import (
	"net/http"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
)

func (s *Server) check(out *reply, r *http.Request) error {
	var q puzzle
	if err := decode(r, &q); err != nil {
		return err
	}
	t, err := q.tiles(maxCells)
	if err != nil {
		return err
	}
	var verdict error
	check := func() {
		verdict = slide.Check(r.Context(), t.board, t.options(slide.WithTime(min(s.glance, s.config.Time)), slide.WithThreads(1), slide.WithMemory(s.shares.checks))...)
	}
	if t.plain() {
		check()
	} else if err := s.glances.run(r.Context(), nil, check); err != nil { // it may take a search
		return err
	}
	if report.ExitCode(verdict) == report.ExitBadInput {
		return verdict
	}
	return out.result(record(func(w *report.Writer) { w.Check(&slide.Entry{Board: t.board}, t.target, verdict, nil) }))
}

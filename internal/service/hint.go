package service

import (
	"cmp"
	"context"
	"time"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// hintRequest is a position, its plan, and the moves made since. The service keeps nothing between requests, so
// the client brings the plan back.
type hintRequest struct {
	question
	From  *movesText `json:"from"`
	Moves movesText  `json:"moves"`
	Time  float64    `json:"time"`
}

const usualHint = time.Second

func (s *Service) hint(ctx context.Context, c *call) (Record, error) {
	var q hintRequest
	p, err := s.read(c, &q, &q.question, maxCells)
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(limits{Time: q.Time}, usualHint)
	if err != nil {
		return nil, err
	}
	ask.From = (*string)(q.From)
	anyWillDo := ask.Time <= usualHint // a client that allows more time wants the best hint that it can get
	var a puzzle.Answer
	refused := s.schedule(ctx, c, true, ask, func(ctx context.Context, ask puzzle.Ask) (settled bool) {
		a = puzzle.Replan(ctx, p, string(q.Moves), ask)
		return a.Optimal || a.Found && anyWillDo || a.Err != nil && report.ExitCode(a.Err) != report.ExitLimit
	})
	return record(func(w *report.Writer) { w.Hint(&a) }), cmp.Or(refused, badInput(a.Err))
}

package service

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

type verifyRequest struct {
	question
	limits
	Moves   *movesText   `json:"moves"`
	ReadAs  string       `json:"read_as"`
	Method  slide.Method `json:"method"`
	Optimal bool         `json:"optimal"`
}

func (s *Service) verify(ctx context.Context, c *call) (Record, error) {
	var q verifyRequest
	p, err := s.read(c, &q, &q.question, maxCells)
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(q.limits, defaultSearch)
	switch {
	case err != nil:
		return nil, err
	case q.Moves == nil:
		return nil, errors.New(`there are no moves; give some, as in {"moves": "ULL"}`)
	case q.ReadAs != "" && !slices.Contains(puzzle.Notations(), q.ReadAs):
		return nil, fmt.Errorf("read_as cannot be %.40q; use one of %v", q.ReadAs, puzzle.Notations())
	}
	ask.Optimal, ask.Method, ask.Spelling = q.Optimal, q.Method, q.ReadAs
	var v puzzle.Verdict
	err = s.schedule(ctx, c, mayBeEasy(p), ask, func(ctx context.Context, ask puzzle.Ask) (settled bool) {
		v = p.Verify(ctx, string(*q.Moves), ask)
		allProven := v.Best.Optimal && (v.LeftProven || v.Claimed)
		return allProven || report.ExitCode(v.Best.Err) == report.ExitUnsolvable || badInput(v.Err) != nil
	})
	if err == nil && v.End == nil {
		err = v.Err
	}
	return record(func(w *report.Writer) { w.Verdict(&v, false) }), err
}

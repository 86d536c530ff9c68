package service

import (
	"context"
	"errors"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

type solveRequest struct {
	question
	limits
	Optimal    bool         `json:"optimal"`
	From       *movesText   `json:"from"`
	Method     slide.Method `json:"method"`
	BestMoves  bool         `json:"best_moves"`
	Iterations bool         `json:"iterations"`
}

func (s *Service) solve(ctx context.Context, c *call) (Record, error) {
	var q solveRequest
	p, err := s.read(c, &q, &q.question, maxCells)
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(q.limits, defaultSearch)
	switch {
	case err != nil:
		return nil, err
	case q.BestMoves && (q.From != nil || q.Method != ""):
		return nil, errors.New("best_moves cannot go with from or method; give only one")
	case q.Iterations && (q.BestMoves || q.Method != ""):
		return nil, errors.New("iterations cannot go with method or best_moves; give only one")
	}
	ask.Optimal, ask.From, ask.Method = q.Optimal, (*string)(q.From), q.Method
	ask.BestMoves, ask.Iterations = q.BestMoves, q.Iterations
	byHand := q.Method == slide.Beginner // which needs no search
	var a puzzle.Answer
	search := func(ctx context.Context, ask puzzle.Ask) (settled bool) {
		a = p.Solve(ctx, ask)
		if a.Err == nil && !a.Optimal && ask.Effort > 0 && ctx.Err() != nil {
			a.Err = errEffortCut
		}
		return report.ExitCode(a.Err) != report.ExitLimit && (a.Err != nil || a.Optimal || byHand || ask.Effort > 0)
	}
	if isInstant(ctx, p) {
		search(ctx, ask)
	} else if err := s.schedule(ctx, c, mayBeEasy(p) || byHand, ask, search); err != nil {
		return nil, err
	}
	return record(func(w *report.Writer) {
		if q.Iterations {
			w.Extra = []string{"iterations"}
		}
		w.Answer(&a)
	}), badInput(a.Err)
}

var errEffortCut = &slide.LimitError{
	Reason: "the search was stopped before its effort was spent, so this answer may not be repeatable; ask for less effort",
}

// badInput returns err if it says that a request cannot be answered at all, and otherwise nil.
func badInput(err error) error {
	if report.ExitCode(err) == report.ExitBadInput {
		return err
	}
	return nil
}

type checkRequest struct {
	question
	Time float64 `json:"time"`
}

func (s *Service) check(ctx context.Context, c *call) (Record, error) {
	var q checkRequest
	p, err := s.read(c, &q, &q.question, maxCells)
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(limits{Time: q.Time}, defaultSearch)
	if err != nil {
		return nil, err
	}
	var a puzzle.Answer
	search := func(ctx context.Context, ask puzzle.Ask) (settled bool) {
		a = p.Check(ctx, ask)
		return report.ExitCode(a.Err) != report.ExitLimit
	}
	if parityDecides(p) {
		search(ctx, ask)
	} else if err := s.schedule(ctx, c, true, ask, search); err != nil {
		return nil, err
	}
	return record(func(w *report.Writer) { w.Check(&a, nil) }), badInput(a.Err)
}

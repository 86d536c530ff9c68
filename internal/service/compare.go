package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

type compareRequest struct {
	question
	Algorithms []string `json:"algorithms"`
	Heuristics []string `json:"heuristics"`
	Time       float64  `json:"time"`
}

const trialTime = 2 * time.Second

// pick returns those of some names that a request wants, or all of them if it lists none.
func pick(what string, wanted, names []string) ([]string, error) {
	err := report.Standardise(what, wanted, names)
	return slices.DeleteFunc(names, func(name string) bool { return len(wanted) > 0 && !slices.Contains(wanted, name) }), err
}

func (s *Service) compare(ctx context.Context, c *call) (Record, error) {
	var q compareRequest
	p, err := s.read(c, &q, &q.question, maxPlayCells)
	if err != nil {
		return nil, err
	} else if q.Kind == puzzle.KindBlocks {
		return nil, errors.New("this is only for tiles; use solve for blocks")
	}
	algorithms, heuristics := report.SearchNames()
	algorithms, badAlgorithm := pick("an algorithm", q.Algorithms, algorithms)
	heuristics, badHeuristic := pick("a heuristic", q.Heuristics, heuristics)
	ask, badTime := s.ask(limits{Time: q.Time}, trialTime)
	if err := cmp.Or(badAlgorithm, badHeuristic, badTime); err != nil {
		return nil, err
	}
	searches := report.Trials(algorithms, heuristics, textbook.Search{})
	ask.Time = max(1, min(ask.Time, s.config.Time/time.Duration(len(searches))))
	var trials []json.RawMessage
	err = s.searches.run(ctx, c.queued, func() {
		for _, search := range searches {
			trial := report.Try(ctx, p, search, ask)
			var row bytes.Buffer
			record(func(w *report.Writer) { w.Trial(&trial, false) }).Inline(&row)
			trials = append(trials, row.Bytes())
			c.event("trial", Value(json.RawMessage(row.Bytes())))
			if ctx.Err() != nil || report.ExitCode(trial.Err) == report.ExitUnsolvable {
				break
			}
		}
	})
	return Value(map[string]any{"trials": trials}), err
}

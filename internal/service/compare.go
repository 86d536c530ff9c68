package service

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// pick returns the items whose names a field of the request lists, or all of them if it lists none.
func pick[T any](field string, wanted []string, all []T, name func(T) string) ([]T, error) {
	names := make([]string, len(all))
	for i, one := range all {
		names[i] = name(one)
	}
	for i, w := range wanted {
		wanted[i] = report.SearchName(w, names)
		if !slices.Contains(names, wanted[i]) {
			return nil, fmt.Errorf("%s cannot have %.40q; use %s", field, w, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(all, func(one T) bool { return len(wanted) > 0 && !slices.Contains(wanted, name(one)) }), nil
}

func (q *compareRequest) searches() ([]textbook.Search, error) {
	all := append(textbook.Methods(), report.OwnSearch)
	methods, err := pick("algorithms", q.Algorithms, all, func(m textbook.Method) string { return string(m) })
	if err != nil {
		return nil, err
	}
	heuristics, err := pick("heuristics", q.Heuristics, textbook.Heuristics(), func(h textbook.Heuristic) string { return h.Name })
	return report.Trials(methods, heuristics, textbook.Search{}), err
}

func (s *Service) compare(ctx context.Context, c *call) (Record, error) {
	var q compareRequest
	p, err := s.read(c, &q, &q.question, maxPlayCells)
	if err != nil {
		return nil, err
	} else if q.Kind == puzzle.KindBlocks {
		return nil, errors.New("this is only for tiles; use solve for blocks")
	}
	searches, err := q.searches()
	if err != nil {
		return nil, err
	}
	ask, err := s.ask(limits{Time: q.Time}, trialTime)
	if err != nil {
		return nil, err
	}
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

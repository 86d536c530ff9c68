package service

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

type compareRequest struct {
	puzzle
	Algorithms []string `json:"algorithms"`
	Heuristics []string `json:"heuristics"`
	Time       float64  `json:"time"`
}

const trialTime = 2 * time.Second

// entrant is one row of a comparison. The algorithm is nil for slide's own.
type entrant struct {
	name, heuristic string
	algorithm       slide.Algorithm
}

// pick returns those of all that are named, or all if none is.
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

func (q *compareRequest) entrants() (all []entrant, err error) {
	methods, err := pick("algorithms", q.Algorithms, append(textbook.Methods(), report.OwnSearch), func(m textbook.Method) string { return string(m) })
	if err != nil {
		return nil, err
	}
	heuristics, err := pick("heuristics", q.Heuristics, textbook.Heuristics(), func(h textbook.Heuristic) string { return h.Name })
	if err != nil {
		return nil, err
	}
	for _, search := range report.Trials(methods, heuristics, textbook.Search{}) {
		e := entrant{string(search.Method), search.Heuristic.Name, search}
		if search.Method == report.OwnSearch {
			e.algorithm = nil
		}
		all = append(all, e)
	}
	return all, nil
}

func (s *Service) compare(ctx context.Context, c *call) (Record, error) {
	var q compareRequest
	if err := c.decode(&q); err != nil {
		return nil, err
	}
	t, err := q.tiles(maxPlayCells)
	if err != nil {
		return nil, err
	}
	entrants, err := q.entrants()
	if err != nil {
		return nil, err
	}
	limit, err := s.limit(q.Time, trialTime)
	if err != nil {
		return nil, err
	}
	limit = max(1, min(limit, s.config.Time/time.Duration(len(entrants))))
	var trials []json.RawMessage
	err = s.searches.run(ctx, c.queued, func() {
		for _, e := range entrants {
			row, last := s.trial(ctx, &t, e, limit)
			trials = append(trials, row)
			c.event("trial", Value(row))
			if last {
				break
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return Value(map[string]any{"trials": trials}), nil
}

// trial runs one search, and reports whether it makes the rest pointless.
func (s *Service) trial(ctx context.Context, t *tileBoard, e entrant, limit time.Duration) (row json.RawMessage, last bool) {
	trial := report.Trial{Algorithm: e.name, Heuristic: e.heuristic, Answer: slide.Answer{Entry: slide.Entry{Board: t.board}}}
	trial.Solution, trial.Err = s.tiles.Solve(ctx, t.board, t.options(slide.WithAlgorithm(e.algorithm), slide.WithTime(limit))...)
	var text bytes.Buffer
	buffer := bufio.NewWriter(&text)
	record(func(w *report.Writer) { w.Trial(&trial, false) })(buffer)
	_ = buffer.Flush() // a bytes.Buffer takes everything
	return text.Bytes(), ctx.Err() != nil || report.ExitCode(trial.Err) == report.ExitUnsolvable
}

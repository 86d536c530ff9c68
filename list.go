package slide

import (
	"cmp"
	"context"
	"iter"

	"github.com/slide/slide/internal/ordered"
)

// Answer is an entry of a list with what [Solver.Solve] returned for it. If the
// entry was unreadable, Err is the entry's.
type Answer struct {
	Entry    Entry
	Solution Solution
	Err      error
}

// listCells bounds the boards that a list holds at once, by their cells.
const listCells = 1 << 18

// SolveList solves entries on all the Solver's threads, in constant memory, and
// yields the answers in order. When ctx ends it yields the boards under way, and
// stops. The entries are read on another goroutine, and the loop does not end
// while that is blocked.
func (s *Solver) SolveList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Answer] {
	return mapEntries(ctx, s, entries, options, s.answer)
}

func (s *Solver) answer(ctx context.Context, e Entry, c *config, waiting func() int) (a Answer) {
	if a.Entry, a.Err = e, e.Err; e.Err == nil {
		a.Solution, a.Err = s.solve(ctx, e.Board, c, waiting)
	}
	return a
}

// mapEntries calls do on all the threads, with each entry and its configuration. Bad
// options become every entry's error.
func mapEntries[R any](ctx context.Context, s *Solver, entries iter.Seq[Entry], options []Option,
	do func(ctx context.Context, e Entry, c *config, waiting func() int) R,
) iter.Seq[R] {
	shared, err := s.configure(options)
	return ordered.Mapper[Entry, R]{
		Workers:  s.backend.Width(),
		Weight:   Entry.weight,
		Capacity: listCells,
		Do: func(ctx context.Context, e Entry, waiting func() int) R {
			if err != nil {
				e.Err = err
			}
			return do(ctx, e, shared.of(&e), waiting)
		},
	}.Map(ctx, entries)
}

// weight returns an entry's share of listCells.
func (e Entry) weight() int { return e.Board.Cells() + (len(e.Moves)+len(e.ID))/16 }

// of returns the configuration for an entry, which may have its own goal and metric.
func (c *config) of(e *Entry) *config {
	if e.Goal != nil && *e.Goal != c.goal || e.Metric != nil && *e.Metric != c.metric {
		c = new(*c)
		c.goal, c.metric = *cmp.Or(e.Goal, &c.goal), *cmp.Or(e.Metric, &c.metric)
	}
	return c
}

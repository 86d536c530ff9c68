package slide

import (
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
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
	m, shared := entryMapper(s, options, s.answer)
	if shared != nil {
		m.Together = func(ctx context.Context, entries []Entry, waiting func() int, done func(int, Answer)) {
			s.proveTogether(ctx, entries, shared, waiting(), done)
		}
	}
	return m.Map(ctx, entries)
}

// proveTogether answers those of some entries that are proven within a moment, which is quicker
// for several at once than for each alone.
func (s *Solver) proveTogether(ctx context.Context, entries []Entry, shared *config, waiting int, done func(int, Answer)) {
	if s.backend != s.local || shared.effort > 0 || shared.iterations || shared.known != nil || shared.method != "" || shared.algorithm != nil {
		return
	}
	var places []int
	var targets []*target
	var puzzles []grid.Puzzle
	for i := range entries {
		e := &entries[i]
		if e.Err != nil || !engines.Tabled(e.Board.Cells()) {
			continue
		}
		c := shared.of(e)
		t, err := c.goal.resolve(e.Board)
		if err != nil || t.homes == nil || c.metric != Single {
			continue
		}
		if p := t.puzzle(e.Board); p.Solvable() {
			places, targets, puzzles = append(places, i), append(targets, t), append(puzzles, p)
		}
	}
	s.local.ProveTogether(ctx, puzzles, shared.deadline(ctx, time.Now()), waiting, func(i int, result engines.Result, took time.Duration) {
		e := entries[places[i]]
		j := job{Solution: Solution{Start: e.Board, Goal: targets[i].board, Metric: Single}, target: targets[i], began: time.Now().Add(-took)}
		j.record(result)
		done(places[i], Answer{e, j.Solution, j.err})
	})
}

func (s *Solver) answer(ctx context.Context, e Entry, c *config, waiting func() int) (a Answer) {
	if a.Entry, a.Err = e, e.Err; e.Err == nil {
		a.Solution, a.Err = s.solve(ctx, e.Board, c, waiting)
	}
	return a
}

// An entryFunc does a list's work on one entry, with the configuration for it.
type entryFunc[R any] = func(ctx context.Context, e Entry, c *config, waiting func() int) R

// mapEntries calls do on all the threads. Bad options become every entry's error.
func mapEntries[R any](ctx context.Context, s *Solver, entries iter.Seq[Entry], options []Option, do entryFunc[R]) iter.Seq[R] {
	m, _ := entryMapper(s, options, do)
	return m.Map(ctx, entries)
}

// entryMapper returns the Mapper behind mapEntries, and the list's configuration unless the options are bad.
func entryMapper[R any](s *Solver, options []Option, do entryFunc[R]) (ordered.Mapper[Entry, R], *config) {
	shared, err := s.configure(options)
	m := ordered.Mapper[Entry, R]{Workers: s.backend.Width(), Weight: Entry.weight, Capacity: listCells}
	m.Do = func(ctx context.Context, e Entry, waiting func() int) R {
		if err != nil {
			e.Err = err
		}
		return do(ctx, e, shared.of(&e), waiting)
	}
	if err != nil {
		return m, nil
	}
	return m, &shared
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

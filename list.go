package slide

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/slide/slide/internal/checkpoint"
	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/tiles/board"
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

// listCells bounds the entries that a list holds at once, by the sum of their weights.
const listCells = 1 << 18

// weight returns about how much memory an entry holds, counted in cells.
func (e Entry) weight() int { return e.Board.Cells() + (len(e.Moves)+len(e.ID))/16 }

// SolveList solves entries on all the Solver's threads, in constant memory, and
// yields the answers in order. When ctx ends it yields the boards under way, and
// stops. The entries are read on another goroutine, and the loop does not end
// while that is blocked.
func (s *Solver) SolveList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Answer] {
	c := s.with(options)
	m := entryMapper(s, c, func(ctx context.Context, e Entry, c *config, waiting func() int) Answer {
		return s.answer(ctx, e, c, waiting, nil)
	})
	if c.err == nil && s.backend == s.local && c.effort == 0 && !c.iterations && c.route == (route{}) {
		m.Together = func(ctx context.Context, entries []Entry, waiting func() int, done func(int, Answer)) {
			s.proveTogether(ctx, entries, c, waiting(), done)
		}
	}
	return m.Map(ctx, entries)
}

// entryMapper returns a Mapper that calls do on all the Solver's threads, with each entry, the configuration for it,
// and a function that counts the entries still queued. Bad options become every entry's error.
func entryMapper[R any](s *Solver, c *config, do func(context.Context, Entry, *config, func() int) R) ordered.Mapper[Entry, R] {
	m := ordered.Mapper[Entry, R]{Workers: s.backend.Width(), Weight: Entry.weight, Capacity: listCells}
	m.Do = func(ctx context.Context, e Entry, waiting func() int) R {
		if c.err != nil {
			e.Err = c.err
		}
		return do(ctx, e, c.of(&e), waiting)
	}
	return m
}

// of returns the configuration for an entry, which may have its own goal and metric.
func (c *config) of(e *Entry) *config {
	if e.Goal != nil && *e.Goal != c.goal || e.Metric != nil && *e.Metric != c.metric {
		c = new(*c)
		c.goal, c.metric = *cmp.Or(e.Goal, &c.goal), *cmp.Or(e.Metric, &c.metric)
	}
	return c
}

func (s *Solver) answer(ctx context.Context, e Entry, c *config, waiting func() int, slot *checkpoint.Slot) Answer {
	a := Answer{Entry: e, Err: e.Err}
	if e.Err == nil {
		r := c.request().asGiven()
		r.Waiting, r.slot = waiting, slot
		a.Solution, a.Err = s.solve(ctx, e.Board, r)
	}
	return a
}

// proveTogether searches several entries at once, which is quicker than one after another, and calls done for
// those that it proves within a moment. The Mapper leaves the rest to be solved alone.
func (s *Solver) proveTogether(ctx context.Context, entries []Entry, shared *config, waiting int, done func(int, Answer)) {
	var places []int
	var targets []*board.Target
	var puzzles []grid.Puzzle
	for i := range entries {
		e := &entries[i]
		if e.Err != nil || !engines.Tabled(e.Board.Cells()) {
			continue
		}
		c := shared.of(e)
		t, err := c.target(e.Board)
		if err != nil || !t.Ordinary() || c.metric != Single {
			continue
		}
		if p := t.Puzzle(e.Board.inner); p.Solvable() {
			places, targets, puzzles = append(places, i), append(targets, t), append(puzzles, p)
		}
	}
	end := deadline(ctx, time.Now(), shared.timeLimit())
	s.local.ProveTogether(ctx, puzzles, end, waiting, func(i int, result engines.Result, took time.Duration) {
		e, t := entries[places[i]], targets[i]
		j := job{Solution: Solution{Start: e.Board, Goal: Board{t.Board}}, target: t, began: time.Now().Add(-took)}
		j.record(result)
		done(places[i], Answer{e, j.Solution, j.err})
	})
}

// SolveCheckpointed is [Solver.SolveList] for work that must outlive the process. It saves
// the answers so far, and each unfinished board's best solution, bound and finished
// subtrees, in a file: at least every 30 seconds, and when the loop ends for any reason.
//
// Called again with the same file and entries, it yields every answer from the first, but
// searches only where it had not. Once the list has been through to its end, another call
// gives more time to the boards that have no proof yet.
//
// An error, which ends the loop, is about the checkpoint and not about a board. A file that
// is damaged, or is for other boards, goals, metric or effort, is refused and left as it was.
func (s *Solver) SolveCheckpointed(
	ctx context.Context, file string, entries iter.Seq[Entry], options ...Option,
) iter.Seq2[Answer, error] {
	return untilError(func(yield func(Answer) bool) error {
		c := s.with(options)
		switch {
		case c.err != nil:
			return c.err
		case c.algorithm != nil:
			return errors.New("an algorithm's search cannot be saved; leave out the algorithm or the checkpoint")
		case c.method != "" || c.from != nil:
			return errors.New("a search by a method, or from a known solution, cannot be saved; leave out the checkpoint")
		}
		f, err := checkpoint.Open(file, fmt.Sprintf("time %v, optimal %v", c.timeLimit(), c.optimal))
		if err != nil {
			return err
		}
		defer f.Close()
		stopSaving := keepSaving(f, c.progress)
		defer stopSaving()
		return s.solveInto(ctx, f, c, entries, yield)
	})
}

// untilError yields the values that run gives, and then its error, if it has one and the loop still goes on.
func untilError[T any](run func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		goesOn := true
		err := run(func(value T) bool {
			goesOn = yield(value, nil)
			return goesOn
		})
		if err != nil && goesOn {
			yield(*new(T), err)
		}
	}
}

// solveInto solves a list with each entry's work in its slot of a checkpoint, and saves that at the end.
func (s *Solver) solveInto(ctx context.Context, f *checkpoint.File, c *config, entries iter.Seq[Entry],
	yield func(Answer) bool,
) error {
	type slotted struct {
		Entry
		slot *checkpoint.Slot
	}
	var mismatch error // set if the list is not the one that the checkpoint was made for
	slots := func(yield func(slotted) bool) {
		for e := range entries {
			if ctx.Err() != nil { // the reading may have been interrupted in the middle of this entry
				return
			}
			slot, err := f.Next(c.of(&e).checkpointKey(&e))
			if err != nil && e.Err != nil {
				err = fmt.Errorf("%s: %w; the checkpoint has a board in its place, and is left as it was",
					cmp.Or(e.Source, "an entry"), e.Err)
			}
			mismatch = err
			if err != nil || !yield(slotted{e, slot}) {
				return
			}
		}
		if ctx.Err() == nil {
			mismatch = f.End()
		}
	}
	m := ordered.Mapper[slotted, Answer]{Workers: s.backend.Width(), Weight: slotted.weight, Capacity: listCells}
	m.Do = func(ctx context.Context, e slotted, waiting func() int) Answer {
		return s.answer(ctx, e.Entry, c.of(&e.Entry), waiting, e.slot)
	}
	for answer := range m.Map(ctx, slots) {
		f.Retire()
		if !yield(answer) {
			return f.Save()
		}
	}
	if mismatch == nil && ctx.Err() == nil {
		f.EndPass()
	}
	return cmp.Or(mismatch, f.Save())
}

// checkpointKey stands for an entry in a checkpoint. It is stored there, so what goes into it must not change.
func (c *config) checkpointKey(e *Entry) checkpoint.Key {
	goal, err := c.goal.For(e.Board)
	if e.Err != nil || err != nil {
		return checkpoint.Key{}
	}
	text := e.Board.inner.Append(make([]byte, 0, 256))
	text = goal.inner.Append(append(text, '\n'))
	sum := sha256.Sum256(append(text, '\n', byte(c.metric), byte(c.effort)))
	return checkpoint.Key(sum[:])
}

// The wait between saves of a checkpoint is waitPerSave times as long as the last save took, within these limits.
const minSaveEvery, maxSaveEvery, waitPerSave = 3 * time.Second, 20 * time.Second, 200

// keepSaving saves a checkpoint now and then, until stop is called. A failure is only a note in the
// progress, as the next try may succeed.
func keepSaving(f *checkpoint.File, progress func(Progress)) (stop func()) {
	done := make(chan struct{})
	go func() {
		for wait, failing := minSaveEvery, false; ; {
			select {
			case done <- struct{}{}:
				return
			case <-time.After(wait):
			}
			began := time.Now()
			err := f.Save()
			if err != nil && !failing && progress != nil {
				progress(Progress{Note: err.Error()})
			}
			wait, failing = max(minSaveEvery, min(maxSaveEvery, waitPerSave*time.Since(began))), err != nil
		}
	}()
	return func() { <-done }
}

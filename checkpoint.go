package slide

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/slide/slide/internal/checkpoint"
	"github.com/slide/slide/internal/ordered"
)

// A checkpoint is saved as often as keeps that a small part of the time, within these limits.
const (
	minSaveEvery, maxSaveEvery = 3 * time.Second, 20 * time.Second
	workForEachSave            = 200
)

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
func (s *Solver) SolveCheckpointed(ctx context.Context, file string, entries iter.Seq[Entry], options ...Option) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		c, err := s.configure(options)
		if err == nil && c.algorithm != nil {
			err = errors.New("an algorithm's search cannot be saved; leave out the algorithm or the checkpoint")
		} else if err == nil && (c.method != "" || c.known != nil) {
			err = errors.New("a search by a method, or from a known solution, cannot be saved; leave out the checkpoint")
		}
		var f *checkpoint.File
		if err == nil {
			f, err = checkpoint.Open(file, fmt.Sprintf("time %v, optimal %v", c.limit(), c.optimal))
		}
		if err != nil {
			yield(Answer{}, err)
			return
		}
		defer f.Close()
		stopSaving := keepSaving(f, c.progress)
		defer stopSaving()

		slots := &slotted{file: f, config: &c}
		for answer := range s.solveSlots(ctx, &c, slots.of(ctx, entries)) {
			if f.Retire(); !yield(answer, nil) {
				_ = f.Save() // there is nobody left to tell
				return
			}
		}
		if slots.ended && slots.err == nil && ctx.Err() == nil {
			f.EndPass()
		}
		if err := cmp.Or(slots.err, f.Save()); err != nil {
			yield(Answer{}, err)
		}
	}
}

// keepSaving saves a file now and then. A failure is only a note, as the next try may succeed.
func keepSaving(f *checkpoint.File, progress func(Progress)) (stop func()) {
	done := make(chan struct{})
	var saver sync.WaitGroup
	saver.Go(func() {
		for wait, failing := minSaveEvery, false; ; {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			began := time.Now()
			err := f.Save()
			if err != nil && !failing && progress != nil {
				progress(Progress{Note: err.Error()})
			}
			wait, failing = max(minSaveEvery, min(maxSaveEvery, workForEachSave*time.Since(began))), err != nil
		}
	})
	return func() {
		close(done)
		saver.Wait()
	}
}

// slottedEntry is an entry with its place in a checkpoint.
type slottedEntry struct {
	Entry
	slot *checkpoint.Slot
}

// slotted matches a list with a checkpoint.
type slotted struct {
	file   *checkpoint.File
	config *config
	ended  bool
	err    error
}

func (s *slotted) of(ctx context.Context, entries iter.Seq[Entry]) iter.Seq[slottedEntry] {
	return func(yield func(slottedEntry) bool) {
		for e := range entries {
			if ctx.Err() != nil { // and so the entry may be cut short
				return
			}
			slot, err := s.file.Next(s.config.of(&e).key(&e))
			if s.err = err; err != nil && e.Err != nil {
				s.err = fmt.Errorf("%s: %w; the checkpoint has a board in its place, and is left as it was", cmp.Or(e.Source, "an entry"), e.Err)
			}
			if err != nil || !yield(slottedEntry{e, slot}) {
				return
			}
		}
		if s.ended = ctx.Err() == nil; s.ended {
			s.err = s.file.End()
		}
	}
}

// key is stored, so what goes into it must not change.
func (c *config) key(e *Entry) (key checkpoint.Key) {
	goal, err := c.goal.For(e.Board)
	if e.Err != nil || err != nil {
		return key
	}
	text, _ := e.Board.AppendText(make([]byte, 0, 256))
	text, _ = goal.AppendText(append(text, '\n'))
	sum := sha256.Sum256(append(text, '\n', byte(c.metric), byte(c.effort)))
	return checkpoint.Key(sum[:])
}

func (s *Solver) solveSlots(ctx context.Context, shared *config, entries iter.Seq[slottedEntry]) iter.Seq[Answer] {
	return ordered.Mapper[slottedEntry, Answer]{
		Workers:  s.backend.Width(),
		Weight:   func(e slottedEntry) int { return e.weight() },
		Capacity: listCells,
		Do: func(ctx context.Context, e slottedEntry, waiting func() int) Answer {
			c := *shared.of(&e.Entry)
			c.slot = e.slot
			return s.answer(ctx, e.Entry, &c, waiting)
		},
	}.Map(ctx, entries)
}

package blocksearch

import (
	"errors"
	"iter"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
)

// A task is an engine that is written as one function, and paused wherever it reads the clock. It
// runs as a coroutine, on one core.
type task struct {
	account
	run *Run
	// workDone counts the task's work in the units of [account.spend], and seen counts the positions that it has
	// stored.
	workDone, seen int64

	isDue  func() bool // reports whether the slice of time is over
	resume func() (struct{}, bool)
	stop   func()
	err    error
}

// workPrice is about what a task takes for a unit of work.
const workPrice = 20 * time.Nanosecond

// newTask returns a task that has not begun, which the caller must stop.
func newTask(run *Run, work func(*task) error) *task {
	t := &task{account: account{budget: &run.Budget}, run: run}
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer t.release()
		stopped := false
		t.pause = func() bool {
			t.workDone += pollWork
			stopped = stopped || t.isDue() && !yield(struct{}{})
			return !stopped
		}
		t.err = work(t)
	})
	return t
}

// Continue goes on from where the task was paused, for a slice of time.
func (t *task) Continue(slice time.Duration) error {
	goesOn, others := false, t.run.Nodes-t.seen
	t.run.Spend(slice, workPrice, func() int64 { return t.workDone }, func(_ *budget.Pool, isDue func() bool) {
		t.isDue = func() bool { return isDue() || t.run.Over() }
		_, goesOn = t.resume()
	})
	t.run.Nodes = others + t.seen
	switch {
	case goesOn:
		return nil
	case t.err == nil || errors.Is(t.err, ErrInterrupted):
		return schedule.ErrDone
	}
	return t.err
}

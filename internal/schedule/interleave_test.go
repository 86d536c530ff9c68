package schedule

import (
	"errors"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
)

// A worker uses up each slice in counted time, and then does what its script says for that turn.
type worker struct {
	run    *Run[int]
	turns  int
	used   time.Duration
	script func(turn int) error
}

func (w *worker) Continue(slice time.Duration) error {
	w.used += w.run.Account(w.run.Now(), 0, slice)
	w.turns++
	return w.script(w.turns)
}

func countedRuns(t *testing.T) (run, aside *Run[int]) {
	b, end := budget.NewResources(1, 1<<20).Begin(t.Context(), time.Time{}, 4)
	t.Cleanup(end)
	return &Run[int]{Budget: b}, &Run[int]{}
}

func TestInterleavingFavoursWhatGains(t *testing.T) {
	run, aside := countedRuns(t)
	raising := &worker{run: run, script: func(turn int) error { run.Raise(turn); return nil }}
	stalled := &worker{run: run, script: func(int) error { return nil }}
	improver := &worker{run: aside, script: func(int) error { aside.Offer(7, 1_000_000); return nil }}
	if err := run.Interleave([]Pausable{stalled, raising}, improver, aside); err != nil || run.Solution != 7 || run.Lower != raising.turns {
		t.Errorf("%+v (%v)", run.Best, err)
	}
	if raising.used < 5*stalled.used || raising.used < 5*improver.used || min(stalled.used, improver.used) < raising.used/12 {
		t.Errorf("raising had %v, stalled %v and the improver %v", raising.used, stalled.used, improver.used)
	}
}

func TestInterleavingEndsWithAProofOrACause(t *testing.T) {
	fault := errors.New("fault")
	for _, c := range []struct{ prover, improver, want error }{{ErrDone, ErrDone, ErrDone}, {nil, fault, fault}, {nil, ErrDone, nil}} {
		run, aside := countedRuns(t)
		prover := &worker{run: run, script: func(turn int) error { run.Raise(turn); return c.prover }}
		improver := &worker{run: aside, script: func(int) error { aside.Offer(7, 20); return c.improver }}
		if err := run.Interleave([]Pausable{prover}, improver, aside); !errors.Is(err, c.want) || run.Proven() != (c.want == nil) {
			t.Errorf("%+v: %+v (%v)", c, run.Best, err)
		}
	}
}

package schedule

import (
	"errors"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
)

// puzzle is a pretended one, on counted time. Its prover's iterations grow sixfold, and its
// improver takes four moves off for each fourfold slice.
type puzzle struct {
	Run[struct{}]
	excess    int // how much too long the first solution is
	shortest  int
	iteration time.Duration // the time that the iteration under way takes
	done      time.Duration // the time spent on that iteration
	stallsAt  int           // a length below which its improver never gets

	proving, longest time.Duration
	proverFails      error
}

func newPuzzle(t *testing.T, effort, shortest int) *puzzle {
	p := &puzzle{shortest: shortest, excess: 20, iteration: 10 * time.Microsecond}
	b, end := budget.NewResources(1, 1<<20).Begin(t.Context(), time.Time{}, effort)
	t.Cleanup(end)
	p.Budget, p.Lower = b, 10
	return p
}

func (p *puzzle) spend(d time.Duration) time.Duration { return p.Account(p.Now(), int64(d)-1, 1) }

func (p *puzzle) Prove(slice time.Duration) error {
	took := p.spend(min(slice, p.Left(), p.iteration-p.done))
	p.proving, p.done = p.proving+took, p.done+took
	switch {
	case p.done < p.iteration:
	case p.Lower == p.shortest:
		p.Offer(struct{}{}, p.shortest)
	default:
		p.iteration, p.done = 6*p.iteration, 0
		p.Raise(p.Lower + 2)
	}
	return p.proverFails
}

func (p *puzzle) Improve(slice time.Duration) error {
	p.longest = max(p.longest, p.spend(slice))
	length := p.shortest + p.excess
	for d := time.Millisecond; d < slice; d *= 4 {
		length -= 4
	}
	p.Offer(struct{}{}, max(length, p.shortest+2, p.stallsAt))
	return nil
}

type engine = Engine[struct{}]

func (p *puzzle) work() error {
	return p.Schedule(time.Millisecond, engine{Work: p.Prove, Proves: true}, engine{Work: p.Improve, Restarts: true})
}

func TestAnEasyPuzzleIsProvenWithNoAttempt(t *testing.T) {
	p := newPuzzle(t, 4, 14)
	if err := p.work(); err != nil || !p.Proven() || p.longest > 0 {
		t.Errorf("%+v after an attempt of %v (%v)", p.Best, p.longest, err)
	}
}

func TestAProofInReachGetsMostOfTheTime(t *testing.T) {
	p := newPuzzle(t, 5, 24)
	if err := p.work(); err != nil || !p.Proven() || p.proving < p.Now()/2 {
		t.Errorf("%+v, with %v of %v spent on proving (%v)", p.Best, p.proving, p.Now(), err)
	}
}

func TestOneAttemptGetsMostOfTheTimeIfNoProofIsInReach(t *testing.T) {
	for effort := 2; effort <= 6; effort++ {
		p, limit := newPuzzle(t, effort, 100), budget.Effort(effort)
		p.excess = 60
		if err := p.work(); err != nil || p.longest < limit*2/3 || p.Now() > limit+limit/100 {
			t.Errorf("effort %d: the longest attempt took %v of %v (%v)", effort, p.longest, p.Now(), err)
		}
	}
}

func TestARunEndsWithItsTrueCause(t *testing.T) {
	fault := errors.New("a fault")
	for _, cause := range []error{ErrDone, budget.ErrMemory, fault} {
		p := newPuzzle(t, 0, 100) // with no limit
		p.Optimal, p.proverFails = true, cause
		if err := p.work(); !errors.Is(err, cause) {
			t.Errorf("got %v, want %v", err, cause)
		}
	}
}

func TestAnAimEndsARunEarly(t *testing.T) {
	p := newPuzzle(t, 6, 100)
	p.Under = 14
	if err := p.work(); err != nil || p.Lower != 14 {
		t.Errorf("under 14: %+v (%v)", p.Best, err)
	}
	p = newPuzzle(t, 6, 100)
	p.AnyWillDo = true
	if err := p.work(); err != nil || p.Length != 120 {
		t.Errorf("any will do: %+v (%v)", p.Best, err)
	}
}

func TestAnIdleImproverKeepsNoOtherWaiting(t *testing.T) {
	p, attempts := newPuzzle(t, 3, 100), 0
	idle := engine{Restarts: true, Work: func(time.Duration) error { return nil }}
	slow := engine{Restarts: true, Work: func(slice time.Duration) error {
		attempts++
		if attempts < 3 {
			p.spend(slice)
			return nil
		}
		return p.Improve(slice)
	}}
	if err := p.Schedule(0, engine{Work: p.Prove, Proves: true}, slow, idle); err != nil || !p.Solved {
		t.Errorf("%+v after %d attempts (%v)", p.Best, attempts, err)
	}
}

func TestABadFirstSolutionDoesNotStarveAProof(t *testing.T) {
	alone := newPuzzle(t, 6, 24)
	if err := alone.Schedule(0, engine{Work: alone.Prove, Proves: true}); err != nil {
		t.Fatal(err)
	}
	p := newPuzzle(t, 6, 24)
	p.stallsAt = 500
	if err := p.work(); err != nil || !p.Proven() || p.Now() > 3*alone.Now() {
		t.Errorf("%+v after %v, and the prover alone takes %v (%v)", p.Best, p.Now(), alone.Now(), err)
	}
}

func TestAnImproverThatHasStoppedGainingGivesWayButKeepsAFloor(t *testing.T) {
	p := newPuzzle(t, 5, 1000)
	p.Lower, p.stallsAt = 900, 1040
	if err := p.work(); err != nil || p.proving < p.Now()*3/4 || p.proving > p.Now()*99/100 {
		t.Errorf("%v of %v was spent on proving (%v)", p.proving, p.Now(), err)
	}
}

func TestIterationsAddUpToTheProof(t *testing.T) {
	p := newPuzzle(t, 5, 24)
	p.Itemise = true
	if err := p.work(); err != nil {
		t.Fatal(err)
	}
	p.EndIteration(false)
	want := 10 * time.Microsecond
	for i, it := range p.Iterations {
		if it.Bound != 10+2*i || it.Time != want || it.Exhausted != (it.Bound < 24) {
			t.Errorf("iteration %d is %+v, and should take %v", i, it, want)
		}
		want *= 6
	}
	if len(p.Iterations) != 8 {
		t.Errorf("there are %d iterations", len(p.Iterations))
	}
}

// A worker can be paused. It uses up each slice, and then does what its script says for that turn.
type worker struct {
	run    *Run[struct{}]
	turns  int
	used   time.Duration
	script func(turn int) error
}

func (w *worker) work(slice time.Duration) error {
	w.used += w.run.Account(w.run.Now(), 0, slice)
	w.turns++
	return w.script(w.turns)
}

func TestAmongProversTimeGoesToOneThatGains(t *testing.T) {
	run, aside := &newPuzzle(t, 4, 0).Run, &Run[struct{}]{}
	raising := &worker{run: run, script: func(turn int) error { run.Raise(10 + turn); return nil }}
	stalled := &worker{run: run, script: func(int) error { return nil }}
	improver := &worker{run: aside, script: func(int) error { aside.Offer(struct{}{}, 1_000_000); return nil }}
	err := run.Schedule(0,
		engine{Work: stalled.work, Proves: true},
		engine{Work: raising.work, Proves: true},
		engine{Work: improver.work, Aside: aside},
	)
	if err != nil || run.Length != 1_000_000 || run.Lower != 10+raising.turns {
		t.Errorf("%+v (%v)", run.Best, err)
	}
	if raising.used < 3*stalled.used || min(stalled.used, improver.used) < raising.used/8 {
		t.Errorf("raising had %v, stalled %v and the improver %v", raising.used, stalled.used, improver.used)
	}
}

func TestAnImproverAsideEndsWithAProofOrACause(t *testing.T) {
	fault := errors.New("fault")
	for _, c := range []struct{ prover, improver, want error }{
		{ErrDone, ErrDone, ErrDone},
		{nil, fault, fault},
		{nil, ErrDone, nil},
	} {
		run, aside := &newPuzzle(t, 4, 0).Run, &Run[struct{}]{}
		prover := &worker{run: run, script: func(turn int) error { run.Raise(10 + turn); return c.prover }}
		improver := &worker{run: aside, script: func(int) error { aside.Offer(struct{}{}, 20); return c.improver }}
		err := run.Schedule(0, engine{Work: prover.work, Proves: true}, engine{Work: improver.work, Aside: aside})
		if !errors.Is(err, c.want) || run.Proven() != (c.want == nil) {
			t.Errorf("%+v: %+v (%v)", c, run.Best, err)
		}
	}
}

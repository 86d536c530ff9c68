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
	shortest  int
	iteration time.Duration // what the one under way takes
	forecast  Forecast

	proving, longest time.Duration
	proverFails      error
}

func newPuzzle(t *testing.T, effort, shortest int) *puzzle {
	p := &puzzle{shortest: shortest, iteration: 10 * time.Microsecond}
	b, end := budget.NewResources(1, 1<<20).Begin(t.Context(), time.Time{}, effort)
	t.Cleanup(end)
	p.Budget, p.Lower = b, 10
	return p
}

func (p *puzzle) spend(d time.Duration) time.Duration { return p.Account(p.Now(), int64(d)-1, 1) }

func (p *puzzle) Predict(length int) time.Duration {
	return p.forecast.Predict((length-p.Lower)/2 + 1)
}

func (p *puzzle) Prove(slice time.Duration) error {
	took := p.spend(min(slice, p.Left(), p.iteration-p.forecast.Done))
	p.proving, p.forecast.Done = p.proving+took, p.forecast.Done+took
	switch {
	case p.forecast.Done < p.iteration:
	case p.Lower == p.shortest:
		p.Offer(struct{}{}, p.shortest)
	default:
		p.forecast.Finish()
		p.iteration *= 6
		p.Raise(p.Lower + 2)
	}
	return p.proverFails
}

func (p *puzzle) Improve(slice time.Duration) error {
	p.longest = max(p.longest, p.spend(slice))
	length := p.shortest + 20
	for d := time.Millisecond; d < slice; d *= 4 {
		length -= 4
	}
	p.Offer(struct{}{}, max(length, p.shortest+2))
	return nil
}

func (p *puzzle) work() error {
	return p.Work(Engines{Provers: []Prover{p}, Improvers: []Improver{p}, Opening: time.Millisecond})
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

func TestTermsEndARunEarly(t *testing.T) {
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
	idle := ImproverFunc(func(time.Duration) error { return nil })
	slow := ImproverFunc(func(slice time.Duration) error {
		if attempts++; attempts < 3 {
			p.spend(slice)
			return nil
		}
		return p.Improve(slice)
	})
	if err := p.Work(Engines{Provers: []Prover{p}, Improvers: []Improver{slow, idle}}); err != nil || !p.Solved {
		t.Errorf("%+v after %d attempts (%v)", p.Best, attempts, err)
	}
}

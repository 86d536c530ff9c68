package schedule

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
)

// An engine's methods return nil if it can go on. ErrDone and budget.ErrMemory retire it, and
// leave the time to the others. Any other error ends the run.

// An Improver offers solutions.
type Improver interface {
	// Improve makes one attempt, as thorough as fits in a slice of time. Each slice is several
	// times the last, but for those near the end of the budget.
	Improve(slice time.Duration) error
}

// A Prover raises the lower bound, and may come upon a solution as it does.
type Prover interface {
	// Prove goes on from where it stopped, for a slice of time or until the bound rises.
	Prove(slice time.Duration) error
	// Predict returns the time it may take to prove that no solution is as short as length.
	Predict(length int) time.Duration
}

// ImproverFunc is an Improver that is one function.
type ImproverFunc func(slice time.Duration) error

// Improve calls f.
func (f ImproverFunc) Improve(slice time.Duration) error { return f(slice) }

// ErrDone says that an engine has no more to give. From Work it says that none has.
var ErrDone = errors.New("no search can go further")

// Engines are what serves a class of puzzle.
type Engines struct {
	Provers []Prover
	// Improvers take turns, in this order at first.
	Improvers []Improver
	// Opening is how long the provers have before any improver, since an easy puzzle is
	// proven sooner than an attempt is made.
	Opening time.Duration
}

const (
	// The improvers' share of the time: when only a proof will do, when one may be in reach,
	// while there is no solution yet, and when no proof is in reach.
	shareOptimal  = 0.02
	shareHopeful  = 0.25
	shareUnsolved = 0.5
	shareHopeless = 0.97

	// ShareScout is the share of an iteration's predicted time that improvers may take before
	// it begins. If they find a solution of that very length, it need not.
	ShareScout = 0.06

	firstAttempt = time.Millisecond
	growth       = 4

	// A prover's slice is a quarter of what it has had, within these limits.
	leastProof, mostProof = 500 * time.Microsecond, 250 * time.Millisecond

	// slack is by how much a good solution usually exceeds the last bound that must be proven.
	slack = 4
	// horizon is the longest that a proof is waited for when there is no limit, unless
	// nothing else will do.
	horizon = 24 * time.Hour
)

// turn is an engine and what it has had.
type turn[E any] struct {
	engine     E
	used, last time.Duration
}

func turnsOf[E any](engines []E) []turn[E] {
	turns := make([]turn[E], len(engines))
	for i, e := range engines {
		turns[i].engine = e
	}
	return turns
}

// next returns the first of the engines that have had the least time.
func next[E any](turns []turn[E]) (least int) {
	for i := range turns {
		if turns[i].used < turns[least].used {
			least = i
		}
	}
	return least
}

// A scheduler holds the engines of a run that have not retired.
type scheduler[S any] struct {
	*Run[S]
	provers   []turn[Prover]
	improvers []turn[Improver]
	opening   time.Duration
	between   bool // the bound has just risen, so no work would be lost by a solution that meets it
}

// Work gives the engines their turns until the run is Over, and then returns nil. If they can
// go no further before that, it returns why: budget.ErrMemory if that stopped any, or ErrDone.
func (r *Run[S]) Work(e Engines) error {
	s := scheduler[S]{Run: r, provers: turnsOf(e.Provers), improvers: turnsOf(e.Improvers), opening: min(e.Opening, r.Left()/4)}
	cause := ErrDone
	for !r.Over() {
		if len(s.provers) == 0 && (len(s.improvers) == 0 || r.Optimal && r.Solved) {
			return cause
		}
		switch err := s.step(); {
		case errors.Is(err, budget.ErrMemory) && !r.Counted(): // else doing without would change the answer
			cause = err
		case err != nil && !errors.Is(err, ErrDone):
			return err
		}
	}
	return nil
}

// step gives one engine one turn, and retires it if it fails.
func (s *scheduler[S]) step() error {
	worked := s.worked
	if slice := s.attempt(); slice > 0 {
		i := next(s.improvers)
		t := &s.improvers[i]
		err := t.engine.Improve(slice)
		if err == nil && s.worked == worked && slice <= t.last { // or counted time might stand still for ever
			err = ErrDone
		}
		// One that did nothing with its slice has still had its turn.
		t.used, t.last, s.improving = t.used+max(s.worked-worked, slice), slice, s.improving+s.worked-worked
		if err != nil {
			s.improvers = slices.Delete(s.improvers, i, i+1)
		}
		return err
	}
	i, lower := next(s.provers), s.Lower
	t := &s.provers[i]
	err := t.engine.Prove(min(max(leastProof, t.used/4), mostProof))
	t.used, s.proving, s.between = t.used+s.worked-worked+1, s.proving+s.worked-worked, s.Lower > lower
	if err != nil {
		s.provers = slices.Delete(s.provers, i, i+1)
	}
	return err
}

// attempt returns the slice for the next improver, or 0 if it is a prover's turn.
func (s *scheduler[S]) attempt() time.Duration {
	if len(s.improvers) == 0 || len(s.provers) > 0 && s.proving < s.opening {
		return 0
	}
	share, last := s.share(), s.improvers[next(s.improvers)].last
	slice := max(firstAttempt, budget.Scale(last, growth))
	left := max(1, budget.Scale(s.Left(), max(share, 0.8)))
	if share >= shareHopeless {
		// Only the longest attempt counts, so the last gets nearly all the time.
		if rest := left / time.Duration(s.waiting(last)); slice*2*growth > rest {
			return max(1, rest)
		}
	}
	slice = min(slice, left)
	if share == 1 || last == 0 {
		return slice
	}
	allowed := budget.Scale(s.proving, share/(1-share))
	if s.between && !s.hopeless {
		allowed = max(allowed, budget.Scale(s.proving+s.predict(s.Lower), ShareScout))
	}
	switch rest := allowed - s.improving; {
	case rest >= slice:
		return slice
	case s.between && rest >= slice/2:
		return rest
	}
	return 0
}

// waiting returns how many improvers have had no longer slice than the given one.
func (s *scheduler[S]) waiting(last time.Duration) (n int) {
	for _, t := range s.improvers {
		if t.last <= growth*last {
			n++
		}
	}
	return n
}

// share returns how much of the time should go to the improvers.
func (s *scheduler[S]) share() float64 {
	s.hopeless = len(s.provers) == 0 || s.Solved && !s.Optimal && s.improving > 0 && s.predict(s.Length-slack) >= min(s.Left(), horizon)
	switch {
	case len(s.provers) == 0:
		return 1
	case !s.Solved:
		return shareUnsolved
	case s.hopeless:
		return shareHopeless
	case s.Optimal || s.Endless():
		return shareOptimal
	}
	return shareHopeful
}

func (s *scheduler[S]) predict(length int) time.Duration {
	quickest := slices.MinFunc(s.provers, func(a, b turn[Prover]) int { return cmp.Compare(a.engine.Predict(length), b.engine.Predict(length)) })
	return quickest.engine.Predict(length)
}

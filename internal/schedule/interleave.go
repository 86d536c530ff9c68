package schedule

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
)

// A Pausable engine, whether prover or improver, goes on from where it stopped.
type Pausable interface {
	Continue(slice time.Duration) error
}

// The weights of interleaved engines: of the improver while there is no solution, of a prover that has
// lately raised the bound, of the improver if it has lately shortened the solution, and of any other.
const (
	weightUnsolved   = 12
	weightRaising    = 8
	weightShortening = 4
	weightStalled    = 1
)

// An engine has stalled once it has had stall times the time that it took for its last gain.
const stall = 3

// A share is an interleaved engine's record.
type share struct {
	engine Pausable
	// used is its time so far, gained what that was at its last gain, and weighed the sum of its
	// turns, each divided by its weight.
	used, gained, weighed time.Duration
	err                   error
}

// turn gives an engine a slice of a run. Its weight holds unless it has stalled.
func (r *Run[S]) turn(s *share, slice, weight time.Duration) {
	worked, lower, length := r.worked, r.Lower, r.Length
	s.err = s.engine.Continue(slice)
	took := r.worked - worked + 1
	s.used += took
	if r.Lower != lower || r.Length != length {
		s.gained = s.used
	}
	if weight != weightUnsolved && s.used > stall*s.gained {
		weight = weightStalled
	}
	s.weighed += took / weight
}

// Interleave is [Run.Work] for engines that can all be paused, and whose costs cannot be forecast. They
// take short turns, and most of the time goes to those that are getting somewhere.
//
// The improver needs only one core, and the provers go on meanwhile if there is another. So it must
// report to a Run of its own, aside, which is brought up to date before each of its turns and read after.
func (r *Run[S]) Interleave(provers []Pausable, improver Pausable, aside *Run[S]) error {
	improving := &share{engine: improver}
	shares := []*share{improving}
	for _, e := range provers {
		shares = append(shares, &share{engine: e})
	}
	due := func(a, b *share) int { return cmp.Compare(a.weighed, b.weighed) }
	for cause := ErrDone; !r.Over(); {
		if len(shares) == 0 {
			return cause
		}
		slice := min(max(leastProof, (r.worked+aside.worked)/32), mostProof)
		switch s := slices.MinFunc(shares, due); {
		case s != improving:
			r.turn(s, slice, weightRaising)
		case len(shares) > 1 && !r.Counted() && r.Cores.Idle() > 0:
			r.improveAside(s, slice, aside, slices.MinFunc(shares[1:], due))
		default:
			r.improveAside(s, slice, aside, nil)
		}
		for _, s := range shares {
			if errors.Is(s.err, budget.ErrMemory) && !r.Counted() {
				cause = s.err
			} else if s.err != nil && !errors.Is(s.err, ErrDone) {
				return s.err
			}
		}
		shares = slices.DeleteFunc(shares, func(s *share) bool { return s.err != nil })
	}
	return nil
}

// improveAside gives the improver a turn, and at the same time a prover, unless that is nil.
func (r *Run[S]) improveAside(improver *share, slice time.Duration, aside *Run[S], prover *share) {
	aside.Budget, aside.Terms, aside.Best = r.Budget, r.Terms, r.Best
	nodes, weight := aside.Nodes, time.Duration(weightUnsolved)
	if r.Solved {
		weight = weightShortening
	}
	if r.Solved && r.Length < 2*r.Lower { // there is less left to gain
		weight /= 2
	}
	if prover == nil {
		aside.turn(improver, slice, weight)
	} else {
		r.Cores.For(2, func(i int) {
			if i == 1 {
				aside.turn(improver, slice, weight)
				return
			}
			for end := r.Now() + slice; prover.err == nil && r.Now() < end && !r.Over(); {
				r.turn(prover, end-r.Now(), weightRaising)
			}
		})
	}
	r.Nodes += aside.Nodes - nodes
	if aside.Solved {
		r.Offer(aside.Solution, aside.Length)
	}
	r.Raise(aside.Lower)
}

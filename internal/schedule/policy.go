package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
)

// This file says who gets the time. It goes to the engines that have lately gained, and to the provers if a
// proof is in reach. But every engine keeps a floor, so a misjudgement costs only a small factor.

// The improvers' share of the time.
const (
	shareUnsolved = 0.6  // while there is no solution, or a proof is in reach only if theirs is far too long
	shareOptimal  = 0.04 // when only a proof will do
	shareInReach  = 0.25 // when a proof is likely to be in reach, and they are gaining
	// When none is, and they are gaining, it goes with what there may be to gain. It is perGap times the gap
	// between the solution and the bound, as a part of the bound, but from shareClose to shareFarOff.
	perGap, shareClose, shareFarOff = 6, 0.55, 0.94

	// Once they stop gaining their share falls, down to this part of itself;
	leastKept = 1.0 / 6
	// or to this part, if the solution is more than looseRatio times the bound, and so may be far from the best.
	leastKeptLoose = 0.6
	looseRatio     = 1.4
)

const (
	// An engine is gaining until it has had patience times the time that it took for its last gain, or for
	// grace if that is more. So an attempt may fail once.
	patience = 5
	grace    = 2 * time.Millisecond
	// leastWeight is the least that an engine has, beside one of its own kind that is gaining.
	leastWeight = 0.25

	firstAttempt = time.Millisecond
	growth       = 4

	// An engine that can be paused has slices within these limits.
	leastSlice, mostSlice = 500 * time.Microsecond, 250 * time.Millisecond

	// horizon is the longest that a proof is waited for when there is no limit, unless nothing else will do.
	horizon = 24 * time.Hour
)

// gaining returns 1 for an engine that is gaining, and less the longer it has gone without.
func (a *account[S]) gaining() float64 {
	return min(1, patience*float64(max(a.gained, grace))/float64(a.used+1))
}

func (a *account[S]) weight() float64 { return max(leastWeight, a.gaining()) }

// share returns how much of the time should go to the improvers.
func (s *scheduler[S]) share() float64 {
	// A solution is often a little too long, so a proof may need a bound just short of it. But a first one may
	// be far too long, so that is not the only evidence.
	inReach := func(bound int) bool { return s.timeTo(bound) < min(s.Left(), horizon) }
	likely, possible := inReach(s.Length-2), inReach(s.Lower*13/10+2)
	s.hopeless = s.Solved && !s.Optimal && !likely && !possible
	switch {
	case len(s.provers) == 0:
		return 1
	case !s.Solved:
		return shareUnsolved
	case s.Optimal:
		return shareOptimal
	}
	kept := leastKept
	if float64(s.Length) > looseRatio*float64(s.Lower) && !s.Endless() { // with no limit, only a proof ends the run
		kept = leastKeptLoose
	}
	for _, a := range s.improvers {
		kept = max(kept, a.gaining())
	}
	switch {
	case likely:
		return shareInReach * kept
	case possible:
		return shareUnsolved * kept
	}
	gap := float64(s.Length-s.Lower) / float64(s.Lower+1)
	return min(max(shareClose, perGap*gap), shareFarOff) * kept
}

// timeTo returns how much longer the quickest prover may take to raise the bound so far.
func (s *scheduler[S]) timeTo(bound int) time.Duration {
	least := budget.Forever
	for _, a := range s.provers {
		least = min(least, a.pace.timeTo(bound, a.used))
	}
	return least
}

// dueProver returns the first of those that have had the least for their weight.
func (s *scheduler[S]) dueProver() *account[S] {
	return slices.MinFunc(s.provers, func(a, b *account[S]) int {
		return cmp.Compare(float64(a.used)/a.weight(), float64(b.used)/b.weight())
	})
}

func (a *account[S]) proofSlice() time.Duration {
	if a.Restarts {
		return max(firstAttempt, a.used)
	}
	return min(max(leastSlice, a.used/4), mostSlice)
}

// improversAreDue reports whether their share has room for a slice.
func (s *scheduler[S]) improversAreDue(slice time.Duration, share float64) bool {
	switch {
	case len(s.provers) == 0:
		return true
	case s.proving < s.opening:
		return false
	case s.improvers[s.next].last == 0 && (!s.Solved || slice <= firstAttempt):
		return true
	}
	proving := s.proving
	if s.between && !s.hopeless { // a solution as short as the bound would save the iteration that is to come
		proving += min(s.timeTo(s.Lower+2), TypicalGrowth*s.proving)
	}
	return s.improving+slice <= budget.Scale(proving, share/(1-share))
}

// attempt settles which improver is next, and returns its slice.
func (s *scheduler[S]) attempt(share float64) time.Duration {
	restarts := slices.ContainsFunc(s.improvers, func(a *account[S]) bool { return a.Restarts })
	if s.next == len(s.improvers) {
		s.next, s.final, s.round = 0, false, budget.Scale(s.round, growth)
		if !restarts {
			s.round = min(max(leastSlice, (s.proving+s.improving)/32), mostSlice)
		}
	}
	weights, heaviest := 0.0, 0.0 // of those that are still to have their turns, and of all
	for i, a := range s.improvers {
		heaviest = max(heaviest, a.weight())
		if i >= s.next {
			weights += a.weight()
		}
	}
	weight := s.improvers[s.next].weight()

	// Only an engine's longest attempt counts, so the last round gets nearly all of the improvers' time.
	rest := min(s.Left(), budget.Scale(s.proving+s.improving+s.Left(), share)-s.improving)
	if s.next == 0 {
		s.final = restarts && share > 0.5 && budget.Scale(s.round, 2*growth*weights/heaviest) > rest
	}
	if s.final {
		return max(1, budget.Scale(rest, weight/weights))
	}
	return max(1, min(budget.Scale(s.round, weight/heaviest), budget.Scale(s.Left(), 0.8)))
}

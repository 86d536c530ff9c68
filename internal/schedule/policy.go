package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
)

// This file decides which engine gets the time. Most goes to the engines that have lately shortened the solution
// or raised the bound, and to the provers if a proof is in reach. But every engine keeps a minimum share, so a
// misjudgement costs only a small factor.

// The improvers' share of the time.
const (
	shareUnsolved = 0.6  // no solution yet, or a proof is in reach only if the solution is far too long
	shareOptimal  = 0.04 // when only a proof will do
	shareInReach  = 0.25 // when a proof is likely to be in reach
	// When no proof is in reach, the share grows with what there may be to gain. It is perGap times the distance
	// between solution and bound, as a fraction of the bound, kept between shareClose and shareFarOff.
	perGap, shareClose, shareFarOff = 6, 0.55, 0.94

	// Once the improvers stop shortening the solution, their share falls to as little as leastKept of itself.
	leastKept = 1.0 / 6
	// It falls only to leastKeptLoose of itself if the solution is more than looseRatio times the bound, and so
	// may be far from the shortest.
	leastKeptLoose = 0.6
	looseRatio     = 1.4
)

const (
	// An engine counts as gaining until its total time is patience times what it had used at its last gain, or
	// patience times grace if that is more. This lets one attempt fail without a penalty.
	patience = 5
	grace    = 2 * time.Millisecond
	// leastWeight is the time that a stalled engine gets, as a fraction of what a gaining one of its kind gets.
	leastWeight = 0.25

	// An improver that cannot be paused gets firstAttempt at first, and growth times as long in each later round.
	firstAttempt = time.Millisecond
	growth       = 4

	// An engine that can be paused has slices within these limits.
	leastSlice, mostSlice = 500 * time.Microsecond, 250 * time.Millisecond

	// horizon is how far off a proof may be and still count as in reach, in a run with no time limit.
	horizon = 24 * time.Hour
)

// gaining returns 1 for an engine that is gaining, and less the longer it has gone without.
func (a *account[S]) gaining() float64 {
	return min(1, patience*float64(max(a.gained, grace))/float64(a.used+1))
}

func (a *account[S]) weight() float64 { return max(leastWeight, a.gaining()) }

// share returns how much of the time should go to the improvers.
func (s *scheduler[S]) share() float64 {
	// A good solution is often a little too long, so a proof is likely if the provers can get within two moves of
	// it. A first solution may be far too long, so a proof is still possible if they can raise the bound by 30%.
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

// timeTo returns how much longer the quickest prover may take to raise the lower bound to the given one.
func (s *scheduler[S]) timeTo(bound int) time.Duration {
	least := budget.Forever
	for _, a := range s.provers {
		least = min(least, a.pace.timeTo(bound, a.used))
	}
	return least
}

// dueProver returns the prover that has had the least time in proportion to its weight.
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

// improversAreDue reports whether the next improver can have a slice without the improvers exceeding their share.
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

// attempt starts a new round if every improver has had its turn, and returns the next improver's slice.
func (s *scheduler[S]) attempt(share float64) time.Duration {
	restarts := slices.ContainsFunc(s.improvers, func(a *account[S]) bool { return a.Restarts })
	if s.next == len(s.improvers) {
		s.next, s.final, s.round = 0, false, budget.Scale(s.round, growth)
		if !restarts {
			s.round = min(max(leastSlice, (s.proving+s.improving)/32), mostSlice)
		}
	}
	// weights sums over the improvers still to have their turns in this round. heaviest is the greatest of all.
	weights, heaviest := 0.0, 0.0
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

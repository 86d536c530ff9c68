package main

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A search proposes partitions, and keeps those that its counter likes best.
type search struct {
	options
	counter *counter
	rng     *rand.Rand
}

// A trial is a candidate, and its nodes on all the boards.
type trial struct {
	partition
	nodes int64
}

// known reports whether a partition has been picked or tried.
func known(p partition, picked []partition, tried []trial) bool {
	return slices.ContainsFunc(picked, func(q partition) bool { return slices.Equal(p, q) }) ||
		slices.ContainsFunc(tried, func(t trial) bool { return slices.Equal(p, t.partition) })
}

// climb looks for the partition that does most beside those already picked, and returns all that
// it tried, the best first. A quarter of the trials are fresh partitions, and the rest swap two
// tiles of one of the best so far.
func (s *search) climb(picked []partition) (ranked []trial) {
	if len(picked) == 0 {
		s.counter.calibrate([]partition{s.grow(s.rng)}, s.sample)
	}
	const leaders = 3
	for i := range s.trials {
		t := trial{partition: s.grow(s.rng)}
		if i > s.trials/4 && len(ranked) > 0 {
			t.partition = s.swap(ranked[s.rng.IntN(min(leaders, len(ranked)))].partition, s.rng)
		}
		if known(t.partition, picked, ranked) {
			continue
		}
		t.nodes = s.counter.count(append(slices.Clip(picked), t.partition))
		ranked = append(ranked, t)
		slices.SortStableFunc(ranked, func(a, b trial) int { return cmp.Compare(a.nodes, b.nodes) })
	}
	return ranked
}

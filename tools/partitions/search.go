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

// A trial is a candidate and its nodes on each board.
type trial struct {
	partition
	nodes []int64
}

func (t trial) total() (sum int64) {
	for _, n := range t.nodes {
		sum += n
	}
	return sum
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
		slices.SortStableFunc(ranked, func(a, b trial) int { return cmp.Compare(a.total(), b.total()) })
	}
	return ranked
}

// findSpares returns partitions for single boards to choose from. Each candidate is one swap
// from a picked partition or an earlier candidate, so it shares all but two of its parts with
// that one. It is counted beside the first pick.
func (s *search) findSpares(picked []partition) []trial {
	least := trial{nodes: s.counter.count(picked[:1])}
	for _, p := range picked[1:] {
		least.nodes = lesser(least.nodes, s.counter.count([]partition{picked[0], p}))
	}
	var candidates []trial
	for range s.trials {
		parent := picked[s.rng.IntN(len(picked))]
		if len(candidates) > 0 && s.rng.IntN(2) == 0 {
			parent = candidates[s.rng.IntN(len(candidates))].partition
		}
		p := s.swap(parent, s.rng)
		if !known(p, picked, candidates) {
			candidates = append(candidates, trial{p, s.counter.count([]partition{picked[0], p})})
		}
	}
	return chooseSpares(candidates, least, slices.Concat(picked...), s.spares)
}

// chooseSpares takes up to n candidates, each time the one that saves the most nodes for the new tables that it
// needs. Each board counts only its fewest nodes with any partition so far, starting from the counts in least.
// Each spare is returned with those counts as they stand after it.
func chooseSpares(candidates []trial, least trial, built []uint32, n int) (spares []trial) {
	for range n {
		var best trial
		var most float64
		for _, c := range candidates {
			added := slices.DeleteFunc(slices.Clone(c.partition), func(part uint32) bool { return slices.Contains(built, part) })
			after := trial{c.partition, lesser(c.nodes, least.nodes)}
			if gain := float64(least.total()-after.total()) / float64(1+len(added)); gain > most {
				best, most = after, gain
			}
		}
		if most == 0 {
			break
		}
		spares, least, built = append(spares, best), best, append(built, best.partition...)
	}
	return spares
}

// lesser returns the smaller of two counts for each board.
func lesser(a, b []int64) []int64 {
	least := make([]int64, len(a))
	for i := range least {
		least[i] = min(a[i], b[i])
	}
	return least
}

package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/slide/slide/internal/distribute"
)

// The costs that the simulation assumes.
const (
	nodeTime = 20 * time.Nanosecond
	// taskTime is a worker's overhead for one task: looking up its subtrees, and estimating what it leaves.
	taskTime = 5 * time.Millisecond
	// latency is the time of one message between two machines, through the server. A task waits for three.
	latency = time.Millisecond / 2
	// The coordinator reads or writes one message at a time.
	messageTime, subtreeTime = 100 * time.Microsecond, 500 * time.Nanosecond
	// alone is how long one worker searches before the proof is shared.
	alone = 500 * time.Millisecond
	// spread is the standard deviation of the logarithm of a worker's estimate.
	spread = 1.2
)

// prove returns how long some workers take over a proof that would take one worker the time work.
func prove(t *tree, work time.Duration, workers int, rng *rand.Rand) time.Duration {
	took := alone
	for work > alone {
		before := max(alone, time.Duration(float64(work)/t.growth))
		s := simulation{tree: t, rng: rng, workers: workers, idle: make([]time.Duration, workers)}
		took, work = took+s.iterate(uint64((work-before)/nodeTime)), before
	}
	return took
}

// simulation is one iteration in virtual time.
type simulation struct {
	tree    *tree
	rng     *rand.Rand
	workers int
	now     time.Duration   // the coordinator's clock
	idle    []time.Duration // when each worker will next be idle, earliest first
	replies []reply         // those on their way to the coordinator, earliest first
	stack   []uint64        // reused for the sizes of each share's subtrees
}

type reply struct {
	at    time.Duration
	share *distribute.Share
	left  distribute.Share
}

func (s *simulation) iterate(nodes uint64) time.Duration {
	for queue := distribute.NewQueue(distribute.Share{Subtrees: names([]uint64{nodes})}); !queue.Done(); {
		shares, slice := queue.Deal(s.workers)
		for _, share := range shares {
			s.handle(share)
			s.work(share, slice)
		}
		r := s.replies[0]
		s.now, s.replies[0], s.replies = max(s.now, r.at), reply{}, s.replies[1:]
		s.handle(&r.left)
		queue.Settle(r.share, r.left)
	}
	return s.now
}

func (s *simulation) handle(share *distribute.Share) {
	s.now += messageTime + time.Duration(len(share.Subtrees))*subtreeTime
}

// work gives a share to the first worker that is free, as the queue would.
func (s *simulation) work(share *distribute.Share, slice time.Duration) {
	s.stack = appendSizes(s.stack[:0], share.Subtrees)
	before := sum(s.stack)
	s.stack = s.tree.search(s.stack, uint64(slice/nodeTime), s.rng)
	after := sum(s.stack)
	end := max(s.now, s.idle[0]) + 3*latency + taskTime + time.Duration(before-after)*nodeTime
	at, _ := slices.BinarySearch(s.idle[1:], end)
	s.idle = slices.Insert(s.idle[1:], at, end)

	// The estimate is log-normal. It is right on average, and so usually too low.
	estimate := float64(after) * float64(nodeTime) * math.Exp(spread*s.rng.NormFloat64()-spread*spread/2)
	r := reply{end + latency, share, distribute.Share{Subtrees: names(s.stack), Left: time.Duration(estimate)}}
	s.replies = slices.Insert(s.replies, sort.Search(len(s.replies), func(i int) bool { return s.replies[i].at > r.at }), r)
}

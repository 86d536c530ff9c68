package distribute

// The Queue is driven here in virtual time, by workers that only pretend to search. A subtree is just the
// time that it would take, and it divides in two at a random point.

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// What the simulation assumes.
const (
	growth = 8.8 // of one iteration over the last, on a 24-puzzle
	// Like package idastar, a worker expands a batch of nodes at once, and looks at the clock every pollTime.
	batch, pollTime = 128, 160 * time.Microsecond
	// taskTime is what a task costs beyond its search: its messages, and looking up its subtrees.
	taskTime = 7 * time.Millisecond
	// The coordinator reads or writes one message at a time.
	messageTime, subtreeTime = 100 * time.Microsecond, 500 * time.Nanosecond
	// spread is the standard deviation of the logarithm of a worker's estimate.
	spread = 1.2
)

// subtree returns a path that stands for a subtree. A Queue never reads a path, so it just encodes the time.
func subtree(takes time.Duration) grid.Path { return grid.Packed(32, uint64(takes)) }

func timeOf(subtrees ...grid.Path) (total time.Duration) {
	var packed [9]byte
	for _, s := range subtrees {
		total += time.Duration(binary.LittleEndian.Uint64(s.AppendPacked(packed[:0])[1:]))
	}
	return total
}

// pretend searches a share depth first for about a slice of time.
func pretend(s *Share, slice time.Duration, rng *rand.Rand) (left Share, took time.Duration) {
	stack := slices.Clone(s.Subtrees)
	for len(stack) > 0 && took < slice {
		top := max(0, len(stack)-batch)
		parents := slices.Clone(stack[top:])
		stack = stack[:top]
		if takes := timeOf(parents...); takes <= max(slice-took, pollTime) {
			took += takes
			continue
		}
		for _, parent := range parents {
			first := budget.Scale(timeOf(parent), rng.Float64())
			stack = append(stack, subtree(first), subtree(timeOf(parent)-first))
		}
	}
	// The estimate is log-normal. It is right on average, and so usually too low.
	return Share{stack, budget.Scale(timeOf(stack...), math.Exp(spread*rng.NormFloat64()-spread*spread/2))}, took
}

// iterate returns how long some workers take over an iteration that would take one worker the time work.
func iterate(work time.Duration, workers int, rng *rand.Rand) (now time.Duration) {
	type reply struct {
		at    time.Duration
		share *Share
		left  Share
	}
	var replies []reply // earliest first
	idleAt := make([]time.Duration, workers)
	for q := NewQueue(Share{Subtrees: []grid.Path{subtree(work)}}); !q.Done(); replies = replies[1:] {
		shares, slice := q.Deal(workers)
		for _, s := range shares {
			now += messageTime + time.Duration(len(s.Subtrees))*subtreeTime
			left, took := pretend(s, slice, rng)
			worker := slices.Index(idleAt, slices.Min(idleAt))
			idleAt[worker] = max(now, idleAt[worker]) + taskTime + took
			place := sort.Search(len(replies), func(i int) bool { return replies[i].at > idleAt[worker] })
			replies = slices.Insert(replies, place, reply{idleAt[worker], s, left})
		}
		r := replies[0]
		now = max(now, r.at) + messageTime + time.Duration(len(r.left.Subtrees))*subtreeTime
		q.Settle(r.share, r.left)
	}
	return now
}

// efficiency returns the time of a proof on one worker, divided by the number of workers and by their time.
func efficiency(work time.Duration, workers int) float64 {
	rng, took := rand.New(rand.NewPCG(1, 1)), patience
	for rest := work; rest > patience; {
		earlier := max(patience, budget.Scale(rest, 1/growth))
		took, rest = took+iterate(rest-earlier, workers, rng), earlier
	}
	return float64(work) / float64(took) / float64(workers)
}

func TestQueueKeepsWorkersBusy(t *testing.T) {
	for workers, least := range map[int]float64{1: 0.97, 16: 0.9} {
		if e := efficiency(time.Hour, workers); e < least || e > 1 {
			t.Errorf("%d workers have an efficiency of %.2f, want %.2f to 1", workers, e, least)
		}
	}
}

// BenchmarkScale gives the table in docs/cluster.md.
func BenchmarkScale(b *testing.B) {
	for workers := 16; workers <= 1024; workers *= 2 {
		b.Run(fmt.Sprint(workers, " workers"), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*efficiency(time.Hour, workers), "%-for-an-hour")
				b.ReportMetric(100*efficiency(24*time.Hour, workers), "%-for-a-day")
			}
		})
	}
}

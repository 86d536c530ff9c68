package distribute

import (
	"maps"
	"slices"
	"sort"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

const (
	// A share goes out for a slice of time: 1/slicesLeft of the work that each worker has left, so that
	// all of them finish at about the same time, but from minSlice to maxSlice.
	slicesLeft         = 3
	minSlice, maxSlice = 30 * time.Millisecond, 10 * time.Second
	// dealTime is about what it takes to send a share and to read what is left of it.
	dealTime = time.Millisecond
	// sharesEach is how many shares are out for each worker: one to work on, and one waiting for it.
	sharesEach = 2
	// maxShare is the most subtrees in a share.
	maxShare = 4096
)

// Share is some subtrees of an iteration.
type Share struct {
	Subtrees []grid.Path
	// Left is an estimate of how long one worker would take to search them.
	Left time.Duration
}

// Queue accounts for every subtree of one iteration while workers search them. Each is
// always in exactly one share, which waits or is out, until it has been searched.
//
// Subtrees are too uneven to be dealt out once. So a share goes out for a slice of time,
// and what comes back unfinished is split and dealt again.
type Queue struct {
	waiting []*Share // the smallest first
	out     map[*Share]bool
	left    float64 // the sum of every share's Left, which might overflow a Duration
}

// NewQueue starts with one share. If that has no subtrees, it stands for the whole tree.
func NewQueue(all Share) *Queue {
	if len(all.Subtrees) == 0 {
		all.Subtrees = []grid.Path{{}}
	}
	return &Queue{[]*Share{&all}, map[*Share]bool{}, float64(all.Left)}
}

func (q *Queue) wait(s *Share) {
	at := sort.Search(len(q.waiting), func(i int) bool { return q.waiting[i].Left > s.Left })
	q.waiting = slices.Insert(q.waiting, at, s)
}

// Done reports whether every subtree has been searched.
func (q *Queue) Done() bool { return len(q.waiting)+len(q.out) == 0 }

// Left returns an estimate of what the rest would take one worker.
func (q *Queue) Left() time.Duration {
	if q.Done() {
		return 0
	}
	return time.Duration(max(0, min(q.left, float64(budget.Forever))))
}

// Subtrees returns the subtrees that have not been searched.
func (q *Queue) Subtrees() (subtrees []grid.Path) {
	for _, s := range slices.AppendSeq(slices.Clone(q.waiting), maps.Keys(q.out)) {
		subtrees = append(subtrees, s.Subtrees...)
	}
	return subtrees
}

// Deal returns the shares that should go out now, and how long each may be worked on.
func (q *Queue) Deal(workers int) (shares []*Share, slice time.Duration) {
	workers = max(1, workers)
	each, want := q.Left()/time.Duration(workers), sharesEach*workers
	least := q.leastSlice(workers)
	for len(q.out) < want && len(q.waiting) > 0 {
		// The biggest goes first, so that small ones are left to fill in at the end.
		last := len(q.waiting) - 1
		s, scarce := q.waiting[last], len(q.waiting)+len(q.out) < want
		q.waiting[last], q.waiting = nil, q.waiting[:last]
		if n := len(s.Subtrees); n > maxShare || n > 1 && s.Left > least && (scarce || s.Left > each/sharesEach) {
			q.wait(s.half(0))
			q.wait(s.half(1))
			continue
		}
		q.out[s], shares = true, append(shares, s)
	}
	return shares, min(maxSlice, max(q.leastSlice(workers), each/slicesLeft))
}

// leastSlice returns the shortest slice of time at which shares come back no faster than they can be dealt out.
func (q *Queue) leastSlice(workers int) time.Duration {
	return max(minSlice, time.Duration(min(workers, len(q.out)))*dealTime)
}

// half returns a share of every other subtree, from first. Neighbouring subtrees are of like size, so the halves are too.
func (s *Share) half(first int) *Share {
	half := &Share{Left: s.Left / 2}
	for i := first; i < len(s.Subtrees); i += 2 {
		half.Subtrees = append(half.Subtrees, s.Subtrees[i])
	}
	return half
}

// Settle replaces a share that is out by what is left of it. Settling the same share again does nothing.
func (q *Queue) Settle(s *Share, left Share) {
	if !q.out[s] {
		return
	}
	delete(q.out, s)
	q.left -= float64(s.Left)
	if len(left.Subtrees) > 0 {
		q.left += float64(left.Left)
		q.wait(&left)
	}
}

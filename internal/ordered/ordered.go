// Package ordered maps a stream on several cores and keeps its order.
package ordered

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// window is the most items that are between being read and being yielded.
	window = 1 << 12
	// A worker takes about as many items at once as it can map in batchTime, so that quick items
	// cost little locking. It gives back those that it has not begun by twice that time.
	batchTime = 10 * time.Millisecond
	maxBatch  = 256
)

// Mapper says how to map a stream.
type Mapper[T, R any] struct {
	Workers int
	// Weight returns an item's share of Capacity, which bounds the memory held by
	// items and results that wait behind a slow one.
	Weight   func(T) int
	Capacity int
	// Do maps an item. The function waiting returns how many more items are queued.
	Do func(ctx context.Context, item T, waiting func() int) R
	// Together, if set, is shown several items before Do. It calls done for those that it has
	// mapped, and the rest are left to Do.
	Together func(ctx context.Context, items []T, waiting func() int, done func(i int, result R))
}

type slot[T, R any] struct {
	item        T
	result      R
	weight      int
	mapped      bool // the result is set; only the worker that has taken the slot may read this
	taken, done bool
}

// pipe is a ring of slots. Those from head up to tail hold items that have been read but not yet yielded. next is
// the first slot that waits for a worker. No slot from untouched on has ever been taken; one before it may have
// been taken and given back.
type pipe[T, R any] struct {
	Mapper[T, R]
	mu                          sync.Mutex
	room, work, ready           sync.Cond
	ring                        [window]*slot[T, R]
	head, next, untouched, tail int
	busy                        int // workers that hold slots
	weight                      int
	closed, cancelled           bool
	queued                      atomic.Int64
}

// Map yields the results for the items, in their order, each as soon as it can.
// When ctx ends, the items under way are still yielded. Items are read on another
// goroutine; no goroutine outlives the loop.
func (m Mapper[T, R]) Map(ctx context.Context, items iter.Seq[T]) iter.Seq[R] {
	return func(yield func(R) bool) {
		p := &pipe[T, R]{Mapper: m}
		p.room.L, p.work.L, p.ready.L = &p.mu, &p.mu, &p.mu
		ctx, cancel := context.WithCancel(ctx)
		var all sync.WaitGroup
		defer all.Wait()
		defer cancel()
		all.Go(func() {
			<-ctx.Done()
			p.update(func() { p.cancelled = true })
		})
		all.Go(func() {
			defer p.update(func() { p.closed = true })
			items(p.put)
		})
		for range m.Workers {
			all.Go(func() { p.serve(ctx) })
		}
		p.drain(yield)
	}
}

func (p *pipe[T, R]) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.room.Broadcast()
	p.work.Broadcast()
	p.ready.Broadcast()
}

func (p *pipe[T, R]) put(item T) bool {
	weight := p.Weight(item)
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.cancelled && (p.tail-p.head == window || p.weight >= p.Capacity && p.tail-p.head > p.Workers) {
		p.room.Wait()
	}
	if p.cancelled {
		return false
	}
	s := &p.ring[p.tail%window]
	if *s == nil {
		*s = new(slot[T, R])
	}
	(*s).item, (*s).weight = item, weight
	p.tail, p.weight = p.tail+1, p.weight+weight
	p.queued.Add(1)
	p.work.Signal()
	return true
}

func (p *pipe[T, R]) serve(ctx context.Context) {
	waiting := func() int { return int(p.queued.Load()) }
	var items []T
	for batch := 1; ; {
		from, to := p.take(ctx, batch)
		if from == to {
			return
		}
		began := time.Now()
		if p.Together != nil && to-from > 1 {
			items = items[:0]
			for i := from; i < to; i++ {
				items = append(items, p.ring[i%window].item)
			}
			p.Together(ctx, items, waiting, func(i int, result R) {
				s := p.ring[(from+i)%window]
				s.result, s.mapped = result, true
			})
		}
		for i := from; i < to; i++ {
			s := p.ring[i%window]
			if s.mapped {
				continue
			}
			s.result, s.mapped = p.Do(ctx, s.item, waiting), true
			if time.Since(began) > 2*batchTime {
				break
			}
		}
		fitting := int(batchTime * time.Duration(to-from) / (time.Since(began) + 1))
		batch = max(1, min(fitting, 4*batch, maxBatch))
		p.handIn(from, to)
	}
}

// take waits for up to n consecutive slots, and returns their range, which is empty only when there is no more
// work. Once ctx has ended it gives only slots that were given back, since finished results wait behind them.
func (p *pipe[T, R]) take(ctx context.Context, n int) (from, to int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.next == p.tail && !p.cancelled && (!p.closed || p.busy > 0) {
		p.work.Wait()
	}
	end := min(p.tail, p.next+n, p.next+(p.tail-p.next+p.Workers-1)/p.Workers)
	if ctx.Err() != nil {
		end = min(end, p.untouched)
	}
	for from = p.next; p.next < end && !p.ring[p.next%window].taken; p.next++ {
		p.ring[p.next%window].taken = true
	}
	to = p.next
	for p.next < p.untouched && p.ring[p.next%window].taken {
		p.next++
	}
	if to > from {
		p.untouched, p.busy = max(p.untouched, to), p.busy+1
		p.queued.Add(int64(from - to))
	}
	return from, to
}

// handIn marks the slots that a worker has mapped as done, and gives back the others.
func (p *pipe[T, R]) handIn(from, to int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := from; i < to; i++ {
		s := p.ring[i%window]
		s.taken, s.done = s.mapped, s.mapped
		if !s.mapped {
			p.next = min(p.next, i)
			p.queued.Add(1)
		}
	}
	p.busy--
	if p.next < p.untouched || p.closed {
		p.work.Broadcast()
	}
	if from <= p.head {
		p.ready.Signal()
	}
}

func (p *pipe[T, R]) drain(yield func(R) bool) {
	for {
		from, to := p.finished()
		if from == to {
			return
		}
		freed := 0
		for i := from; i < to; i++ {
			s := p.ring[i%window]
			if !yield(s.result) {
				return
			}
			freed += s.weight
			*s = slot[T, R]{}
		}
		p.mu.Lock()
		p.head, p.weight = to, p.weight-freed
		p.room.Signal()
		p.mu.Unlock()
	}
}

// finished waits for some consecutive results at the head, and returns their range, which is empty only when there
// will be no more.
func (p *pipe[T, R]) finished() (from, to int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		for to = p.head; to < p.untouched && to-p.head < window/8 && p.ring[to%window].done; {
			to++
		}
		if to > p.head || p.head == p.untouched && (p.cancelled || p.closed && p.head == p.tail) {
			return p.head, to
		}
		p.ready.Wait()
	}
}

// Count yields the numbers below n.
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

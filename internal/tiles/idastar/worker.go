package idastar

import (
	"math/bits"
	"sync"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/kernel"
)

const (
	// pollNodes is how many nodes a worker makes between calls of stop.
	pollNodes = 1 << 13
	// shareNodes is how many nodes a search must have made before it is worth waking another core.
	shareNodes = 1 << 15
)

// worker is one core's share of an iteration.
//
// It takes turns between two batches, so that the table entries of one arrive from memory
// while it works on the other. About as many children survive as there were parents, so most
// nodes never leave their batch. The stack only takes its excess and makes up its shortfall.
type worker struct {
	lanes [2]lane // first, so that they start on a cache line
	*Search
	own []kernel.Node // this worker's stack

	size        int // the nodes wanted in a batch, or 0 while the lanes are being emptied
	made, quota int // the nodes made since countNodes, and how many may be
}

// A lane is a batch, and how far it has got with its children.
type lane struct {
	kernel.Batch
	sifting bool
	deepest int
	_       [64 - 16]byte // to fill a cache line
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func newWorker(s *Search, stack []kernel.Node) *worker {
	w := workers.Get().(*worker)
	w.Search, w.own, w.made = s, append(w.own[:0], stack...), 0
	for i := range w.lanes {
		w.lanes[i].Truncate(0)
		w.lanes[i].sifting = false
	}
	return w
}

// run expands the worker's nodes until none is left or the search halts, and
// reports whether it acquired another core.
func (w *worker) run(cores *budget.Pool, helpers *sync.WaitGroup, stop func() bool) (acquired bool) {
	for {
		w.expand()
		w.reviewOrder()
		if len(w.own) == 0 && w.queue == nil || w.halt.Load() {
			break
		}
		if stop() {
			w.halt.Store(true)
			break
		}
		if len(w.own) > 1 && w.Nodes() > shareNodes && cores.Acquire() {
			acquired = true
			helper := w.split()
			helpers.Go(func() {
				defer cores.Leave()
				helper.run(cores, helpers, stop)
			})
		}
	}
	w.mu.Lock()
	if !w.found {
		w.stack = append(w.stack, w.own...)
	}
	w.mu.Unlock()
	w.release()
	return acquired
}

func (w *worker) release() {
	w.Search = nil
	workers.Put(w)
}

// allow sets the quota of nodes and the size of a batch, given how many batches the worker runs. A wide batch
// costs less for each node, but strays from the search's order, which in a small tree delays the solution by more
// than it gains. Past maxSize a batch no longer fits the processor's nearest cache.
func (w *worker) allow(batches int) {
	const minSize, maxSize = 32, 64
	nodes := w.Nodes()
	w.size, w.quota = min(maxSize, max(minSize, 1<<(bits.Len64(uint64(nodes))/2)/2)), pollNodes
	if w.queue != nil {
		w.size, w.quota = w.size/2/batches, int(min(bestFirstQuota, w.patience-nodes))
	}
}

// countNodes adds the nodes that the worker has made to the search's.
func (w *worker) countNodes() {
	w.nodes.Add(int64(w.made))
	w.made = 0
}

// expand makes a quota of nodes, unless none is left or one is a solution. It starts and
// ends with the lanes empty.
func (w *worker) expand() {
	w.allow(len(w.lanes))
	for busy := true; busy; {
		busy = w.step(&w.lanes[0])
		busy = w.step(&w.lanes[1]) || busy
	}
	w.countNodes()
}

// step takes a lane as far as its next request for table entries, and reports whether it had any work.
func (w *worker) step(l *lane) (busy bool) {
	if l.sifting {
		l.sifting = l.Sift(w.heuristic)
		if l.sifting {
			return true
		}
		if l.deepest == w.limit-w.base.Len() && w.takeSolution(&l.Batch) {
			w.size = 0
		}
		busy = true
	}
	if w.made >= w.quota {
		w.size = 0
	}
	w.refill(&l.Batch, w.size)
	if l.Len() == 0 {
		return busy
	}
	made, deepest := l.Spawn(w.heuristic, w.Automaton)
	l.sifting, l.deepest, w.made = true, deepest, w.made+made
	return true
}

// refill moves nodes between a batch and the queue or the stack, to leave about size of them in the batch.
func (w *worker) refill(b *kernel.Batch, size int) {
	switch {
	case w.queue != nil:
		w.queue.Take(b)
		w.queue.Give(b, size)
	case b.Len() < size*3/4:
		top := max(0, len(w.own)-(size-b.Len()))
		b.Add(w.own[top:]...)
		w.own = w.own[:top]
	case b.Len() > size*2:
		w.own = b.Spill(w.own, size*3/2)
	}
}

// takeSolution records a batch's solution, if it has one. A node that survives at the limit's depth has the value
// 0 in every table, so it is the goal.
func (w *worker) takeSolution(b *kernel.Batch) (found bool) {
	for i := range b.Len() {
		if node := b.At(i); node.Depth() == w.limit-w.base.Len() {
			w.report(node.Trail())
			b.Truncate(0)
			return true
		}
	}
	return false
}

// split returns a new worker with every other node of the stack, so that both
// get some of the big subtrees at its bottom.
func (w *worker) split() *worker {
	helper, stack := newWorker(w.Search, nil), w.own
	w.own = w.own[:0]
	for i, node := range stack {
		if i%2 == 0 {
			helper.own = append(helper.own, node)
		} else {
			w.own = append(w.own, node)
		}
	}
	return helper
}

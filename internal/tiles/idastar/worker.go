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
	// shareNodes is how many a search must have made before it is worth waking
	// another core.
	shareNodes = 1 << 15
)

// worker is one core's share of an iteration.
//
// About as many children survive as there were parents, so most nodes never
// leave the batch. The stack only takes its excess and makes up its shortfall.
type worker struct {
	batch kernel.Batch // first, so that it starts on a cache line
	*Search
	own []kernel.Node // this worker's stack
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func newWorker(s *Search, stack []kernel.Node) *worker {
	w := workers.Get().(*worker)
	w.Search, w.own = s, append(w.own[:0], stack...)
	return w
}

// run expands the worker's nodes until none is left or the search halts, and
// reports whether it acquired another core.
func (w *worker) run(cores *budget.Pool, helpers *sync.WaitGroup, stop func() bool) (acquired bool) {
	for w.expand(batchSize(w.Nodes())) && !w.halt.Load() {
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
	w.stack = append(w.stack, w.own...)
	w.mu.Unlock()
	w.release()
	return acquired
}

func (w *worker) release() {
	w.Search = nil
	workers.Put(w)
}

// batchSize returns how many parents to expand at once. A wide batch hides more
// of the memory's latency, but strays from depth-first order, which in a small
// tree delays the solution by more than it gains.
func batchSize(nodes int64) int {
	return min(kernel.MaxBatch/2, max(32, 1<<(bits.Len64(uint64(nodes))/2)/2))
}

// expand expands batches of about the given size for a while, and reports whether
// any node is left. It starts and ends with all of them on the stack.
func (w *worker) expand(size int) bool {
	b, total := &w.batch, 0
	for total < pollNodes {
		if b.Len() < size*3/4 {
			top := max(0, len(w.own)-(size-b.Len()))
			b.Add(w.own[top:]...)
			w.own = w.own[:top]
		} else if b.Len() > size*2 {
			w.own = b.Spill(w.own, size*3/2)
		}
		if b.Len() == 0 {
			break
		}
		made, deepest := b.Expand(w.Heuristic, w.Rules)
		total += made
		if deepest == w.limit-w.base.Len() && w.takeSolutions() {
			break
		}
	}
	w.own = b.Spill(w.own, 0)
	w.nodes.Add(int64(total))
	return len(w.own) > 0
}

// takeSolutions moves the batch to the stack, but for its solutions, which it reports.
// A node at the limit that has slack left is 0 in every table: it is the goal.
func (w *worker) takeSolutions() (found bool) {
	for i := range w.batch.Len() {
		if node := w.batch.At(i); node.Depth() == w.limit-w.base.Len() {
			w.report(node.Trail())
			found = true
		} else {
			w.own = append(w.own, node)
		}
	}
	w.batch.Truncate(0)
	return found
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

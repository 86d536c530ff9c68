package idastar

import (
	"sync"

	"github.com/slide/slide/internal/tiles/kernel"
)

// The order of an iteration's nodes makes no difference unless it has a solution, but then
// it decides how soon that is found: best first takes about a third of the nodes that
// depth first does. It also takes memory and one core, so it serves small trees only. And each node
// costs more, so it ends once the iteration has as many nodes as the one before, and looks like failing.
const (
	// bestFirstNodes is the most nodes that a search may have made for its next iteration to
	// begin best first.
	bestFirstNodes = 1 << 19
	// maxQueue is how many nodes may be queued before the iteration goes on depth first. It leaves room for one
	// more quota of nodes, and for the batches that overshoot the quota.
	maxQueue       = kernel.QueueRoom - bestFirstQuota - 2*4*kernel.MaxBatch
	bestFirstQuota = pollNodes / 4
	// leastPatience is how many nodes an iteration makes best first, however small the last iteration was.
	leastPatience = 500
)

var queues = sync.Pool{New: func() any { return new(kernel.Queue) }}

// beginBestFirst moves a new iteration's root to a queue, given the nodes of the iteration before.
func (s *Search) beginBestFirst(before int64) {
	s.queue = queues.Get().(*kernel.Queue)
	s.queue.Reset(s.stack[0], s.limit)
	s.stack, s.patience = s.stack[:0], s.Nodes()+max(leastPatience, before)
}

// reviewOrder goes on depth first if the iteration has a queue that no longer pays.
func (w *worker) reviewOrder() {
	if q := w.queue; q != nil && (w.found || q.Len() == 0 || q.Len() >= maxQueue || w.Nodes() >= w.patience) {
		w.own = w.endBestFirst(w.own)
	}
}

// endBestFirst gives up the queue, if there is one, and appends its nodes to a stack.
func (s *Search) endBestFirst(stack []kernel.Node) []kernel.Node {
	if s.queue == nil {
		return stack
	}
	if !s.found {
		stack = s.queue.AppendTo(stack)
	}
	queues.Put(s.queue)
	s.queue = nil
	return stack
}

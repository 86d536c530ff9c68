package idastar

import (
	"sync"

	"github.com/slide/slide/internal/tiles/kernel"
)

// The order of an iteration's nodes makes no difference unless it has a solution, but then
// it decides how soon that is found: best first takes about a third of the nodes that
// depth first does. It also takes memory and one core, so it serves small trees only.
const (
	// bestFirstNodes is the most nodes that a search may have made for its next iteration to
	// begin best first.
	bestFirstNodes = 1 << 19
	// maxQueue is how many nodes may wait before it goes on depth first.
	maxQueue = 1 << 15
)

var queues = sync.Pool{New: func() any { return new(kernel.Queue) }}

// runBestFirst works best first until stop returns true, a solution is found, or the queue
// is empty or full. In the last three cases it moves what is left to the stack.
func (s *Search) runBestFirst(stop func() bool) {
	w := newWorker(s, nil)
	defer w.release()
	b, total := &w.batch, 0
	for !s.found && s.queue.Len() > 0 && s.queue.Len() < maxQueue {
		if total >= pollNodes {
			s.nodes.Add(int64(total))
			total = 0
			if stop() {
				return
			}
		}
		s.queue.Give(b, batchSize(s.Nodes()+int64(total))/2)
		made, deepest := b.Expand(s.Heuristic, s.Rules)
		total += made
		if deepest == s.limit && !w.takeSolutions() {
			b.Add(w.own...)
			w.own = w.own[:0]
		}
		s.queue.Take(b)
	}
	s.nodes.Add(int64(total))
	s.endBestFirst()
}

// endBestFirst moves the queue's nodes, if there is one, to the stack.
func (s *Search) endBestFirst() {
	if s.queue == nil {
		return
	}
	if !s.found {
		s.stack = s.queue.AppendTo(s.stack)
	}
	queues.Put(s.queue)
	s.queue = nil
}

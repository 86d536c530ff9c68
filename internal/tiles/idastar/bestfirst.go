package idastar

import (
	"sync"

	"github.com/slide/slide/internal/tiles/kernel"
)

// The order of an iteration's nodes makes no difference unless it has a solution, but then
// it decides how soon that is found: best first takes about a third of the nodes that
// depth first does. It also takes memory and one core, so it serves small trees only.
const (
	// eagerNodes is the most nodes that a search may have made for its next iteration to
	// begin best first.
	eagerNodes = 1 << 19
	// maxQueue is how many nodes may wait before it goes on depth first.
	maxQueue = 1 << 15
)

var queues = sync.Pool{New: func() any { return new(kernel.Queue) }}

// runEager works best first until stop returns true, or the queue is no longer of use.
func (s *Search) runEager(stop func() bool) {
	w := newWorker(s, nil)
	defer w.retire()
	b, total := &w.batch, 0
	for !s.found && s.queue.Len() > 0 && s.queue.Len() < maxQueue {
		if total >= pollNodes {
			s.nodes.Add(int64(total))
			if total = 0; stop() {
				return
			}
		}
		s.queue.Give(b, batchSize(s.Nodes()+int64(total))/2)
		made, deepest := b.Expand(s.Heuristic, s.Rules)
		if total += made; deepest == s.limit && !w.harvest() {
			b.Add(w.own...)
			w.own = w.own[:0]
		}
		s.queue.Take(b)
	}
	s.nodes.Add(int64(total))
	s.endEager()
}

// endEager moves the queue's nodes, if there is one, to the pile.
func (s *Search) endEager() {
	if s.queue == nil {
		return
	}
	if !s.found {
		s.pile = s.queue.AppendTo(s.pile)
	}
	queues.Put(s.queue)
	s.queue = nil
}

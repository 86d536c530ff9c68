package blocksearch

import (
	"cmp"
	"slices"
	"sync"

	"github.com/slide/slide/internal/budget"
)

// Threads share a wide layer in rounds of two steps. First each worker expands some parents, drops the children that
// are already in the hash tables, and sorts the others by shard. Then each shard stores the children that were
// sorted to it. The workers' buffers have a fixed size, which bounds a round's memory and time however many children
// a parent has.

const (
	// parallelLayer is the fewest positions that a layer must have for threads to share it.
	parallelLayer = 1 << 13
	// outboxWords is the size of each of a worker's buffers, and roundWork the most units of work that it does in a
	// round.
	outboxWords = 1 << 16
	roundWork   = 8 * outboxWords
)

type worker[K position, B bitboard] struct {
	*expander[K, B]
	account
	children       []K
	outbox, sorted []K
	starts         [maxShards + 1]int // where each shard's part of sorted begins
	nodes          int64              // the children made in this round
}

// worthSharing reports whether the layer is wide enough to share, and there are several workers to share it. It
// makes workers as cores become idle. They get at most an eighth of the memory, since the search can do without
// them.
func (b *bfs[K, B]) worthSharing(cores *budget.Pool) bool {
	if b.counts[b.depth()] < parallelLayer || cores.Idle() == 0 {
		return false
	}
	each := 8 * int64(2*outboxWords+3*b.mostChildren*len(b.mask))
	affordable := int(min(maxShards, b.budget.Memory.Limit()/8/each))
	for affordable > 1 && len(b.workers) < min(affordable, len(b.shards), 1+cores.Idle()) {
		w := &worker[K, B]{account: account{budget: b.budget}}
		if w.equip(&b.packing) != nil {
			w.release()
			break
		}
		b.workers = append(b.workers, w)
	}
	return len(b.workers) > 1
}

func (w *worker[K, B]) equip(p *packing[K, B]) (err error) {
	w.expander, err = newExpander(p, &w.account)
	if err != nil {
		return err
	}
	n := outboxWords/len(p.mask) + p.mostChildren
	buffers, err := alloc[K](&w.account, 2*n+batchChildren+p.mostChildren)
	if err != nil {
		return err
	}
	w.outbox, w.sorted, w.children = buffers[:0:n], buffers[n:2*n], buffers[2*n:]
	return w.poll() // making many workers takes a while
}

// growShared expands some of the parents, in one round on several threads.
func (b *bfs[K, B]) growShared(cores *budget.Pool) error {
	var errs [maxShards]error
	var parents sync.Mutex
	cores.For(len(b.workers), func(i int) {
		errs[i] = b.fillOutbox(b.workers[i], &parents)
	})
	for _, w := range b.workers {
		b.nodes, b.bound.pinched = b.nodes+w.nodes, b.bound.pinched || w.bound.pinched
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	cores.For(len(b.shards), func(to int) { errs[to] = b.admitSorted(to) })
	return cmp.Or(errs[:]...)
}

// fillOutbox is the first step of a round, for one worker. It takes parents only while its outbox is sure to have
// room for all their children.
func (b *bfs[K, B]) fillOutbox(w *worker[K, B], lock *sync.Mutex) error {
	words := len(w.mask)
	outbox := w.outbox[:0]
	w.nodes = 0
	if err := w.poll(); err != nil { // it may have waited long for a core
		return err
	}
	for len(outbox)*words < outboxWords*3/4 && int(w.nodes)*words < roundWork {
		lock.Lock()
		parents := b.takeParents(min(256, (cap(outbox)-len(outbox))/max(1, w.mostChildren)))
		lock.Unlock()
		if len(parents) == 0 {
			break
		}
		for len(parents) > 0 {
			var children []K
			children, parents = w.expandBatch(w.children, parents, b.movesLeft())
			b.prefetch(children)
			for _, child := range children {
				if !b.isRecent(child) {
					outbox = append(outbox, child)
				}
			}
			w.nodes += int64(len(children))
			if err := w.spend((len(children) + 1) * words); err != nil {
				return err
			}
		}
	}
	b.sortByShard(w, outbox)
	return nil
}

// sortByShard puts some positions into w.sorted in the order of their shards, by a counting sort.
func (b *bfs[K, B]) sortByShard(w *worker[K, B], positions []K) {
	clear(w.starts[:])
	for _, k := range positions {
		w.starts[b.shardOf(hash(k))+1]++
	}
	for i := range b.shards {
		w.starts[i+1] += w.starts[i]
	}
	next := w.starts
	for _, k := range positions {
		to := b.shardOf(hash(k))
		w.sorted[next[to]] = k
		next[to]++
	}
}

// admitSorted is the second step of a round: one shard stores the positions that the workers have sorted to it.
func (b *bfs[K, B]) admitSorted(to int) error {
	s := &b.shards[to]
	if err := s.list.poll(); err != nil {
		return err
	}
	for _, w := range b.workers {
		for batch := range slices.Chunk(w.sorted[w.starts[to]:w.starts[to+1]], batchChildren) {
			b.prefetch(batch)
			for _, k := range batch {
				if err := s.admit(k, hash(k)); err != nil {
					return err
				}
			}
			if err := s.list.spend(len(batch) * len(b.mask)); err != nil {
				return err
			}
		}
	}
	return nil
}

package blocksearch

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// bfs is a breadth-first search that makes one layer after another, and can be paused within a layer. The positions
// of the last finished layer are the parents, and their children go into the open layer. Positions are divided among
// shards by their hashes, so that threads can store them without locks.
//
// A pause comes between two batches of parents, and the search can go on afterwards. An interruption by the budget
// may come anywhere. Like any other error it is final: the caller may only read the counts and release the search.
type bfs[K position, B bitboard] struct {
	*expander[K, B]
	account
	shards   []shard[K]
	counts   []int64 // the number of positions in each finished layer
	seen     int64   // the sum of counts
	nodes    int64   // how many children have been made, repeats included
	children []K
	workers  []*worker[K, B]
	small    *[smallTable]uint64 // pooled memory for the shards' first hash tables, or nil
	// horizon, if not 0, is the length of the longest solution that is looked for. A position is stored but not
	// expanded if the [blockers] bound shows that any solution through it is longer. The horizon may fall during a
	// search, but not rise.
	horizon int
	// spacing is the number of moves between the old layers that [bfs.thin] keeps, or 0 until it is chosen.
	spacing int

	// next says where the next parent is stored, and how many parents of its layer have been taken before it.
	next struct {
		shard, taken int
		at           mark
	}
}

const (
	maxShards  = 64
	shardBytes = 8 << 20 // the memory allowed must be this much for each shard, since each wastes some
	smallTable = 1 << 17 // words

	// The children of a batch of parents are looked up together, so that their cache misses overlap. A batch ends
	// when it has batchParents parents or batchChildren children.
	batchParents, batchChildren = 16, 256
)

// smallTables saves a quick search from allocating its hash table.
var smallTables = sync.Pool{New: func() any { return new([smallTable]uint64) }}

// begin empties the search, and opens its first layer for [bfs.add].
func (b *bfs[K, B]) begin(p *packing[K, B], shards int) (err error) {
	b.release()
	b.counts, b.seen, b.spacing = nil, 0, 0
	b.expander, err = newExpander(p, &b.account)
	if err != nil {
		return err
	}
	b.children, err = alloc[K](&b.account, batchChildren+p.mostChildren)
	if err != nil {
		return err
	}
	const smallBytes = 8 * smallTable
	if b.budget.Memory.Free() >= 16*smallBytes && b.reserve(smallBytes) == nil {
		b.small = smallTables.Get().(*[smallTable]uint64)
	}
	b.shards = make([]shard[K], max(1, min(int64(shards), maxShards, b.budget.Memory.Limit()/shardBytes)))
	for i := range b.shards {
		b.shards[i].list.budget, b.shards[i].tableMemory.budget = b.budget, b.budget
	}
	words := len(b.mask)
	share := smallTable / words / len(b.shards)
	for i := range b.shards {
		s := &b.shards[i]
		if b.small != nil {
			s.table = unsafe.Slice((*K)(unsafe.Pointer(&b.small[i*share*words])), share)
		}
		s.sparseBelow = min(smallTable/2, 1<<bits.Len(uint(share))/2)
		s.starts = []mark{{}}
		if err := s.forget(); err != nil {
			return err
		}
	}
	return nil
}

// beginAt starts the search afresh from one position, which is its first finished layer.
func (b *bfs[K, B]) beginAt(placings []uint16, p *packing[K, B], shards int) error {
	if err := b.begin(p, shards); err != nil {
		return err
	}
	if err := b.add([]K{b.canonical(placings)}); err != nil {
		return err
	}
	_, err := b.closeLayer()
	return err
}

// release frees the search's memory, and keeps its counts.
func (b *bfs[K, B]) release() {
	for i := range b.shards {
		b.shards[i].list.release()
		b.shards[i].tableMemory.release()
	}
	for _, w := range b.workers {
		w.release()
	}
	if b.small != nil {
		smallTables.Put(b.small)
	}
	b.account.release()
	b.shards, b.workers, b.children, b.small = nil, nil, nil, nil
}

// depth returns the number of moves from the first layer to the last finished one.
func (b *bfs[K, B]) depth() int { return len(b.counts) - 1 }

func (b *bfs[K, B]) shardOf(h uint64) int {
	return int(h >> 8 & 0xffff * uint64(len(b.shards)) >> 16)
}

// add puts the new ones among some positions in the open layer. It may overwrite the slice.
func (b *bfs[K, B]) add(positions []K) error {
	if len(b.shards[0].table) > 1<<16 {
		b.prefetch(positions)
	}
	if len(b.shards) == 1 {
		return b.shards[0].admitAll(positions)
	}
	for _, k := range positions {
		h := hash(k)
		if err := b.shards[b.shardOf(h)].admit(k, h); err != nil {
			return err
		}
	}
	return nil
}

// isRecent reports whether a position is in the hash tables. They hold the open layer and the last two finished
// ones, and perhaps older layers too.
func (b *bfs[K, B]) isRecent(k K) bool {
	h := hash(k)
	return (*b.shards[b.shardOf(h)].slot(k, h))[0] != 0
}

func (b *bfs[K, B]) prefetch(positions []K) {
	var addresses [batchChildren]uintptr
	positions = positions[:min(len(positions), len(addresses))]
	for i, k := range positions {
		h := hash(k)
		table := b.shards[b.shardOf(h)].table
		addresses[i] = uintptr(unsafe.Pointer(&table[int(h>>33)&(len(table)-1)]))
	}
	mem.Prefetch(addresses[:len(positions)])
}

// closeLayer finishes the open layer, whose positions become the parents. It reports whether there
// are any; an empty layer is not counted.
func (b *bfs[K, B]) closeLayer() (more bool, err error) {
	// The marks and the counts grow by copying, hence twice their size.
	if err := b.reserve(2 * (8 + len(b.shards)*int(unsafe.Sizeof(mark{})))); err != nil {
		return false, err
	}
	count := int64(0)
	for i := range b.shards {
		count += int64(b.shards[i].closeLayer())
	}
	if count == 0 {
		return false, nil
	}
	b.counts, b.seen = append(b.counts, count), b.seen+count
	b.next.shard, b.next.taken, b.next.at = 0, 0, b.shards[0].starts[b.depth()]
	return true, nil
}

// parentsLeft returns how many positions of the last finished layer have yet to be expanded.
func (b *bfs[K, B]) parentsLeft() int { return int(b.counts[b.depth()]) - b.next.taken }

// takeParents returns up to n parents that have yet to be expanded, and at least one if any is left.
func (b *bfs[K, B]) takeParents(n int) []K {
	for b.parentsLeft() > 0 {
		s := &b.shards[b.next.shard]
		if parents := s.list.take(&b.next.at, s.starts[b.depth()+1], n); len(parents) > 0 {
			b.next.taken += len(parents)
			return parents
		}
		b.next.shard++
		b.next.at = b.shards[b.next.shard].starts[b.depth()]
	}
	return nil
}

// grow expands parents until none is left or it is told to pause.
func (b *bfs[K, B]) grow(cores *budget.Pool, pause func() bool) (err error) {
	for {
		if b.worthSharing(cores) {
			err = b.growShared(cores)
		} else {
			err = b.growAlone(b.parentsLeft(), 4*pollWork)
		}
		if err != nil || b.parentsLeft() == 0 || pause() {
			return err
		}
	}
}

// growAlone expands up to the given number of parents on this goroutine. It stops early once it has done the given
// units of work.
func (b *bfs[K, B]) growAlone(parents, work int) error {
	for parents > 0 && work > 0 {
		batch := b.takeParents(min(parents, batchParents))
		parents -= len(batch)
		for len(batch) > 0 {
			var children []K
			children, batch = b.expandBatch(b.children, batch, b.movesLeft())
			cost := (len(children) + 1) * len(b.mask)
			b.nodes, work = b.nodes+int64(len(children)), work-cost
			if err := b.add(children); err != nil {
				return err
			}
			if err := b.spend(cost); err != nil {
				return err
			}
		}
	}
	return nil
}

// movesLeft returns how many moves lie between the parents and the horizon, or -1 if there is no horizon.
func (b *bfs[K, B]) movesLeft() int {
	if b.horizon == 0 {
		return -1
	}
	return max(0, b.horizon-b.depth())
}

// expandBatch expands one batch from the front of some parents, and returns its children and the parents that
// remain. Unless moves is -1, it skips any parent that the [blockers] bound shows to need more moves than that. The
// buffer must have room for batchChildren positions, plus the children of one parent.
func (e *expander[K, B]) expandBatch(buffer, parents []K, moves int) (children, rest []K) {
	if moves >= 0 && e.bound.cars == nil {
		e.bound = newBlockers(e.model, e.byStep)
	}
	children = buffer[:0]
	n := 0
	for ; n < min(len(parents), batchParents) && len(children) < batchChildren; n++ {
		if moves < 0 || e.bound.allow(e.unpack(parents[n]), moves) {
			children = e.neighbours(children, parents[n])
		}
	}
	return children, parents[n:]
}

// scan visits the positions of a finished layer, a few at a time.
func (b *bfs[K, B]) scan(depth int, visit func([]K) error) error {
	for i := range b.shards {
		s := &b.shards[i]
		if err := s.list.scan(s.starts[depth], s.starts[depth+1], visit); err != nil {
			return err
		}
	}
	return nil
}

// least returns the numerically least position of a layer that passes a test, or the zero position if none does. The
// order within a layer depends on the threads, so taking the least, and not the first, keeps the answer the same.
func (b *bfs[K, B]) least(depth int, test func(K) bool) (least K, err error) {
	err = b.scan(depth, func(positions []K) error {
		for _, k := range positions {
			if test(k) && (least[0] == 0 || less(k, least)) {
				least = k
			}
		}
		return nil
	})
	return least, err
}

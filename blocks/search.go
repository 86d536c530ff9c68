package blocks

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// search is breadth first, and keeps each layer as a plain list of positions.
//
// Every move can be undone, so a neighbour of one layer lies in the layer before, the same one,
// or the next. The hash table that finds repeats therefore forgets older layers whenever it
// fills, and stays a small part of the memory and mostly in the cache. Nor is a parent stored:
// the way back from the goal is found again by looking for a neighbour in each layer.
//
// Positions are sharded by their hashes. In a wide layer the threads first expand slabs of it
// and sort the children by shard, and then each admits one shard's, so nothing is locked.
type search[K position, B bitboard] struct {
	*expander[K, B]
	ctx    context.Context
	cores  *budget.Pool
	memory *budget.Memory
	held   int64

	shards    []shard[K]
	counts    []int64 // of each layer
	mask      K       // a goal has wanted in these bits
	wanted    K
	expanders sync.Pool
	children  []K
	small     *[smallTable]uint64 // shared out among the shards
}

type shard[K position] struct {
	layers [][]K
	table  []K // open addressing; a position is never zero
	filled int
	_      [64]byte // so that two threads' shards share no cache line
}

const (
	// A layer is shared among threads if it has parallelLayer positions.
	parallelLayer = 1 << 13
	chunkSize     = 1 << 10
	slabChunks    = 64
	smallTable    = 1 << 17 // words
)

// smallTables saves a quick search from allocating its table.
var smallTables = sync.Pool{New: func() any { return new([smallTable]uint64) }}

var errMemory = errors.New("out of memory")

func newSearch[K position, B bitboard](ctx context.Context, s *Solver, m *model, metric Metric, mirror bool) *search[K, B] {
	b := &search[K, B]{expander: newExpander[K, B](m, metric, mirror), ctx: ctx, cores: s.cores, memory: s.memory}
	b.expanders.New = func() any { return newExpander[K, B](m, metric, mirror) }
	b.shards = make([]shard[K], min(64, s.cores.Size()))
	if m.hopeless {
		b.mask[0] |= 1 // which no position has clear
	}
	for _, c := range m.classes {
		for _, at := range c.wanted {
			if b.wanted = xor(b.wanted, b.stands[at].code); len(c.pieces) == 1 {
				b.mask[c.bit/64] |= (1<<c.width - 1) << (c.bit % 64)
			} else {
				b.mask = xor(b.mask, b.stands[at].code)
			}
		}
	}
	return b
}

// close frees the search's memory.
func (b *search[K, B]) close() {
	b.memory.Release(b.held)
	b.held, b.counts = 0, nil
	if clear(b.shards); b.small != nil {
		smallTables.Put(b.small)
		b.small = nil
	}
}

func hash[K position](k K) uint64 {
	hi, lo := bits.Mul64(k[0], 0x9e3779b97f4a7c15)
	h := hi ^ lo
	for w := 1; w < len(k); w++ {
		hi, lo := bits.Mul64(h^k[w], 0x9e3779b97f4a7c15)
		h = hi ^ lo
	}
	return h
}

func (b *search[K, B]) shardOf(h uint64) int {
	return int(h >> 8 & 0xffff * uint64(len(b.shards)) >> 16)
}

// cell returns where a position is in the table, or would be.
func (s *shard[K]) cell(k K, h uint64) *K {
	for at := int(h >> 33); ; at++ {
		if cell := &s.table[at&(len(s.table)-1)]; *cell == k || (*cell)[0] == 0 {
			return cell
		}
	}
}

// admit adds a position to the last layer if it is new.
func (s *shard[K]) admit(k K, h uint64) {
	if cell := s.cell(k, h); (*cell)[0] == 0 {
		last := &s.layers[len(s.layers)-1]
		*cell, *last = k, append(*last, k)
		if s.filled++; 2*s.filled > len(s.table) || 4*s.filled > len(s.table) && len(s.table) < smallTable/2 {
			s.forget()
		}
	}
}

// admitAll is admit for many positions, which it spoils. Most are repeats that sit in their first
// cell, and those are weeded out first without a branch.
func (s *shard[K]) admitAll(positions []K) {
	n, table := 0, s.table
	for _, k := range positions {
		there := &table[int(hash(k)>>33)&(len(table)-1)]
		differs := k[0] ^ (*there)[0]
		for w := 1; w < len(k); w++ {
			differs |= k[w] ^ (*there)[w]
		}
		positions[n], n = k, n+1-free(differs)
	}
	for _, k := range positions[:n] {
		s.admit(k, hash(k))
	}
}

// forget refills the table with the last three layers only.
func (s *shard[K]) forget() {
	recent := s.layers[max(0, len(s.layers)-3):]
	s.filled = 0
	for _, layer := range recent {
		s.filled += len(layer)
	}
	// A small table is kept sparse, since it costs nothing.
	size := 1 << bits.Len(uint(max(1<<10, 3*s.filled, min(smallTable/2-1, 12*s.filled))))
	if size > cap(s.table) {
		s.table = make([]K, size)
	} else {
		s.table = s.table[:size]
		clear(s.table)
	}
	for _, layer := range recent {
		for _, k := range layer {
			*s.cell(k, hash(k)) = k
		}
	}
}

// each visits the positions of a layer.
func (b *search[K, B]) each(depth int, visit func(K)) {
	for i := range b.shards {
		for _, k := range b.shards[i].layers[depth] {
			visit(k)
		}
	}
}

// least returns the least position of a layer that satisfies a test, or zero. Taking the least
// keeps the answer the same whatever the threads.
func (b *search[K, B]) least(depth int, test func(K) bool) (least K) {
	b.each(depth, func(k K) {
		if test(k) && (least[0] == 0 || less(k, least)) {
			least = k
		}
	})
	return least
}

func (b *search[K, B]) isGoal(k K) bool {
	if len(k) == 1 {
		return k[0]&b.mask[0] == b.wanted[0]
	}
	for w := range len(k) {
		if k[w]&b.mask[w] != b.wanted[w] {
			return false
		}
	}
	return true
}

// run searches out from some positions until done accepts the depth of a layer, or there are no
// more, and reports which.
func (b *search[K, B]) run(starts []K, done func(depth int) bool) (bool, error) {
	b.small = smallTables.Get().(*[smallTable]uint64)
	share := smallTable / len(b.mask) / len(b.shards)
	for i := range b.shards {
		b.shards[i].table = unsafe.Slice((*K)(unsafe.Pointer(&b.small[i*share*len(b.mask)])), share)
		b.shards[i].layers = [][]K{nil}
		b.shards[i].forget()
	}
	for _, k := range starts {
		b.shards[b.shardOf(hash(k))].admit(k, hash(k))
	}
	for depth := 0; ; depth++ {
		count := 0
		for i := range b.shards {
			s := &b.shards[i]
			layer := s.layers[depth] // whose room serves the next
			count, s.layers[depth] = count+len(layer), slices.Clone(layer)
			s.layers = append(s.layers, layer[:0])
		}
		if count == 0 {
			return false, nil
		}
		if b.counts = append(b.counts, int64(count)); done(depth) {
			return true, nil
		}
		if err := b.grow(depth); err != nil {
			return false, err
		}
	}
}

// grow makes the layer after the given one.
func (b *search[K, B]) grow(depth int) error {
	var chunks [][]K
	for i := range b.shards {
		for layer := b.shards[i].layers[depth]; len(layer) > 0; layer = layer[min(chunkSize, len(layer)):] {
			chunks = append(chunks, layer[:min(chunkSize, len(layer))])
		}
	}
	var sorted [slabChunks][][]K
	for len(chunks) > 0 {
		n := 1
		if b.counts[depth] >= parallelLayer && b.cores.Idle() > 0 {
			n = min(slabChunks, len(chunks))
			b.growShared(chunks[:n], sorted[:n])
		} else {
			b.growAlone(chunks[0])
		}
		chunks = chunks[n:]
		if err := errors.Join(b.ctx.Err(), b.account()); err != nil {
			return err
		}
	}
	return nil
}

func (b *search[K, B]) growAlone(parents []K) {
	const batch = 16 // parents whose children are looked up together, so that their misses overlap
	for i, k := range parents {
		if b.children = b.neighbours(b.children, k); i%batch < batch-1 && i < len(parents)-1 {
			continue
		}
		if len(b.shards[0].table) > 1<<16 {
			b.prefetch(b.children)
		}
		if len(b.shards) == 1 {
			b.shards[0].admitAll(b.children)
		} else {
			for _, child := range b.children {
				h := hash(child)
				b.shards[b.shardOf(h)].admit(child, h)
			}
		}
		b.children = b.children[:0]
	}
}

func (b *search[K, B]) prefetch(positions []K) {
	var addresses [256]uintptr
	positions = positions[:min(len(positions), len(addresses))]
	for i, k := range positions {
		h := hash(k)
		table := b.shards[b.shardOf(h)].table
		addresses[i] = uintptr(unsafe.Pointer(&table[int(h>>33)&(len(table)-1)]))
	}
	mem.Prefetch(addresses[:len(positions)])
}

func (b *search[K, B]) growShared(chunks [][]K, sorted [][][]K) {
	b.cores.For(len(chunks), func(i int) {
		e := b.expanders.Get().(*expander[K, B])
		defer b.expanders.Put(e)
		if sorted[i] == nil {
			sorted[i] = make([][]K, len(b.shards))
		}
		var children []K
		for parents := chunks[i]; len(parents) > 0; parents, children = parents[min(16, len(parents)):], children[:0] {
			for _, k := range parents[:min(16, len(parents))] {
				children = e.neighbours(children, k)
			}
			b.prefetch(children)
			for _, child := range children {
				h := hash(child)
				if to := b.shardOf(h); (*b.shards[to].cell(child, h))[0] == 0 {
					sorted[i][to] = append(sorted[i][to], child)
				}
			}
		}
	})
	b.cores.For(len(b.shards), func(to int) {
		for i := range sorted {
			for _, child := range sorted[i][to] {
				b.shards[to].admit(child, hash(child))
			}
			sorted[i][to] = sorted[i][to][:0]
		}
	})
}

// seen returns the number of positions in the finished layers.
func (b *search[K, B]) seen() (total int64) {
	for _, n := range b.counts {
		total += n
	}
	return total
}

// account reserves what the search holds, and what its tables and last layers would take to grow.
func (b *search[K, B]) account() error {
	positions := b.seen()
	for i := range b.shards {
		s := &b.shards[i]
		positions += int64(2*cap(s.layers[len(s.layers)-1]) + 2*len(s.table))
	}
	if more := positions*int64(unsafe.Sizeof(b.mask)) - b.held; more > 0 {
		if !b.memory.Reserve(more) {
			return errMemory
		}
		b.held += more
	}
	return nil
}

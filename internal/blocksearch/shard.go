package blocksearch

import (
	"math/bits"
	"slices"
)

// A shard has the positions of a breadth-first search whose hashes fall in some range: all of them
// in a list, layer after layer, and the recent ones in a hash table too.
//
// Every move can be undone, so a neighbour of one layer lies in the layer before, the same one, or
// the next. The hash table therefore forgets older layers whenever it fills, and stays a small
// part of the memory and mostly in the cache. It is refilled from the list, so the old one is
// freed before a bigger one is made.
//
// After an error, a shard's hash table must not be used.
type shard[K position] struct {
	table       []K // open addressing; a position is never zero
	room        int // how many more positions the table may take before it is refilled
	sparseBelow int // a table smaller than this is kept emptier, since it fits in the cache anyway
	tableMemory account

	list   list[K]
	starts []mark   // where each layer begins in the list; the last layer is the open one
	recent [3]int   // the sizes of the last layers, the open one first
	_      [64]byte // so that two threads' shards share no cache line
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

// slot returns where a position is in the hash table, or would be.
func (s *shard[K]) slot(k K, h uint64) *K {
	for at := int(h >> 33); ; at++ {
		if slot := &s.table[at&(len(s.table)-1)]; *slot == k || (*slot)[0] == 0 {
			return slot
		}
	}
}

// admit adds a position to the open layer if it is new.
func (s *shard[K]) admit(k K, h uint64) error {
	slot := s.slot(k, h)
	if (*slot)[0] != 0 {
		return nil
	}
	*slot = k
	if len(s.list.last) == cap(s.list.last) { // list.add is too big to be inlined
		if err := s.list.addPage(); err != nil {
			return err
		}
	}
	s.list.last = append(s.list.last, k)
	s.recent[0]++
	s.room--
	if s.room < 0 {
		return s.forget()
	}
	return nil
}

// admitAll is admit for many positions, and overwrites their slice. Most are repeats that sit in the first slot
// probed, so a first pass weeds those out without a branch.
func (s *shard[K]) admitAll(positions []K) error {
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
		if err := s.admit(k, hash(k)); err != nil {
			return err
		}
	}
	return nil
}

// closeLayer ends the open layer and returns its size.
func (s *shard[K]) closeLayer() int {
	s.starts = append(s.starts, s.list.end())
	s.recent = [3]int{0, s.recent[0], s.recent[1]}
	return s.recent[1]
}

// forget refills the hash table with only the last three layers, and enlarges it if they need that. [roomy] reads
// the table's size, so a change to when or how it grows changes the puzzles that a seed generates.
func (s *shard[K]) forget() error {
	var k K
	filled := s.recent[0] + s.recent[1] + s.recent[2]
	least := max(8, min(1<<10, s.sparseBelow/2)/len(k))
	size := 1 << bits.Len(uint(max(least, 3*filled, min(s.sparseBelow-1, 12*filled))))
	if size > cap(s.table) {
		s.table = nil
		s.tableMemory.release()
		table, err := alloc[K](&s.tableMemory, size)
		if err != nil {
			return err
		}
		s.table = table
	}
	s.table, s.room = s.table[:size], size/2-filled
	if size < s.sparseBelow {
		s.room = size/4 - filled
	}
	// Even a new table is cleared, though it is already zero. That takes its page faults here, a few between
	// readings of the clock. Otherwise every position stored might take one, and the clock would be read too seldom.
	for part := range slices.Chunk(s.table, 8*pollWork/len(k)) {
		clear(part)
		if err := s.list.spend(len(part) * len(k) / 8); err != nil {
			return err
		}
	}
	return s.list.scan(s.starts[max(0, len(s.starts)-3)], s.list.end(), func(positions []K) error {
		for _, k := range positions {
			*s.slot(k, hash(k)) = k
		}
		return nil
	})
}

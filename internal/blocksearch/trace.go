package blocksearch

import (
	"math"
	"slices"
)

// Old layers are only of use for tracing the solution. So when they grow big, a search keeps one in
// every few, and finds its way from each to the one before by a small search of its own. That is
// divide-and-conquer frontier search (Korf and others, 2005).

// mostGap is the most moves between two layers that are kept.
const mostGap = 12

// thin drops old layers if they take an eighth of the memory.
func (b *bfs[K, B]) thin() {
	if b.gap == 0 && b.horizon == 0 && 8*b.seen*int64(len(b.mask)) > b.budget.Memory.Limit()/8 {
		// The first layers show how big a small search would be.
		for b.gap < min(mostGap, b.depth()) && b.counts[b.gap+1] < b.seen/256 {
			b.gap++
		}
	}
	for kept := 0; b.gap > 1 && kept < b.depth()-2; kept += b.gap {
		for i := range b.shards {
			s := &b.shards[i]
			s.list.drop(s.starts[kept+1], s.starts[min(kept+b.gap, b.depth()-1)])
		}
	}
}

// trace returns a position of each layer, on the way to one in the last. No parent is stored, so the
// way back is found by looking for a neighbour in each layer. The search can go no further afterwards.
func (b *bfs[K, B]) trace(end K) ([]K, error) {
	for i := range b.shards {
		b.shards[i].table = nil
		b.shards[i].tableMemory.release()
	}
	line, err := alloc[K](&b.account, len(b.counts))
	if err != nil {
		return nil, err
	}
	line[b.depth()] = end
	for depth := b.depth(); err == nil && depth > 0; {
		if b.gap > 1 {
			kept := (depth - 1) / b.gap * b.gap
			depth, err = kept, b.bridge(line[kept:depth+1], kept)
		} else {
			depth--
			line[depth], err = b.leastNeighbour(depth, line[depth+1])
		}
	}
	return line, err
}

// bridge fills in a stretch of the way back, from its last position to a layer that was kept.
func (b *bfs[K, B]) bridge(stretch []K, kept int) error {
	near := &bfs[K, B]{account: b.part()}
	defer near.release()
	err := near.beginAt(b.unpack(stretch[len(stretch)-1]), &b.packing, 1)
	for err == nil && near.depth() < len(stretch)-1 {
		if err = near.growAlone(near.parentsLeft(), math.MaxInt); err == nil {
			_, err = near.closeLayer()
		}
	}
	if err != nil {
		return err
	}
	first, err := b.least(kept, near.isRecent)
	if err != nil {
		return err
	}
	back, err := near.trace(first)
	slices.Reverse(back)
	copy(stretch, back)
	return err
}

// leastNeighbour returns the least position of a layer that is one move from k.
func (b *bfs[K, B]) leastNeighbour(depth int, k K) (K, error) {
	near := b.neighbours(b.children[:0], k)
	var sieve [256]uint64 // a bit for each neighbour's hash, which spares most positions the comparisons
	for _, k := range near {
		h := hash(k)
		sieve[h>>56] |= 1 << (h & 63)
	}
	var least K
	err := b.scan(depth, func(positions []K) error {
		for _, k := range positions {
			if h := hash(k); sieve[h>>56]>>(h&63)&1 == 0 {
				continue
			}
			if (least[0] == 0 || less(k, least)) && slices.Contains(near, k) {
				least = k
			}
			if err := b.spend(len(near)); err != nil {
				return err
			}
		}
		return nil
	})
	return least, err
}

// movesAlong returns the moves of the puzzle's own pieces that pass through some positions, or
// through their mirror images.
func (b *bfs[K, B]) movesAlong(line []K) ([]Move, error) {
	hops, placings := make([]hop, len(line)), b.start()
	for i, want := range line {
		h, err := b.hopTo(placings, want)
		if err != nil {
			return nil, err
		}
		hops[i], placings[slices.Index(placings, h.from)] = h, h.to
	}
	return b.moves(hops), nil
}

// hopTo returns the move from some placings to a neighbouring position.
func (b *bfs[K, B]) hopTo(placings []uint16, want K) (hop, error) {
	mirror := b.mirror
	b.mirror = false
	near := b.neighbours(b.children[:0], b.canonical(placings))
	b.mirror = mirror
	for _, k := range near {
		if err := b.spend(len(placings) * len(k)); err != nil {
			return hop{}, err
		}
		if after := b.unpack(k); b.canonical(after) == want {
			return hopOf(placings, after), nil
		}
	}
	panic("blocksearch: a layer has no neighbour in the next")
}

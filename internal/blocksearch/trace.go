package blocksearch

import (
	"math"
	"slices"
)

// Old layers are only of use for tracing the solution back. So when they grow big, a search keeps only one layer in
// every few. To get from one kept layer to the one before, it runs a small breadth-first search. That is
// divide-and-conquer frontier search (Korf and others, 2005).

// mostSpacing is the most moves between two layers that are kept.
const mostSpacing = 12

// thin drops most of the old layers, once all the layers together take an eighth of the memory.
func (b *bfs[K, B]) thin() {
	if b.spacing == 0 && b.horizon == 0 && 8*b.seen*int64(len(b.mask)) > b.budget.Memory.Limit()/8 {
		// The sizes of the first layers show what a small search of each depth would cost.
		for b.spacing < min(mostSpacing, b.depth()) && b.counts[b.spacing+1] < b.seen/256 {
			b.spacing++
		}
	}
	for kept := 0; b.spacing > 1 && kept < b.depth()-2; kept += b.spacing {
		for i := range b.shards {
			s := &b.shards[i]
			s.list.drop(s.starts[kept+1], s.starts[min(kept+b.spacing, b.depth()-1)])
		}
	}
}

// trace returns a path from the first layer to a position in the last, as one position of each layer. No parents are
// stored, so it works backward, looking in each layer for a neighbour of the position after. It frees the hash
// tables, so the search can go no further.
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
		if b.spacing > 1 {
			kept := (depth - 1) / b.spacing * b.spacing
			depth, err = kept, b.bridge(line[kept:depth+1], kept)
		} else {
			depth--
			line[depth], err = b.leastNeighbour(depth, line[depth+1])
		}
	}
	return line, err
}

// bridge fills in a stretch of a path across layers that were dropped. The stretch's last position is known, and its
// first must lie in the layer kept.
func (b *bfs[K, B]) bridge(stretch []K, kept int) error {
	near := &bfs[K, B]{account: b.part()}
	defer near.release()
	err := near.beginAt(b.unpack(stretch[len(stretch)-1]), &b.packing, 1)
	for err == nil && near.depth() < len(stretch)-1 {
		err = near.growAlone(near.parentsLeft(), math.MaxInt)
		if err == nil {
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
	unmirrored := *b.expander
	unmirrored.mirror = false
	hops, placings := make([]hop, len(line)), b.start()
	for i, want := range line {
		k := unmirrored.canonical(placings)
		for _, next := range unmirrored.neighbours(b.children[:0], k) {
			if err := b.spend(len(placings) * len(k)); err != nil {
				return nil, err
			}
			if b.canonical(b.unpack(next)) == want {
				hops[i] = b.hopBetween(k, next)
				break
			}
		}
		placings[slices.Index(placings, hops[i].from)] = hops[i].to
	}
	return b.moves(hops), nil
}

package blocksearch

import "slices"

// trace returns the moves from the start to a position in the last finished layer. No parent is
// stored, so the way back is found by looking for a neighbour in each layer.
func (b *bfs[K, B]) trace(goal K) ([]Move, error) {
	line, err := alloc[K](&b.account, len(b.counts))
	if err != nil {
		return nil, err
	}
	line[b.depth()] = goal
	for depth := b.depth() - 1; depth > 0; depth-- {
		line[depth], err = b.leastNeighbour(depth, line[depth+1])
		if err != nil {
			return nil, err
		}
	}
	return b.movesAlong(line[1:])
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
	moves, placings := make([]Move, len(line)), b.start()
	for i, want := range line {
		piece, to, err := b.moveTo(placings, want)
		if err != nil {
			return nil, err
		}
		moves[i], placings[piece] = Move{piece, b.placings[to].cells[0]}, to
	}
	return moves, nil
}

// moveTo returns which of some placings to change, and to what, to get a neighbouring position.
func (b *bfs[K, B]) moveTo(placings []uint16, want K) (i int, to uint16, err error) {
	mirror := b.mirror
	b.mirror = false
	near := b.neighbours(b.children[:0], b.canonical(placings))
	b.mirror = mirror
	for _, k := range near {
		if err := b.spend(len(placings) * len(k)); err != nil {
			return 0, 0, err
		}
		if after := b.unpack(k); b.canonical(after) == want {
			i = slices.IndexFunc(placings, func(at uint16) bool { return !slices.Contains(after, at) })
			return i, after[slices.IndexFunc(after, func(at uint16) bool { return !slices.Contains(placings, at) })], nil
		}
	}
	panic("blocksearch: a layer has no neighbour in the next")
}

package blocksearch

import (
	"math/bits"
	"slices"
)

// lanes finds all the moves of a position at once, where every piece moves along its length, as in
// Rush Hour.
//
// Each placing is a bit, and a piece's are side by side in the order of its lane. The pieces of a
// position rule out the placings that they overlap, and the moves are what a flood fill reaches
// from where they stand:
//
//	             A      B     C
//	here       .1...  1...  ...1.
//	blocked    ...11  ..1.  ..1..
//	moves      1.1..  .1..  ....1
//
// So the only branch that depends on the position is the end of the loop over its moves.
type lanes struct {
	cars        []car
	first, last laneSet // the placings at the two ends of each lane
	// stops says, for each bit of a laneSet, how a move to that placing changes a packed position: it clears the
	// bits of field, and sets those of code.
	stops [2][64]struct{ field, code uint64 }
}

// laneSet is a set of placings. No lane lies across two words.
type laneSet [2]uint64

// maxLane is the most placings in a lane that the flood fill can cross.
const maxLane = 8

// A car says where a packed position has the placing of one piece, and what each of its placings rules out.
type car struct {
	shift, mask uint64
	at          [maxLane]struct{ here, blocks laneSet } // indexed by the value of its field
}

// newLanes returns nil unless every piece is a car, a position fits in one word, and the placings fit in a laneSet.
func newLanes(m *model) *lanes {
	if m.words > 1 || !m.hasOnlyCars() {
		return nil
	}
	l := &lanes{cars: make([]car, len(m.classes))}
	covering, next := make([]laneSet, len(m.Walls)), 0 // the placings on each cell
	for i, c := range m.classes {
		n, car := c.end-c.first, &l.cars[i]
		if next%64+n > 64 {
			next += 64 - next%64
		}
		if n > maxLane || next >= 64*len(l.first) {
			return nil
		}
		car.shift, car.mask = uint64(c.bit), 1<<c.width-1
		word, lane := next/64, m.placings[c.first:c.end]
		for value, p := range lane {
			bit := next % 64
			for _, other := range lane {
				if other.cells[0] < p.cells[0] {
					bit++
				}
			}
			car.at[value].here[word] = 1 << bit
			l.stops[word][bit].field, l.stops[word][bit].code = car.mask<<c.bit, uint64(value)<<c.bit
			for _, cell := range p.cells {
				covering[cell][word] |= 1 << bit
			}
		}
		l.first[word] |= 1<<(next%64) | 1<<(next%64+n) // the bit after the lane stops the flood if no lane follows
		l.last[word] |= 1 << (next%64 + n - 1)
		next += n
	}
	for i, c := range m.classes {
		lane, at := m.placings[c.first:c.end], &l.cars[i].at
		for word := range l.first {
			own := uint64(0) // a piece is never in its own way
			for value := range lane {
				own |= at[value].here[word]
			}
			for value, p := range lane {
				for _, cell := range p.cells {
					at[value].blocks[word] |= covering[cell][word] &^ own
				}
			}
		}
	}
	return l
}

// moves returns the placings that one move can reach from a position.
func (l *lanes) moves(k uint64, byStep bool) (low, high uint64) {
	var blockedLow, blockedHigh uint64
	for i := range l.cars {
		car := &l.cars[i]
		at := &car.at[k>>(car.shift&63)&car.mask%maxLane]
		low, high = low|at.here[0], high|at.here[1]
		blockedLow, blockedHigh = blockedLow|at.blocks[0], blockedHigh|at.blocks[1]
	}
	return flood(low, ^(blockedLow | l.first[0]), ^(blockedLow | l.last[0]), byStep),
		flood(high, ^(blockedHigh | l.first[1]), ^(blockedHigh | l.last[1]), byStep)
}

// flood returns the bits that can be reached from those of here, by sliding toward higher bits through the set up,
// or toward lower bits through the set down.
func flood(here, up, down uint64, byStep bool) uint64 {
	above, below := here<<1&up, here>>1&down
	if byStep {
		return above | below
	}
	below |= below >> 1 & down
	down &= down >> 1
	below |= below >> 2 & down
	below |= below >> 4 & down & (down >> 2)
	return up&^(up+above) | below // a carry runs up through the open bits, and clears them
}

// laneNeighbours appends the positions one move from k, which must fit in one word.
func laneNeighbours[K position](l *lanes, dst []K, k K, byStep bool) []K {
	low, high := l.moves(k[0], byStep)
	parent, n, more := k[0], len(dst), bits.OnesCount64(low)+bits.OnesCount64(high)
	dst = slices.Grow(dst, more)[:n+more]
	if len(k) > 1 {
		clear(dst[n:])
	}
	for ; low != 0; low, n = low&(low-1), n+1 {
		stop := &l.stops[0][bits.TrailingZeros64(low)&63]
		dst[n][0] = parent&^stop.field | stop.code
	}
	for ; high != 0; high, n = high&(high-1), n+1 {
		stop := &l.stops[1][bits.TrailingZeros64(high)&63]
		dst[n][0] = parent&^stop.field | stop.code
	}
	return dst
}

package blocks

import (
	"math/bits"

	"github.com/slide/slide/internal/tiles/grid"
)

// The search is compiled for a few sizes of position and of bitboard. Arrays of different lengths
// get code of their own, in which the cases for other lengths vanish. A bitboard has a spare bit
// after the last cell, which is always taken.
type (
	position interface {
		[1]uint64 | [2]uint64 | [4]uint64 | [16]uint64 | [maxWords]uint64
	}
	bitboard interface{ [1]uint64 | [5]uint64 }
)

// maxWords has room for as many different shapes as can come in pairs on the largest board.
const maxWords = 176

// stand is a placing as bits.
type stand[K position, B bitboard] struct {
	covers B
	// enters has the cells that a step would newly cover, or the spare bit if there is no such step.
	enters      [4]B
	next        [4]uint16
	code, image K    // of the placing, and of its mirror image
	lane        bool // whether it moves only along its length; then those two steps come first
	corner      B    // its first cell, which tells it from the others of its class
}

// field is where a packed position has the placing of a class of one.
type field struct {
	mask        uint8
	word, shift uint8
	first       uint16
}

// expander makes the neighbours of positions. It serves one goroutine.
type expander[K position, B bitboard] struct {
	*model
	metric       Metric
	mirror       bool
	turns, short bool // whether a move may turn, and whether it is only one step

	stands  []stand[K, B]
	fields  []field
	shared  K        // the bits of the bigger classes
	placing []uint16 // that each of those stands for
	spare   B

	at    []uint16
	stops [MaxCells]uint16
	steps []uint32 // that can be made: a placing and a direction
}

func newExpander[K position, B bitboard](m *model, metric Metric, mirror bool) *expander[K, B] {
	e := &expander[K, B]{
		model: m, metric: metric, mirror: mirror, turns: metric == PerPiece, short: metric == PerStep,
		stands:  make([]stand[K, B], len(m.placings)),
		placing: make([]uint16, 64*m.words), at: make([]uint16, len(m.pieces)), steps: make([]uint32, 4*len(m.pieces)+1),
	}
	e.spare[len(m.walls)/64] = 1 << (len(m.walls) % 64)
	for _, c := range m.classes {
		if len(c.pieces) == 1 {
			e.fields = append(e.fields, field{uint8(1<<c.width - 1), uint8(c.bit / 64), uint8(c.bit % 64), uint16(c.first)})
		}
		for i := c.first; i < c.end; i++ {
			s := &e.stands[i]
			if s.lane = m.pieces[c.pieces[0]].Along; len(c.pieces) == 1 {
				s.code[c.bit/64] = uint64(i-c.first) << (c.bit % 64)
			} else {
				bit := c.bit + i - c.first
				s.code[bit/64], e.placing[bit] = 1<<(bit%64), uint16(i)
				e.shared[bit/64] |= 1 << (bit % 64)
			}
			corner := m.placings[i].cells[0]
			s.corner[corner/64] = 1 << (corner % 64)
			for _, cell := range m.placings[i].cells {
				s.covers[cell/64] |= 1 << (cell % 64)
			}
		}
	}
	for i, p := range m.placings {
		s := &e.stands[i]
		if mirror {
			s.image = e.stands[p.mirror].code
		}
		if s.lane && max(p.next[grid.Up], p.next[grid.Down]) < 0 {
			p.next = [4]int{p.next[grid.Left], p.next[grid.Right], -1, -1}
		}
		for _, d := range grid.Dirs {
			if s.enters[d] = e.spare; p.next[d] >= 0 {
				s.next[d] = uint16(p.next[d])
				for w := range len(s.covers) {
					s.enters[d][w] = e.stands[p.next[d]].covers[w] &^ s.covers[w]
				}
			}
		}
	}
	return e
}

func xor[T position | bitboard](a, b T) T {
	if len(a) == 1 { // the compiler would keep a loop of one turn
		a[0] ^= b[0]
		return a
	}
	for w := range len(a) {
		a[w] ^= b[w]
	}
	return a
}

// overlap returns 0 if two bitboards have no cell in common.
func overlap[B bitboard](a, b *B) (shared uint64) {
	if len(*a) == 1 {
		return (*a)[0] & (*b)[0]
	}
	for w := range len(*a) {
		shared |= (*a)[w] & (*b)[w]
	}
	return shared
}

func less[K position](a, b K) bool {
	for w := range len(a) - 1 {
		if a[w] != b[w] {
			return a[w] < b[w]
		}
	}
	return a[len(a)-1] < b[len(b)-1]
}

// lesser returns the lesser of two positions, with no branch if they are one word.
func lesser[K position](a, b K) K {
	if len(a) == 1 {
		a[0] = min(a[0], b[0])
	} else if less(b, a) {
		return b
	}
	return a
}

// canonical packs a position, or its mirror image if that is in use and is less.
func (e *expander[K, B]) canonical(placings []uint16) K {
	var k, image K
	k[0], image[0] = 1, 1
	for _, at := range placings {
		k, image = xor(k, e.stands[at].code), xor(image, e.stands[at].image)
	}
	if e.mirror {
		return lesser(k, image)
	}
	return k
}

func (e *expander[K, B]) unpack(k K) []uint16 {
	at := e.at
	for i, f := range e.fields {
		at[i] = f.first + uint16(uint8(k[int(f.word)%len(k)]>>(f.shift&63))&f.mask)
	}
	n := len(e.fields)
	for w := range len(k) {
		for set := k[w] & e.shared[w]; set != 0; set, n = set&(set-1), n+1 {
			at[n] = e.placing[64*w+bits.TrailingZeros64(set)]
		}
	}
	return at
}

// neighbours appends the positions one move from k.
func (e *expander[K, B]) neighbours(dst []K, k K) []K {
	if len(k) == 1 && e.lanes != nil {
		return laneNeighbours(e.lanes, dst, k, e.short)
	}
	stands, placings, taken := e.stands, e.unpack(k), e.spare
	var image K
	image[0] = 1
	for _, at := range placings {
		taken, image = xor(taken, stands[at].covers), xor(image, stands[at].image)
	}
	steps := e.listSteps(placings, taken)
	for i, step := range steps {
		from := &stands[step>>2]
		others, rest := xor(taken, from.covers), xor(k, from.code) // a piece may enter cells that it has left
		if !e.mirror && (from.lane || !e.turns) {
			for to := &stands[from.next[step&3]]; ; to = &stands[to.next[step&3]] {
				if dst = append(dst, xor(rest, to.code)); overlap(&to.enters[step&3], &others) != 0 || e.short {
					break
				}
			}
		} else if !e.turns || i == 0 || steps[i-1]>>2 != step>>2 {
			dst = e.appendStops(dst, e.stopsOf(step, &others), rest, xor(image, from.image))
		}
	}
	return dst
}

// listSteps returns the steps that can be made. Few can and there is no telling which, so they are
// listed without a branch.
func (e *expander[K, B]) listSteps(placings []uint16, taken B) []uint32 {
	stands, steps, n := e.stands, e.steps, 0
	for _, at := range placings {
		s, step := &stands[at], uint32(at)<<2
		steps[n], n = step, n+free(overlap(&s.enters[0], &taken))
		steps[n], n = step+1, n+free(overlap(&s.enters[1], &taken))
		if !s.lane {
			steps[n], n = step+2, n+free(overlap(&s.enters[2], &taken))
			steps[n], n = step+3, n+free(overlap(&s.enters[3], &taken))
		}
	}
	return steps[:n]
}

// appendStops appends the positions with one more piece, in each of some placings.
func (e *expander[K, B]) appendStops(dst []K, stops []uint16, rest, image K) []K {
	for _, at := range stops {
		k := xor(rest, e.stands[at].code)
		if e.mirror {
			k = lesser(k, xor(image, e.stands[at].image))
		}
		dst = append(dst, k)
	}
	return dst
}

// free returns 1 if x is 0, and otherwise 0.
func free(x uint64) int {
	if x == 0 {
		return 1
	}
	return 0
}

// stopsOf returns the placings that a piece can get to by a move that starts with a step, or if moves
// may turn, by any move at all.
func (e *expander[K, B]) stopsOf(step uint32, others *B) []uint16 {
	stands, stops, n, from := e.stands, &e.stops, 1, uint16(step>>2)
	if !e.turns {
		for d := step & 3; overlap(&stands[from].enters[d], others) == 0 && (n == 1 || !e.short); n++ {
			from = stands[from].next[d]
			stops[n] = from
		}
		return stops[1:n]
	}
	seen := stands[from].corner
	stops[0] = from
	for i := 0; i < n; i++ {
		s := &stands[stops[i]]
		for d := range 4 {
			if overlap(&s.enters[d], others) != 0 {
				continue
			}
			if to := &stands[s.next[d]]; overlap(&to.corner, &seen) == 0 {
				stops[n], n, seen = s.next[d], n+1, xor(seen, to.corner)
			}
		}
	}
	return stops[1:n]
}

package blocksearch

import (
	"math/bits"

	"github.com/slide/slide/internal/tiles/grid"
)

// The search is generic over a few sizes of position and of bitboard. The compiler makes separate code for each
// length of array, and drops from it the branches that are for other lengths.
//
// A bitboard has a bit for each cell, and then a spare bit that is always marked as taken. A step that is never
// legal is made to enter the spare bit, so one test covers both edges and other pieces.
type (
	position interface {
		[1]uint64 | [2]uint64 | [4]uint64 | [16]uint64 | [maxWords]uint64
	}
	bitboard interface{ [1]uint64 | [5]uint64 }
)

// maxWords is the length of the longest packed position. That comes from the largest board, filled with as many
// different shapes as can come in pairs, since each pair takes a bit for every placing.
const maxWords = 176

// A stand is a placing in the form that the search reads: as bitboards and codes.
type stand[K position, B bitboard] struct {
	covers B
	// enters has the cells that a step would newly cover, or the spare bit if there is no such step.
	enters      [4]B
	next        [4]uint16
	code, image K    // the codes of the placing and of its mirror image
	lane        bool // whether the piece is held to one axis, whose two steps then come first in enters and next
	corner      B    // its first cell, which tells it from the others of its class
}

// field says where a packed position has the placing of a class with one piece. Its value counts from the placing
// first.
type field struct {
	mask        uint8
	word, shift uint8
	first       uint16
}

// packing is a model as bits, for one size of position and of bitboard. It is only read, so
// goroutines share it.
type packing[K position, B bitboard] struct {
	*model
	mirror        bool // whether a position and its mirror image are stored as one
	turns, byStep bool // whether a move may turn, and whether it is only one step
	mostChildren  int  // that any position can have

	stands  []stand[K, B]
	fields  []field
	shared  K        // the bits that belong to classes of several pieces
	placing []uint16 // the placing that each bit of shared stands for
	spare   B

	mask, wanted K // a position is a goal if its bits under mask equal wanted
}

func newPacking[K position, B bitboard](m *model, metric Metric, mirror bool, a *account) (*packing[K, B], error) {
	stands, err := alloc[stand[K, B]](a, len(m.placings))
	if err != nil {
		return nil, err
	}
	e := &packing[K, B]{
		model: m, mirror: mirror, turns: metric == PerPiece, byStep: metric == PerStep, mostChildren: m.mostMoves(metric),
		stands: stands, placing: make([]uint16, 64*m.words),
	}
	e.spare[len(m.Walls)/64] = 1 << (len(m.Walls) % 64)
	for _, c := range m.classes {
		if len(c.pieces) == 1 {
			e.fields = append(e.fields, field{uint8(1<<c.width - 1), uint8(c.bit / 64), uint8(c.bit % 64), uint16(c.first)})
		}
		for i := c.first; i < c.end; i++ {
			s := &e.stands[i]
			s.lane = m.sample(&c).Axis != BothAxes
			if len(c.pieces) == 1 {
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
		if err := a.spend((c.end - c.first) * len(e.mask)); err != nil {
			return nil, err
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
			s.enters[d] = e.spare
			if p.next[d] >= 0 {
				s.next[d] = uint16(p.next[d])
				for w := range len(s.covers) {
					s.enters[d][w] = e.stands[p.next[d]].covers[w] &^ s.covers[w]
				}
			}
		}
		if err := a.spend(len(e.mask)); err != nil {
			return nil, err
		}
	}
	e.packGoal()
	return e, nil
}

func (e *packing[K, B]) packGoal() {
	if e.hopeless {
		e.mask[0] |= 1 // asks for bit 0 to be clear, which it never is
	}
	for _, c := range e.classes {
		for _, at := range c.wanted {
			e.wanted = xor(e.wanted, e.stands[at].code)
			if len(c.pieces) == 1 {
				e.mask[c.bit/64] |= (1<<c.width - 1) << (c.bit % 64)
			} else {
				e.mask = xor(e.mask, e.stands[at].code)
			}
		}
	}
}

func (e *packing[K, B]) isGoal(k K) bool {
	if len(k) == 1 {
		return k[0]&e.mask[0] == e.wanted[0]
	}
	for w := range len(k) {
		if k[w]&e.mask[w] != e.wanted[w] {
			return false
		}
	}
	return true
}

func xor[T position | bitboard](a, b T) T {
	if len(a) == 1 { // the compiler would not unroll even a loop of one turn
		a[0] ^= b[0]
		return a
	}
	for w := range len(a) {
		a[w] ^= b[w]
	}
	return a
}

// flip is xor in place.
func flip[T position | bitboard](a, b *T) {
	if len(*a) <= 2 {
		last := len(*a) - 1
		(*a)[0], (*a)[last] = (*a)[0]^(*b)[0], (*a)[last]^(*b)[last]
		return
	}
	for w := range len(*a) {
		(*a)[w] ^= (*b)[w]
	}
}

// move sets child to parent, with the placing whose code is from replaced by the one whose code is to.
func move[K position](child, parent, from, to *K) {
	for w := range len(*child) {
		(*child)[w] = (*parent)[w] ^ (*from)[w] ^ (*to)[w]
	}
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

// keepLesser sets a to the lesser of two positions, with no branch.
func keepLesser[K position](a, b *K) {
	var borrow uint64
	for w := len(*a) - 1; w >= 0; w-- {
		_, borrow = bits.Sub64((*b)[w], (*a)[w], borrow)
	}
	for w := range len(*a) {
		(*a)[w] ^= ((*a)[w] ^ (*b)[w]) & -borrow
	}
}

// canonical packs some placings into a position. If mirror images are stored as one, it returns the lesser of the
// position and its image.
func (e *packing[K, B]) canonical(placings []uint16) K {
	var k, image K
	k[0], image[0] = 1, 1
	for _, at := range placings {
		k, image = xor(k, e.stands[at].code), xor(image, e.stands[at].image)
	}
	if e.mirror {
		keepLesser(&k, &image)
	}
	return k
}

func and[K position](a, b K) K {
	for w := range len(a) {
		a[w] &= b[w]
	}
	return a
}

// only returns the packing of the puzzle with only the classes that has marks. It also returns a mask of the bits
// that those classes use in a position.
func (e *packing[K, B]) only(has []bool) (_ *packing[K, B], kept K) {
	p, m := *e, *e.model
	p.model, p.fields, kept[0] = &m, nil, 1
	if e.lanes != nil {
		m.lanes = new(*e.lanes)
		m.lanes.cars = nil
	}
	fields := e.fields
	for i, c := range e.classes {
		if has[i] {
			for bit := c.bit; bit < c.bit+c.width; bit++ {
				kept[bit/64] |= 1 << (bit % 64)
			}
			if len(c.pieces) == 1 {
				p.fields = append(p.fields, fields[0])
			}
			if e.lanes != nil {
				m.lanes.cars = append(m.lanes.cars, e.lanes.cars[i])
			}
		}
		if len(c.pieces) == 1 {
			fields = fields[1:]
		}
	}
	p.shared, p.mask, p.wanted = and(e.shared, kept), and(e.mask, kept), and(e.wanted, kept)
	return &p, kept
}

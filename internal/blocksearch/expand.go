package blocksearch

import (
	"math/bits"
	"unsafe"
)

// expander makes the neighbours of positions. It serves one goroutine.
type expander[K position, B bitboard] struct {
	packing[K, B]
	at    []uint16 // the placings of the position last unpacked
	stops [maxCells]uint16
	steps []uint32 // the legal first steps, each as 4 times a placing plus a direction
	bound blockers // made only once a search has a horizon
}

func newExpander[K position, B bitboard](p *packing[K, B], a *account) (*expander[K, B], error) {
	err := a.reserve(int(unsafe.Sizeof(expander[K, B]{})) + (2+4*4)*len(p.Pieces))
	if err != nil {
		return nil, err
	}
	return &expander[K, B]{packing: *p, at: make([]uint16, len(p.Pieces)), steps: make([]uint32, 4*len(p.Pieces)+1)}, nil
}

// unpack returns the placings of a position. They last until the next call.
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
	return at[:n]
}

// neighbours appends the positions one move from k.
func (e *expander[K, B]) neighbours(dst []K, k K) []K {
	if len(e.spare) == 1 && e.lanes != nil { // the same test in every build, so that the order is the same too
		return laneNeighbours(e.lanes, dst, k, e.byStep)
	}
	// Bitboards and positions of several words are changed in place. Copying one would stall until the stores that
	// made it had finished.
	stands, placings, taken := e.stands, e.unpack(k), e.spare
	var image K
	image[0] = 1
	for _, at := range placings {
		flip(&taken, &stands[at].covers)
		flip(&image, &stands[at].image)
	}
	steps := e.listSteps(placings, &taken)
	for i, step := range steps {
		from := &stands[step>>2]
		flip(&taken, &from.covers) // a piece may enter cells that it has left
		if !e.mirror && (from.lane || !e.turns) {
			for to := &stands[from.next[step&3]]; ; to = &stands[to.next[step&3]] {
				dst = append(dst, k)
				move(&dst[len(dst)-1], &k, &from.code, &to.code)
				if overlap(&to.enters[step&3], &taken) != 0 || e.byStep {
					break
				}
			}
		} else if !e.turns || i == 0 || steps[i-1]>>2 != step>>2 {
			dst = e.appendStops(dst, e.stopsOf(step, &taken), from, &k, &image)
		}
		flip(&taken, &from.covers)
	}
	return dst
}

// listSteps returns the single steps that the pieces can make. Few steps are legal, and the processor cannot predict
// which. So every step is written to the list, and the list's length grows only if it is legal, which needs no
// branch.
func (e *expander[K, B]) listSteps(placings []uint16, taken *B) []uint32 {
	stands, steps, n := e.stands, e.steps, 0
	for _, at := range placings {
		s, step := &stands[at], uint32(at)<<2
		steps[n], n = step, n+free(overlap(&s.enters[0], taken))
		steps[n], n = step+1, n+free(overlap(&s.enters[1], taken))
		if !s.lane {
			steps[n], n = step+2, n+free(overlap(&s.enters[2], taken))
			steps[n], n = step+3, n+free(overlap(&s.enters[3], taken))
		}
	}
	return steps[:n]
}

// appendStops appends the children of k in which the piece at from has moved to each of some placings. Image is the
// mirror image of k.
func (e *expander[K, B]) appendStops(dst []K, stops []uint16, from *stand[K, B], k, image *K) []K {
	for _, at := range stops {
		to := &e.stands[at]
		dst = append(dst, *k)
		child := &dst[len(dst)-1]
		switch {
		case !e.mirror:
			move(child, k, &from.code, &to.code)
		case len(*k) == 1:
			(*child)[0] = min((*k)[0]^from.code[0]^to.code[0], (*image)[0]^from.image[0]^to.image[0])
		default:
			var mirrored K
			move(child, k, &from.code, &to.code)
			move(&mirrored, image, &from.image, &to.image)
			keepLesser(child, &mirrored)
		}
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

// stopsOf returns the placings that a piece can reach in one move that starts with a given step. If moves may turn,
// it ignores the step's direction, and returns all that the piece can reach in one move.
func (e *expander[K, B]) stopsOf(step uint32, others *B) []uint16 {
	stands, stops, n, from := e.stands, &e.stops, 1, uint16(step>>2)
	if !e.turns {
		for d := step & 3; overlap(&stands[from].enters[d], others) == 0 && (n == 1 || !e.byStep); n++ {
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
				stops[n], n = s.next[d], n+1
				flip(&seen, &to.corner)
			}
		}
	}
	return stops[1:n]
}

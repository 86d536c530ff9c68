package blocksearch

import "slices"

// A hop is a move from one placing to another, and a line is a sequence of hops. The engines keep solutions as
// lines, since a packed position does not say which of several interchangeable pieces stands where.
type hop struct{ from, to uint16 }

// hopBetween returns the move from one position to a neighbour.
func (e *expander[K, B]) hopBetween(k, next K) hop {
	before := append(e.stops[:0], e.unpack(k)...)
	after := e.unpack(next)
	from := slices.IndexFunc(before, func(at uint16) bool { return !slices.Contains(after, at) })
	to := slices.IndexFunc(after, func(at uint16) bool { return !slices.Contains(before, at) })
	return hop{before[from], after[to]}
}

// after returns a position after a hop.
func (e *packing[K, B]) after(k K, h hop) K {
	return xor(k, xor(e.stands[h.from].code, e.stands[h.to].code))
}

func (e *packing[K, B]) afterAll(k K, line []hop) K {
	for _, h := range line {
		k = e.after(k, h)
	}
	return k
}

// taken returns the cells that some placings cover, and the spare bit that stands for everything off limits.
func (e *packing[K, B]) taken(placings []uint16) B {
	taken := e.spare
	for _, at := range placings {
		taken = xor(taken, e.stands[at].covers)
	}
	return taken
}

// sweep reports whether a hop can be made as one move of the metric, without touching the cells in others. If so, it
// returns the cells that the piece covers on a shortest path, after its start.
func (e *packing[K, B]) sweep(h hop, others B) (crossed B, ok bool) {
	if overlap(&e.stands[h.to].covers, &others) != 0 {
		return crossed, false
	}
	type stop struct {
		at          uint16
		before, way uint8
	}
	var stops [maxCells]stop
	seen := e.stands[h.from].corner
	stops[0].at = h.from
	for i, n := 0, 1; i < n; i++ {
		s := &e.stands[stops[i].at]
		if stops[i].at == h.to {
			for j := i; j > 0; j = int(stops[j].before) {
				crossed = union(crossed, e.stands[stops[j].at].covers)
			}
			return crossed, i > 0
		}
		for d := range uint8(4) {
			mayGo := i == 0 || e.turns || !e.byStep && d == stops[i].way
			if to := &e.stands[s.next[d]]; mayGo && overlap(&s.enters[d], &others) == 0 && overlap(&to.corner, &seen) == 0 {
				stops[n], n, seen = stop{s.next[d], uint8(i), d}, n+1, xor(seen, to.corner)
			}
		}
	}
	return crossed, false
}

func union[T position | bitboard](a, b T) T {
	for w := range len(a) {
		a[w] |= b[w]
	}
	return a
}

// moves returns some hops from the start as moves of the puzzle's pieces.
func (m *model) moves(line []hop) []Move {
	moves, placings := make([]Move, len(line)), m.start()
	for i, h := range line {
		piece := slices.Index(placings, h.from)
		moves[i], placings[piece] = Move{piece, m.placings[h.to].cells[0]}, h.to
	}
	return moves
}

// hops is the inverse of moves.
func (m *model) hops(moves []Move) []hop {
	line, placings := make([]hop, len(moves)), m.start()
	for i, move := range moves {
		from := placings[move.Piece]
		c := &m.classes[m.placings[from].class]
		line[i] = hop{from, uint16(c.first) + c.byCorner[move.To] - 1}
		placings[move.Piece] = line[i].to
	}
	return line
}

//go:build !purego

package kernel

// vectorKernels returns the NEON variant, which every arm64 processor can run.
func vectorKernels() []variant {
	return []variant{{"NEON", spawnNEON, requestNEON, siftNEON, (*Heuristic).narrow, 12}}
}

// spawnNEON is spawn in assembly.
//
//go:noescape
func spawnNEON(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)

// requestNEON is request in assembly.
//
//go:noescape
func requestNEON(b *board, l *layer, s *scratch, nodes *columns, n int)

// siftNEON is sift in assembly.
//
//go:noescape
func siftNEON(b *board, l *layer, s *scratch, nodes *columns, n int) int

// narrowLayer is a layer for the NEON code, which goes from a tile's mark straight to its part.
type narrowLayer struct{ byMark [64]narrowPart }

type narrowPart struct {
	// For each tile: which two bytes of a Node's places hold its field, and the shift that brings that
	// down. Bytes past the sixteenth read as nowhere.
	bytes  [2 * maxTiles]uint8
	shifts [maxTiles]int16

	highRanks, records uint64 // addresses
	stride, firstBit   uint64 // firstBit is the table's address times eight
	value, sums        uint64
	_                  [6]uint64 // so that its size is a power of two
}

//nolint:unused // the assembly uses it
type narrowScratch struct {
	sets   [len(column{})]uint32
	orders [len(column{})]uint16
}

// narrow fills in the narrowLayers. It always returns true, as the NEON code can run any heuristic.
func (h *Heuristic) narrow() bool {
	for i := range h.layers {
		l := &h.layers[i]
		for m, part := range l.part {
			p := &l.narrow.byMark[m]
			for tile := range maxTiles {
				field, at := uint8(l.fields[part]>>(8*tile)), uint8(16)
				if shift := field &^ inSecondWord; field != noField {
					at, p.shifts[tile] = field/inSecondWord*8+shift/8, -int16(shift%8)
				}
				p.bytes[2*tile], p.bytes[2*tile+1] = at, at+1
			}
			p.highRanks, p.records = uint64(uintptr(l.plain[part].highRank)), l.records[part]
			p.stride, p.firstBit, p.value, p.sums = l.stride[part], 8*l.bits[part], l.value[part], l.sums[part]
		}
	}
	return true
}

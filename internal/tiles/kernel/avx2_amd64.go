//go:build !purego

package kernel

// spawnAVX2 is spawn in assembly.
//
//go:noescape
func spawnAVX2(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)

// requestAVX2 is request in assembly.
//
//go:noescape
func requestAVX2(b *board, l *layer, s *scratch, nodes *columns, n int)

// siftAVX2 is sift in assembly.
//
//go:noescape
func siftAVX2(b *board, l *layer, s *scratch, nodes *columns, n int) int

// A lookUp is a table of 32 bytes, laid out for VPSHUFB. That reads only 16 bytes, separately in each half of a
// register, so each half of the table is stored twice.
type lookUp [2][32]uint8

func (l *lookUp) set(i int, value uint8) { l[i/16][i%16], l[i/16][i%16+16] = value, value }

// narrowLayer is a layer as the AVX2 code reads it. That code stores a tile's place as nowhere minus its cell.
type narrowLayer struct {
	part   lookUp // by the low five bits of the tile's mark, which no two share
	cell   lookUp
	domino lookUp
	// fields says, by tile and part, where a Node keeps the tile's place. The top bit chooses the word, the next
	// bit its upper six fields, and the rest is a shift. A shift of 32 gives nowhere.
	fields    [maxTiles][32]uint8
	sums      [2][maxParts]uint32 // the low and high halves
	highRanks [maxParts]uint64    // addresses
}

//nolint:unused // the assembly uses it
type narrowScratch struct {
	places [maxTiles][8]uint32
	// For each node: its set's low and high cells, 16 bits each; and its order (16 bits),
	// part (8) and domino (8).
	sets, codes [len(column{}) + 8]uint32
}

// narrow fills in the narrowLayers. It always returns true, as the AVX2 code can run any heuristic.
func (h *Heuristic) narrow() bool {
	const half = fieldsPerWord / 2 * fieldBits
	for i := range h.board.steps {
		h.board.steps[i] = int8(h.board.offsets[i%4])
	}
	for i := range h.layers {
		l := &h.layers[i]
		for cell := range h.Cells() {
			l.narrow.cell.set(nowhere-cell, nowhere-l.cell[cell])
			l.narrow.domino.set(cell, l.domino[cell])
			if cell != h.Home {
				m := mark(h.field(cell))
				l.narrow.part.set(m%32, l.part[m])
			}
		}
		for part := range maxParts {
			for tile := range maxTiles {
				field, code := uint8(l.fields[part]>>(8*tile)), uint8(32)
				if shift := field &^ inSecondWord; field != noField {
					code = field&inSecondWord | shift/half<<6 | shift%half
				}
				l.narrow.fields[tile][part], l.narrow.fields[tile][16+part] = code, code
			}
			l.narrow.sums[0][part], l.narrow.sums[1][part] = uint32(l.sums[part]), uint32(l.sums[part]>>32)
			l.narrow.highRanks[part] = uint64(uintptr(l.plain[part].highRank))
		}
	}
	return true
}

// keepLists has, for each set of four lanes, the permutation that moves those lanes to the front.
//
//nolint:unused // the assembly uses it
var keepLists = func() (lists [16][8]uint32) {
	for set := range lists {
		for at, lane := 0, uint32(0); lane < 4; lane++ {
			if set>>lane&1 != 0 {
				lists[set][at], lists[set][at+1] = 2*lane, 2*lane+1
				at += 2
			}
		}
	}
	return lists
}()

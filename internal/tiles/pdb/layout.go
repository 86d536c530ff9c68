package pdb

// Layout is where a single-tile table keeps its entries, for code that looks up many at once.
// None of it may be changed, and Bits is valid only while the table is reachable. An entry
// is bit number n of Bits, where
//
//	record = Records[HighRank[set>>LowCells] + LowRank[set%(1<<LowCells)]]
//	row    = record>>RowShift + record>>Domino[gap]&RegionMask
//	n      = order*Stride + row
type Layout struct {
	Homes    []uint8 // the tiles' home cells, in order
	HighRank []uint32
	LowRank  *[1 << LowCells]uint16
	Records  []uint64
	Domino   *[MaxCells]uint8
	Stride   int
	Bits     []byte
}

// Layout returns where the table keeps its entries.
func (t *Table) Layout() Layout {
	x := t.index
	return Layout{t.homes, x.highRank, &lowRank, x.records, &x.domino, x.stride, t.bits}
}

// Nowhere is the place of a tile that a pattern lacks. It comes after every cell.
const Nowhere = 31

const (
	eachByte  = 0x0101010101010101
	evenBytes = 0x00ff00ff00ff00ff
)

// RankOrders replaces words of eight places by the codes of their orders. Each place
// is a byte, and those after the last tile are Nowhere.
func RankOrders(orders []uint64) {
	// A byte of shifted+rest reaches 32 where a lower tile comes later.
	const carries = 32 * eachByte
	for i, places := range orders {
		rest := Nowhere*eachByte - places
		digits := ((places<<8+rest)&carries + (places<<16+rest)&carries + (places<<24+rest)&carries +
			(places<<32+rest)&carries + (places<<40+rest)&carries + (places<<48+rest)&carries + (places<<56+rest)&carries) >> 5
		// Each product gathers four digits times their factorials in its top 16 bits.
		orders[i] = (digits&evenBytes*(2<<32|24<<16|720) + digits>>8&evenBytes*(1<<48|6<<32|120<<16|5040)) >> 48
	}
}

// rankPlaces is RankOrders for one word.
func rankPlaces(places uint64) uint64 {
	orders := [1]uint64{places}
	RankOrders(orders[:])
	return orders[0]
}

package pdb

import "unsafe"

// A table takes three kinds of memory, and each can be known before any work is done:
//
//	EstimateBytes  its bits, for as long as it is in use
//	IndexBytes     its index, once for all tables of its shape and size, and for good
//	ScratchBytes   more while it is built

// EstimateRows returns a little more than the number of rows in the table,
// without the cost of numbering them.
func (p Pattern) EstimateRows() int64 {
	if p.Multi {
		return int64(Binomial(p.Cells(), p.Len()) * (p.Cells() - p.Len()))
	}
	crowding := float64(p.Len()) / float64(p.Cells())
	regions := 1 + 2.6*crowding*(1+crowding) // the mean number of regions that a set leaves
	if p.W <= 3 {
		regions += float64(p.Len()-1) * [...]float64{2: 0.2, 3: 0.04}[p.W]
	}
	return int64(float64(Binomial(p.Cells(), p.Len())) * regions)
}

// EstimateBytes returns a little more than the size of the table.
func (p Pattern) EstimateBytes() int64 {
	if p.Multi {
		return p.EstimateRows() * int64(factorial[p.Len()])
	}
	return (p.EstimateRows() + 63) / 64 * 8 * int64(factorial[p.Len()])
}

// IndexBytes returns a little more than the memory that all patterns of p's shape and number
// of tiles share, in both metrics. The first Prepare, Build or NewTable takes it, and it is
// kept until the program ends.
func (p Pattern) IndexBytes() int64 {
	const rounding = 32 << 10 // by the allocator
	records, highRanks := int64(Binomial(p.Cells(), p.Len())), int64(1)<<max(0, p.Cells()-LowCells)
	return 8*records + 4*highRanks + int64(unsafe.Sizeof(index{})) + rounding
}

// ScratchBytes returns a little more than the most memory that Build takes at once, besides
// the table and the index.
func (p Pattern) ScratchBytes() int64 {
	rows := p.EstimateRows()
	octets := (rows + 63) * int64(octetsInRow(p.Len()))
	// There is a carry for each word of a row and each move, in slices that grow by doubling.
	words := int64(factorial[p.Len()]/wordOrders + 1)
	carries := 4 * words * int64(p.Len()*p.Len()) * int64(unsafe.Sizeof(carry{}))
	fixed := carries + int64(unsafe.Sizeof(twists{})) + 64<<10
	if p.Multi {
		return fixed + 2*octets*octetBytes + rows*8
	}
	// The search holds the most. The table is allocated only afterwards, and is smaller than
	// the reached entries, whose place it takes. The graph is garbage once Build returns.
	const rowBytes = 4 + 4 + 1 + 2 // a row's first edge, place in a queue, start and missing
	search := octets*(octetBytes+octetOrders/8) + rows*rowBytes + 4*int64(countEdges(p.Shape, p.Len()))
	return fixed + search - p.EstimateBytes()
}

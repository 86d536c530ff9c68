package pdb

import (
	"math/bits"
	"runtime"
	"unsafe"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// Places is a board of up to MaxMultiCells: the cell of each tile, four bits each from the lowest up,
// and the gap's in the highest four.
type Places uint64

const (
	eachNibble = 0x1111111111111111
	gapShift   = 60
)

func placesOf(p grid.Puzzle) Places {
	places := Places(p.Gap) << gapShift
	for cell, tile := range p.Tiles {
		if cell != p.Gap {
			places |= Places(cell) << (4 * tileNumber(int(tile), p.Home))
		}
	}
	return places
}

// tileNumber counts the tiles before one, leaving out the gap.
func tileNumber(tile, home int) int {
	if tile > home {
		return tile - 1
	}
	return tile
}

// Gap returns the gap's cell.
func (p Places) Gap() int { return int(p >> gapShift) }

// Step returns the board after the gap has gone to a cell beside it.
func (p Places) Step(to int) Places {
	// The lowest four bits that hold the cell are its tile's, since unused ones are higher.
	differs, change := p^Places(to)*eachNibble, p>>gapShift^Places(to)
	holders := (differs - eachNibble) &^ differs & (8 * eachNibble)
	return p ^ change*(holders&-holders>>3|1<<gapShift)
}

// PushUses is the number of ways in which a PushHeuristic looks a board up: each of two tables, in each of two frames.
const PushUses = 4

// A PushHeuristic bounds a board's distance in the multi-tile metric by the greatest of several look-ups. Each
// look-up, of one table in one frame, is called a use.
type PushHeuristic struct {
	// Mirror is the second frame, which is the same as the first if the goal has no other.
	Mirror grid.Symmetry
	// Uses is how many different uses there are: 4 with a mirror, and 2 without.
	Uses int

	tables [2]*Table
	shifts [2]uint8 // where each table's first tile is in Places

	// The rest saves Read from following pointers.
	bits           [2]unsafe.Pointer
	highRank       [1 << (MaxMultiCells - LowCells)]uint32
	gaps, rowBytes uintptr          // how many rows a table has for one set of cells, and the size of a row
	own, spare     uint32           // a mask of one table's places, and a 1 in each place that it lacks
	weights        [MaxTiles]uint32 // each tile's weight in an order's code, or 0 for one that a table lacks
}

// NewPushHeuristic combines two multi-tile tables of one goal. They must be of one size, at most seven,
// and have tiles that are consecutive in the goal. Each frame must keep the shape and the gap's home.
func NewPushHeuristic(tables [2]*Table, frames []grid.Symmetry) *PushHeuristic {
	h := &PushHeuristic{Mirror: frames[len(frames)-1], Uses: 2 * len(frames), tables: tables}
	for i, t := range tables {
		first, last := tileNumber(int(t.homes[0]), t.Home), tileNumber(int(t.homes[t.Len()-1]), t.Home)
		if t.Len() != tables[0].Len() || last-first+1 != t.Len() || t.Len() >= MaxTiles {
			panic("pdb: the tables do not suit a PushHeuristic")
		}
		h.shifts[i], h.bits[i] = uint8(4*first), unsafe.Pointer(&t.bits[0])
	}
	x := tables[0].index
	copy(h.highRank[:], x.highRank)
	h.gaps, h.rowBytes = uintptr(x.Cells()-x.tiles), uintptr(factorial[x.tiles])
	h.own = 1<<(4*x.tiles) - 1
	h.spare = eachNibble >> 32 &^ h.own
	for tile := range x.tiles {
		h.weights[tile] = uint32(factorial[tile])
	}
	return h
}

// A PushBoard is a board, as it is and in the mirror, with the uses of it that are wanted. It has few enough
// fields for the compiler to keep it in registers.
type PushBoard struct {
	Plain, Mirrored Places
	// Uses has a bit set for each use that is to be looked up, at the use's number plus any multiple of PushUses.
	// Read looks up the lowest.
	Uses   uint64
	Parent int // not used here: the search keeps its link to the parent in it
}

// Board returns a puzzle as a PushBoard, with the given Uses.
func (h *PushHeuristic) Board(p grid.Puzzle, uses uint64) PushBoard {
	return PushBoard{Plain: placesOf(p), Mirrored: placesOf(p.Map(h.Mirror)), Uses: uses}
}

// Use returns the number of the use that Read will look up next.
func (b PushBoard) Use() uint { return uint(bits.TrailingZeros64(b.Uses)) % PushUses }

// Read looks each board up in its next use, and puts the result in values.
func (h *PushHeuristic) Read(values []uintptr, boards []PushBoard) {
	// The entries of each few boards are fetched while those of the next are found.
	const few = 32
	for i := 0; i < len(boards); i += few {
		end := min(i+few, len(boards))
		h.locate(values[i:end], boards[i:end])
		mem.Prefetch(values[i:end])
	}
	for i := range boards {
		table := h.bits[boards[i].Use()&1]
		values[i] = uintptr(*(*uint8)(unsafe.Add(table, values[i]-uintptr(table))))
	}
	runtime.KeepAlive(h) // collecting h would unmap its tables
}

// locate finds the address of each board's entry.
func (h *PushHeuristic) locate(addresses []uintptr, boards []PushBoard) {
	for i, b := range boards {
		use := b.Use()
		board := b.Plain ^ (b.Plain^b.Mirrored)&-Places(use>>1)
		places := uint32(board>>(h.shifts[use&1]&63)) & h.own
		places |= places & 15 * h.spare // the first tile stands in for those that the table lacks

		// Each tile adds to the order its weight times the lower tiles that come after it.
		set, order := uint32(1)<<(places&15), uint32(0)
		add := func(tile int) {
			bit := uint32(1) << (places >> (4 * tile) & 15)
			order += uint32(bits.OnesCount32(set&-bit)) * h.weights[tile]
			set |= bit
		}
		add(1)
		add(2)
		add(3)
		add(4)
		add(5)
		add(6)
		gap := board.Gap()
		rank := h.highRank[uint16(set)>>LowCells] + uint32(lowRank[set&lowMask])
		row := uintptr(rank)*h.gaps + uintptr(gap-cells(set).before(gap))
		addresses[i] = uintptr(h.bits[use&1]) + row*h.rowBytes + uintptr(order)
	}
}

package kernel

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
)

// The most sums, slots and parts that a Node has room for.
const (
	maxSums  = 8
	maxSlots = 32
	maxParts = 8 // tables in one layer
)

// Fits reports whether a Heuristic has room for a number of layers, with parts tables in each.
func Fits(layers, parts int) bool {
	return layers <= maxSums && parts <= maxParts && layers*parts <= maxSlots
}

// Heuristic bounds a board's distance by the largest of several sums of tables.
//
// It is made of partitions, each a set of tables that between them hold every
// tile once. A reflection that keeps the shape and the gap's home turns a board
// into one just as far from the goal, so where there is such a reflection each
// partition is used on both. One use of a partition is a layer, and one use of a
// table is a slot. A move changes one slot of each layer.
//
// Every layer is a sum, but slots of different layers may make up sums too, and
// those cost no further look-up.
type Heuristic struct {
	grid.Shape
	Home int

	board  board
	layers []layer
	slots  []slot
	sums   [][]int // the slots that make up each sum
	kernel variant

	inversions *inversions // set if the inversion distance is one more sum, after the others
}

// slot is one use of a table.
type slot struct {
	table *pdb.Table
	frame grid.Symmetry
	tiles []uint8 // the board's tiles that the table covers, in the table's order
	set   uint32  // the same, as a set
}

// board is what Expand needs to know of the shape. Here and in layer, each array
// is the size of a vector register, in which it is consulted.
type board struct {
	legal   [64]uint8 // by the gap's cell: a bit for each direction
	offsets [8]int64  // by direction, twice over
	guards  uint64    // the top bit of each sum's slack

	// The AVX-512 code ranks a set of cells by adding a binomial coefficient for each of them. The coefficient for
	// the set's ith cell is at terms[plane][start[7-i]+cell], with one of its three bytes in each plane. It is
	// already multiplied by the size of a record.
	start [64]uint8
	terms [3][128]uint8

	steps [32]int8 // offsets, for the AVX2 code
}

// layer is what Expand needs to know of one layer.
type layer struct {
	part   [64]uint8 // the part that each tile is in, indexed by the tile's [mark]
	cell   [64]uint8 // where each cell is in the layer's frame, twice over
	domino [64]uint8 // by the gap's cell

	// By part:
	fields  [maxParts]uint64 // a byte for each tile: where a Node keeps its place
	records [maxParts]uint64 // addresses
	bits    [maxParts]uint64
	stride  [maxParts]uint64
	value   [maxParts]uint64 // where a Node keeps the slot's value
	sums    [maxParts]uint64 // a one in the slack of each sum that counts the slot

	tiles uint64 // how many tiles the largest part has

	// The same information, laid out for the plain Go code.
	plain [maxParts]plainPart
	seen  [32]seenCell

	narrow narrowLayer // the same, as the AVX2 or NEON code wants it
}

type plainPart struct {
	// offset and shift say where a batch keeps each tile's place. If the part has fewer than maxTiles, the spare
	// entries repeat its tiles, and padding then turns their places into nowhere.
	offset  [maxTiles]uint16
	shift   [maxTiles]uint8
	padding uint64

	highRank, records, bits unsafe.Pointer
}

// seenCell is a cell in a layer's frame, as a number and as a set.
type seenCell struct{ cell, bit uint64 }

// Layer is one use of a partition: on the board as it looks in a frame.
type Layer struct {
	Frame     grid.Symmetry
	Partition []*pdb.Table
}

// Layers returns every use of some partitions of the tiles of one goal.
func Layers(s grid.Shape, home int, partitions [][]*pdb.Table) (layers []Layer) {
	for _, partition := range partitions {
		for _, frame := range Frames(s, home) {
			layers = append(layers, Layer{frame, partition})
		}
	}
	return layers
}

// NewHeuristic combines all the Layers of some partitions.
func NewHeuristic(s grid.Shape, home int, partitions [][]*pdb.Table) *Heuristic {
	return Combine(s, home, Layers(s, home, partitions))
}

// Combine makes a heuristic of some layers. The first is looked up first, so it should
// be the strongest.
func Combine(s grid.Shape, home int, uses []Layer) *Heuristic {
	h := &Heuristic{Shape: s, Home: home}
	var layers [][]int
	for _, use := range uses {
		layers = append(layers, h.addLayer(use.Frame, use.Partition))
	}
	if len(h.slots) > maxSlots || len(layers) > maxSums {
		panic(fmt.Sprintf("kernel: %d slots in %d layers do not fit a node", len(h.slots), len(layers)))
	}
	h.chooseSums(layers)
	for cell := range s.Cells() {
		for _, d := range grid.Dirs {
			if _, ok := s.Step(cell, d); ok {
				h.board.legal[cell] |= 1 << d
			}
		}
	}
	for i := range h.board.offsets {
		h.board.offsets[i] = int64(s.Offsets()[i%4])
	}
	h.kernel = kernels[slices.IndexFunc(kernels, func(k variant) bool { return k.ready(h) })]
	return h
}

// Frames returns the symmetries under which a board is looked up: the identity, and a reflection if there is one
// that keeps both the shape and the gap's home.
func Frames(s grid.Shape, home int) []grid.Symmetry {
	for _, m := range []grid.Symmetry{grid.Transpose, grid.FlipX, grid.FlipY} {
		if m.Shape(s) == s && m.Cell(s, home) == home {
			return []grid.Symmetry{0, m}
		}
	}
	return []grid.Symmetry{0}
}

// addLayer adds the slots of one use of a partition, and returns their numbers.
func (h *Heuristic) addLayer(frame grid.Symmetry, partition []*pdb.Table) (slots []int) {
	var l layer
	domino := partition[0].Layout().Domino
	for cell := range h.Cells() {
		seen := frame.Cell(h.Shape, cell)
		l.cell[cell], l.cell[32+cell] = uint8(seen), uint8(seen)
		l.seen[cell] = seenCell{uint64(seen), 1 << seen}
		l.domino[cell] = domino[seen]
	}
	l.cell[nowhere], l.cell[32+nowhere] = nowhere, nowhere
	for part, t := range partition {
		s, at := slot{table: t, frame: frame}, t.Layout()
		copyLowRank(at.LowRank)
		l.fields[part] = noField * eachByte << (8 * len(at.Homes))
		for i, home := range at.Homes {
			tile := frame.Inverse().Cell(h.Shape, int(home))
			s.tiles, s.set = append(s.tiles, uint8(tile)), s.set|1<<tile
			word, shift := h.field(tile)
			l.fields[part] |= uint64(word*inSecondWord+shift) << (8 * i)
			l.part[mark(word, shift)] = uint8(part)
		}
		p := &l.plain[part]
		for i := range p.offset {
			word, shift := h.field(int(s.tiles[i%len(s.tiles)]))
			p.offset[i], p.shift[i] = uint16(word)*uint16(unsafe.Sizeof(column{})), uint8(shift)
		}
		p.padding = nowhere * eachByte << (8 * len(at.Homes))
		p.highRank, p.records = unsafe.Pointer(&at.HighRank[0]), unsafe.Pointer(&at.Records[0])
		p.bits = unsafe.Pointer(&at.Bits[0])
		l.records[part], l.bits[part] = uint64(uintptr(p.records)), uint64(uintptr(p.bits))
		l.stride[part], l.value[part] = uint64(at.Stride), uint64(2*len(h.slots))
		l.tiles = max(l.tiles, uint64(len(at.Homes)))
		slots = append(slots, len(h.slots))
		h.slots = append(h.slots, s)
	}
	h.layers = append(h.layers, l)
	return slots
}

// chooseSums makes a sum of each layer. While a node has room, it then adds other combinations of slots that cover
// every tile once.
func (h *Heuristic) chooseSums(layers [][]int) {
	// Slots of the same tiles have the same value; the first stands for all.
	earliest := func(i int) int {
		return slices.IndexFunc(h.slots, func(s slot) bool { return s.set == h.slots[i].set })
	}
	add := func(sum []int) {
		sum = slices.Clone(sum)
		for i := range sum {
			sum[i] = earliest(sum[i])
		}
		slices.Sort(sum)
		if len(h.sums) < maxSums && !slices.ContainsFunc(h.sums, func(s []int) bool { return slices.Equal(s, sum) }) {
			h.sums = append(h.sums, sum)
		}
	}
	for _, sum := range layers {
		add(sum)
	}
	var cover func(rest uint32, sum []int)
	cover = func(rest uint32, sum []int) {
		if rest == 0 {
			add(sum)
			return
		}
		for i, s := range h.slots {
			if s.set&^rest == 0 && s.set&(rest&-rest) != 0 && earliest(i) == i {
				cover(rest&^s.set, append(sum, i))
			}
		}
	}
	cover(uint32(1)<<h.Cells()-1-1<<h.Home, nil)

	for n, sum := range h.sums {
		h.board.guards |= 0x80 << (8 * n)
		for in, slots := range layers {
			for part, i := range slots {
				if slices.Contains(sum, i) {
					h.layers[in].sums[part] |= 1 << (8 * n)
				}
			}
		}
	}
}

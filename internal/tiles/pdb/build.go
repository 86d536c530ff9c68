package pdb

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// A table is built by breadth-first search from the goal, a row at a time, over
// one bit an entry that says whether it has been reached.
//
// Every move takes one tile to a cell of the other colour, so the distances in
// a row are all even or all odd. At each level only the rows of one parity
// grow, and they read only rows of the other: threads need no locks, and there
// is no frontier to keep. A row takes the union of its neighbours, and what is
// new in that union lies at this level.
type builder struct {
	*index
	shuffles *shuffles
	octets   int         // the length of a row
	reached  []octet     // by row
	table    [][3]uint64 // the table's bits by row, with each octet packed into 192 bits
	start    []uint8     // by row: the level of its nearest entry
	missing  []uint16    // by row: entries not yet reached
	*graph
}

// chunkOctets is about how many octets of a table a thread takes at a time.
const chunkOctets = 1 << 12

// Build computes the bits of p's table. It calls progress with the share of the
// entries that are done. It asks ctx for its Err every millisecond or so.
func (p Pattern) Build(ctx context.Context, cores *budget.Pool, progress func(float64)) (*mem.Allocation, error) {
	x, err := indexFor(ctx, p.Shape, p.Len())
	if err != nil {
		return nil, err
	}
	shuffles, err := newShuffles(ctx, x.tiles)
	if err != nil {
		return nil, err
	}
	if p.Multi {
		b := &pushBuilder{index: x, shuffles: shuffles, octets: octetsInRow(x.tiles)}
		return b.build(ctx, cores, p, progress)
	}
	b := &builder{index: x, shuffles: shuffles, octets: octetsInRow(x.tiles)}
	byRows := mem.Alloc(x.stride * b.octets * octetOrders / 8)
	defer byRows.Free()
	b.table = mem.View[[3]uint64](byRows)
	if err := b.search(ctx, cores, x.row(cells(p.Tiles), p.Home), progress); err != nil {
		return nil, err
	}
	table := mem.Alloc(x.bytes())
	cores.For((x.stride+turnRows-1)/turnRows, func(i int) {
		b.turn(ctx, table.Bytes, i*turnRows, min(x.stride, (i+1)*turnRows))
	})
	if err := ctx.Err(); err != nil {
		table.Free()
		return nil, err
	}
	return table, nil
}

// search fills b.table by breadth-first search from the goal's row.
func (b *builder) search(ctx context.Context, cores *budget.Pool, goal int, progress func(float64)) error {
	g, err := b.index.graph(ctx)
	if err != nil {
		return err
	}
	b.start, err = g.distances(ctx, goal)
	if err != nil {
		return err
	}
	reached := mem.Alloc(b.rows * b.octets * octetBytes)
	defer reached.Free()
	b.graph, b.reached = g, mem.View[octet](reached)
	b.missing = slices.Repeat([]uint16{uint16(factorial[b.tiles])}, b.rows)
	b.reached[goal*b.octets][0] = 1 // the tiles are numbered in their goal's order
	b.missing[goal]--

	chunk := max(1, chunkOctets/b.octets)
	var done atomic.Int64
	for level, before := 1, int64(-1); done.Load() > before && ctx.Err() == nil; level++ {
		before = done.Load()
		cores.For((b.rows+chunk-1)/chunk, func(i int) {
			if ctx.Err() == nil {
				done.Add(b.grow(i*chunk, min(b.rows, (i+1)*chunk), uint8(level)))
			}
		})
		progress(float64(done.Load()+1) / float64(b.rows) / float64(factorial[b.tiles]))
	}
	return ctx.Err()
}

// turnRows is how many rows turn copies at once: enough for whole cache lines of each column.
const turnRows = 512

// turn copies some rows to a table that is stored by columns, unless ctx ends first.
func (b *builder) turn(ctx context.Context, table []byte, from, to int) {
	var square [64]uint64
	for order := 0; order < factorial[b.tiles] && ctx.Err() == nil; order += 64 {
		for row := from; row < to; row += 64 {
			for i := range square {
				square[i] = b.table[(row+i)*b.octets+order/64/3][order/64%3]
			}
			transpose(&square)
			for i, column := range square[:min(64, factorial[b.tiles]-order)] {
				binary.LittleEndian.PutUint64(table[(order+i)*(b.stride/8)+row/8:], column)
			}
		}
	}
}

// transpose reflects a square of bits in its diagonal, by exchanging ever smaller squares.
func transpose(square *[64]uint64) {
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			swap := (square[i&63]>>(size&63) ^ square[(i+size)&63]) & mask
			square[i&63] ^= swap << (size & 63)
			square[(i+size)&63] ^= swap
		}
	}
}

// lookAhead is how many rows in advance a row's neighbours are prefetched. They are asked for a row at a time,
// since a processor drops the requests that it has no room for.
const lookAhead = 2

// grow finds the entries of some rows that lie at the given level, and counts them.
func (b *builder) grow(from, to int, level uint8) (found int64) {
	var rows [chunkOctets]uint32
	n := 0
	// List the rows that have begun, at a level of this parity, and are not full. A branch
	// on that could not be predicted.
	for row := from; row < to; row++ {
		since := int(level) - int(b.start[row])
		rows[n] = uint32(row)
		n += ^(since | since>>8 | (int(b.missing[row])-1)>>16) & 1
	}
	union := make([]octet, b.octets)
	var addresses [2 * (2 + 4*MaxTiles)]uintptr
	for i, row := range rows[:n] {
		b.fetch(addresses[:], rows[min(i+lookAhead, n-1)])
		for _, edge := range b.into(row) {
			b.shuffles.spread(union, b.row(edge>>edgeShift), edge%(1<<edgeShift))
		}
		fresh := b.absorb(row, union, level&2 != 0)
		b.missing[row] -= uint16(fresh)
		found += int64(fresh)
	}
	return found
}

// fetch asks for the first two cache lines of all that a row's growth touches.
func (b *builder) fetch(addresses []uintptr, row uint32) {
	reached, size := uintptr(unsafe.Pointer(&b.reached[0])), uintptr(b.octets*octetBytes)
	own, table := reached+uintptr(row)*size, uintptr(unsafe.Pointer(&b.table[int(row)*b.octets]))
	addresses = append(addresses[:0], own, own+64, table, table+64)
	for _, edge := range b.into(row) {
		other := reached + uintptr(edge>>edgeShift)*size
		addresses = append(addresses, other, other+64)
	}
	mem.Prefetch(addresses)
}

func (b *builder) row(n uint32) []octet { return b.reached[int(n)*b.octets:][:b.octets] }

// absorb marks as reached the entries of union that are new to a row, and returns their number. If set is true it
// also sets their bits in the table. It leaves union empty.
func (b *builder) absorb(row uint32, union []octet, set bool) (n int) {
	reached, table := b.row(row)[:len(union)], b.table[int(row)*b.octets:][:len(union)]
	for i := range union {
		u, r := &union[i], &reached[i]
		w, x, y, z := u[0]&^r[0], u[1]&^r[1], u[2]&^r[2], u[3]&^r[3]
		r[0], r[1], r[2], r[3], *u = r[0]|w, r[1]|x, r[2]|y, r[3]|z, octet{}
		w, x, y, z = closeUp(w), closeUp(x), closeUp(y), closeUp(z)
		w, x, y = w|x<<48, x>>16|y<<32, y>>32|z<<16
		n += bits.OnesCount64(w) + bits.OnesCount64(x) + bits.OnesCount64(y)
		if set {
			t := &table[i]
			t[0], t[1], t[2] = t[0]|w, t[1]|x, t[2]|y
		}
	}
	return n
}

// closeUp packs two 24-bit words, one in each half of pair, into 48 bits.
func closeUp(pair uint64) uint64 { return uint64(uint32(pair)) | pair>>32<<wordOrders }

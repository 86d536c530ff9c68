package pdb

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// Tables for the multi-tile metric differ from the others. One push moves tiles of
// several patterns, so their values cannot be added; instead each table counts every
// push, and the largest value is taken. That needs the gap's very cell, so a row is a
// set and a cell. And a push may leave a value as it was, so an entry is a whole byte.

// MaxMultiCells is the size of the largest board that has multi-tile tables.
const MaxMultiCells = 16

func (x *index) pushRow(set cells, gap int) int {
	return int(x.rank(set))*(x.Cells()-x.tiles) + gap - set.before(gap)
}

// pushBuilder is a breadth-first search, a row of orders at a time as in build.go.
type pushBuilder struct {
	*index
	shuffles  *shuffles
	blocks    int
	last, now []block // the entries reached by the level before, and by this one
	grew      [2][]bool
	table     []byte
}

func (b *pushBuilder) build(ctx context.Context, cores *budget.Pool, p Pattern, progress func(float64)) (*mem.Block, error) {
	x, rows := b.index, int(p.EstimateRows())
	scratch, table := mem.Alloc(2*rows*b.blocks*blockBytes), mem.Alloc(int(p.EstimateBytes()))
	defer scratch.Free()
	all := mem.View[block](scratch)
	b.last, b.now, b.table = all[:rows*b.blocks], all[rows*b.blocks:], table.Bytes
	b.grew = [2][]bool{make([]bool, rows), make([]bool, rows)}
	goal := x.pushRow(cells(p.Tiles), p.Home)
	b.last[goal*b.blocks][0], b.grew[0][goal] = 1, true

	sets := slices.Collect(x.sets)
	var done atomic.Int64
	for level, before := 1, int64(-1); done.Load() > before && ctx.Err() == nil; level++ {
		before = done.Load()
		cores.For(len(sets), func(i int) {
			if ctx.Err() == nil {
				done.Add(b.grow(sets[i], uint8(level)))
			}
		})
		b.last, b.now, b.grew[0], b.grew[1] = b.now, b.last, b.grew[1], b.grew[0]
		progress(float64(done.Load()+1) / float64(len(b.table)))
	}
	if err := ctx.Err(); err != nil {
		table.Free()
		return nil, err
	}
	return table, nil
}

// grow finds the entries of a set's rows that lie at the given level, and counts them.
func (b *pushBuilder) grow(set cells, level uint8) (found int64) {
	buffers := make([]block, (1+b.H)*b.blocks)
	for free := b.all &^ set; free != 0; free &= free - 1 {
		row, union := b.pushRow(set, free.first()), buffers[:b.blocks]
		touched := false
		for _, d := range grid.Dirs {
			touched = b.pull(union, buffers[b.blocks:], set, free.first(), d) || touched
		}
		reached := b.now[row*b.blocks:][:b.blocks]
		copy(reached, b.last[row*b.blocks:])
		n := 0
		for i := 0; touched && i < len(union); i++ {
			for j := range union[i] {
				fresh := closeUp(union[i][j] &^ reached[i][j])
				reached[i][j], union[i][j], n = reached[i][j]|union[i][j], 0, n+bits.OnesCount64(fresh)
				for ; fresh != 0; fresh &= fresh - 1 {
					b.table[row*factorial[b.tiles]+i*blockOrders+2*j*wordOrders+bits.TrailingZeros64(fresh)] = level
				}
			}
		}
		b.grew[1][row], found = n > 0, found+int64(n)
	}
	return found
}

// pull adds to dst the reached entries that are any number of steps in one direction
// from a row, carried back to it. It reports whether any of their rows grew.
func (b *pushBuilder) pull(dst, spare []block, set cells, gap int, d grid.Dir) bool {
	to, ok := b.Step(gap, d)
	if !ok {
		return false
	}
	move := uint32(0)
	if set>>to&1 != 0 {
		set ^= 1<<to | 1<<gap
		move = shuffleOf(set, gap, to)
	}
	row, beyond := b.pushRow(set, to), spare[:b.blocks]
	copy(beyond, b.last[row*b.blocks:])
	if !b.pull(beyond, spare[b.blocks:], set, to, d) && !b.grew[0][row] {
		return false
	}
	b.shuffles.spread(dst, beyond, move)
	return true
}

func (t *Table) pushes(e *entry) int {
	defer runtime.KeepAlive(t)
	return int(t.bits[t.index.pushRow(e.set, e.gap)*factorial[t.Len()]+e.order])
}

// pushesAgree reports whether an entry is one more than its least neighbour, or is the
// goal and 0.
func (t *Table) pushesAgree(e entry) bool {
	if e.order == 0 && e.set == cells(t.Tiles) && e.gap == t.Home {
		return t.pushes(&e) == 0
	}
	least := maxValue
	for _, d := range grid.Dirs {
		next := e
		for to, ok := t.Step(e.gap, d); ok; to, ok = t.Step(to, d) {
			if i := slices.Index(next.places[:t.Len()], uint8(to)); i >= 0 {
				next = next.slide(i, next.gap, t.Len())
			}
			next.gap = to
			least = min(least, t.pushes(&next))
		}
	}
	return t.pushes(&e) == least+1
}

// Places is a board of up to MaxMultiCells: the cell of each tile, four bits each.
type Places uint64

// PlacesOf returns a puzzle's Places.
func PlacesOf(p grid.Puzzle) (places Places) {
	for cell, tile := range p.Tiles {
		places |= Places(cell) << (4 * tile)
	}
	return places
}

// PushHeuristic is one use of a multi-tile table: a lower bound on a board's pushes.
type PushHeuristic struct {
	table  *Table
	shifts [MaxTiles]uint8 // where Places has each of the table's tiles
	gap    uint8           // and the gap
	seen   [MaxMultiCells]seenCell
}

// seenCell is a cell in a frame, as a number and as a set.
type seenCell struct{ cell, bit uint64 }

// PushHeuristics returns the uses of some multi-tile tables of one goal: each table in each
// frame. A frame must keep the shape and the gap's home.
func PushHeuristics(tables []*Table, frames []grid.Symmetry) (heuristics []PushHeuristic) {
	for _, frame := range frames {
		for _, t := range tables {
			g := PushHeuristic{table: t, gap: uint8(4 * t.Home)}
			for i := range g.shifts {
				g.shifts[i] = uint8(4 * frame.Inverse().Cell(t.Shape, int(t.homes[i%t.Len()])))
			}
			for cell := range t.Cells() {
				seen := frame.Cell(t.Shape, cell)
				g.seen[cell] = seenCell{uint64(seen), 1 << seen}
			}
			heuristics = append(heuristics, g)
		}
	}
	return heuristics
}

// Read sets each of values to the bound for one of boards. Scratch and addresses are
// as long as boards.
func (g *PushHeuristic) Read(values []uint8, boards []Places, scratch []uint64, addresses []uintptr) {
	t := g.table
	orders, padding := factorial[t.Len()], uint64(Nowhere*eachByte)<<(8*t.Len())
	base := uintptr(unsafe.Pointer(&t.bits[0]))
	for i, board := range boards {
		var places, set uint64
		for j := MaxTiles - 2; j >= 0; j-- { // no table this size has eight tiles
			seen := &g.seen[board>>(g.shifts[j]&63)&15]
			places, set = places<<8|seen.cell, set|seen.bit
		}
		scratch[i] = places | padding
		addresses[i] = base + uintptr(t.index.pushRow(cells(set), int(g.seen[board>>(g.gap&63)&15].cell))*orders)
	}
	RankOrders(scratch)
	for i, order := range scratch {
		addresses[i] += uintptr(order)
	}
	mem.Prefetch(addresses)
	for i, address := range addresses {
		values[i] = t.bits[address-base]
	}
	runtime.KeepAlive(t)
}

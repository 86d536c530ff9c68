package pdb

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"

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
	octets    int
	last, now []octet // the entries reached by the level before, and by this one
	grew      [2][]bool
	table     []byte
}

func (b *pushBuilder) build(ctx context.Context, cores *budget.Pool, p Pattern, progress func(float64)) (*mem.Allocation, error) {
	x, rows := b.index, int(p.EstimateRows())
	scratch, table := mem.Alloc(2*rows*b.octets*octetBytes), mem.Alloc(int(p.EstimateBytes()))
	defer scratch.Free()
	all := mem.View[octet](scratch)
	b.last, b.now, b.table = all[:rows*b.octets], all[rows*b.octets:], table.Bytes
	b.grew = [2][]bool{make([]bool, rows), make([]bool, rows)}
	goal := x.pushRow(cells(p.Tiles), p.Home)
	b.last[goal*b.octets][0], b.grew[0][goal] = 1, true

	sets := slices.Collect(x.setsByLines)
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
	buffers := make([]octet, (1+b.H)*b.octets)
	for free := b.all &^ set; free != 0; free &= free - 1 {
		row, union := b.pushRow(set, free.first()), buffers[:b.octets]
		touched := false
		for _, d := range grid.Dirs {
			touched = b.pull(union, buffers[b.octets:], set, free.first(), d) || touched
		}
		reached := b.now[row*b.octets:][:b.octets]
		copy(reached, b.last[row*b.octets:])
		n := 0
		for i := 0; touched && i < len(union); i++ {
			for j := range union[i] {
				fresh := closeUp(union[i][j] &^ reached[i][j])
				reached[i][j], union[i][j], n = reached[i][j]|union[i][j], 0, n+bits.OnesCount64(fresh)
				for ; fresh != 0; fresh &= fresh - 1 {
					b.table[row*factorial[b.tiles]+i*octetOrders+2*j*wordOrders+bits.TrailingZeros64(fresh)] = level
				}
			}
		}
		b.grew[1][row], found = n > 0, found+int64(n)
	}
	return found
}

// pull adds to dst the entries of a row from which one push in direction d leads to a reached entry. It reports
// whether any of the rows that those pushes lead to grew in the last level.
func (b *pushBuilder) pull(dst, spare []octet, set cells, gap int, d grid.Dir) bool {
	to, ok := b.Step(gap, d)
	if !ok {
		return false
	}
	move := uint32(0)
	if set>>to&1 != 0 {
		set ^= 1<<to | 1<<gap
		move = shuffleOf(set, gap, to)
	}
	row, beyond := b.pushRow(set, to), spare[:b.octets]
	copy(beyond, b.last[row*b.octets:])
	if !b.pull(beyond, spare[b.octets:], set, to, d) && !b.grew[0][row] {
		return false
	}
	b.shuffles.spread(dst, beyond, move)
	return true
}

func (t *Table) pushes(e *entry) int {
	defer runtime.KeepAlive(t)
	return int(t.bits[t.index.pushRow(e.set, e.gap)*factorial[t.Len()]+int(rankPlaces(e.places))])
}

// pushesAgree reports whether an entry's value is one more than that of its least neighbour, or is 0 at the goal.
func (t *Table) pushesAgree(e entry) bool {
	if e == t.entry(t.homes, t.Home) {
		return t.pushes(&e) == 0
	}
	least := maxValue
	for _, d := range grid.Dirs {
		next := e
		for to, ok := t.Step(e.gap, d); ok; to, ok = t.Step(to, d) {
			for tile := range t.homes {
				if next.place(tile) == to {
					next = next.slide(tile, next.gap)
				}
			}
			next.gap = to
			least = min(least, t.pushes(&next))
		}
	}
	return t.pushes(&e) == least+1
}

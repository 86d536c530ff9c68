// Package pdb builds and consults additive pattern tables (Korf and Felner,
// 2002) that also know which region the gap is in (Clausecker and Reinefeld,
// 2019).
//
// A pattern is a few of the tiles. Its table holds, for every way of placing
// them, how many moves of those tiles it takes to bring them home; the other
// tiles move for free. No move is counted by two patterns that share no tile, so
// their values add up to a lower bound.
//
// The pattern's tiles cut the other cells into regions, and the gap cannot leave
// its region for free. Keeping the regions apart makes the values larger, and
// makes every move of a pattern tile change the value by exactly one. A search
// that knows the parent's value therefore needs one bit of the child's, and that
// is all a table stores: the bit worth two.
//
// An entry is found in three steps:
//
//  1. The set of cells that the pattern occupies is ranked among all sets of
//     its size.
//  2. The set and the gap's region select a row.
//  3. The order in which the tiles are met, reading the board like a page,
//     selects a column.
//
// The order is coded with one digit a tile: digit t counts the tiles below t
// that come after t, and weighs t factorial.
//
// A table is stored a column at a time, and rows are together if their sets have
// as many cells in each line of the board. A sideways move keeps the column and
// those numbers, so the entries that a search needs share cache lines: it misses
// the cache less than half as often as it would with the rows kept whole.
package pdb

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"github.com/slide/slide/internal/tiles/grid"
)

const (
	// MaxCells is the size of the largest board that has tables.
	MaxCells = 25
	// MaxTiles is the most tiles in a pattern. It keeps the code of an order within 16 bits.
	MaxTiles = 8

	// LowCells is where a set of cells is split for ranking. Its rank is the sum of two look-ups: one by its
	// lowest LowCells bits, and one by the rest.
	LowCells = 13
	lowMask  = 1<<LowCells - 1

	// A set's record holds its first row above a region number for each of the
	// 13 dominoes that cover the board. Two neighbouring free cells are in one
	// region, so numbering dominoes instead of cells loses nothing, and makes
	// the record fit a word.
	regionBits = 3
	// RegionMask covers one domino's region number.
	RegionMask = 1<<regionBits - 1
	// RowShift is where a record's first row begins.
	RowShift = 13 * regionBits
)

var factorial = [MaxTiles + 1]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320}

// lowRank ranks each set of low cells among those with as many members.
var lowRank [1 << LowCells]uint16

var fillLowRank = sync.OnceFunc(func() {
	var count [LowCells + 1]uint16 // by size
	for set := range lowRank {
		size := bits.OnesCount(uint(set))
		lowRank[set] = count[size]
		count[size]++
	}
})

// cells is a set of cells, one bit each.
type cells uint32

// geometry answers questions about sets of cells on one shape.
type geometry struct {
	grid.Shape
	all, notLeft, notRight cells
	domino                 [MaxCells]uint8 // where a cell's region lies in a record
}

func newGeometry(s grid.Shape) geometry {
	g := geometry{Shape: s, all: 1<<s.Cells() - 1}
	for cell := range s.Cells() {
		x, y := s.XY(cell)
		if x > 0 {
			g.notLeft |= 1 << cell
		}
		if x < s.W-1 {
			g.notRight |= 1 << cell
		}
		if y%2 == 1 { // the dominoes lie along a snake
			x = s.W - 1 - x
		}
		g.domino[cell] = uint8((y*s.W + x) / 2 * regionBits)
	}
	return g
}

// around returns the cells next to any cell of set.
func (g *geometry) around(set cells) cells {
	w := uint(g.W) & 31
	return (set<<w | set>>w | (set&g.notRight)<<1 | (set&g.notLeft)>>1) & g.all
}

// region returns the cells that the gap can reach without entering an occupied one.
func (g *geometry) region(occupied cells, gap int) cells {
	for reach := cells(1) << gap; ; {
		grown := reach | g.around(reach)&^occupied
		if grown == reach {
			return reach
		}
		reach = grown
	}
}

// first returns the lowest cell of a set that is not empty.
func (c cells) first() int { return bits.TrailingZeros32(uint32(c)) }

// before returns how many cells of the set come before the given one.
func (c cells) before(cell int) int { return bits.OnesCount32(uint32(c) & (1<<cell - 1)) }

// index numbers the rows of every table of one shape and number of tiles.
type index struct {
	geometry
	tiles    int
	highRank []uint32 // by a set's high cells, the rank of the first such set
	records  []uint64 // by a set's rank
	rows     int
	// beside has each cell's neighbours. nearer[home][cell] has those of them that are nearer to home than the
	// cell is.
	beside [MaxCells]cells
	nearer [MaxCells][MaxCells]cells
	stride int // bits in a column

	lastGraph atomic.Pointer[weak.Pointer[graph]]
}

// indexes has a *lazyIndex for each shape and number of tiles that has been asked for.
var indexes sync.Map

type lazyIndex struct {
	sync.Mutex
	index *index // nil until it is made
}

// pollSets is how many sets a loop visits between looks at its context.
const pollSets = 1 << 11

// indexFor returns an index, which is made once and then kept. It fails only if ctx ends.
func indexFor(ctx context.Context, s grid.Shape, tiles int) (*index, error) {
	value, _ := indexes.LoadOrStore([3]int{s.W, s.H, tiles}, new(lazyIndex))
	lazy := value.(*lazyIndex)
	for !lazy.TryLock() { // Lock would not see the context end
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		time.Sleep(100 * time.Microsecond)
	}
	defer lazy.Unlock()
	var err error
	if lazy.index == nil {
		lazy.index, err = newIndex(ctx, s, tiles)
	}
	return lazy.index, err
}

func newIndex(ctx context.Context, s grid.Shape, tiles int) (*index, error) {
	fillLowRank()
	x := &index{geometry: newGeometry(s), tiles: tiles}
	for cell := range s.Cells() {
		x.beside[cell] = x.around(1 << cell)
		for rest := x.beside[cell]; rest != 0; rest &= rest - 1 {
			for home := range s.Cells() {
				if s.Distance(rest.first(), home) < s.Distance(cell, home) {
					x.nearer[home][cell] |= rest & -rest
				}
			}
		}
	}
	x.highRank = make([]uint32, x.all>>LowCells+1)
	x.records = make([]uint64, Binomial(s.Cells(), tiles))
	for high := range len(x.highRank) - 1 { // sets are ranked in increasing order
		x.highRank[high+1] = x.highRank[high]
		if low := tiles - bits.OnesCount(uint(high)); low >= 0 {
			x.highRank[high+1] += uint32(Binomial(LowCells, low))
		}
	}
	visited := 0
	for set := range x.setsByLines {
		visited++
		if visited%pollSets == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		record := uint64(x.rows) << RowShift
		// The regions are numbered from the last cell back, as that one is
		// nearly always in the big region, and zeros need no writing.
		for n, free := uint64(0), x.all&^set; free != 0; n++ {
			region := x.region(set, bits.Len32(uint32(free))-1)
			free &^= region
			x.rows++
			for ; n > 0 && region != 0; region &= region - 1 {
				record |= n << x.domino[region.first()]
			}
		}
		x.records[x.rank(set)] = record
	}
	x.stride = (x.rows + 63) &^ 63
	return x, nil
}

// setsByLines yields every set of x.tiles cells in the order of their rows, in which sets are together if they
// have as many cells in each line of the board.
func (x *index) setsByLines(yield func(cells) bool) {
	var ways [MaxCells + 1][]cells // the ways to occupy one line, by the number of cells occupied
	for set := range cells(1) << x.W {
		n := bits.OnesCount32(uint32(set))
		ways[n] = append(ways[n], set)
	}
	counts := make([]int, x.H)
	var fill func(y int, set cells) bool
	fill = func(y int, set cells) bool {
		for _, line := range ways[counts[y]] {
			if y == 0 && !yield(set|line) || y > 0 && !fill(y-1, set|line<<(y*x.W)) {
				return false
			}
		}
		return true
	}
	var share func(y, left int) bool
	share = func(y, left int) bool {
		if y == 0 {
			counts[0] = left
			return left > x.W || fill(x.H-1, 0)
		}
		for counts[y] = 0; counts[y] <= min(left, x.W); counts[y]++ {
			if !share(y-1, left-counts[y]) {
				return false
			}
		}
		return true
	}
	share(x.H-1, x.tiles)
}

func (x *index) rank(set cells) uint32 {
	return x.highRank[set>>LowCells] + uint32(lowRank[set&lowMask])
}

// row returns the row for a set of occupied cells and the gap's cell.
func (x *index) row(set cells, gap int) int {
	record := x.records[x.rank(set)]
	return int(record>>RowShift + record>>x.domino[gap]&RegionMask)
}

// bytes returns the size of a table.
func (x *index) bytes() int { return x.stride / 8 * factorial[x.tiles] }

// rankOrder returns the code of the order of tiles that lie at the given places.
func rankOrder(places []uint8) int {
	code := 0
	for t, place := range places {
		for _, lower := range places[:t] {
			code += factorial[t] & ((int(place) - int(lower)) >> 63)
		}
	}
	return code
}

// unrankOrder fills places with the numbers from 0 in the order that has the
// given code.
func unrankOrder(code int, places []uint8) {
	for t := range places {
		places[t] = uint8(t - code/factorial[t]%(t+1))
		for lower := range t {
			if places[lower] >= places[t] {
				places[lower]++
			}
		}
	}
}

// Binomial returns the number of ways to choose k things of n.
func Binomial(n, k int) int {
	b := 1
	for i := range k {
		b = b * (n - i) / (i + 1)
	}
	return b
}

package idastar

import (
	"math/bits"
	"sync"

	"github.com/slide/slide/internal/tiles/grid"
)

// CompleteCells is the size up to which a shortest solution of every board fits in memory.
const CompleteCells = 9

// Complete knows a shortest solution of every board of one small shape and goal.
//
// A board's number is its gap's cell and the rank of its tiles' order, halved:
// ranks 2n and 2n+1 differ by a swap, so only one of them is solvable. An array
// gives each board a few steps of its solution and the number of the board they lead
// to, so a solution is a short chain of loads.
type Complete struct {
	grid.Shape
	home   int
	orders uint32 // how many solvable orders of the tiles there are for each cell of the gap
	// next has each board's steps in its low hopBits. Above them is the number of the board that they lead to,
	// plus one, or 0 if that is the goal.
	next []uint32
}

// An entry's steps are two bits each, the first lowest, under a leading one.
const (
	hopBits = 14
	hopMask = 1<<hopBits - 1
)

var completes [2][CompleteCells][CompleteCells][CompleteCells]struct {
	once     sync.Once
	complete *Complete
}

// CompleteFor returns the Complete for a shape of at least 2x2 and at most
// CompleteCells, in either metric. The first call builds it, in a few milliseconds.
func CompleteFor(s grid.Shape, home int, multi bool) *Complete {
	c := &completes[0][s.W][s.H][home]
	if multi {
		c = &completes[1][s.W][s.H][home]
	}
	c.once.Do(func() { c.complete = newComplete(s, home, multi) })
	return c.complete
}

// row is the tiles in reading order without the gap, numbered from 0, four bits
// each. A sideways move does not change it.
type row uint32

func (c *Complete) row(p grid.Puzzle) (r row) {
	for cell := len(p.Tiles) - 1; cell >= 0; cell-- {
		if tile := int(p.Tiles[cell]); cell != p.Gap {
			r = r<<4 | row(tile+(c.home-tile)>>63)
		}
	}
	return r
}

// move takes the tile at place i and puts it at place j.
func (r row) move(i, j int) row {
	wide, before, after := uint64(r), uint64(1)<<(4*i)-1, uint64(1)<<(4*j)-1
	tile := wide >> (4 * i) & 15
	wide = wide&before | wide>>4&^before
	return row(wide&after | tile<<(4*j) | wide&^after<<4)
}

// halfRank returns half of the row's rank in alphabetical order.
func (r row) halfRank(tiles int) (rank uint32) {
	unused := uint32(0x76543210) // for each tile, how many lower ones are still to come
	for base := uint32(tiles); base > 2; base-- {
		shift := r & 7 * 4
		rank = rank*base + unused>>shift&15
		unused -= 0x11111110 << shift
		r >>= 4
	}
	return rank
}

// newComplete searches breadth first, back from the goal.
func newComplete(s grid.Shape, home int, multi bool) *Complete {
	c, tiles := &Complete{Shape: s, home: home, orders: 1}, s.Cells()-1
	for n := 3; n <= tiles; n++ {
		c.orders *= uint32(n)
	}
	c.next = make([]uint32, int(c.orders)*s.Cells())
	type board struct {
		row  row
		rank uint16
		gap  uint8
		back grid.Dir
	}
	runs, offsets := listRuns(s, home, multi), s.Offsets()
	widest := len(c.next) / 7 // a guess, to save growing
	level, next := make([]board, 1, 1+widest), make([]board, 0, widest)
	level[0] = board{row: c.row(grid.Solved(s, home)), gap: uint8(home)}
	c.next[uint32(home)*c.orders] = 1
	for ; len(level) > 0; level, next = next, level[:0] {
		for _, b := range level {
			here := uint32(b.gap)*c.orders + uint32(b.rank)
			for _, run := range runs[b.gap][b.back] {
				child, far, hop := board{b.row, b.rank, b.gap, run.dir.Opposite()}, c.next[here]&^hopMask, c.next[here]&hopMask
				if hop<<(2*run.most) > hopMask {
					far, hop = (here+1)<<hopBits, 1
				}
				for range run.most {
					gap := int(child.gap)
					to := gap + offsets[run.dir]
					child.gap, hop = uint8(to), hop<<2|uint32(child.back)
					if run.dir.Vertical() {
						child.row = child.row.move(to-int(run.dir), gap-1+int(run.dir))
						child.rank = uint16(child.row.halfRank(tiles))
					}
					// Whether a board is new cannot be predicted, so nothing branches on it.
					entry := &c.next[uint32(to)*c.orders+uint32(child.rank)]
					isNew := uint32((uint64(*entry) - 1) >> 63)
					*entry |= (far | hop) & -isNew
					next = append(next, child)[:len(next)+int(isNew)]
				}
			}
		}
	}
	return c
}

// run is a direction that the gap may go, and the most steps that it may take.
type run struct {
	dir  grid.Dir
	most uint32
}

// listRuns returns the moves that are worth trying, by the gap's cell and the way
// back to where it came from.
func listRuns(s grid.Shape, home int, multi bool) (runs [CompleteCells][4][]run) {
	for cell := range s.Cells() {
		for _, d := range grid.Dirs {
			r := run{dir: d}
			for at, ok := s.Step(cell, d); ok && (multi || r.most == 0); at, ok = s.Step(at, d) {
				r.most++
			}
			for _, back := range grid.Dirs {
				if r.most > 0 && (cell == home || d != back && (!multi || d != back.Opposite())) {
					runs[cell][back] = append(runs[cell][back], r)
				}
			}
		}
	}
	return runs
}

// Solve returns a shortest solution of a solvable puzzle.
func (c *Complete) Solve(p grid.Puzzle) grid.Path {
	var steps [4]uint64 // room for the longest: 25 pushes of 3 tiles
	n := uint32(0)      // bits
	entry := c.next[uint32(p.Gap)*c.orders+c.row(p).halfRank(c.Cells()-1)]
	for ; ; entry = c.next[entry>>hopBits-1] {
		size := uint32(bits.Len32(entry&hopMask)) - 1
		hop := uint64(entry & (1<<size - 1))
		steps[n/64%4] |= hop << (n % 64)
		steps[(n/64+1)%4] |= hop >> (64 - n%64)
		n += size
		if entry>>hopBits == 0 {
			break
		}
	}
	return grid.Packed(int(n/2), steps[:]...)
}

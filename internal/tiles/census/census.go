// Package census counts every board of a small shape by its distance from a goal.
//
// It is a breadth-first search over bitmaps. A board is its gap's cell and the order of its
// tiles, ranked alphabetically. Ranks 2n and 2n+1 differ by a swap, so only one of them is
// solvable and they share a bit.
//
// A sideways move keeps the order, so it is an OR of one cell's bitmap into another's. A
// vertical move rotates a few neighbouring tiles. That changes only their digits of the
// rank, in a way that depends only on those digits, so a small array gives the change and no
// board is ever unranked.
package census

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// Boards returns how many boards of a shape of at least 2x2 are solvable.
func Boards(s grid.Shape) float64 {
	n := 1.0
	for i := 3; i <= s.Cells(); i++ {
		n *= float64(i)
	}
	return n
}

// Bytes returns the memory that Take needs: a bit a board for those seen and one for the
// frontier. In the single-tile metric one layer and the next have the gap on different
// colours, so they share a bitmap; the multi-tile metric needs another. The rotations
// come on top.
func Bytes(s grid.Shape, multi bool) float64 {
	bitmaps := 2.0
	if multi {
		bitmaps = 3
	}
	return bitmaps*Boards(s)/8 + rotationBytes(s)
}

// Result is a census.
type Result struct {
	Counts  []int64       // how many boards there are at each distance
	Hardest []grid.Puzzle // some of those in the last layer
}

type search struct {
	grid.Shape
	home            int
	multi           bool
	words           int            // the length of one cell's bitmap
	seen, now, next []uint64       // the bitmaps of all the cells, end to end
	rotations       [][2]*rotation // by the gap's cell: for stepping up, and down
}

// chunkWords is how much of a bitmap is handled between looks at the context.
const chunkWords = 1 << 9

// Take searches an upright shape out to at most the given depth, and keeps up to keep of
// the hardest boards. It calls progress with the number of boards counted.
func Take(
	ctx context.Context, cores *budget.Pool, s grid.Shape, home int, multi bool, depth, keep int, progress func(int64),
) (Result, error) {
	c := &search{Shape: s, home: home, multi: multi, words: int((int64(Boards(s))/int64(s.Cells()) + 63) / 64)}
	bitmap := func() *mem.Allocation { return mem.Alloc(8 * c.words * s.Cells()) }
	seen, now := bitmap(), bitmap()
	defer seen.Free()
	defer now.Free()
	c.seen, c.now, c.next = mem.View[uint64](seen), mem.View[uint64](now), mem.View[uint64](now)
	if multi {
		next := bitmap()
		defer next.Free()
		c.next = mem.View[uint64](next)
	}
	if err := c.listRotations(ctx); err != nil {
		return Result{}, err
	}
	c.seen[home*c.words], c.now[home*c.words] = 1, 1

	var r Result
	chunks := (c.words + chunkWords - 1) / chunkWords
	for found, total := int64(1), int64(0); found > 0 && ctx.Err() == nil; {
		var gaps []int
		for cell := range s.Cells() {
			if multi || s.Distance(cell, home)%2 == len(r.Counts)%2 {
				gaps = append(gaps, cell)
			}
		}
		r.Counts, total = append(r.Counts, found), total+found
		progress(total)
		if len(r.Counts) > depth || total == int64(Boards(s)) {
			r.Hardest = c.sample(ctx, gaps, keep)
			break
		}
		var added atomic.Int64
		cores.For(len(gaps)*chunks, func(i int) {
			first := i % chunks * chunkWords
			if ctx.Err() == nil {
				added.Add(c.spread(gaps[i/chunks], first, min(c.words, first+chunkWords)))
			}
		})
		c.now, c.next, found = c.next, c.now, added.Load()
	}
	return r, ctx.Err()
}

// admit adds to the next layer the boards of one word that have not been seen, and counts
// them.
func (c *search) admit(word int, boards uint64) int {
	if boards&^atomic.LoadUint64(&c.seen[word]) == 0 {
		return 0
	}
	boards &^= atomic.OrUint64(&c.seen[word], boards)
	atomic.OrUint64(&c.next[word], boards)
	return bits.OnesCount64(boards)
}

// spread makes every move from the frontier boards in some words of one cell's bitmap, takes
// them off the frontier, and counts the new boards.
func (c *search) spread(gap, first, end int) int64 {
	x, y := c.XY(gap)
	reach, added := 1, 0
	if c.multi {
		reach = c.H
	}
	// Boards that are near in rank mostly stay so, and are admitted a word at a time.
	var pending [2 * maxHeight]struct {
		word   int
		boards uint64
	}
	for i := first; i < end; i++ {
		frontier := c.now[gap*c.words+i]
		if frontier == 0 {
			continue
		}
		c.now[gap*c.words+i] = 0
		for to := max(0, x-reach); to <= min(c.W-1, x+reach); to++ {
			if to != x {
				added += c.admit((gap+to-x)*c.words+i, frontier)
			}
		}
		for d, room := range [2]int{y, c.H - 1 - y} {
			for boards := frontier; boards != 0 && room > 0; boards &= boards - 1 {
				rank, cell := uint64(i)*64+uint64(bits.TrailingZeros64(boards)), gap
				for step := range min(room, reach) {
					rank, cell = c.rotations[cell][d].apply(rank), cell+(2*d-1)*c.W
					p, word := &pending[d*maxHeight+step], cell*c.words+int(rank/64)
					if p.word != word {
						added += c.admit(p.word, p.boards)
						p.word, p.boards = word, 0
					}
					p.boards |= 1 << (rank % 64)
				}
			}
		}
	}
	for _, p := range pending {
		added += c.admit(p.word, p.boards)
	}
	return int64(added)
}

// maxHeight is more than the height of any shape whose bitmaps fit in a machine's memory.
const maxHeight = 10

// sample returns the first boards of the frontier.
func (c *search) sample(ctx context.Context, gaps []int, n int) (boards []grid.Puzzle) {
	for _, gap := range gaps {
		for i, word := range c.now[gap*c.words:][:c.words] {
			if len(boards) == n || i%(64*chunkWords) == 0 && ctx.Err() != nil {
				return boards
			}
			for ; word != 0 && len(boards) < n; word &= word - 1 {
				boards = append(boards, c.unrank(gap, uint64(i)*64+uint64(bits.TrailingZeros64(word))))
			}
		}
	}
	return boards
}

func (c *search) unrank(gap int, half uint64) grid.Puzzle {
	tiles := slices.Delete(grid.Solved(c.Shape, c.home).Tiles, c.home, c.home+1)
	arrange(tiles, digits(2*half, len(tiles), len(tiles)))
	p := grid.Puzzle{Shape: c.Shape, Tiles: slices.Insert(slices.Clone(tiles), gap, uint16(c.home)), Gap: gap, Home: c.home}
	if n := len(tiles); !p.Solvable() {
		tiles[n-2], tiles[n-1] = tiles[n-1], tiles[n-2]
		p.Tiles = slices.Insert(tiles, gap, uint16(c.home))
	}
	return p
}

package reduce

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

type point struct{ x, y int }

// ring is the eight cells around a tile, clockwise from above, and ringStep the
// direction from each to the next.
var (
	ring     = [8]point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	ringStep = [8]grid.Dir{grid.Right, grid.Down, grid.Down, grid.Left, grid.Left, grid.Up, grid.Up, grid.Right}
	// ringAt is the inverse of ring, by row and column of the 3x3 square.
	ringAt = [3][3]int{{7, 0, 1}, {6, -1, 2}, {5, 4, 3}}
	// ahead is the place on the ring in each direction.
	ahead = [4]int{grid.Up: 0, grid.Down: 4, grid.Left: 6, grid.Right: 2}
)

// tuck puts the last tile of a line in its corner, which cannot be done without
// taking the one before out of place for a while:
//
//	a .      a b
//	_ b  ->  . .
//	. .      . .
var tuck = []grid.Dir{
	grid.Down, grid.Right, grid.Up, grid.Up, grid.Left, grid.Down, grid.Right,
	grid.Down, grid.Left, grid.Up, grid.Up, grid.Right, grid.Down,
}

// placer moves tiles into the top line of a board.
type placer struct {
	*grid.Puzzle
	offsets [4]int
	gap     point
	tile    point // the one being carried
	fixed   int   // how many cells of the line may not be disturbed
	path    grid.Path
}

func placeLine(p *grid.Puzzle) grid.Path {
	c := placer{Puzzle: p, offsets: p.Offsets()}
	c.gap.x, c.gap.y = p.XY(p.Gap)
	for ; c.fixed < p.W; c.fixed++ {
		last := c.fixed == p.W-1
		if last && c.gap.y == 0 {
			c.step(grid.Down) // out of the dead end
		}
		c.tile.x, c.tile.y = p.XY(slices.Index(p.Tiles, uint16(c.fixed)))
		switch {
		case c.tile == point{c.fixed, 0}:
		case last:
			c.carry(point{c.fixed, 1})
			c.circle(c.way(ahead[grid.Left]))
			for _, d := range tuck {
				c.step(d)
			}
		default:
			c.carry(point{c.fixed, 0})
		}
	}
	return c.path
}

func (c *placer) step(d grid.Dir) {
	to := c.Gap + c.offsets[d&3]
	c.Tiles[c.Gap], c.Tiles[to], c.Gap = c.Tiles[to], uint16(c.Home), to
	dx, dy := d.Delta()
	c.gap.x, c.gap.y = c.gap.x+dx, c.gap.y+dy
	c.path.Walk(d)
}

// carry takes the tile to a cell of the top two lines. Where there is a choice it
// goes the way that is quicker for the gap, which makes a staircase at three
// moves a step, against five in a straight line.
func (c *placer) carry(to point) {
	c.approach()
	for c.tile != to {
		d, turn := grid.Up, blocked
		if c.tile.y > to.y && (c.tile.y > 1 || c.tile.x >= c.fixed) {
			turn = c.way(ahead[grid.Up])
		}
		if c.tile.x != to.x {
			sideways := grid.Left
			if c.tile.x < to.x {
				sideways = grid.Right
			}
			if other := c.way(ahead[sideways]); grid.Abs(other) < grid.Abs(turn) {
				d, turn = sideways, other
			}
		}
		c.circle(turn)
		c.tile = c.gap
		c.step(d.Opposite())
	}
}

// approach brings the gap onto the tile's ring.
func (c *placer) approach() {
	for c.gap.y < c.tile.y-1 || c.gap.y == 0 && c.tile.x < c.fixed {
		if (point{c.gap.x, c.gap.y + 1}) == c.tile {
			return
		}
		c.step(grid.Down)
	}
	for c.gap.x < c.tile.x-1 {
		c.step(grid.Right)
	}
	for c.gap.x > c.tile.x+1 {
		c.step(grid.Left)
	}
	for c.gap.y > c.tile.y+1 {
		c.step(grid.Up)
	}
}

func (c *placer) onRing() int { return ringAt[c.gap.y-c.tile.y+1][c.gap.x-c.tile.x+1] }

// blocked is longer than any way round the ring.
const blocked = len(ring)

// way returns how many steps clockwise take the gap to a place on the ring. The number is negative for
// anticlockwise, and blocked if neither way is free.
func (c *placer) way(to int) int {
	from := c.onRing()
	turn := (to-from+4)&7 - 4
	if t := c.tile; t.x > 0 && t.x < c.W-1 && t.y > 1 && t.y < c.H-1 {
		return turn // nothing is in the way
	}
	for _, turn := range [2]int{turn, turn - 8*sign(turn)} {
		free := true
		for i := turn; i != 0 && free; i -= sign(turn) {
			x, y := c.tile.x+ring[(from+i)&7].x, c.tile.y+ring[(from+i)&7].y
			free = uint(x) < uint(c.W) && uint(y) < uint(c.H) && (y > 0 || x >= c.fixed)
		}
		if free {
			return turn
		}
	}
	return blocked
}

func (c *placer) circle(turn int) {
	at := c.onRing()
	for ; turn > 0; turn, at = turn-1, at+1 {
		c.step(ringStep[at&7])
	}
	for ; turn < 0; turn, at = turn+1, at-1 {
		c.step(ringStep[(at-1)&7].Opposite())
	}
}

func sign(x int) int { return max(-1, min(1, x)) }

package census

import (
	"context"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// An order's rank has a digit for each place: how many of the tiles from there on are lower
// than the one there. The first digit's base is the number of tiles, and each next one's is
// one less.

// digits splits a number into n digits of a rank. The first digit has the given base, and each next one's is one
// less.
func digits(number uint64, n, base int) []int {
	all := make([]int, n)
	for i := n - 1; i >= 0; i-- {
		all[i], number = int(number%uint64(base-i)), number/uint64(base-i)
	}
	return all
}

// arrange reorders sorted tiles so that their first places have the given digits.
func arrange(tiles []uint16, digits []int) {
	for i, digit := range digits {
		tile := tiles[i+digit]
		copy(tiles[i+1:], tiles[i:i+digit])
		tiles[i] = tile
	}
}

// A rotation is the change that one vertical move makes to a board's half rank, which is its rank divided by two.
type rotation struct {
	// The move changes only some middle digits, the window. These are how many values the window can take, and how
	// many the digits below it can.
	window, low uint64
	// change has what to add, by the window. If the window reaches the digit that halving
	// dropped, that digit depends on the parity of all the others, and so does the change.
	change [2][]uint64
	odd    []uint8 // the parity of the high digits, if it matters
}

func (r *rotation) apply(half uint64) uint64 {
	upper := half / r.low
	high := upper / r.window
	if r.odd == nil {
		return half + r.change[0][upper-high*r.window]
	}
	return half + r.change[r.odd[high/8]>>(high%8)&1][upper-high*r.window]
}

// rotationBytes returns a little more than the memory that the rotations of a shape take. It is
// nearly all in the parities, which four of them have: those that move the last tile or the
// last but one, in either direction.
func rotationBytes(s grid.Shape) float64 {
	width, tiles := min(s.W, s.H), s.Cells()-1
	highs, windows := 1.0, 1.0
	for base := width + 1; base <= tiles; base++ {
		highs *= float64(base)
	}
	for i := range width {
		windows *= float64(tiles - i)
	}
	parities := 2 * (highs + highs/float64(width+1)) / 8
	return parities + 2*float64(s.Cells())*(8*windows+256)
}

func (c *search) listRotations(ctx context.Context) error {
	c.rotations = make([][2]*rotation, c.Cells())
	for gap := range c.rotations {
		// The order's parity changes with the gap's row if a tile passes an odd number.
		odd := (c.W - 1) * (gap/c.W + c.home/c.W) % 2
		if gap >= c.W {
			c.rotations[gap][0] = newRotation(ctx, c.Cells()-1, gap-c.W, c.W, true, odd)
		}
		if gap+c.W < c.Cells() {
			c.rotations[gap][1] = newRotation(ctx, c.Cells()-1, gap, c.W, false, odd)
		}
	}
	return ctx.Err()
}

// newRotation returns the rotation of the n places from first on, in an order of the given number of tiles. With
// forward it takes the first of those tiles to the end, and otherwise the last to the front. Odd is the parity of
// the orders that it is applied to. If ctx ends, the rotation is unfinished.
func newRotation(ctx context.Context, tiles, first, n int, forward bool, odd int) *rotation {
	base := tiles - first
	product := func(from, to int) uint64 {
		p := uint64(1)
		for ; from <= to; from++ {
			p *= uint64(from)
		}
		return p
	}
	// turned returns the window's value after the move.
	turned := func(window uint64) (value uint64) {
		order := make([]uint16, base)
		for i := range order {
			order[i] = uint16(i)
		}
		arrange(order, digits(window, n, base))
		if forward {
			order = slices.Concat(order[1:n], order[:1], order[n:])
		} else {
			order = slices.Concat(order[n-1:n], order[:n-1], order[n:])
		}
		for i, tile := range order[:n] {
			lower := slices.DeleteFunc(slices.Clone(order[i:]), func(other uint16) bool { return other >= tile })
			value = value*uint64(base-i) + uint64(len(lower))
		}
		return value
	}
	parity := func(digits []int) (sum int) {
		for _, digit := range digits {
			sum += digit
		}
		return sum % 2
	}

	r := &rotation{window: product(base-n+1, base), low: product(1, base-n) / 2}
	if r.low > 0 {
		r.change[0] = make([]uint64, r.window)
		for window := range r.window {
			if window%256 == 0 && ctx.Err() != nil {
				break
			}
			r.change[0][window] = (turned(window) - window) * r.low
		}
		return r
	}
	r.window, r.low = r.window/2, 1
	r.change = [2][]uint64{make([]uint64, r.window), make([]uint64, r.window)}
	for window := range 2 * r.window {
		r.change[odd^parity(digits(window, n, base))][window/2] = turned(window)/2 - window/2
	}
	highs := product(base+1, tiles)
	r.odd = make([]uint8, highs/8+1)
	for high, counter := uint64(0), make([]int, first); high < highs; high++ {
		if high%(1<<16) == 0 && ctx.Err() != nil {
			break
		}
		r.odd[high/8] |= uint8(parity(counter)) << (high % 8)
		for i := first - 1; i >= 0; i-- {
			counter[i] = (counter[i] + 1) % (tiles - i)
			if counter[i] != 0 {
				break
			}
		}
	}
	return r
}

package main

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// goal says what is to be split, and into parts of what size. One part may be smaller.
type goal struct {
	grid.Shape
	home, size int
}

func (g goal) parts() int { return (g.Cells()-2)/g.size + 1 }

// A partition is a list of parts, each a set with a bit for each tile. The parts are in the order of their first
// tiles, so that equal partitions are equal slices.
type partition []uint32

func (p partition) sorted() partition {
	slices.SortFunc(p, func(a, b uint32) int { return bits.TrailingZeros32(a) - bits.TrailingZeros32(b) })
	return p
}

// partOf returns the part that has a tile, or -1 for the gap.
func (p partition) partOf(tile int) int {
	return slices.IndexFunc(p, func(part uint32) bool { return part>>tile&1 != 0 })
}

func (g goal) picture(p partition) string {
	var text []byte
	for cell := range g.Cells() {
		if cell > 0 && cell%g.W == 0 {
			text = append(text, '/')
		}
		text = append(text, "_abcdefgh"[1+p.partOf(cell)])
	}
	return string(text)
}

// grow returns a random partition with compact parts, since it is neighbours that get in each
// other's way. Each part starts anywhere, and takes the free tile that is nearest to it.
func (g goal) grow(rng *rand.Rand) partition {
	p := make(partition, g.parts())
	free := slices.DeleteFunc(rng.Perm(g.Cells()), func(cell int) bool { return cell == g.home })
	for dealt := range g.Cells() - 1 {
		part, nearest, least := &p[dealt/g.size], 0, math.MaxInt
		for i, tile := range free {
			if distance := g.totalDistance(*part, tile); distance < least {
				nearest, least = i, distance
			}
		}
		*part |= 1 << free[nearest]
		free = slices.Delete(free, nearest, nearest+1)
	}
	return p.sorted()
}

func (g goal) totalDistance(part uint32, tile int) (sum int) {
	for ; part != 0; part &= part - 1 {
		sum += g.Distance(bits.TrailingZeros32(part), tile)
	}
	return sum
}

// swap returns a partition with two tiles of different parts exchanged. Of a few random swaps
// it takes the one that leaves the parts most compact.
func (g goal) swap(p partition, rng *rand.Rand) partition {
	var best partition
	for tries, least := 0, math.MaxInt; tries < 8; {
		a, b := rng.IntN(g.Cells()), rng.IntN(g.Cells())
		i, j := p.partOf(a), p.partOf(b)
		if i == j || i < 0 || j < 0 {
			continue
		}
		tries++
		q := slices.Clone(p)
		q[i] ^= 1<<a | 1<<b
		q[j] ^= 1<<a | 1<<b
		cost := g.totalDistance(q[i], b) + g.totalDistance(q[j], a) - g.totalDistance(p[i], a) - g.totalDistance(p[j], b)
		if cost < least {
			best, least = q, cost
		}
	}
	return best.sorted()
}

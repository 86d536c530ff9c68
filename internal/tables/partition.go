package tables

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// drawn has partitions for the usual goals, by the size of their largest part.
// Each letter is a part, and _ is the gap. They were chosen by counting nodes on
// seeded random boards.
var drawn = map[Goal]map[int][]string{
	{grid.Shape{W: 4, H: 4}, 0, false}: {
		5: {"_abb/aabb/accb/accc"},
		6: {"_abb/aabb/aabb/accc"},
		7: {"_aaa/aaaa/bbbb/cbbb"},
		8: {"_aaa/aaaa/bbbb/bbbb"},
	},
	{grid.Shape{W: 5, H: 5}, 0, false}: {
		6: {
			"_aabb/aabbb/aabcc/dddcc/dddcc", "_aabb/aaccb/aaccb/dddcb/dddcb", "_abbb/aabbb/accdd/accdd/accdd",
			// The spares, which share their parts so that few tables make many of them.
			"_abbb/aabbb/aaccc/adccc/ddddd", "_aabb/aabbb/aabcc/ddddc/ddccc", "_abbb/aabbc/addbc/addcc/addcc",
			"_aabb/aabbb/aaccb/dddcc/dddcc", "_abbb/aabbb/aaacc/dddcc/dddcc", "_abbb/aabbb/aaccc/dadcc/ddddc",
			"_abbb/aabbb/accdd/aacdd/cccdd", "_aabb/aabbb/aacdb/cccdd/ccddd", "_abbb/aabbb/aacdd/accdd/cccdd",
			"_abbb/aaabb/aaccb/dddcc/dddcc", "_abbb/aabbc/aaabc/dddcc/dddcc", "_abbb/aabbb/aaccc/addcc/ddddc",
			"_aabb/aabbb/aabcc/ddccc/ddddc", "_abbb/aaabc/aabbc/dddcc/dddcc", "_abbb/aabbc/addbc/aadcc/dddcc",
			"_abbb/aaabb/aacdb/cccdd/ccddd", "_abbb/aabbb/aaacc/ddccc/ddddc", "_abbb/aabbb/aacdd/cacdd/cccdd",
			"_abbb/aabbc/aadbc/dadcc/dddcc", "_aaaa/bbbaa/bbcdd/bccdd/cccdd", "_aaaa/bbbaa/bbbcc/ddddc/ddccc",
			"_abbb/aabbc/aadbc/addcc/dddcc", "_aaaa/bbbaa/bbccc/bdccc/ddddd", "_aaaa/bbbaa/bbbcc/dddcc/dddcc",
			"_aaaa/bbbaa/bbccc/bddcc/ddddc", "_aaaa/bbbaa/bbbcc/ddccc/ddddc", "_abbb/aabbb/aaacc/ddddc/ddccc",
		},
	},
}

// clusteredPartitions is how many partitions are generated for a goal that has none in drawn.
const clusteredPartitions = 10

// partitions returns n ways to split a goal's tiles into parts of at most the
// given size. Asking for more does not change the first ones.
func (g Goal) partitions(size, n int) (all [][]pdb.Pattern) {
	var earlier []colouring
	for i := range n {
		var c colouring
		if pictures := drawn[g][size]; i < len(pictures) {
			for _, letter := range strings.ReplaceAll(pictures[i], "/", "") {
				c = append(c, max(0, int(letter-'a')))
			}
		} else {
			c = g.cluster(size, i, earlier[max(0, i-2):])
		}
		earlier, all = append(earlier, c), append(all, g.patterns(c))
	}
	return all
}

// colouring gives each cell the number of a part. The gap's home is counted in
// part 0.
type colouring []int

func (g Goal) patterns(c colouring) (parts []pdb.Pattern) {
	var tiles [8]uint32
	for cell, part := range c {
		if cell != g.Home {
			tiles[part] |= 1 << cell
		}
	}
	for _, set := range tiles {
		if set != 0 {
			parts = append(parts, pdb.New(g.Shape, set, g.Home))
		}
	}
	return parts
}

// cluster finds compact parts, since it is neighbours that get in each other's
// way, and a table sees only the conflicts within its part. It shuns pairs that
// earlier colourings already have together. The search is seeded: the same goal
// always gets the same tables.
func (g Goal) cluster(size, seed int, earlier []colouring) colouring {
	apart := g.repulsion(earlier)
	rng := rand.New(rand.NewPCG(uint64(size), uint64(seed)))
	var best colouring
	least := math.MaxInt
	for range 24 {
		c, next := make(colouring, g.Cells()), 0
		for _, cell := range rng.Perm(len(c)) {
			if cell != g.Home {
				c[cell] = next / size
				next++
			}
		}
		if cost := c.settle(apart, g.Home); cost < least {
			best, least = c, cost
		}
	}
	return best
}

// repulsion returns the cost of putting each two cells in one part.
func (g Goal) repulsion(earlier []colouring) *[pdb.MaxCells][pdb.MaxCells]int {
	var apart [pdb.MaxCells][pdb.MaxCells]int
	frames := kernel.Frames(g.Shape, g.Home)
	for a := range g.Cells() {
		for b := range a {
			cost := 4 * g.Distance(a, b)
			for _, c := range earlier {
				for _, m := range frames {
					if c[m.Cell(g.Shape, a)] == c[m.Cell(g.Shape, b)] {
						cost += 4 / len(frames)
					}
				}
			}
			apart[a][b], apart[b][a] = cost, cost
		}
	}
	return &apart
}

// settle swaps cells between parts while that lowers the colouring's cost, and returns the final cost.
func (c colouring) settle(apart *[pdb.MaxCells][pdb.MaxCells]int, home int) (cost int) {
	var toPart [pdb.MaxCells][8]int // the cost between a cell and a whole part
	for a := range c {
		for b, part := range c {
			toPart[a][part] += apart[a][b]
		}
	}
	for improved := true; improved; {
		improved = false
		for a := range c {
			for b := range a {
				p, q := c[a], c[b]
				if p == q || a == home || b == home || toPart[a][q]+toPart[b][p]-2*apart[a][b] >= toPart[a][p]+toPart[b][q] {
					continue
				}
				for cell := range c {
					change := apart[cell][b] - apart[cell][a]
					toPart[cell][p] += change
					toPart[cell][q] -= change
				}
				c[a], c[b], improved = q, p, true
			}
		}
	}
	for cell, part := range c {
		cost += toPart[cell][part]
	}
	return cost
}

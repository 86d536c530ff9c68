package main

import (
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A lesson trains one network, by rounds of sampling and fitting.
type lesson struct {
	name   string // also seeds the lesson's boards
	class  string // the class of network that it makes, or "" if it only prepares for another lesson
	from   string // the lesson whose result it starts from, if any
	multi  bool
	shapes []grid.Shape
	// long says that the shapes are far from square, so the network need not be symmetric.
	long bool
	// deep says that half of the boards are far from the goal, and not random.
	deep   bool
	rounds int
	rate   float32 // the highest rate of learning

	// width is that of the beam whose boards are sampled, and spacing the mean number of layers between samples.
	width, spacing int
	// The beam that finds each board's target.
	lookahead struct{ width, depth int }

	// A group is anchored to the goal if at most few tiles are astray. Otherwise it is anchored to the end of a
	// lookahead, unless the tiles astray are far or more steps from home on average.
	few, far int
	// A tile's seventh step along an axis costs slope moves, and later ones rise by a power of
	// their number. That is not learned: its use is to leave no stragglers, thousands of moves
	// later, which is too far off for a lookahead to teach.
	slope, power float64
}

const always = 1 << 20

func shapes(sides ...int) (all []grid.Shape) {
	for i := 0; i < len(sides); i += 2 {
		all = append(all, grid.Shape{W: sides[i], H: sides[i+1]})
	}
	return all
}

type beamSize = struct{ width, depth int }

var lessons = []lesson{
	{
		name: "first", shapes: shapes(4, 4, 5, 5), rounds: 20, rate: 0.4,
		width: 48, spacing: 4, lookahead: beamSize{12, 16}, few: always, far: always,
	},
	{
		name: "second", from: "first", shapes: shapes(5, 5, 6, 6, 7, 7, 7, 7), rounds: 60, rate: 0.2,
		width: 48, spacing: 3, lookahead: beamSize{10, 14}, few: always, far: always,
	},
	{
		name: "small", from: "second", rounds: 560, rate: 0.08,
		shapes: shapes(5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 4, 6, 4, 7, 3, 7, 5, 6, 5, 7, 6, 7),
		width:  64, spacing: 2, lookahead: beamSize{8, 10}, few: 20, far: always,
	},
	{
		name: "deep", class: "small", from: "small", deep: true, rounds: 300, rate: 0.06,
		shapes: shapes(5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 4, 6, 4, 7, 3, 6, 3, 7, 5, 6, 5, 7, 6, 7),
		width:  64, spacing: 2, lookahead: beamSize{8, 10}, few: 20, far: always,
	},
	{
		name: "medium", class: "medium", from: "small", rounds: 680, rate: 0.07,
		shapes: shapes(8, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 10, 10, 10, 10, 11, 11, 12, 12, 13, 13, 5, 9, 6, 12, 8, 11),
		width:  48, spacing: 2, lookahead: beamSize{8, 10}, few: 40, far: 6, slope: 2.3, power: 0.6,
	},
	{
		name: "large", class: "large", from: "medium", rounds: 330, rate: 0.05,
		shapes: shapes(14, 14, 14, 14, 16, 16, 16, 16, 16, 16, 18, 18, 20, 20, 24, 24, 5, 20, 7, 28, 10, 20),
		width:  40, spacing: 2, lookahead: beamSize{8, 10}, few: 60, far: 4, slope: 3.2, power: 0.6,
	},
	{
		name: "narrow", class: "narrow", from: "small", long: true, rounds: 400, rate: 0.08,
		shapes: shapes(3, 8, 3, 12, 3, 16, 3, 24, 3, 32, 3, 40, 4, 9, 4, 14, 4, 20, 4, 30),
		width:  64, spacing: 2, lookahead: beamSize{10, 14}, few: 50, far: 6, slope: 3, power: 0.7,
	},
	{
		name: "multi-first", multi: true, shapes: shapes(4, 4, 5, 5, 5, 5, 6, 6), rounds: 48, rate: 0.2,
		width: 24, spacing: 1, lookahead: beamSize{8, 8}, few: always, far: always,
	},
	{
		name: "multi-small", class: "multi-small", from: "multi-first", multi: true, rounds: 260, rate: 0.08,
		shapes: shapes(4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 3, 6, 4, 6, 5, 7),
		width:  24, spacing: 1, lookahead: beamSize{8, 6}, few: 30, far: always,
	},
	{
		name: "multi-large", class: "multi-large", from: "multi-small", multi: true, rounds: 220, rate: 0.07,
		shapes: shapes(8, 8, 8, 8, 9, 9, 10, 10, 10, 10, 12, 12, 15, 15, 3, 12, 4, 16, 6, 12),
		width:  24, spacing: 1, lookahead: beamSize{8, 6}, few: 50, far: 5, slope: 1.2, power: 0.6,
	},
}

// board returns a random puzzle, turned as the solver would turn it. Most goals have the gap in a corner.
func (l *lesson) board(rng *rand.Rand) grid.Puzzle {
	s, home := l.shapes[rng.IntN(len(l.shapes))], 0
	if rng.IntN(6) == 0 {
		home = rng.IntN((s.H+1)/2)*s.W + rng.IntN((s.W+1)/2)
	}
	p := grid.Random(s, home, rng)
	if l.deep && rng.IntN(2) == 0 {
		deepen(&p, rng)
	}
	return p
}

// deepen takes a board farther from its goal, by exchanging pairs of tiles where that adds to their squared
// distances from home. It stops well short of the most that can be had, so that the boards differ.
func deepen(p *grid.Puzzle, rng *rand.Rand) {
	square := func(cell int, tile uint16) int {
		x, y := p.XY(cell)
		homeX, homeY := p.XY(int(tile))
		return (x-homeX)*(x-homeX) + (y-homeY)*(y-homeY)
	}
	for range p.Cells() * (2 + rng.IntN(p.Cells())) {
		a, b := rng.IntN(p.Cells()), rng.IntN(p.Cells())
		if square(a, p.Tiles[b])+square(b, p.Tiles[a]) > square(a, p.Tiles[a])+square(b, p.Tiles[b]) {
			p.Tiles[a], p.Tiles[b] = p.Tiles[b], p.Tiles[a]
		}
	}
	p.Gap = slices.Index(p.Tiles, uint16(p.Home))
	if !p.Solvable() {
		p.SwapFirstTiles()
	}
	for range 30 {
		p.Move(grid.Dir(rng.IntN(4)))
	}
}

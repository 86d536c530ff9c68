package score

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A Board is a puzzle in the form that is scored. Its cells and tiles have their Layout's numbers.
type Board struct {
	*Layout
	Guide
	cells []cell
	gap   int // what is left on that cell is never read
}

// A Guide is what a search adds to the learned score as it goes, by a Layout's cells.
type Guide struct {
	// Tilt is added for the cell that the gap is on.
	Tilt []int32
	// Urgency is added for each step of a tile from home.
	Urgency []int32
}

// NewGuide returns a Guide that adds nothing.
func (l *Layout) NewGuide() Guide { return Guide{make([]int32, l.Span()), make([]int32, l.Span())} }

// A cell is one cell of a Board. The assembly depends on its size and the order of its fields.
type cell struct {
	// tokens has the token of the tile that is on the cell, and that of the tile that belongs there.
	tokens [2]tokenOffset
	tile   int32 // 0 outside, and in a wall
}

// NewBoard returns a Board to Load.
func (l *Layout) NewBoard(g Guide) *Board {
	const outside = outsideToken * tokenWords
	cells := slices.Repeat([]cell{{tokens: [2]tokenOffset{outside, outside}}}, l.Span()+1) // the plain kernel reads one more
	return &Board{Layout: l, Guide: g, cells: cells}
}

// Load makes the board a puzzle of its Layout's shape and goal.
func (b *Board) Load(p grid.Puzzle) {
	for i, tile := range p.Tiles {
		at, home := b.Number(i), b.Number(int(tile))
		token := b.displacements[b.index(home, at)].token
		b.cells[at].tile, b.cells[at].tokens[0], b.cells[home].tokens[1] = int32(home), token, token
		if b.walls.Has(i) { // a wall is scored as a tile that is home, but cannot move
			b.cells[at].tile = 0
		}
	}
	b.gap, b.cells[b.home].tokens[1] = b.Number(p.Gap), GapToken
}

// Puzzle undoes Load.
func (b *Board) Puzzle() grid.Puzzle {
	p := grid.Solved(b.Shape, int(b.plain[b.home]))
	p.Gap, p.Walls = int(b.plain[b.gap]), b.walls
	for cell, at := range b.numbers {
		p.Tiles[cell] = b.plain[cmp.Or(b.cells[at].tile, at)]
	}
	p.Tiles[p.Gap] = uint16(p.Home)
	return p
}

// Gap returns the gap's cell.
func (b *Board) Gap() int { return b.gap }

// Next returns the cell beside the gap in some direction, and the tile on it. The tile is 0 if the gap cannot go
// there.
func (b *Board) Next(d grid.Dir) (cell, tile int) {
	cell = b.gap + b.offsets[d&3]
	return cell, int(b.cells[cell].tile)
}

// Walk makes the first n of some steps, which are packed two bits each from the lowest up.
func (b *Board) Walk(steps uint64, n int) {
	cells, displacements, gap, origin, scale := b.cells, b.displacements, b.gap, b.origin, b.scale
	for ; n > 0; n-- {
		to, c := gap+b.offsets[steps&3], &cells[gap]
		tile := int(cells[to].tile)
		token := displacements[origin+tile*scale-gap].token
		c.tile, c.tokens[0] = int32(tile), token
		cells[tile].tokens[1] = token
		gap, steps = to, steps>>2
	}
	b.gap = gap
}

// Retrace takes back some steps that Walk made: those between bits from and to of the same word.
func (b *Board) Retrace(steps uint64, from, to uint) {
	const eachStep = 0x5555555555555555
	steps = bits.Reverse64(steps << ((64 - to) & 63))
	b.Walk((steps>>1&eachStep|steps&eachStep<<1)^eachStep, int(to-from)/2)
}

// Change returns what a step would add to the score.
func (b *Board) Change(d grid.Dir) int32 {
	// A step up or left takes a tile from the first of two cells to the second, and a step down or
	// right is the reverse of that.
	to, tile := b.Next(d)
	first, second := min(b.gap, to), max(b.gap, to)
	from, onto := &b.displacements[b.index(tile, first)], &b.displacements[b.index(tile, second)]
	change := onto.terms - from.terms + b.Urgency[tile]*(int32(onto.distance)-int32(from.distance))
	change += b.shift(first, tile, d.Vertical(), from.token, onto.token)
	return change*(1-2*int32(d&1)) + b.Tilt[to] - b.Tilt[b.gap]
}

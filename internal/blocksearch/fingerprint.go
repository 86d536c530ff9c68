package blocksearch

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// mirrors are the ways to turn a board over that keep its rows as rows.
var mirrors = [4]grid.Symmetry{0, grid.FlipX, grid.FlipY, grid.FlipX | grid.FlipY}

// cellsHash returns a hash of the image of some cells, whatever their order.
func cellsHash(s grid.Shape, mirror grid.Symmetry, cells []int) uint64 {
	sum := uint64(0)
	for _, cell := range cells {
		sum += scatter(uint64(mirror.Cell(s, cell)))
	}
	return scatter(sum)
}

// scatter is the mixing step of the SplitMix64 generator. Sums of its results are as good as random.
func scatter(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A fingerprint is a hash of a set of positions, whatever their order, and whether or not they are mirrored from left to right.
type fingerprint struct {
	placings       [][2]uint64 // the hashes of each placing, and of its image from left to right
	signature, sum uint64
}

func newFingerprint(m *model) *fingerprint {
	f := &fingerprint{placings: make([][2]uint64, len(m.placings)), signature: m.Signature()}
	for i, p := range m.placings {
		f.placings[i] = [2]uint64{cellsHash(m.Shape, 0, p.cells), cellsHash(m.Shape, grid.FlipX, p.cells)}
	}
	return f
}

// add adds a position to the set, and returns its own hash.
func (f *fingerprint) add(placings []uint16) uint64 {
	var plain, mirrored uint64
	for _, at := range placings {
		plain, mirrored = plain+f.placings[at][0], mirrored+f.placings[at][1]
	}
	hash := scatter(f.signature + min(plain, mirrored))
	f.sum += hash
	return hash
}

// value is never 0.
func (f *fingerprint) value() uint64 { return scatter(f.sum) | 1 }

// Signature is a hash of what no move changes: the walls, the goal, the pieces' shapes, and the lane of each piece
// that is held to an axis. Puzzles that can be reached from each other, or from each other's mirror images, share it.
func (p *Puzzle) Signature() uint64 {
	var images [len(mirrors)]uint64
	for j, mirror := range mirrors {
		sum := scatter(uint64(p.Shape.W<<16 | p.Shape.H))
		for cell, isWall := range p.Walls {
			if isWall {
				sum += cellsHash(p.Shape, mirror, []int{cell}) * 3
			}
		}
		for _, want := range p.Goal {
			sum += cellsHash(p.Shape, mirror, want.Cells) * 5
		}
		for _, piece := range p.Pieces {
			sum += cellsHash(p.Shape, 0, p.parked(piece, mirror))
		}
		images[j] = sum
	}
	return slices.Min(images[:])
}

// parked returns the cells of a piece's image, moved as far up and left as its axis allows on an empty board.
func (p *Puzzle) parked(piece Piece, mirror grid.Symmetry) []int {
	cells, left, top := make([]int, len(piece.Cells)), p.Shape.W, p.Shape.H
	for i, cell := range piece.Cells {
		cells[i] = mirror.Cell(p.Shape, cell)
		x, y := p.Shape.XY(cells[i])
		left, top = min(left, x), min(top, y)
	}
	switch piece.Axis {
	case Horizontal:
		top = 0
	case Vertical:
		left = 0
	case BothAxes:
	}
	return shifted(cells, -top*p.Shape.W-left)
}

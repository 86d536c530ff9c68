package levels

import (
	"slices"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/tiles/grid"
)

// fewestEmpty is how many cells a layout leaves empty, so that its pieces can move.
const fewestEmpty = 2

// A layout is a position of a game. Its first piece is the hero, and each of its walls is one cell.
type layout struct {
	*Game
	pieces, walls []piece
}

// A piece is a rectangle, or a 2x2 square that lacks one cell.
type piece struct {
	grid.Box
	notch int // the cell that it lacks, counting from 1, or 0
}

// at returns the piece with the top left corner of its rectangle at column x and row y.
func (p piece) at(x, y int) piece {
	p.X, p.Y = x, y
	return p
}

// lacks reports whether a cell of the piece's rectangle is its notch.
func (p piece) lacks(x, y int) bool { return (y-p.Y)*p.W+x-p.X+1 == p.notch }

func meet(a, b piece) bool {
	for y := max(a.Y, b.Y); y < min(a.Y+a.H, b.Y+b.H); y++ {
		for x := max(a.X, b.X); x < min(a.X+a.W, b.X+b.W); x++ {
			if !a.lacks(x, y) && !b.lacks(x, y) {
				return true
			}
		}
	}
	return false
}

func meetsAny(a piece, others []piece) bool {
	return slices.ContainsFunc(others, func(b piece) bool { return meet(a, b) })
}

func (g *Game) cells(p piece) []int {
	cells := make([]int, 0, p.Cells())
	for i := range p.Cells() {
		if i+1 != p.notch {
			cells = append(cells, (p.Y+i/p.W)*g.Board.W+p.X+i%p.W)
		}
	}
	return cells
}

// puzzle returns the layout in the form that the searches take.
func (l layout) puzzle() blocksearch.Puzzle {
	p := blocksearch.Puzzle{
		Shape: l.Board, Walls: make([]bool, l.Board.Cells()), Pieces: make([]blocksearch.Piece, len(l.pieces)),
		Goal: []blocksearch.Target{{Cells: l.cells(l.home())}},
	}
	for _, wall := range l.walls {
		p.Walls[l.cells(wall)[0]] = true
	}
	for i, b := range l.pieces {
		p.Pieces[i].Cells = l.cells(b)
		switch {
		case l.Cars && b.W > 1:
			p.Pieces[i].Axis = blocksearch.Horizontal
		case l.Cars:
			p.Pieces[i].Axis = blocksearch.Vertical
		}
	}
	return p
}

// at returns a copy of the layout in which each piece has the given first cell.
func (l layout) at(firsts []uint8) layout {
	l.pieces, l.walls = slices.Clone(l.pieces), slices.Clone(l.walls)
	for i, first := range firsts {
		if l.pieces[i].notch == 1 {
			first--
		}
		l.pieces[i] = l.pieces[i].at(l.Board.XY(int(first)))
	}
	return l
}

// without returns a copy of the layout that lacks its i'th piece.
func (l layout) without(i int) layout {
	l.pieces = slices.Delete(slices.Clone(l.pieces), i, i+1)
	return l
}

func (l layout) emptyCells() int {
	n := l.Board.Cells() - len(l.walls)
	for _, p := range l.pieces {
		n -= len(l.cells(p))
	}
	return n
}

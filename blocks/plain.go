package blocks

import (
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/blocksearch"
)

// This file translates to and from the engines, which know neither names nor paths.

func (m Metric) plain() blocksearch.Metric {
	switch m {
	case PerStep:
		return blocksearch.PerStep
	case PerStraight:
		return blocksearch.PerStraight
	}
	return blocksearch.PerPiece
}

func (a Axis) plain() blocksearch.Axis {
	switch a {
	case Horizontal:
		return blocksearch.Horizontal
	case Vertical:
		return blocksearch.Vertical
	}
	return blocksearch.BothAxes
}

func (p Puzzle) plain() blocksearch.Puzzle {
	plain := blocksearch.Puzzle{Shape: p.shape, Walls: p.walls, Pieces: make([]blocksearch.Piece, len(p.pieces))}
	for i, piece := range p.pieces {
		plain.Pieces[i] = blocksearch.Piece{Cells: piece.Cells, Axis: piece.Axis.plain(), Group: piece.Group}
		for _, g := range p.gates {
			if !p.admits(g, piece) {
				plain.Pieces[i].Barred = append(plain.Pieces[i].Barred, g.Cell)
			}
		}
	}
	for _, want := range p.goal {
		plain.Goal = append(plain.Goal, blocksearch.Target{Piece: indexOf(p.pieces, want.Name), Cells: want.Cells})
	}
	return plain
}

// arranged returns the puzzle with each piece on the given cells.
func (p Puzzle) arranged(cells [][]int) Puzzle {
	p.pieces = slices.Clone(p.pieces)
	for i := range p.pieces {
		p.pieces[i].Cells = cells[i]
	}
	return p
}

// withPaths turns the engines' moves, which say only where each piece ends, into moves along shortest paths.
func (p Puzzle) withPaths(plain []blocksearch.Move, metric Metric) (moves []Move) {
	for _, m := range plain {
		piece := p.pieces[m.Piece]
		p.reach(m.Piece, p.owners(), metric, func(path []slide.Direction, cells []int) bool {
			if cells[0] == m.To {
				piece.Cells = cells
				moves = append(moves, Move{piece.Name, path})
			}
			return cells[0] != m.To
		})
		p = p.with(m.Piece, piece)
	}
	return moves
}

package blocks

import (
	"slices"

	"github.com/slide/slide/internal/blocksearch"
)

// This file translates to and from the engines, which know neither names nor paths.

var (
	plainMetrics = map[Metric]blocksearch.Metric{
		PerPiece: blocksearch.PerPiece, PerStraight: blocksearch.PerStraight, PerStep: blocksearch.PerStep,
	}
	plainAxes = map[Axis]blocksearch.Axis{Horizontal: blocksearch.Horizontal, Vertical: blocksearch.Vertical}
)

func (m Metric) plain() blocksearch.Metric { return plainMetrics[m] }

func (p Puzzle) plain() blocksearch.Puzzle {
	plain := blocksearch.Puzzle{Shape: p.shape, Walls: p.walls, Pieces: make([]blocksearch.Piece, len(p.pieces))}
	for i, piece := range p.pieces {
		plain.Pieces[i] = blocksearch.Piece{Cells: piece.Cells, Axis: plainAxes[piece.Axis], Group: piece.Group}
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
		for path, moved := range p.reach(m.Piece, p.owners(), metric) {
			if moved.Cells[0] == m.To {
				p, moves = p.with(m.Piece, moved), append(moves, Move{moved.Name, path})
				break
			}
		}
	}
	return moves
}

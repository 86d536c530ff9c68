// Package blocksearch holds the engines for sliding-block puzzles.
//
// A [Puzzle] is compiled into a model, which lists where each piece could stand. A packing spells
// the model's positions as bits, and an expander makes a position's neighbours. The engines are
// built on those three, and report to a [Run]:
//
//	Engine                               Suits
//	breadth-first search (prover.go)     proofs on crowded boards, from both ends if it can
//	the same with a bound (blockers.go)  proofs for cars
//	abstraction refinement (refine.go)   proofs where many pieces hardly matter
//	novelty search (explore.go)          a first solution, on any board
//	the same by stages (stages.go)       a first solution on a roomy board with many targets
//	clearing routes (clear.go)           the same, where there is room to step aside
//	shortening (shorten.go)              making a solution shorter
//
// Each takes its memory from an account, and tells the account of its work so that the budget can
// interrupt it.
package blocksearch

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// maxCells is the size of the largest board.
const maxCells = 256

// Puzzle is a valid puzzle of at most 256 cells, numbered row by row. It has at least one piece.
type Puzzle struct {
	Shape  grid.Shape
	Walls  []bool
	Pieces []Piece
	Goal   []Target
}

// Piece is a piece where it stands.
type Piece struct {
	Cells []int // in increasing order
	Axis  Axis
	// Barred has the cells of the gates that the piece may not cross, in increasing order.
	Barred []int
	// Group, unless it is 0, is shared by the pieces that may fill each other's targets. Those must have the same
	// shape, Axis and Barred.
	Group int
}

func (p Piece) hasRulesOf(other Piece) bool {
	return p.Axis == other.Axis && slices.Equal(p.Barred, other.Barred)
}

// Axis says which ways a piece may move.
type Axis uint8

// The axes.
const (
	BothAxes Axis = iota
	Horizontal
	Vertical
)

// standsIn reports whether the i'th piece may fill a target of the j'th.
func (p *Puzzle) standsIn(i, j int) bool {
	return i == j || p.Pieces[i].Group != 0 && p.Pieces[i].Group == p.Pieces[j].Group
}

// isKey reports whether the i'th piece may fill some target.
func (p *Puzzle) isKey(i int) bool {
	return slices.ContainsFunc(p.Goal, func(t Target) bool { return p.standsIn(i, t.Piece) })
}

// isCar reports whether a piece is a line of two or more cells that moves only along its length.
func (p *Puzzle) isCar(piece Piece) bool {
	first := piece.Cells[0]
	strays := func(cell int) bool {
		if piece.Axis == Horizontal {
			return cell/p.Shape.W != first/p.Shape.W
		}
		return cell%p.Shape.W != first%p.Shape.W
	}
	return piece.Axis != BothAxes && len(piece.Cells) > 1 && !slices.ContainsFunc(piece.Cells, strays)
}

// Target is a place that the goal wants filled.
type Target struct {
	Piece int // an index of Puzzle.Pieces
	Cells []int
}

// Metric says what counts as one move.
type Metric uint8

// The metrics: one piece along any path, any distance in a line, or one cell.
const (
	PerPiece Metric = iota
	PerStraight
	PerStep
)

// Move takes a piece to where its first cell is To.
type Move struct{ Piece, To int }

// canStep reports whether a piece's axis, the edges, the walls and the gates let it take a step.
func (p *Puzzle) canStep(piece Piece, d grid.Dir) bool {
	if piece.Axis != BothAxes && d.Vertical() != (piece.Axis == Vertical) {
		return false
	}
	for _, cell := range piece.Cells {
		to, ok := p.Shape.Step(cell, d)
		if !ok || p.Walls[to] || slices.Contains(piece.Barred, to) {
			return false
		}
	}
	return true
}

// Package blocks solves sliding-block puzzles: Klotski, Rush Hour, and any others whose
// pieces are polyominoes on a grid.
//
//	p, err := blocks.Parse("BAAC/BAAC/DEEF/DGHF/I..J", blocks.Reading{})
//	if err != nil { … }
//	sol, err := blocks.NewSolver(blocks.Limits{}).Solve(ctx, p, blocks.PerPiece)
//	fmt.Println(len(sol.Moves)) // 81
//
// A solution that comes with no error is a shortest one, except from [Solver.Anytime]. Cells
// are numbered row by row from 0.
package blocks

import (
	"fmt"
	"slices"
	"strings"

	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/tiles/grid"
)

// MaxCells is the size of the largest board.
const MaxCells = blocktext.MaxCells

// Rules say how pieces move, and give a goal to a board that has none.
type Rules string

// The rules.
const (
	// Klotski lets pieces move both ways. The 2x2 piece must reach the bottom centre.
	Klotski Rules = "klotski"
	// RushHour lets pieces move only along their length. The red car, named A, X or R,
	// must reach the right edge.
	RushHour Rules = "rush-hour"
	// Free lets pieces move both ways, and needs a goal.
	Free Rules = "free"
)

// Piece is a piece where it stands.
type Piece struct {
	// Name is up to 16 letters and digits, or *.
	Name string
	// Cells are in increasing order.
	Cells []int
	// Axis, unless it is empty, is the only one on which the piece moves.
	Axis Axis
	// Along says that the piece is a straight line, and that its Axis is that of its length.
	Along bool
	// Group, unless it is 0, is shared by the pieces that may fill each other's places in the goal.
	Group int
}

// Puzzle is a board, its pieces, and the places that some of them must reach. A Puzzle is immutable.
type Puzzle struct {
	shape  grid.Shape
	rules  Rules
	walls  []bool
	pieces []Piece
	gates  []Gate // in the order of their cells
	goal   []Piece
	exit   *blocktext.Exit // the exit marked in the drawing, kept only until the goal is settled
	means  Meaning         // empty for Named
	// inCodes says that the goal was drawn in shape codes, and so is written back in them.
	inCodes bool
}

// Width returns the number of columns.
func (p Puzzle) Width() int { return p.shape.W }

// Height returns the number of rows.
func (p Puzzle) Height() int { return p.shape.H }

// Rules returns the rules that were given, or worked out from the board.
func (p Puzzle) Rules() Rules { return p.rules }

// IsWall reports whether no piece may enter a cell.
func (p Puzzle) IsWall(cell int) bool { return p.walls[cell] }

// Pieces returns the pieces in the order of their names.
func (p Puzzle) Pieces() []Piece { return clonePieces(p.pieces) }

// Goal returns the pieces that the goal names, as they must stand. Where pieces may stand in for each other, a
// place is given to the one that stands on it now, if any does.
func (p Puzzle) Goal() []Piece {
	if p.GoalMeans() == Named {
		return clonePieces(p.goal)
	}
	goal, _ := p.assign(p.goal) // each place is named after a piece of its own, so there are enough
	return clonePieces(goal)
}

func clonePieces(pieces []Piece) []Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].Cells = slices.Clone(pieces[i].Cells)
	}
	return pieces
}

func indexOf(pieces []Piece, name string) int {
	return slices.IndexFunc(pieces, func(piece Piece) bool { return piece.Name == name })
}

// Solved reports whether the pieces stand as the goal wants.
func (p Puzzle) Solved() bool {
	for _, want := range p.goal {
		fills := func(piece Piece) bool { return piece.Cells[0] == want.Cells[0] && piece.standsInFor(want) }
		if !slices.ContainsFunc(p.pieces, fills) {
			return false
		}
	}
	return true
}

// String returns the board as a letter grid with slashes between its rows. A gate that no piece covers
// is a hyphen. If any name has several characters, spaces part the cells.
func (p Puzzle) String() string { return p.draw(p.pieces) }

// GoalString returns the goal in the form of [Puzzle.String], with only the pieces that it names,
// or in shape codes if it was given so.
func (p Puzzle) GoalString() string {
	if p.inCodes {
		return p.draw(p.coded(p.goal))
	}
	return p.draw(p.goal)
}

func (p Puzzle) draw(pieces []Piece) string {
	cells := make([]string, len(p.walls))
	for cell, wall := range p.walls {
		cells[cell] = "."
		if wall {
			cells[cell] = "#"
		}
	}
	for _, g := range p.gates {
		cells[g.Cell] = "-"
	}
	for _, piece := range pieces {
		for _, cell := range piece.Cells {
			cells[cell] = piece.Name
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, max(1, p.shape.W)) {
		rows = append(rows, strings.Join(row, p.separator()))
	}
	return strings.Join(rows, "/")
}

// place names a cell for a message.
func place(s grid.Shape, cell int) string {
	x, y := s.XY(cell)
	return fmt.Sprintf("row %d, column %d", y+1, x+1)
}

// box returns the smallest rectangle around some cells.
func box(s grid.Shape, cells []int) grid.Box {
	left, right := s.W, 0
	for _, cell := range cells {
		left, right = min(left, cell%s.W), max(right, cell%s.W)
	}
	top := cells[0] / s.W
	return grid.Box{X: left, Y: top, Shape: grid.Shape{W: right - left + 1, H: cells[len(cells)-1]/s.W - top + 1}}
}

// shifted returns some cells moved across and down, and whether they stay on the board.
func shifted(s grid.Shape, cells []int, dx, dy int) ([]int, bool) {
	moved := make([]int, len(cells))
	for i, cell := range cells {
		x, y := s.XY(cell)
		x, y = x+dx, y+dy
		if uint(x) >= uint(s.W) || uint(y) >= uint(s.H) {
			return nil, false
		}
		moved[i] = y*s.W + x
	}
	return moved, true
}

// step returns a piece's cells after one step, unless its axis, an edge, a wall or a gate forbids it.
func (p Puzzle) step(piece Piece, d grid.Dir) ([]int, bool) {
	if !piece.Axis.allows(d) {
		return nil, false
	}
	dx, dy := d.Delta()
	cells, ok := shifted(p.shape, piece.Cells, dx, dy)
	return cells, ok && !slices.ContainsFunc(cells, p.IsWall) && p.barredAt(piece, cells) < 0
}

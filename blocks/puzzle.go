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
	// Cells are in order.
	Cells []int
	// Along says that it moves only along its length.
	Along bool
}

// Puzzle is a board, its pieces, and the places that some of them must reach. Pieces of one
// shape are interchangeable unless the goal names them. A Puzzle is immutable.
type Puzzle struct {
	shape  grid.Shape
	rules  Rules
	walls  []bool
	pieces []Piece
	gates  []Gate // in the order of their cells
	goal   []Piece
	exit   *blocktext.Exit // as it was drawn
	// byShape says that any like piece will do for one of the goal's, and inCodes that this was said by
	// drawing the goal in shape codes.
	byShape, inCodes bool
}

// Meaning says which pieces may fill the places of a goal.
type Meaning string

// The meanings.
const (
	// Named wants the very pieces that the goal names.
	Named Meaning = "named"
	// AnyLikePiece takes any of the same shape that moves by the same rules and may cross the same gates.
	AnyLikePiece Meaning = "any-like-piece"
)

// GoalMeans says which pieces may fill the places of the goal.
func (p Puzzle) GoalMeans() Meaning {
	if p.byShape {
		return AnyLikePiece
	}
	return Named
}

// Width returns the number of columns.
func (p Puzzle) Width() int { return p.shape.W }

// Height returns the number of rows.
func (p Puzzle) Height() int { return p.shape.H }

// Rules returns the rules that were given, or told from the board.
func (p Puzzle) Rules() Rules { return p.rules }

// IsWall reports whether no piece may enter a cell.
func (p Puzzle) IsWall(cell int) bool { return p.walls[cell] }

// Pieces returns the pieces in the order of their names.
func (p Puzzle) Pieces() []Piece { return clonePieces(p.pieces) }

// Goal returns the pieces that the goal names, as they must stand. A goal that any like pieces
// may meet names those that stand there now, if any do.
func (p Puzzle) Goal() []Piece {
	if p.byShape {
		goal, _ := p.assign(p.goal) // they fitted when it was read
		return clonePieces(goal)
	}
	return clonePieces(p.goal)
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
	return !slices.ContainsFunc(p.goal, func(want Piece) bool {
		if p.byShape {
			return !slices.ContainsFunc(p.pieces, func(piece Piece) bool { return slices.Equal(piece.Cells, want.Cells) && p.sameRules(piece, want) })
		}
		return p.pieces[indexOf(p.pieces, want.Name)].Cells[0] != want.Cells[0]
	})
}

// sameRules reports whether two pieces move alike, and may cross the same gates.
func (p Puzzle) sameRules(a, b Piece) bool {
	return a.Along == b.Along && !slices.ContainsFunc(p.gates, func(g Gate) bool { return p.admits(g, a) != p.admits(g, b) })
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
		if cells[cell] = "."; wall {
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
		if x, y = x+dx, y+dy; uint(x) >= uint(s.W) || uint(y) >= uint(s.H) {
			return nil, false
		}
		moved[i] = y*s.W + x
	}
	return moved, true
}

// step returns a piece's cells after one step, unless its rule, an edge, a wall or a gate forbids it.
func (p Puzzle) step(piece Piece, d grid.Dir) ([]int, bool) {
	if piece.Along && d.Vertical() != (piece.Cells[1]-piece.Cells[0] == p.shape.W) {
		return nil, false
	}
	dx, dy := d.Delta()
	cells, ok := shifted(p.shape, piece.Cells, dx, dy)
	return cells, ok && !slices.ContainsFunc(cells, p.IsWall) && p.barredAt(piece, cells) < 0
}

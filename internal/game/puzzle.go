// Package game is a puzzle being played, of tiles or of blocks: its moves, undo and redo, and
// hints. The terminal and the web page share it, and know no rules of their own.
package game

import (
	"context"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// Move slides the piece that covers a cell along a path. A tile's path is one step, and pushes any
// tiles between it and the gap.
type Move struct {
	Cell int
	Path []slide.Direction
}

// Motion is a move as someone who knows no rules needs it: which pieces go which way.
type Motion struct {
	// Word is the move in the form that [Puzzle.ReadMoves] takes.
	Word string
	// Pieces has the IDs of all that slide, first the one that is pushed.
	Pieces []int
	// Path has a letter for each step that they take.
	Path string
}

func letters(path []slide.Direction) string {
	text := make([]byte, len(path))
	for i, d := range path {
		text[i] = d.Letter()
	}
	return string(text)
}

// Piece is a tile or a block as it stands.
type Piece struct {
	// ID stays with the piece as it moves, even among like ones. Those of a board count from 0.
	ID    int
	Label string
	Cells []int
	// Home says that it stands as the goal wants, and Key that it is a block that the goal names.
	Home, Key bool
	// Along says that it moves only along its length.
	Along bool
}

// View is all that is needed to draw a position.
type View struct {
	Width, Height int
	Walls         []int
	Gates         []blocks.Gate
	// Pieces are in the order of their IDs.
	Pieces []Piece
	// Goal has the places that the goal asks for, with their labels.
	Goal []Piece
	// Gaps are the cells that the goal wants empty.
	Gaps []int
}

// Hint is the way on from a position.
type Hint struct {
	// Move is the next, unless Left is 0.
	Move       Move
	Left       int
	LowerBound int
	Optimal    bool
	// Stage and Advice are those of a method, if one is followed.
	Stage, Advice string
}

// Coach is the library's, for either kind of puzzle. It is safe for concurrent use.
type Coach interface {
	// Play takes a legal move.
	Play(Move)
	Undo() bool
	// Think searches, within the solver's limits, if there is no hint. The errors are the library's.
	Think(ctx context.Context) error
	// Ready returns the hint, if there is one.
	Ready() (Hint, bool)
}

// Puzzle is a position, with its goal and metric. It is immutable.
type Puzzle interface {
	// String returns the position's text, which is equal for equal positions.
	String() string
	View() View
	Solved() bool
	// Moves returns all the legal moves: every push, or every place that a block can get to.
	Moves() []Move
	Apply(Move) (Puzzle, error)
	// ReadMoves returns the moves from here that a word stands for. For blocks that is a piece and
	// its path, as in B:DDR. For tiles it is a cell and a direction, as in 5:L, or with one gap the
	// letters of a solution, which are grouped by the metric.
	ReadMoves(word string) ([]Move, error)
	// Motion describes a legal move.
	Motion(Move) Motion
	// Count returns what some legal moves from here come to in the metric.
	Count([]Move) int
	// Coach returns a new one for a game that starts here.
	Coach() (Coach, error)
}

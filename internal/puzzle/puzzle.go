// Package puzzle gives tiles and blocks one face, so that the command, the API and the game are each written once.
//
// A [Kind] reads and makes puzzles, and works through lists of them. A [Puzzle] can be checked, solved,
// verified, played and drawn. The results are plain structs, which package report writes out. Whatever differs
// between the two kinds is in the files named tile*.go and block*.go.
package puzzle

import (
	"context"

	"github.com/slide/slide"
	"github.com/slide/slide/picture"
)

// Puzzle is a position with its goal and metric. It is immutable. A *Tiles and a *Blocks are the only ones.
type Puzzle interface {
	Header() Header
	// Text returns just the Header's Board.
	Text() Text
	// Symbols returns what to print on each cell of the board, and on each cell of the goal.
	Symbols() (board, goal []string)

	// Check says whether the goal can be reached: it can if the Answer has no error.
	Check(context.Context, Ask) Answer
	Solve(context.Context, Ask) Answer
	// Verify judges somebody's solution, in any notation.
	Verify(ctx context.Context, moves string, ask Ask) Verdict
	// Coach returns a coach for a game that starts here.
	Coach(Ask) (Coach, error)

	View() View
	Solved() bool
	// Moves returns all the legal moves: every push of tiles, or every place that a block can get to.
	Moves() []Move
	// ReadMoves reads moves from here, in any notation. It is left to Apply to say whether they are legal.
	ReadMoves(text string) ([]Move, error)
	Apply(Move) (Puzzle, error)
	// Motion describes a legal move.
	Motion(Move) Motion
	// Count returns how many moves the metric makes of some legal moves from here.
	Count([]Move) int
	// Scene returns a picture of the position and of some moves from it.
	Scene([]Move) (picture.Scene, error)
}

// Header is a puzzle in the form that every record states it, and in which it can be read back.
type Header struct {
	Width, Height int
	Board, Goal   Text
	Metric        string
	// Only blocks have rules. The other three are empty unless the puzzle needs them.
	Rules, Along, Gates, GoalMeans string
}

// Text is a board or a goal on one line. A board of tiles stays a board until it is written, which spares a
// long list an allocation for each.
type Text struct {
	tiles  slide.Board
	blocks string
}

// Append appends the text to dst.
func (t Text) Append(dst []byte) []byte {
	if t.blocks != "" {
		return append(dst, t.blocks...)
	}
	dst, _ = t.tiles.AppendText(dst) // it never fails
	return dst
}

func (t Text) String() string { return string(t.Append(nil)) }

// Entry is a puzzle as it was read, or the reason why it could not be.
type Entry struct {
	// ID is its name in a list, if it has one.
	ID string
	// Source and Line say where it was read. The caller of [Kind.Read] fills in Source.
	Source string
	Line   int
	// Moves is the text of the solution that came with it, if any.
	Moves string
	Err   error

	// The puzzle is one of these. Keeping tiles in a Puzzle would cost a long list an allocation for each.
	tiles  Tiles
	blocks *Blocks
}

// Puzzle returns the entry's puzzle, which means nothing if the entry has an error.
func (e *Entry) Puzzle() Puzzle {
	if e.blocks != nil {
		return e.blocks
	}
	return &e.tiles
}

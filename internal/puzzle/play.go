package puzzle

import (
	"context"
	"fmt"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// Move slides a piece along a path. A tile's path is one step, and it pushes any tiles between it and the gap.
type Move struct {
	Path []slide.Direction

	cell  int    // where the tile stands, in a puzzle of tiles
	block string // the block's name, in a puzzle of blocks
}

// Motion is a move as someone who knows no rules needs it: which pieces go which way. The API sends it as it is.
type Motion struct {
	// Word is the move in the Canonical notation.
	Word string `json:"move"`
	// Pieces has the IDs of all the pieces that slide. The first is the one that is pushed.
	Pieces []int `json:"pieces"`
	// Path has a letter for each step that they take.
	Path string `json:"path"`
}

// Piece is a tile or a block as it stands. Its JSON is the API's.
type Piece struct {
	// ID stays with the piece as it moves, even among like pieces. IDs count from 0.
	ID    int    `json:"-"`
	Label string `json:"label"`
	Cells []int  `json:"cells"`
	// Home says that it stands as the goal wants, and Key that it is a block that the goal names.
	Home, Key bool `json:"-"`
	// These are as in a blocks.Piece.
	Along bool        `json:"along,omitempty"`
	Axis  blocks.Axis `json:"axis,omitempty"`
	Group int         `json:"group,omitempty"`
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
	// Move is the next move of the plan, which has Left moves. There is none if Left is 0.
	Move       Move
	Left       int
	LowerBound int
	Optimal    bool
	// Stage and Advice describe the stage that Move belongs to, if a method is followed.
	Stage, Advice string
}

// Coach is the library's coach, for either kind of puzzle. It is safe for concurrent use.
type Coach interface {
	Play(Move) error
	Undo() bool
	// Think searches, within the limits that the Coach was given, unless there is a hint already.
	Think(context.Context) error
	// Ready returns the hint, if there is one.
	Ready() (Hint, bool)
	// Plan returns the best solution that is known from the position as it stands.
	Plan() Answer
}

// Replan returns a solution from the position that some moves lead to. If ask.From is a solution from the position
// before them, it mends that one and does not start again.
func Replan(ctx context.Context, p Puzzle, made string, ask Ask) Answer {
	coach, err := p.Coach(ask)
	if err != nil {
		return Answer{Err: err}
	}
	moves, err := p.ReadMoves(made)
	if err != nil {
		return Answer{Err: fmt.Errorf("moves: %w", err)}
	}
	for i, m := range moves {
		if err := coach.Play(m); err != nil {
			return Answer{Err: fmt.Errorf("moves: move %d is illegal: %w", i+1, err)}
		}
	}
	began := time.Now()
	err = coach.Think(ctx)
	a := coach.Plan()
	a.Err, a.Elapsed = err, time.Since(began)
	return a
}

// Package game is a puzzle being played, of tiles or of blocks: its moves, undo and redo, and
// hints. It knows no rules of its own.
package game

import (
	"context"

	"github.com/slide/slide/internal/puzzle"
)

// Game is a puzzle and the moves made on it. It serves one goroutine, but Think may run on another.
type Game struct {
	positions []puzzle.Puzzle // from the start, including those that redo would lead to
	moves     []puzzle.Move
	made      int
	coach     puzzle.Coach
}

// New starts a game, whose hints are sought as ask says.
func New(p puzzle.Puzzle, ask puzzle.Ask) (*Game, error) {
	coach, err := p.Coach(ask)
	return &Game{positions: []puzzle.Puzzle{p}, coach: coach}, err
}

// Now returns the current position.
func (g *Game) Now() puzzle.Puzzle { return g.positions[g.made] }

// Count returns the moves made, in the puzzle's metric.
func (g *Game) Count() int { return g.positions[0].Count(g.moves[:g.made]) }

// Play makes a move, which ends the chance to redo.
func (g *Game) Play(m puzzle.Move) error {
	next, err := g.Now().Apply(m)
	if err != nil {
		return err
	}
	g.positions, g.moves = append(g.positions[:g.made+1], next), append(g.moves[:g.made], m)
	g.Redo()
	return nil
}

// Undo takes back a move, and reports whether there was one.
func (g *Game) Undo() bool {
	if g.made == 0 {
		return false
	}
	g.made--
	return g.coach.Undo()
}

// Redo makes an undone move again, and reports whether there was one.
func (g *Game) Redo() bool {
	if g.made == len(g.moves) {
		return false
	}
	_ = g.coach.Play(g.moves[g.made]) // it is legal
	g.made++
	return true
}

// Restart undoes every move.
func (g *Game) Restart() {
	for g.Undo() {
	}
}

// AtStart returns the hint for the start, as far as it is known.
func (g *Game) AtStart() puzzle.Hint {
	made := g.made
	g.Restart()
	hint, _ := g.Hint()
	for range made {
		g.Redo()
	}
	return hint
}

// Think searches for a hint, unless there is one.
func (g *Game) Think(ctx context.Context) error { return g.coach.Think(ctx) }

// Hint returns the way on from here, if that takes no thinking.
func (g *Game) Hint() (puzzle.Hint, bool) { return g.coach.Ready() }

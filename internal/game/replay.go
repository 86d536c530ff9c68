package game

import (
	"context"
	"fmt"

	"github.com/slide/slide/internal/puzzle"
)

// Step is a move that was made.
type Step struct {
	puzzle.Motion
	// Count is what the moves so far come to in the metric.
	Count  int
	Solved bool
}

// Replay makes the moves that some words stand for, and returns them with the position they lead to.
func Replay(ctx context.Context, p puzzle.Puzzle, words []string) ([]Step, puzzle.Puzzle, error) {
	var (
		steps  []Step
		count  int
		before = p           // the position before the last move
		last   []puzzle.Move // that move, if any
	)
	for _, word := range words {
		moves, err := p.ReadMoves(word)
		if err != nil {
			return nil, nil, fmt.Errorf("move %d: %w", len(steps)+1, err)
		}
		for _, m := range moves {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			next, err := p.Apply(m)
			if err != nil {
				return nil, nil, fmt.Errorf("move %d is illegal: %w", len(steps)+1, err)
			}
			// A move can merge only with the one before it.
			count += before.Count(append(last, m)) - before.Count(last)
			steps = append(steps, Step{p.Motion(m), count, next.Solved()})
			before, last, p = p, append(last[:0], m), next
		}
	}
	return steps, p, nil
}

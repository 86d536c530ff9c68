package slide

import (
	"context"
	"errors"
	"fmt"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/tiles/engines"
)

// WithFrom has [Solver.Solve] start from a known solution. It looks for shortcuts in that as well as
// for new ones, and never returns a longer one. Moves that do not solve the board are an error.
func WithFrom(moves []Move) Option { return func(c *config) { c.known = &moves } }

// ParseMoves reads legal moves from a board, in any [Spelling] that has moves. They need not reach
// the goal. It heeds [WithSpelling] and [WithMetric].
func ParseMoves(b Board, text string, options ...Option) ([]Move, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	if b.Cells() == 0 || b.Gaps() == nil {
		return nil, errors.New("the board has no gap, so nothing can move")
	}
	c.keepMoves = true
	switch a, err := readAttempt(context.Background(), b, text, &c); {
	case err != nil:
		return nil, err
	case a.spelling == LengthOnly:
		return nil, errors.New("the text has a length but no moves; write them as letters, such as ULL")
	case a.fault != nil:
		return nil, fmt.Errorf("move %d is illegal: %w", a.count+1, a.fault)
	default:
		return a.moves, nil
	}
}

// startFrom takes in a known solution, and returns it for the engines.
func (j *job) startFrom(moves []Move) (*engines.Result, error) {
	end, err := j.Start.Apply(moves...)
	if err != nil {
		return nil, option.Errorf("{WithFrom} is no solution: %w", err)
	} else if !j.target.reached(end.appendCodes(nil)) {
		return nil, option.Errorf("{WithFrom} is no solution: after %s the board is not the goal", phrase.Count(len(moves), "move"))
	}
	j.setMoves(moves)
	return &engines.Result{Solved: true, Path: j.path, Cells: j.cells, Length: j.Length}, nil
}

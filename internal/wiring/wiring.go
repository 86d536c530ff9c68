// Package wiring lets this module's front ends give the public solvers parts that their API
// does not name. The public packages fill in its functions, which return any only because
// this package cannot import them.
package wiring

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/engines"
)

// Parts replace those that a solver would make for itself. Any may be nil.
type Parts struct {
	Resources *budget.Resources
	Store     tables.Store
	// Backend does the searching, in place of this machine.
	Backend engines.Backend
}

// Option returns the slide.Option that gives slide.NewSolver some parts.
var Option func(Parts) any

// Unwrap is a func(slide.Board) board.Board, which gives a board's cells without the cost of spelling their labels.
var Unwrap any

// BlockSolver returns a *blocks.Solver that draws on the given resources, with a time limit or an
// effort for each puzzle.
var BlockSolver func(r *budget.Resources, limit time.Duration, effort int) any

package slide

import (
	"fmt"
	"iter"

	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/grid"
)

// Direction is the way a tile slides. The gap moves the opposite way.
type Direction uint8

// The four directions.
const (
	Up Direction = iota
	Down
	Left
	Right
)

// Opposite returns the other direction on the same axis.
func (d Direction) Opposite() Direction { return d ^ 1 }

// String returns "up", "down", "left" or "right".
func (d Direction) String() string { return board.Ways[d&3] }

// Letter returns 'U', 'D', 'L' or 'R'.
func (d Direction) Letter() byte { return "UDLR"[d&3] }

// Move pushes the tile on a cell one step. Any tiles between it and the gap are
// pushed along, which the [Multi] metric counts as one move.
type Move struct {
	Cell int
	Dir  Direction
}

func moveOf(m board.Move) Move { return Move{m.Cell, Direction(m.Dir)} }

func (m Move) inner() board.Move { return board.Move{Cell: m.Cell, Dir: grid.Dir(m.Dir)} }

// Metric says how moves are counted.
type Metric uint8

// The metrics.
const (
	Single Metric = iota // each step of each tile is a move
	Multi                // pushing a run of tiles in one line is one move
)

// String returns "single" or "multi".
func (m Metric) String() string { return [2]string{"single", "multi"}[m&1] }

// ParseMetric is the inverse of [Metric.String].
func ParseMetric(name string) (Metric, error) {
	for _, m := range []Metric{Single, Multi} {
		if name == m.String() {
			return m, nil
		}
	}
	return Single, fmt.Errorf("there is no metric %q; use single or multi", name)
}

// Moves returns the legal single-tile moves: for each gap, those of the tiles that
// can slide up, down, left and right into it.
func (b Board) Moves() []Move { return b.MovesIn(Single) }

// MovesIn is [Board.Moves] in either metric. In each direction, shorter pushes come first.
func (b Board) MovesIn(metric Metric) []Move {
	var room [8]board.Move
	if moves := b.inner.Moves(room[:0], metric != Single); len(moves) > 0 {
		return convert(moves, moveOf)
	}
	return []Move{}
}

// Neighbours yields each of [Board.Moves] with the board that it leads to.
func (b Board) Neighbours() iter.Seq2[Move, Board] {
	return func(yield func(Move, Board) bool) {
		for _, m := range b.Moves() {
			if !yield(m, Board{b.inner.After(m.inner())}) {
				return
			}
		}
	}
}

// Apply returns the board after some moves. If one is illegal, it returns the
// board before that move, and an error.
func (b Board) Apply(moves ...Move) (Board, error) {
	var room [32]uint16
	codes := b.inner.Codes(room[:0])
	for i, m := range moves {
		if _, err := b.inner.Push(codes, m.inner()); err != nil {
			return Board{b.inner.With(codes)}, board.Illegal(i, err)
		}
	}
	return Board{b.inner.With(codes)}, nil
}

package slide

import (
	"fmt"
	"iter"

	"github.com/slide/slide/internal/text/tiles"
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
func (d Direction) String() string { return [4]string{"up", "down", "left", "right"}[d&3] }

// Letter returns 'U', 'D', 'L' or 'R'.
func (d Direction) Letter() byte { return "UDLR"[d&3] }

// Move pushes the tile on a cell one step. Any tiles between it and the gap are
// pushed along, which the [Multi] metric counts as one move.
type Move struct {
	Cell int
	Dir  Direction
}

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
func (b Board) MovesIn(metric Metric) []Move { return b.movesInto(b.Gaps(), metric, b.code) }

// movesInto returns the moves into some gaps of a board like b that has the given
// codes.
func (b Board) movesInto(gaps []int, metric Metric, code func(cell int) uint16) []Move {
	moves := make([]Move, 0, 4)
	for _, gap := range gaps {
		for d := range Right + 1 {
			back := grid.Dir(d.Opposite())
			for cell, ok := b.shape().Step(gap, back); ok && code(cell) != tiles.Gap && !b.isWall(cell); cell, ok = b.shape().Step(cell, back) {
				if moves = append(moves, Move{cell, d}); metric == Single {
					break
				}
			}
		}
	}
	return moves
}

// Neighbours yields each of [Board.Moves] with the board that it leads to.
func (b Board) Neighbours() iter.Seq2[Move, Board] {
	return func(yield func(Move, Board) bool) {
		for _, m := range b.Moves() {
			if next, _ := b.Apply(m); !yield(m, next) {
				return
			}
		}
	}
}

// Apply returns the board after some moves. If one is illegal, it returns the
// board before that move, and an error.
func (b Board) Apply(moves ...Move) (Board, error) {
	var room [32]uint16
	codes := b.appendCodes(room[:0])
	for i, m := range moves {
		if err := b.push(codes, m); err != nil {
			return b.with(codes), fmt.Errorf("move %d is illegal: %w", i+1, err)
		}
	}
	return b.with(codes), nil
}

// reach returns the gap that a move fills, on the codes of a board like b.
func (b Board) reach(codes []uint16, m Move) (gap int, err error) {
	if m.Cell < 0 || m.Cell >= len(codes) || m.Dir > Right || codes[m.Cell] == tiles.Gap || b.isWall(m.Cell) {
		return 0, fmt.Errorf("there is no tile on cell %d", m.Cell)
	}
	for gap = m.Cell; codes[gap] != tiles.Gap; {
		var ok bool
		if gap, ok = b.shape().Step(gap, grid.Dir(m.Dir)); !ok || b.isWall(gap) {
			return 0, fmt.Errorf("tile %s has no room to slide %v", b.label(codes[m.Cell]), m.Dir)
		}
	}
	return gap, nil
}

// push makes a move on the codes of a board like b.
func (b Board) push(codes []uint16, m Move) error {
	end, err := b.reach(codes, m)
	if err != nil {
		return err
	}
	for offset := b.shape().Offsets()[m.Dir]; end != m.Cell; end -= offset {
		codes[end] = codes[end-offset]
	}
	codes[m.Cell] = tiles.Gap
	return nil
}

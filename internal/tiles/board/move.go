package board

import (
	"fmt"
	"iter"

	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// Ways has the word for each direction.
var Ways = [4]string{"up", "down", "left", "right"}

// Move pushes the tile on a cell one step, along with any tiles between it and a gap. A move of only one
// tile is also called a step.
type Move struct {
	Cell int
	Dir  grid.Dir // the way that the tile slides, unlike the directions of a grid.Path, which are the gap's
}

// To returns the cell that the move takes its tile to.
func (m Move) To(s grid.Shape) int { return m.Cell + s.Offsets()[m.Dir] }

// Undo returns the step that takes back a step.
func (m Move) Undo(s grid.Shape) Move { return Move{m.To(s), m.Dir.Opposite()} }

// Joins reports whether a step slides the next tile in line into the gap that m has just left. The
// multi-tile metric counts the two as one move.
func (m Move) Joins(s grid.Shape, step Move) bool { return m.Dir == step.Dir && step.To(s) == m.Cell }

// Moves appends the legal moves to dst, in the multi-tile metric if multi is set.
func (b Board) Moves(dst []Move, multi bool) []Move { return b.MovesInto(dst, nil, b.Gaps(), multi) }

// MovesInto appends to dst the moves into each of some gaps: up, down, left and right, with shorter pushes
// first. The tiles stand as codes says, or as on b itself if codes is nil.
func (b Board) MovesInto(dst []Move, codes []uint16, gaps []int, multi bool) []Move {
	holdsTile := func(cell int) bool {
		if codes == nil {
			return b.Code(cell) != tiles.Gap && !b.IsWall(cell)
		}
		return codes[cell] != tiles.Gap && !b.IsWall(cell)
	}
	for _, gap := range gaps {
		for _, d := range grid.Dirs {
			cell, inside := b.Shape().Step(gap, d.Opposite())
			for inside && holdsTile(cell) {
				dst = append(dst, Move{cell, d})
				if !multi {
					break
				}
				cell, inside = b.Shape().Step(cell, d.Opposite())
			}
		}
	}
	return dst
}

// Push makes a move on codes, and returns the gap that it filled. An illegal move changes nothing.
func (b Board) Push(codes []uint16, m Move) (gap int, err error) {
	if m.Cell < 0 || m.Cell >= len(codes) || m.Dir > grid.Right || codes[m.Cell] == tiles.Gap || b.IsWall(m.Cell) {
		return 0, fmt.Errorf("there is no tile on cell %d", m.Cell)
	}
	for gap = m.Cell; codes[gap] != tiles.Gap; {
		next, inside := b.Shape().Step(gap, m.Dir)
		if !inside || b.IsWall(next) {
			return 0, fmt.Errorf("tile %s has no room to slide %s", b.Label(codes[m.Cell]), Ways[m.Dir])
		}
		gap = next
	}
	offset := b.Shape().Offsets()[m.Dir]
	for cell := gap; cell != m.Cell; cell -= offset {
		codes[cell] = codes[cell-offset]
	}
	codes[m.Cell] = tiles.Gap
	return gap, nil
}

// After returns the board after a legal move.
func (b Board) After(m Move) Board {
	var room [32]uint16
	codes := b.Codes(room[:0])
	_, _ = b.Push(codes, m) // the caller says that it is legal
	return b.With(codes)
}

// Steps returns some moves from the board as the gaps' steps, which is how the engines hold a solution.
// It ends at the first illegal move, with an error.
func (b Board) Steps(moves []Move) (steps general.Moves, err error) {
	codes, severalGaps := b.Codes(nil), len(b.Gaps()) > 1
	for i, m := range moves {
		gap, err := b.Push(codes, m)
		if err != nil {
			return steps, Illegal(i, err)
		}
		for gap != m.Cell {
			gap -= b.Shape().Offsets()[m.Dir]
			steps.Path.Push(m.Dir.Opposite())
			if severalGaps {
				steps.Cells = append(steps.Cells, uint16(gap))
			}
		}
	}
	return steps, nil
}

// Illegal returns the error for a list of moves in which the one at an index has a fault.
func Illegal(index int, fault error) error {
	return fmt.Errorf("move %d is illegal: %w", index+1, fault)
}

// Walk is the inverse of [Board.Steps]: it yields the moves of some steps, on a board whose first gap is on a
// given cell. If multi is set, it joins the steps of each push into one move.
func Walk(s grid.Shape, firstGap int, steps general.Moves, multi bool) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		offsets, last := s.Offsets(), Move{Cell: firstGap}
		for i := range steps.Path.Len() {
			d := steps.Path.At(i)
			step := Move{last.Cell + offsets[d], d.Opposite()}
			if steps.Cells != nil {
				step.Cell = int(steps.Cells[i])
			}
			joined := multi && last.Joins(s, step)
			if i > 0 && !joined && !yield(last) {
				return
			}
			last = step
		}
		if steps.Path.Len() > 0 {
			yield(last)
		}
	}
}

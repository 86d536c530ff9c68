package puzzle

import (
	"errors"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/picture"
)

// fromTile and tile convert between this package's moves and the library's.
func fromTile(m slide.Move) Move { return Move{Path: []slide.Direction{m.Dir}, cell: m.Cell} }

func (m Move) tile() slide.Move { return slide.Move{Cell: m.cell, Dir: m.Path[0]} }

// offset returns what a step in a direction adds to a cell's number.
func offset(b slide.Board, d slide.Direction) int {
	return [4]int{slide.Up: -b.Width(), slide.Down: b.Width(), slide.Left: -1, slide.Right: 1}[d&3]
}

// noTile is the ID of a gap or a wall.
const noTile = -1

// tileIDs returns a new list of the ID of the tile on each cell. Tiles are numbered in the order in which they start.
func (t *Tiles) tileIDs() []int {
	if t.ids != nil {
		return slices.Clone(t.ids)
	}
	ids, next := slices.Repeat([]int{noTile}, t.Board.Cells()), 0
	for cell, label := range t.Board.Tiles() {
		if label != slide.Gap && label != slide.Wall {
			ids[cell] = next
			next++
		}
	}
	return ids
}

// push makes a legal move on what stands on each cell, and returns how many tiles slid.
func push[T comparable](cells []T, gap T, from, step int) (tiles int) {
	for carried := gap; tiles == 0 || carried != gap; tiles++ {
		cell := from + tiles*step
		cells[cell], carried = carried, cells[cell]
	}
	return tiles - 1
}

// Solved implements [Puzzle].
func (t *Tiles) Solved() bool { return t.goal.Reached(t.Board) }

// View implements [Puzzle].
func (t *Tiles) View() View {
	ids, target := t.tileIDs(), t.target()
	v := View{Width: t.Board.Width(), Height: t.Board.Height(), Pieces: make([]Piece, 1+slices.Max(ids))}
	for cell, id := range ids {
		label, want := t.Board.Tile(cell), target.Tile(cell)
		if id != noTile {
			v.Pieces[id] = Piece{ID: id, Label: label, Cells: []int{cell}, Home: label == want}
		}
		switch want {
		case slide.Wall:
			v.Walls = append(v.Walls, cell)
		case slide.Gap:
			v.Gaps = append(v.Gaps, cell)
		case slide.Wildcard:
		default:
			v.Goal = append(v.Goal, Piece{ID: len(v.Goal), Label: want, Cells: []int{cell}, Home: true})
		}
	}
	return v
}

// Moves implements [Puzzle].
func (t *Tiles) Moves() []Move { return convertAll(t.Board.MovesIn(slide.Multi), fromTile) }

// ReadMoves implements [Puzzle].
func (t *Tiles) ReadMoves(text string) ([]Move, error) {
	moves, err := t.parseMoves(text, false)
	return convertAll(moves, fromTile), err
}

// Apply implements [Puzzle].
func (t *Tiles) Apply(m Move) (Puzzle, error) {
	board, err := t.Board.Apply(m.tile())
	if err != nil {
		return nil, errors.Unwrap(err) // without the move's number, which only the caller knows
	}
	next := *t
	next.Board, next.ids = board, t.tileIDs()
	push(next.ids, noTile, m.cell, offset(board, m.Path[0]))
	return &next, nil
}

// Motion implements [Puzzle].
func (t *Tiles) Motion(m Move) Motion {
	motion, ids := Motion{Word: placeWord(t.Board, m.tile()), Path: letter(m.Path[0])}, t.tileIDs()
	for cell := m.cell; ids[cell] != noTile; cell += offset(t.Board, m.Path[0]) {
		motion.Pieces = append(motion.Pieces, ids[cell])
	}
	return motion
}

// Count implements [Puzzle].
func (t *Tiles) Count(moves []Move) (count int) {
	ids, last := t.tileIDs(), slide.Move{Cell: -1}
	for _, m := range convertAll(moves, Move.tile) {
		step := offset(t.Board, m.Dir)
		tiles := push(ids, noTile, m.Cell, step)
		// A push that fills the gap which the last one left, in the same direction, is more of the same move.
		goesOn := last == slide.Move{Cell: m.Cell + tiles*step, Dir: m.Dir}
		if *t.metric == slide.Single {
			count += tiles
		} else if !goesOn {
			count++
		}
		last = m
	}
	return count
}

// Scene implements [Puzzle].
func (t *Tiles) Scene(moves []Move) (picture.Scene, error) {
	return picture.Tiles(t.Board, *t.goal, convertAll(moves, Move.tile)...)
}

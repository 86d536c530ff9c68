package puzzle

import (
	"slices"
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/picture"
)

// fromBlock and ofBlock convert between this package's moves and the library's.
func fromBlock(m blocks.Move) Move { return Move{Path: m.Path, block: m.Piece} }

func (m Move) ofBlock() blocks.Move { return blocks.Move{Piece: m.block, Path: m.Path} }

// named returns the index of the piece that has a name, or -1.
func named(pieces []blocks.Piece, name string) int {
	return slices.IndexFunc(pieces, func(piece blocks.Piece) bool { return piece.Name == name })
}

// Solved implements [Puzzle].
func (b *Blocks) Solved() bool { return b.Board.Solved() }

// View implements [Puzzle].
func (b *Blocks) View() View {
	p := b.Board
	v := View{Width: p.Width(), Height: p.Height(), Gates: p.Gates()}
	for cell := range v.Width * v.Height {
		if p.IsWall(cell) {
			v.Walls = append(v.Walls, cell)
		}
	}
	goal := p.Goal()
	for id, piece := range p.Pieces() {
		shown := Piece{ID: id, Label: piece.Name, Cells: piece.Cells, Axis: piece.Axis, Along: piece.Along, Group: piece.Group}
		if g := named(goal, piece.Name); g >= 0 {
			shown.Key, shown.Home = true, goal[g].Cells[0] == piece.Cells[0]
			v.Goal = append(v.Goal, Piece{ID: id, Label: piece.Name, Cells: goal[g].Cells, Home: true, Key: true})
		}
		v.Pieces = append(v.Pieces, shown)
	}
	return v
}

// Moves implements [Puzzle].
func (b *Blocks) Moves() []Move { return convertAll(b.Board.Moves(blocks.PerPiece), fromBlock) }

// parseMoves takes an empty text for no moves.
func (b *Blocks) parseMoves(text string) ([]blocks.Move, error) {
	if text == "" {
		return nil, nil
	}
	return b.Board.ParseMoves(text)
}

// ReadMoves implements [Puzzle].
func (b *Blocks) ReadMoves(text string) ([]Move, error) {
	moves, err := b.parseMoves(text)
	return convertAll(moves, fromBlock), err
}

// Apply implements [Puzzle].
func (b *Blocks) Apply(m Move) (Puzzle, error) {
	next, err := b.Board.Apply(m.ofBlock())
	return b.at(next), err
}

// Motion implements [Puzzle].
func (b *Blocks) Motion(m Move) Motion {
	return Motion{m.ofBlock().String(), []int{named(b.Board.Pieces(), m.block)}, strings.Join(convertAll(m.Path, letter), "")}
}

// Count implements [Puzzle].
func (b *Blocks) Count(moves []Move) int {
	return len(blocks.Regroup(convertAll(moves, Move.ofBlock), b.metric))
}

// Scene implements [Puzzle].
func (b *Blocks) Scene(moves []Move) (picture.Scene, error) {
	return picture.Blocks(b.Board, convertAll(moves, Move.ofBlock)...)
}

package game

import (
	"context"
	"fmt"
	"slices"

	"github.com/slide/slide/blocks"
)

type pieces struct {
	blocks.Puzzle
	metric blocks.Metric
	solver *blocks.Solver
}

// Blocks returns a block puzzle as a Puzzle.
func Blocks(solver *blocks.Solver, p blocks.Puzzle, metric blocks.Metric) Puzzle {
	return pieces{p, metric, solver}
}

func (p pieces) View() View {
	v := View{Width: p.Width(), Height: p.Height(), Gates: p.Gates()}
	for cell := range v.Width * v.Height {
		if p.IsWall(cell) {
			v.Walls = append(v.Walls, cell)
		}
	}
	goal := p.Goal()
	for id, piece := range p.Pieces() {
		shown := Piece{ID: id, Label: piece.Name, Cells: piece.Cells, Along: piece.Along}
		if g := slices.IndexFunc(goal, func(g blocks.Piece) bool { return g.Name == piece.Name }); g >= 0 {
			shown.Key, shown.Home = true, goal[g].Cells[0] == piece.Cells[0]
			v.Goal = append(v.Goal, Piece{ID: id, Label: piece.Name, Cells: goal[g].Cells, Home: true, Key: true})
		}
		v.Pieces = append(v.Pieces, shown)
	}
	return v
}

func fromBlock(p blocks.Puzzle, m blocks.Move) Move {
	all := p.Pieces()
	return Move{all[slices.IndexFunc(all, func(piece blocks.Piece) bool { return piece.Name == m.Piece })].Cells[0], m.Path}
}

// toBlock names no piece if the move's cell has none.
func toBlock(p blocks.Puzzle, m Move) blocks.Move {
	for _, piece := range p.Pieces() {
		if slices.Contains(piece.Cells, m.Cell) {
			return blocks.Move{Piece: piece.Name, Path: m.Path}
		}
	}
	return blocks.Move{}
}

func (p pieces) Moves() (moves []Move) {
	for _, m := range p.Puzzle.Moves(blocks.PerPiece) {
		moves = append(moves, fromBlock(p.Puzzle, m))
	}
	return moves
}

func (p pieces) Apply(m Move) (_ Puzzle, err error) {
	if p.Puzzle, err = p.Puzzle.Apply(toBlock(p.Puzzle, m)); err != nil {
		return nil, err
	}
	return p, nil
}

func (p pieces) Count(moves []Move) int {
	now, named := p.Puzzle, make([]blocks.Move, len(moves))
	for i, m := range moves {
		named[i] = toBlock(now, m)
		now, _ = now.Apply(named[i]) // they are legal
	}
	return len(blocks.Regroup(named, p.metric))
}

func (p pieces) Coach() (Coach, error) {
	coach, err := p.solver.NewCoach(p.Puzzle, p.metric)
	return blockCoach{coach}, err
}

type blockCoach struct{ *blocks.Coach }

func (c blockCoach) Play(m Move) { _ = c.Coach.Play(toBlock(c.Puzzle(), m)) } // it is legal

func (c blockCoach) Think(ctx context.Context) error {
	_, err := c.Hint(ctx)
	return err
}

func (c blockCoach) Ready() (Hint, bool) {
	h, ready := c.Coach.Ready()
	hint := Hint{Left: h.Left, LowerBound: h.LowerBound, Optimal: h.Optimal}
	if h.Left > 0 {
		hint.Move = fromBlock(c.Puzzle(), h.Move)
	}
	return hint, ready
}

func (p pieces) ReadMoves(word string) ([]Move, error) {
	named, err := p.ParseMoves(word)
	if err != nil {
		return nil, err
	}
	if len(named) != 1 {
		return nil, fmt.Errorf("%.20q is not one move; write a piece and its path, such as B:DDR", word)
	}
	if _, err := p.Puzzle.Apply(named[0]); err != nil { // which names the piece as the word does
		return nil, err
	}
	return []Move{fromBlock(p.Puzzle, named[0])}, nil
}

func (p pieces) Motion(m Move) Motion {
	named := toBlock(p.Puzzle, m)
	id := slices.IndexFunc(p.View().Pieces, func(piece Piece) bool { return piece.Label == named.Piece })
	return Motion{named.String(), []int{id}, letters(m.Path)}
}

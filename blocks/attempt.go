package blocks

import (
	"errors"
	"fmt"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/text/moves"
)

// ParseMoves reads moves such as "B:DDR", "BD2", "B down 2" and "B+2", which is right or down
// along the piece's length. The text may hold them among other words, if it marks just one answer.
func (p Puzzle) ParseMoves(text string) ([]Move, error) {
	a, err := p.readAttempt(text)
	if err != nil {
		return nil, err
	}
	if a.Claim != moves.None {
		return nil, errors.New("the answer has no moves; write each piece and its steps, as in B:DDR")
	}
	for _, m := range a.moves {
		if !p.has(m.Piece) {
			return nil, errNoPiece(m.Piece)
		}
	}
	return a.moves, nil
}

// attempt is somebody's answer with its moves, which may name pieces that the puzzle lacks.
type attempt struct {
	moves.Answer
	moves []Move
}

func (p Puzzle) has(name string) bool { return indexOf(p.pieces, name) >= 0 }

func (p Puzzle) readAttempt(text string) (attempt, error) {
	if len(text) > maxAnswer {
		return attempt{}, errors.New("the moves are longer than the limit of 4 MiB; check that this is the right file")
	}
	return moves.Reader[attempt]{
		Names: moves.Names{Has: p.has, Blocks: true},
		Read:  p.readAnswer,
		Same: func(a, b attempt) bool {
			return a.Length == b.Length && fmt.Sprint(Regroup(a.moves, PerPiece)) == fmt.Sprint(Regroup(b.moves, PerPiece))
		},
	}.Find(text)
}

func (p Puzzle) readAnswer(answer moves.Answer) (attempt, error) {
	a := attempt{Answer: answer}
	if answer.Claim != moves.None {
		return a, nil
	}
	written, err := answer.Pieces()
	for _, legs := range written {
		m := Move{Piece: legs[0].Name}
		for _, leg := range legs {
			d, err := p.direction(leg)
			if err != nil {
				return a, err
			}
			m.Path = append(m.Path, slices.Repeat([]slide.Direction{d}, max(leg.Times, -leg.Times))...)
		}
		a.moves = append(a.moves, m)
	}
	return a, err
}

// direction returns the way that a leg goes.
func (p Puzzle) direction(leg moves.Step) (slide.Direction, error) {
	if leg.Times > MaxCells || leg.Times < -MaxCells {
		return 0, fmt.Errorf("piece %s cannot move %d cells; no board is so large", leg.Name, leg.Times)
	}
	if leg.Dir != moves.NoDir {
		return slide.Direction(leg.Dir), nil
	}
	d := slide.Right
	if p.has(leg.Name) {
		b := box(p.shape, p.pieces[indexOf(p.pieces, leg.Name)].Cells)
		if b.W == b.H || !b.IsLine() {
			return 0, fmt.Errorf("piece %s has no length for + and - to go along; write U, D, L or R", leg.Name)
		}
		if b.W == 1 {
			d = slide.Down
		}
	}
	if leg.Times < 0 {
		d = d.Opposite()
	}
	return d, nil
}

// maxAnswer has room for a million moves, which take a second or so to check.
const maxAnswer = 4 << 20

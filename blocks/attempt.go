package blocks

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/tiles/grid"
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
	return p.stopAtExit(a.moves), nil
}

// stopAtExit returns some moves without any last steps that take the goal's piece on out through the
// exit, as players of Rush Hour and Klotski do.
func (p Puzzle) stopAtExit(moves []Move) []Move {
	if p.rules == Free || len(p.goal) != 1 || len(moves) == 0 || len(moves[len(moves)-1].Path) == 0 {
		return moves
	}
	last := moves[len(moves)-1]
	hero, out := p.goal[0], last.Path[len(last.Path)-1]
	dx, dy := grid.Dir(out).Delta()
	_, inside := shifted(p.shape, hero.Cells, dx, dy)
	if last.Piece != hero.Name || inside || p.rules == Klotski && out != slide.Down {
		return moves
	}
	from, to := box(p.shape, p.pieces[indexOf(p.pieces, hero.Name)].Cells), box(p.shape, hero.Cells)
	x, y := from.X-to.X, from.Y-to.Y // from the goal to where the moves end
	for _, m := range moves {
		for i := 0; m.Piece == hero.Name && i < len(m.Path); i++ {
			across, down := grid.Dir(m.Path[i]).Delta()
			x, y = x+across, y+down
		}
	}
	if x*dy != y*dx { // it leaves by some other place
		return moves
	}
	kept := slices.Clone(moves)
	for beyond := x*dx + y*dy; beyond > 0; beyond-- {
		last := &kept[len(kept)-1]
		if last.Piece != hero.Name || len(last.Path) == 0 || last.Path[len(last.Path)-1] != out {
			return moves
		}
		last.Path = last.Path[:len(last.Path)-1]
		if len(last.Path) == 0 {
			kept = kept[:len(kept)-1]
		}
	}
	return kept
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
			return a.Length == b.Length && reflect.DeepEqual(Regroup(a.moves, PerPiece), Regroup(b.moves, PerPiece))
		},
	}.Find(text)
}

func (p Puzzle) readAnswer(answer moves.Answer) (attempt, error) {
	a := attempt{Answer: answer}
	if answer.Claim != moves.None {
		return a, nil
	}
	steps := 0
	for legs, err := range answer.Pieces() {
		if err != nil {
			return a, err
		}
		m := Move{Piece: legs[0].Name}
		for _, leg := range legs {
			d, err := p.direction(leg)
			if err != nil {
				return a, err
			}
			m.Path = append(m.Path, slices.Repeat([]slide.Direction{d}, max(leg.Times, -leg.Times))...)
			steps += max(leg.Times, -leg.Times)
			if steps > maxAnswer {
				return a, errors.New("the moves have more than four million steps; check that this is the right file")
			}
		}
		a.moves = append(a.moves, m)
	}
	return a, nil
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
	if i := indexOf(p.pieces, leg.Name); i >= 0 && !p.isCar(p.pieces[i]) {
		return 0, fmt.Errorf("piece %s has no length for + and - to go along; write U, D, L or R", leg.Name)
	} else if i >= 0 && p.lengthwise(p.pieces[i]) == Vertical {
		d = slide.Down
	}
	if leg.Times < 0 {
		d = d.Opposite()
	}
	return d, nil
}

// maxAnswer has room for a million moves, which take a second or so to check.
const maxAnswer = 4 << 20

// answerCost is the most memory that checking an answer takes for each byte of its text.
const answerCost = 48

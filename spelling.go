package slide

import (
	"context"
	"errors"
	"slices"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/moves"
)

// Spelling is a way of writing a solution down.
type Spelling uint8

// The spellings. [Solver.Verify] tells them apart by itself, but for the first two,
// which are exact opposites, and for cell numbers, which look like tiles.
const (
	TileDirections Spelling = iota // letters, words or arrows for the way tiles slide
	GapDirections                  // the same for the way the gap moves
	TileLabels                     // the tiles to slide
	GapOffsets                     // what each move adds to the gap's cell
	BoardList                      // the board after each move
	LengthOnly                     // the fewest moves, or -1 for unsolvable
	GapCells                       // the cells that the gap visits, as numbers or (row, column)
)

// String returns "tile", "gap", "numbers", "offsets", "boards", "length" or "cells".
func (s Spelling) String() string {
	return [...]string{"tile", "gap", "numbers", "offsets", "boards", "length", "cells"}[min(s, GapCells)]
}

// WithSpelling says how the moves given to [Solver.Verify] are written. With the
// default, [TileDirections], or with [GapDirections], the others are still
// recognised, but for [LengthOnly]: a length alone is wrong unless that is asked for.
func WithSpelling(s Spelling) Option { return func(c *config) { c.spelling = s } }

// WithMovesRequired undoes an earlier [WithSpelling] of [LengthOnly], and leaves any other spelling.
// An answer may still say that the board is unsolvable.
func WithMovesRequired() Option {
	return func(c *config) {
		if c.spelling == LengthOnly {
			c.spelling = TileDirections
		}
	}
}

// readAttempt finds the answer in a text, and plays it in the one spelling that suits it.
func readAttempt(ctx context.Context, start Board, text string, c *config) (*attempt, error) {
	return moves.Reader[*attempt]{
		Names: moves.Names{Has: start.hasTile},
		Read:  func(answer moves.Answer) (*attempt, error) { return speller{ctx, start, c}.read(answer) },
		Same:  (*attempt).equal,
	}.Find(text)
}

// A speller chooses among the readings of an answer by which are legal.
type speller struct {
	ctx   context.Context
	start Board
	*config
}

func (s speller) play(answer moves.Answer, spelling Spelling, base int) *attempt {
	a := newAttempt(s.ctx, s.start, s.metric, spelling)
	a.answer, a.base, a.keepAll = answer, base, s.keepMoves
	a.unreadable = a.read()
	return a
}

func (s speller) read(answer moves.Answer) (*attempt, error) {
	if answer.Claim == moves.Length || answer.Claim == moves.Unsolvable || s.spelling == LengthOnly {
		return choose(s.play(answer, LengthOnly, 0))
	}
	if s.spelling <= GapDirections {
		list := s.play(answer, BoardList, 0)
		if list.unreadable == nil && answer.Aside && list.boards == 1 {
			return nil, errors.New("a board is not an answer")
		} else if list.unreadable == nil {
			return list, nil
		}
	}
	if answer.Claim == moves.Number {
		return s.readNumber(answer), nil
	}
	readings := s.readings(answer)
	if rest, ok := answer.Uncounted(); ok && !slices.ContainsFunc(readings, (*attempt).legal) {
		readings = append(readings, s.readings(rest)...)
	}
	return choose(readings...)
}

// readNumber reads an answer that is one number. It is a length, unless a notation of
// numbers is asked for or it names the tile that is the whole solution.
func (s speller) readNumber(answer moves.Answer) *attempt {
	if s.spelling > GapDirections && (answer.Length >= 0 || s.spelling == GapOffsets) {
		a, err := choose(s.readings(answer)...)
		if err == nil {
			return a
		}
	} else if s.spelling <= GapDirections {
		a := s.play(answer, TileLabels, 0)
		t, err := s.goal.resolve(s.start)
		if err == nil && a.legal() && t.reached(a.codes) {
			return a
		}
	}
	return s.play(answer, LengthOnly, 0)
}

// readings plays an answer in each way that it might be meant, the likeliest first.
func (s speller) readings(answer moves.Answer) (all []*attempt) {
	if s.spelling > GapDirections && s.spelling != GapCells {
		return []*attempt{s.play(answer, s.spelling, 0)}
	}
	placed, pairs := answer.Pairs()
	if pairs > 0 {
		all = append(all, s.play(placed, TileDirections, 0), s.play(placed, TileDirections, 1))
	}
	switch {
	case pairs > 1 || pairs == 1 && s.spelling == GapCells: // one pair may also be two tiles
		return all
	case s.spelling == GapCells:
		all = append(all, s.play(answer, GapCells, 0))
		if all[0].legal() {
			return all
		}
		return append(all, s.play(answer, GapCells, 1))
	case answer.Gap:
		return append(all, s.play(answer, GapDirections, 1))
	}
	return append(all, s.play(answer, s.spelling, 1), s.play(answer, TileLabels, 0), s.play(answer, GapOffsets, 0))
}

// choose returns the only reading that is legal throughout, or failing that the one that
// stays legal longest. Whether a reading reaches the goal is no evidence.
func choose(readings ...*attempt) (*attempt, error) {
	furthest := slices.MaxFunc(readings, func(a, b *attempt) int { return a.count - b.count })
	readings = slices.DeleteFunc(readings, func(a *attempt) bool { return a.unreadable != nil })
	if len(readings) == 0 {
		return nil, furthest.unreadable
	}
	i := slices.IndexFunc(readings, (*attempt).legal)
	if i < 0 {
		return slices.MaxFunc(readings, func(a, b *attempt) int { return a.count - b.count }), nil
	}
	for _, other := range readings[i+1:] {
		switch first := readings[i]; {
		case !other.legal() || other.equal(first):
		case other.spelling == first.spelling:
			return nil, errors.New("the places are legal whether rows and columns count from 0 or from 1; write moves like r2c3U, which count from 1")
		default:
			return nil, option.Errorf("the moves are legal read in two ways; give {WithSpelling %v} or {WithSpelling %v}", first.spelling, other.spelling)
		}
	}
	return readings[i], nil
}

// Package attempt reads somebody's answer to a board of tiles. It plays the answer in each spelling that
// it might be written in, and keeps the one in which the moves are legal.
package attempt

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/text/moves"
	"github.com/slide/slide/internal/tiles/board"
)

// Spelling is slide.Spelling, and has the same values.
type Spelling uint8

// The spellings.
const (
	TileDirections Spelling = iota
	GapDirections
	TileLabels
	GapOffsets
	BoardList
	LengthOnly
	GapCells
)

func (s Spelling) String() string {
	return [...]string{"tile", "gap", "numbers", "offsets", "boards", "length", "cells"}[min(s, GapCells)]
}

func (s Spelling) directions() bool { return s <= GapDirections }

// A Reader reads answers to one board, which must have a gap.
type Reader struct {
	Start board.Board
	Goal  board.Goal
	Multi bool // whether moves are in the multi-tile metric
	// Spelling is the one that was asked for. With directions, most of the others are still recognised.
	Spelling Spelling
	// KeepAll keeps all of an Attempt's Moves, and not only the first KeptMoves.
	KeepAll bool
}

// KeptMoves is longer than any solution that can be proven shortest.
const KeptMoves = 1 << 16

// An answer is long if it has at least longAnswer bytes. The replay of a long answer asks its context whether to go on
// after each longAnswer steps, but each byte takes about readingTime before the replay begins.
const longAnswer, readingTime = 1 << 14, 40 * time.Nanosecond

// Read finds the answer in a text, and plays it in the one spelling that suits it. For a long text, the error
// may be the context's.
func (r *Reader) Read(ctx context.Context, text string) (*Attempt, error) {
	long := len(text) >= longAnswer
	deadline, timed := ctx.Deadline()
	if long && timed && time.Until(deadline) < time.Duration(len(text))*readingTime {
		return nil, context.DeadlineExceeded
	}
	a, err := moves.Reader[*Attempt]{
		Names: moves.Names{Has: r.Start.HasTile},
		Read:  func(answer moves.Answer) (*Attempt, error) { return r.read(ctx, answer) },
		Same:  (*Attempt).equal,
	}.Find(text)
	if err == nil {
		a.judge(ctx)
	}
	if long && ctx.Err() != nil { // a replay may have been cut short, and then the wrong spelling chosen
		return nil, ctx.Err()
	}
	return a, err
}

// judge sets Solves and OppositeSolves.
func (a *Attempt) judge(ctx context.Context) {
	a.Solves = a.solves()
	if !a.Solves && a.Spelling.directions() && !a.Answer.Gap {
		a.OppositeSolves = a.reader.play(ctx, a.Answer, a.Spelling^1, a.base).solves()
	}
}

func (a *Attempt) solves() bool {
	t, err := a.reader.Goal.Target(a.reader.Start)
	return err == nil && a.Spelling != LengthOnly && a.legal() && t.Reached(a.codes)
}

func (r *Reader) read(ctx context.Context, answer moves.Answer) (*Attempt, error) {
	if answer.Claim == moves.Length || answer.Claim == moves.Unsolvable || r.Spelling == LengthOnly {
		return choose(r.play(ctx, answer, LengthOnly, 0))
	}
	if r.Spelling.directions() {
		list := r.play(ctx, answer, BoardList, 0)
		if list.unreadable == nil && answer.Aside && list.read == 1 {
			return nil, errors.New("a board is not an answer")
		} else if list.unreadable == nil {
			return list, nil
		}
	}
	if answer.Claim == moves.Number {
		return r.readNumber(ctx, answer), nil
	}
	readings := r.readings(ctx, answer)
	if rest, ok := answer.Uncounted(); ok && !slices.ContainsFunc(readings, (*Attempt).legal) {
		readings = append(readings, r.readings(ctx, rest)...)
	}
	return choose(readings...)
}

// readNumber reads an answer that is one number. It is a length, unless a spelling with numbers was
// asked for, or sliding the tile with that number solves the board.
func (r *Reader) readNumber(ctx context.Context, answer moves.Answer) *Attempt {
	if r.Spelling.directions() {
		if a := r.play(ctx, answer, TileLabels, 0); a.solves() {
			return a
		}
	} else if answer.Length >= 0 || r.Spelling == GapOffsets {
		if a, err := choose(r.readings(ctx, answer)...); err == nil {
			return a
		}
	}
	return r.play(ctx, answer, LengthOnly, 0)
}

// readings plays an answer in each way that it might be meant, the likeliest first.
func (r *Reader) readings(ctx context.Context, answer moves.Answer) (all []*Attempt) {
	if !r.Spelling.directions() && r.Spelling != GapCells {
		return []*Attempt{r.play(ctx, answer, r.Spelling, 0)}
	}
	placed, pairs := answer.Pairs()
	if pairs > 0 {
		all = append(all, r.play(ctx, placed, TileDirections, 0), r.play(ctx, placed, TileDirections, 1))
	}
	switch {
	case pairs > 1 || pairs == 1 && r.Spelling == GapCells: // otherwise a lone (2, 3) may also be the tiles 2 and 3
		return all
	case r.Spelling == GapCells:
		all = append(all, r.play(ctx, answer, GapCells, 0))
		if all[0].legal() {
			return all
		}
		return append(all, r.play(ctx, answer, GapCells, 1))
	case answer.Gap:
		return append(all, r.play(ctx, answer, GapDirections, 1))
	}
	return append(all, r.play(ctx, answer, r.Spelling, 1), r.play(ctx, answer, TileLabels, 0), r.play(ctx, answer, GapOffsets, 0))
}

// choose returns the only reading that is legal throughout, or failing that the one that
// stays legal longest. It does not look at whether a reading reaches the goal.
func choose(readings ...*Attempt) (*Attempt, error) {
	byCount := func(a, b *Attempt) int { return a.Count - b.Count }
	furthest := slices.MaxFunc(readings, byCount)
	readings = slices.DeleteFunc(readings, func(a *Attempt) bool { return a.unreadable != nil })
	if len(readings) == 0 {
		return nil, furthest.unreadable
	}
	i := slices.IndexFunc(readings, (*Attempt).legal)
	if i < 0 {
		return slices.MaxFunc(readings, byCount), nil
	}
	for _, other := range readings[i+1:] {
		switch first := readings[i]; {
		case !other.legal() || other.equal(first):
		case other.Spelling == first.Spelling:
			return nil, errors.New(
				"the places are legal whether rows and columns count from 0 or from 1; write moves like r2c3U, which count from 1")
		default:
			return nil, option.Errorf(
				"the moves are legal read in two ways; give {WithSpelling %v} or {WithSpelling %v}", first.Spelling, other.Spelling)
		}
	}
	return readings[i], nil
}

package slide

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/slide/slide/internal/answerkey"
	"github.com/slide/slide/internal/tiles/attempt"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/course"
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
func (s Spelling) String() string { return attempt.Spelling(s).String() }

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

// WithKey gives the boards that a class was set, and makes an answer to any other wrong. An entry
// whose ID is in the key must have a board with that ID. Unreadable entries of the key count for nothing.
func WithKey(key []Entry) Option { return func(c *config) { c.answerKey = &key } }

// Verdict is what [Solver.Verify] finds of somebody's solution. Moves are counted
// from 1, in the metric.
type Verdict struct {
	// Correct says that the moves are legal and reach the goal, and under [WithOptimal]
	// that no shorter solution is known. For an answer of [LengthOnly], it says that
	// the length is that of a shortest solution, or that the board is rightly called unsolvable.
	Correct bool
	// Spelling is how the moves were read.
	Spelling Spelling
	// Length is the number of legal moves. For [LengthOnly] it is the length that
	// was claimed, and -1 claims that the board is unsolvable.
	Length int
	// MovesMissing says that the answer is a bare length where moves were asked for.
	MovesMissing bool

	// Illegal is the first illegal move, or 0 if there is none, and Fault says what
	// is wrong with it.
	Illegal int
	Fault   string
	// FaultErr is the error whose text is Fault.
	FaultErr error
	// End is the board after the legal moves, and Solves says that all the moves
	// were legal and End is the goal.
	End    Board
	Solves bool
	// OppositeSolves says that the directions fail as they were read, but would
	// solve the board in the opposite convention.
	OppositeSolves bool

	// Unsolvable is not nil if the board has no solution at all.
	Unsolvable *UnsolvableError
	// Best is the shortest solution known, and the bound. If Best.Optimal and
	// Solves, then Length-Best.Length moves were too many.
	Best Solution
	// FirstWaste is the first move that is on no shortest solution, or 0 if there is
	// none or it could not be found in the time.
	FirstWaste int
	// Left is how many moves End is from the goal, if LeftProven.
	Left       int
	LeftProven bool
	// Stages are the stages of [WithMethod] that the legal moves finish. A stage ends once its tiles, and
	// all earlier ones, have moved for the last time.
	Stages []Split
	// NotSet says that the board, with its goal and metric, is not one of those of [WithKey]. Nothing
	// is searched then.
	NotSet bool
}

// unsolvableClaim is the Length of an answer that says that there is no solution.
const unsolvableClaim = -1

// Verify replays a solution, written in any [Spelling], and compares it with the
// shortest. The text may hold the solution among other words, if it marks just one.
// A wrong solution is no error. An error means that the moves are
// unreadable or the board does not fit the goal; or that the limits ended the search
// before it could replay the moves, or judge a bare length, or the shortness that [WithOptimal] asks for;
// or that ctx was cancelled.
func (s *Solver) Verify(ctx context.Context, b Board, moves string, options ...Option) (Verdict, error) {
	c := s.with(options)
	return s.verify(ctx, b, moves, c, c.keyTest()(Entry{Board: b}))
}

// Graded is an entry of a list with what [Solver.Verify] returned for it.
type Graded struct {
	Entry   Entry
	Verdict Verdict
	Err     error
}

// VerifyList is [Solver.Verify] for the entries of [ReadAttempts], in the manner of
// [Solver.SolveList].
func (s *Solver) VerifyList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Graded] {
	shared := s.with(options)
	wasSet := shared.keyTest()
	return entryMapper(s, shared, func(ctx context.Context, e Entry, c *config, _ func() int) Graded {
		g := Graded{Entry: e, Err: e.Err}
		if e.Err == nil {
			g.Verdict, g.Err = s.verify(ctx, e.Board, e.Moves, c, wasSet(e))
		}
		return g
	}).Map(ctx, entries)
}

// keyTest returns a function that reports whether an entry is one of those of [WithKey], if that was given.
func (c *config) keyTest() func(Entry) bool {
	return answerkey.Test(c.answerKey, func(e Entry) (id, puzzle string, readable bool) {
		own := c.of(&e)
		goal, _ := own.goal.For(e.Board)
		return e.ID, fmt.Sprint(e.Board, "\n", goal, "\n", own.metric), e.Err == nil
	})
}

func (s *Solver) verify(ctx context.Context, b Board, text string, c *config, wasSet bool) (Verdict, error) {
	t, err := c.target(b)
	if err != nil {
		return Verdict{}, err
	}
	q := s.inquire(ctx, c, nil)
	defer q.end()
	a, err := c.readAnswer(q.ctx, b, text, c.method != "" && b.Cells() <= course.MaxCells)
	if errors.Is(err, context.DeadlineExceeded) {
		return Verdict{}, &LimitError{Reason: "there is not the time to replay so many moves; allow more time"}
	} else if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Spelling: Spelling(a.Spelling), Length: a.Count, End: Board{a.End()}, NotSet: !wasSet}
	v.Solves, v.OppositeSolves = a.Solves, a.OppositeSolves
	if v.Spelling == LengthOnly {
		v.Length = a.Answer.Length
		v.MovesMissing = c.spelling != LengthOnly && v.Length != unsolvableClaim
	} else if a.Fault != nil {
		v.Illegal, v.Fault, v.FaultErr = a.Count+1, a.Fault.Error(), a.Fault
	}
	if v.NotSet {
		v.Best = Solution{Start: b, Goal: Board{t.Board}, Metric: c.metric}
		return v, nil
	}
	if c.method != "" && v.Spelling != LengthOnly {
		v.Stages, err = q.split(b, t, c.method, a.Moves)
		if err != nil {
			return Verdict{}, err
		}
	}
	switch {
	case v.Solves: // then it only remains to look for something shorter
		v.Best, err = q.prove(b, 0, v.Length)
	case v.Spelling == LengthOnly && v.Length != unsolvableClaim:
		v.Best, err = q.weigh(b, &v)
	default:
		v.Best, err = q.prove(b, 0, 0)
	}
	v.Unsolvable, _ = errors.AsType[*UnsolvableError](err)
	if v.Unsolvable != nil {
		if a.Answer.Text == "[]" { // an empty list of boards says that there is no solution
			v.Spelling, v.Length = LengthOnly, unsolvableClaim
		}
		v.Correct = v.Length == unsolvableClaim
		return v, nil
	}
	if v.Solves && (!v.Best.Found || v.Length < v.Best.Length) && v.Length <= attempt.KeptMoves {
		v.Best.setMoves(a.Moves)
		v.Best.Optimal = v.Best.Length == v.Best.LowerBound
	}
	v.borrowOpening(t, c.method)
	q.locateFaults(&v, a.Moves)
	return v, v.judge(c.optimal, err)
}

// firstLookTime is how long the shortest solution is sought for an answer that is only a length,
// even if that length is plainly wrong.
const firstLookTime = time.Second

// weigh searches for as long as it takes to judge an answer that is only a length. If a first look shows
// that the answer is wrong, it spends no more time on finding the right one.
func (q *inquiry) weigh(b Board, v *Verdict) (Solution, error) {
	r := q.base
	if r.Effort == 0 {
		r.time = firstLookTime
	}
	first, err := q.solve(q.ctx, b, &r)
	if err != nil && !isLimit(err) {
		return first, err
	}
	if first.Optimal || v.MovesMissing || first.refutes(v.Length) {
		return first, nil
	}
	proof, err := q.prove(b, first.LowerBound, v.Length+1)
	if !proof.Found || first.Found && first.Length < proof.Length {
		first.LowerBound = max(first.LowerBound, proof.LowerBound)
		first.Optimal = first.Found && first.Length == first.LowerBound
		return first, err
	}
	return proof, err
}

// refutes reports whether what is known of a board shows that some length is not that of its shortest solution.
// Each single-tile move takes a lone gap one cell, so the length must be as even or odd as its distance from home.
func (s *Solution) refutes(length int) bool {
	if length < s.LowerBound || s.Found && length > s.Length {
		return true
	}
	gaps, homes := s.Start.Gaps(), s.Goal.Gaps()
	oneGap := len(gaps) == 1 && len(homes) == 1
	return s.Metric == Single && oneGap && (length+s.Goal.inner.Shape().Distance(gaps[0], homes[0]))%2 == 1
}

// locateFaults sets a verdict's FirstWaste and Left, as far as they can be proven in the time.
func (q *inquiry) locateFaults(v *Verdict, moves []board.Move) {
	if v.Best.Optimal && (!v.Solves || v.Length != v.Best.Length) {
		v.FirstWaste = answerkey.FirstWaste(len(moves), v.Best.Length, func(made int) (bool, error) {
			after, _ := v.Best.Start.Apply(convert(moves[:made], moveOf)...) // they are legal
			return q.takes(after.inner, v.Best.Length-made)
		})
	}
	if v.Spelling == LengthOnly {
		return
	}
	v.LeftProven = q.base.options.goal.Reached(v.End)
	if !v.LeftProven {
		q.base.progress = nil // the user would take the solutions of End for those of the start
		if rest, _ := q.prove(v.End, 0, 0); rest.Optimal {
			v.Left, v.LeftProven = rest.Length, true
		}
	}
}

// judge sets Correct. Its argument err is the error of the search for Best. It drops err if Best is proven, or
// if it is a *LimitError and a longer search could not change Correct. Otherwise it returns it.
func (v *Verdict) judge(mustBeShortest bool, err error) error {
	uncertain := false
	switch {
	case v.MovesMissing:
	case v.Spelling == LengthOnly:
		v.Correct = v.Best.Optimal && v.Length == v.Best.Length
		uncertain = !v.Best.refutes(v.Length) || v.Length == unsolvableClaim && !v.Best.Found
	case mustBeShortest:
		tooLong := v.Best.Found && v.Length > v.Best.Length
		v.Correct = v.Solves && !tooLong
		uncertain = v.Correct
	default:
		v.Correct = v.Solves
	}
	if v.Best.Optimal || isLimit(err) && !uncertain {
		return nil
	}
	return err
}

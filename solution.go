package slide

import (
	"errors"
	"iter"
	"time"

	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/general"
)

// Solution is the best that is known of a board.
type Solution struct {
	Start, Goal Board
	Metric      Metric

	// Found says whether there are moves that reach the goal. Only a Solution that
	// comes with an error or in a [Progress] can lack them.
	Found bool
	// Length is the number of those moves, in the metric.
	Length int
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Optimal says that this solution is proven shortest. With an [Algorithm], it says
	// only whether the algorithm guarantees that.
	Optimal bool

	// Nodes counts the boards that the searches generated.
	Nodes   int64
	Elapsed time.Duration

	// Iterations is set only by [WithIterations] and [Solver.Estimate]. A board that needs no search has none.
	Iterations []Iteration
	// Stats is set only by an [Algorithm].
	Stats *Stats
	// Stages is set only by a [Method]. In the [Multi] metric the last move of one stage and the first
	// of the next may be one move of the whole.
	Stages []Stage

	steps general.Moves
}

// Step is one tile sliding one cell.
type Step struct {
	Move
	Tile string
}

// An Iteration is the part of a proof that looks for a solution of one length. An iteration that finds none
// raises the lower bound.
type Iteration struct {
	// Bound is the length that it looks for.
	Bound int
	// Nodes and Time are what it took, not counting the building of tables or the search for short solutions.
	Nodes int64
	Time  time.Duration
	// Exhausted says that it was searched to its end, and has no solution.
	Exhausted bool
	// Estimated says that it has not been searched, and Nodes and Time are a forecast for all of it.
	Estimated bool
}

// Progress is news of a board that is being solved.
type Progress struct {
	// Best is the best solution and bound so far.
	Best Solution
	// Left is an estimate of the time until Best.LowerBound rises or is met, or 0 if
	// there is none yet.
	Left time.Duration
	// Table names the table that is being built, if any, and Built says how much
	// of it is done, from 0 to 1.
	Table string
	Built float64
	// Note is something the user might act on, such as a cache that cannot be
	// written. A Solver gives each note once.
	Note string
}

// LimitError says that time, effort or memory ran out first.
type LimitError struct {
	// Reason says which, what was proven, and what would help.
	Reason string
	// Solvable is true if the board is known to have a solution. False never means
	// that it has none.
	Solvable bool
}

func (e *LimitError) Error() string { return e.Reason }

func isLimit(err error) bool {
	_, is := errors.AsType[*LimitError](err)
	return is
}

// publicError returns a *LimitError in place of an internal package's limit.Error, and any other error as it is.
func publicError(err error, solvable bool) error {
	if reason, is := errors.AsType[limit.Error](err); is {
		return &LimitError{Reason: string(reason), Solvable: solvable}
	}
	return err
}

// Directions yields the direction of each single-tile step. It is the cheapest way
// to read a long solution.
func (s Solution) Directions() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for i := range s.steps.Path.Len() {
			if !yield(Direction(s.steps.Path.At(i).Opposite())) {
				return
			}
		}
	}
}

// Steps yields each single-tile step, whatever the metric.
func (s Solution) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		start := s.Start.inner
		codes, offsets, label := start.Codes(make([]uint16, 0, 32)), start.Shape().Offsets(), start.Label
		// Numbers from 100 up are allocated each time that they are written, so a long solution makes each label once.
		if s.steps.Path.Len() > 4*len(codes) && len(codes) > 100 {
			labels := start.Labels()
			label = func(code uint16) string { return labels[code] }
		}
		board.Walk(start.Shape(), start.Gap(), s.steps, false)(func(m board.Move) bool {
			code := codes[m.Cell]
			codes[m.Cell+offsets[m.Dir]] = code
			return yield(Step{moveOf(m), label(code)})
		})
	}
}

// Moves yields the Length moves, which [Board.Apply] accepts.
func (s Solution) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		start := s.Start.inner
		board.Walk(start.Shape(), start.Gap(), s.steps, s.Metric == Multi)(func(m board.Move) bool { return yield(moveOf(m)) })
	}
}

// Boards yields the start and the board after each move. It yields nothing unless
// a solution was found.
func (s Solution) Boards() iter.Seq[Board] {
	return func(yield func(Board) bool) {
		if !s.Found || !yield(s.Start) {
			return
		}
		codes := s.Start.inner.Codes(nil)
		for m := range s.Moves() {
			if _, err := s.Start.inner.Push(codes, m.inner()); err != nil || !yield(Board{s.Start.inner.With(codes)}) {
				return
			}
		}
	}
}

// String returns a letter for each step: U, D, L or R, the way the tile slides.
// With several gaps that does not say which tile; [Solution.Steps] does.
func (s Solution) String() string {
	letters := make([]byte, 0, s.steps.Path.Len())
	for d := range s.Directions() {
		letters = append(letters, d.Letter())
	}
	return string(letters)
}

// setMoves records some legal moves as the solution, without checking that they reach the goal.
func (s *Solution) setMoves(moves []board.Move) {
	steps, _ := s.Start.inner.Steps(moves)
	s.setSteps(steps)
}

func (s *Solution) setSteps(steps general.Moves) {
	s.Found, s.Length, s.steps = true, s.measure(steps), steps
}

// measure counts the moves that some steps make in the solution's metric.
func (s *Solution) measure(steps general.Moves) int {
	return steps.Length(s.Start.inner.Shape(), s.Metric == Multi)
}

package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/answerkey"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/text/moves"
)

// Verdict is what [Solver.Verify] finds of somebody's solution. Moves are counted from 1.
type Verdict struct {
	// Correct says that the moves solve the puzzle, and under [Solver.Optimal] that no shorter solution
	// is known; or that the puzzle is rightly called unsolvable.
	Correct bool
	// Length counts the legal moves in the metric.
	Length int
	// Claimed says that the answer has no moves. Length is then the length that it gives, which
	// is never enough, or -1 if it says that there is no solution.
	Claimed bool
	// Illegal is the first illegal move as they were given, or 0, and Fault says why it is.
	Illegal int
	Fault   string
	// End is the puzzle after the legal moves. Solves says that they all were, and reach the goal.
	End    Puzzle
	Solves bool
	// Best and BestErr are as [Solver.Solve] returns them: a shortest solution, unless there is an error.
	// Best has the answer's own moves if the search found none as short.
	Best    Solution
	BestErr error
	// FirstWaste is the first move, in the metric, that is on no shortest solution, or 0 if there is
	// none or it could not be found in the time.
	FirstWaste int
	// Left is how many moves End is from the goal, if LeftProven.
	Left       int
	LeftProven bool
	// NotSet says that the puzzle, with its metric, is not one of those of [Solver.WithKey].
	NotSet bool
}

// WithKey returns a Solver that shares this one's limits, and whose VerifyList counts an answer as wrong
// unless it is to one of the puzzles that were set, in the manner of [slide.WithKey].
func (s *Solver) WithKey(key []Entry) *Solver {
	t := *s
	t.key = new(slices.Clone(key))
	return &t
}

// Optimal returns a Solver that shares this one's limits, and whose Verify and VerifyList count a solution
// as wrong if there is a shorter one.
func (s *Solver) Optimal() *Solver {
	t := *s
	t.optimal = true
	return &t
}

// question returns a text that is equal for two puzzles only if they ask the same.
func (p Puzzle) question() string {
	return fmt.Sprintln(p, p.GoalString(), p.GoalMeans(), p.AlongString(), p.GatesString(), p.rules == RushHour)
}

// question is [Puzzle.question] with the metric added. The entry's own metric overrides the one given.
func (e *Entry) question(metric Metric) string {
	return e.Puzzle.question() + string(cmp.Or(e.Metric, metric))
}

// Verify replays moves, and compares them with a shortest solution. The last may go on out through the exit.
func (s *Solver) Verify(ctx context.Context, p Puzzle, moves []Move, metric Metric) Verdict {
	b, end := s.begin(ctx)
	defer end()
	v, moves := Verdict{End: p}, p.stopAtExit(moves)
	for i, m := range moves {
		var err error
		v.End, err = v.End.Apply(m)
		if err != nil {
			v.Illegal, v.Fault, moves = i+1, err.Error(), moves[:i]
			break
		}
	}
	v.Solves = v.Illegal == 0 && v.End.Solved()
	v.Best, v.BestErr = s.solveWithin(ctx, b, p, metric, request{})
	var opening []Move // the first moves, up to one more than a shortest solution has; any first waste is among them
	for m := range regrouped(moves, metric) {
		if v.Length <= len(v.Best.Moves) {
			opening = append(opening, m)
		}
		v.Length++
	}
	if v.Solves && !v.Best.Optimal && (!v.Best.Found || v.Length < len(v.Best.Moves)) { // the answer is the best known
		v.Best.Found, v.Best.Moves = true, Regroup(moves, metric)
		if v.Length == v.Best.LowerBound {
			v.Best.Optimal, v.BestErr = true, nil
		}
	}
	tooLong := v.Length > len(v.Best.Moves)
	v.Correct = v.Solves && (!s.optimal || !tooLong)
	if v.Best.Optimal && (!v.Solves || tooLong) {
		v.FirstWaste = firstWaste(b, p, opening, metric, len(v.Best.Moves))
	}
	v.LeftProven = v.End.Solved()
	if !v.LeftProven && v.Best.Optimal {
		rest, _ := solve(b, v.End, metric, request{})
		if rest.Optimal {
			v.Left, v.LeftProven = len(rest.Moves), true
		}
	}
	return v
}

// firstWaste finds the first of some legal moves that is on no shortest solution.
func firstWaste(b budget.Budget, start Puzzle, moves []Move, metric Metric, shortest int) int {
	return answerkey.FirstWaste(len(moves), shortest, func(made int) (bool, error) {
		p := start
		for _, m := range moves[:made] {
			p, _ = p.Apply(m) // they are legal
		}
		left, err := distance(b, p, metric, shortest-made+1)
		return left == shortest-made, err
	})
}

// Graded is an entry of a list with the verdict on its moves. Err says that the entry or its
// moves are unreadable; or that the search ended before it could judge a claim of "unsolvable", or
// the shortness that [Solver.Optimal] asks for.
type Graded struct {
	Entry   Entry
	Verdict Verdict
	Err     error
}

// VerifyList checks the Moves of each entry, in the manner of [Solver.SolveList]. They are read
// as by [Puzzle.ParseMoves], but a move of a missing piece is illegal rather than unreadable, and
// an answer may say that there is no solution.
func (s *Solver) VerifyList(ctx context.Context, entries iter.Seq[Entry], metric Metric) iter.Seq[Graded] {
	wasSet := answerkey.Test(s.key, func(e Entry) (id, puzzle string, readable bool) {
		if e.Err != nil {
			return "", "", false
		}
		return e.ID, e.question(metric), true
	})
	return mapEntries(ctx, s, entries, func(ctx context.Context, e Entry) Graded {
		metric := cmp.Or(e.Metric, metric)
		g := Graded{Entry: e, Verdict: Verdict{Best: Solution{Metric: metric}}, Err: e.Err}
		if e.Err == nil {
			g.Err = s.grade(ctx, &g, metric)
		}
		if e.Err == nil && !wasSet(e) {
			g.Verdict.NotSet, g.Verdict.Correct = true, false
			if g.Verdict.Solves {
				g.Err = nil // the answer is wrong whether or not it is a shortest one
			}
		}
		return g
	})
}

func (s *Solver) grade(ctx context.Context, g *Graded, metric Metric) error {
	if limit := s.resources.Memory.Limit(); int64(min(len(g.Entry.Moves), maxAnswer))*answerCost > limit {
		return &slide.LimitError{Reason: "the moves are too many for " + mem.Format(float64(limit)) + " of memory; allow more"}
	}
	a, err := g.Entry.Puzzle.readAttempt(g.Entry.Moves)
	if err != nil {
		return err
	}
	v := &g.Verdict
	*v = s.Verify(ctx, g.Entry.Puzzle, a.moves, metric)
	if a.Claim == moves.None {
		if s.optimal && v.Correct {
			return v.BestErr
		}
		return nil
	}
	_, unsolvable := errors.AsType[*UnsolvableError](v.BestErr)
	v.Claimed, v.Length, v.Solves, v.Correct = true, a.Length, false, a.Length < 0 && unsolvable
	if a.Length < 0 && !unsolvable && !v.Best.Found {
		return v.BestErr
	}
	return nil
}

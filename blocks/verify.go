package blocks

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/text/moves"
)

// Verdict is what [Solver.Verify] finds of somebody's solution. Moves are counted from 1.
type Verdict struct {
	// Correct says that the moves solve the puzzle, or that it is rightly called unsolvable.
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
	// Best and BestErr are what [Solver.Solve] returns: a shortest solution, unless there is an error.
	Best    Solution
	BestErr error
}

// Verify replays moves, and compares them with a shortest solution.
func (s *Solver) Verify(ctx context.Context, p Puzzle, moves []Move, metric Metric) Verdict {
	b, end := s.begin(ctx)
	defer end()
	v := Verdict{End: p}
	for i, m := range moves {
		var err error
		if v.End, err = v.End.Apply(m); err != nil {
			v.Illegal, v.Fault, moves = i+1, err.Error(), moves[:i]
			break
		}
	}
	v.Length, v.Solves = len(Regroup(moves, metric)), v.Illegal == 0 && v.End.Solved()
	v.Correct = v.Solves
	v.Best, v.BestErr = s.solveWithin(ctx, b, p, metric, terms{})
	return v
}

// Graded is an entry of a list with the verdict on its moves. Err says that the entry or its
// moves are unreadable, or that the search ended before it could judge a claim of "unsolvable".
type Graded struct {
	Entry   Entry
	Verdict Verdict
	Err     error
}

// VerifyList checks the Moves of each entry, in the manner of [Solver.SolveList]. They are read
// as by [Puzzle.ParseMoves], but a move of a missing piece is illegal rather than unreadable, and
// an answer may say that there is no solution.
func (s *Solver) VerifyList(ctx context.Context, entries iter.Seq[Entry], metric Metric) iter.Seq[Graded] {
	return ordered.Mapper[Entry, Graded]{
		Workers: s.resources.Cores.Size(), Capacity: 1024, Weight: func(Entry) int { return 1 },
		Do: func(ctx context.Context, e Entry, _ func() int) Graded {
			metric := cmp.Or(e.Metric, metric)
			g := Graded{Entry: e, Verdict: Verdict{Best: Solution{Metric: metric}}, Err: e.Err}
			if e.Err == nil {
				g.Err = s.grade(ctx, &g, metric)
			}
			return g
		},
	}.Map(ctx, entries)
}

func (s *Solver) grade(ctx context.Context, g *Graded, metric Metric) error {
	a, err := g.Entry.Puzzle.readAttempt(g.Entry.Moves)
	if err != nil {
		return err
	}
	v := &g.Verdict
	*v = s.Verify(ctx, g.Entry.Puzzle, a.moves, metric)
	if a.Claim == moves.None {
		return nil
	}
	_, unsolvable := errors.AsType[*UnsolvableError](v.BestErr)
	v.Claimed, v.Length, v.Solves, v.Correct = true, a.Length, false, a.Length < 0 && unsolvable
	if a.Length < 0 && !unsolvable && !v.Best.Found {
		return v.BestErr
	}
	return nil
}

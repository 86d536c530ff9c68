package slide

import (
	"context"
	"errors"
	"iter"
	"time"
)

// Choice is a legal move, and the length of a shortest solution from the board that it leads to.
type Choice struct {
	Move
	Distance int
	// Best says that the move begins a shortest solution.
	Best bool
}

// BestMoves returns each of [Board.MovesIn] with its proven distance, and one shortest solution. The
// time limit is for all of that. If it cannot finish there are no choices, and the error is as
// [Solver.Solve] would give under [WithOptimal].
func (s *Solver) BestMoves(ctx context.Context, b Board, options ...Option) ([]Choice, Solution, error) {
	c, err := s.configure(options)
	if err != nil {
		return nil, Solution{}, err
	}
	return s.bestMoves(ctx, b, c, nil)
}

func (s *Solver) bestMoves(ctx context.Context, b Board, c config, waiting func() int) (choices []Choice, sol Solution, err error) {
	q, cancel := s.inquire(ctx, c)
	defer cancel()
	q.waiting = waiting
	if sol, err = q.ask(b, 0, 0); err != nil {
		return nil, sol, err
	}
	var first *Move
	for m := range sol.Moves() {
		first = &m
		break
	}
	for _, m := range b.MovesIn(c.metric) {
		// A move changes the distance by at most one, so one more than the board's needs no solution.
		choice := Choice{m, sol.Length - 1, true}
		if first == nil || m != *first {
			next, _ := b.Apply(m) // it is legal
			var rest Solution
			if rest, err = q.ask(next, max(0, sol.Length-1), sol.Length+1); err != nil {
				choices = nil
				break
			}
			choice.Distance, choice.Best = rest.LowerBound, rest.LowerBound < sol.Length
		}
		choices = append(choices, choice)
	}
	sol.Nodes, sol.Elapsed = q.nodes, time.Since(q.began)
	if err != nil && errors.Is(q.ctx.Err(), context.DeadlineExceeded) {
		err = &LimitError{Reason: "time ran out before every move's distance was proven; allow more time", Solvable: true}
	}
	return choices, sol, err
}

// Advised is an Answer with the choices of [Solver.BestMoves], which are nil if there is an error.
type Advised struct {
	Answer
	Choices []Choice
}

// BestMovesList is [Solver.BestMoves] for a list, in the manner of [Solver.SolveList].
func (s *Solver) BestMovesList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Advised] {
	return mapEntries(ctx, s, entries, options, func(ctx context.Context, e Entry, c *config, waiting func() int) (r Advised) {
		if r.Entry, r.Err = e, e.Err; e.Err == nil {
			r.Choices, r.Solution, r.Err = s.bestMoves(ctx, e.Board, *c, waiting)
		}
		return r
	})
}

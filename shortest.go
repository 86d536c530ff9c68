package slide

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"time"

	"github.com/slide/slide/internal/budget"
)

// The search prunes paths that have an equally short twin, so it cannot list all
// the shortest solutions itself. Instead it is asked, of each neighbour of a board
// on a shortest solution, whether that is one move nearer the goal. Each such
// question is a complete search of its own, so no answer is lost.

// inquiry puts many questions about one board to a Solver, under one time limit.
type inquiry struct {
	*Solver
	ctx     context.Context
	c       config
	began   time.Time
	nodes   int64
	waiting func() int
}

func (s *Solver) inquire(ctx context.Context, c config) (*inquiry, context.CancelFunc) {
	q, cancel := &inquiry{Solver: s, ctx: ctx, c: c, began: time.Now()}, func() {}
	if limit := c.limit(); limit > 0 {
		q.ctx, cancel = budget.WithDeadline(ctx, q.began.Add(limit))
	}
	return q, cancel
}

// ask solves a board with a proof, given that no solution is shorter than floor. If
// under is not 0, it may stop once it knows that none is shorter than that.
func (q *inquiry) ask(b Board, floor, under int) (Solution, error) {
	c := q.c
	c.optimal, c.floor, c.under, c.algorithm, c.method, c.known = true, floor, under, nil, "", nil
	if floor > 0 && c.progress != nil { // news of a side question would mislead
		c.progress = func(p Progress) {
			if p.Best = (Solution{}); p.Table != "" || p.Note != "" {
				q.c.progress(p)
			}
		}
	}
	sol, err := q.solve(q.ctx, b, &c, q.waiting)
	q.nodes += sol.Nodes
	return sol, err
}

// takes reports whether a board that needs at least so many moves needs no more.
func (q *inquiry) takes(b Board, moves int) (bool, error) {
	sol, err := q.ask(b, moves, moves+1)
	if err == nil && q.ctx.Err() != nil { // small boards never look at the clock
		err = q.ctx.Err()
	}
	return sol.Found && sol.Length == moves, err
}

// pathGraph is the boards that lie on shortest solutions, as far as they are known.
type pathGraph struct {
	*inquiry
	first Solution
	// ways has the number of shortest solutions from each board asked about, by the
	// moves left. It is 0 for a board that is on none.
	ways  map[milestone]*big.Int
	bytes int64
}

// errEnough ends an exploration whose visitor wants no more.
var errEnough = errors.New("enough")

type milestone struct {
	board Board
	left  int
}

// newPathGraph finds a first shortest solution. The caller must close the pathGraph.
func (s *Solver) newPathGraph(ctx context.Context, b Board, c config) (a *pathGraph, closer func(), err error) {
	q, cancel := s.inquire(ctx, c)
	a = &pathGraph{inquiry: q, ways: map[milestone]*big.Int{}}
	a.first, err = q.ask(b, 0, 0)
	return a, func() {
		cancel()
		s.local.Memory.Release(a.bytes)
	}, err
}

// explore counts the shortest solutions from a board that may be so many moves from
// the goal, and is no nearer. If visit is not nil it is called with the moves of
// each, after those given, and ends the count by returning false.
func (a *pathGraph) explore(b Board, left int, moves []Move, visit func([]Move) bool) (*big.Int, error) {
	here := milestone{b, left}
	ways, known := a.ways[here]
	if known && (visit == nil || ways.Sign() == 0) {
		return ways, nil
	}
	if !known {
		if on, err := a.admit(here); err != nil || !on {
			return a.ways[here], err
		}
	}
	if ways = new(big.Int); left == 0 {
		if ways.SetInt64(1); visit != nil && !visit(moves) {
			return nil, errEnough
		}
	} else {
		for _, m := range b.MovesIn(a.c.metric) {
			next, _ := b.Apply(m) // it is legal
			more, err := a.explore(next, left-1, append(moves, m), visit)
			if err != nil {
				return nil, err
			}
			ways.Add(ways, more)
		}
	}
	a.ways[here] = ways
	return ways, a.ctx.Err()
}

// admit makes room for a milestone, and reports whether it is on a shortest solution.
func (a *pathGraph) admit(m milestone) (bool, error) {
	bytes := int64(160 + 2*m.board.Cells())
	if !a.local.Memory.Reserve(bytes) {
		return false, &LimitError{Reason: a.outOfMemory() + " before all the shortest solutions were found; allow more memory", Solvable: true}
	}
	a.bytes, a.ways[m] = a.bytes+bytes, new(big.Int)
	if m.left == a.first.Length {
		return true, nil
	}
	return a.takes(m.board, m.left)
}

// finish returns the first solution with the whole inquiry's cost, and err as the
// caller should see it.
func (a *pathGraph) finish(err error) (Solution, error) {
	sol := a.first
	sol.Nodes, sol.Elapsed = a.nodes, time.Since(a.began)
	if err != nil && sol.Optimal && errors.Is(a.ctx.Err(), context.DeadlineExceeded) {
		err = &LimitError{Reason: "time ran out before all the shortest solutions were found; allow more time", Solvable: true}
	}
	return sol, err
}

// Shortest yields every shortest solution of a board, in a fixed order. If it cannot
// finish, it ends with an error as [Solver.Solve] would under [WithOptimal]. The time
// limit is for the whole list.
func (s *Solver) Shortest(ctx context.Context, b Board, options ...Option) iter.Seq2[Solution, error] {
	return func(yield func(Solution, error) bool) {
		c, err := s.configure(options)
		if err != nil {
			yield(Solution{}, err)
			return
		}
		a, closer, err := s.newPathGraph(ctx, b, c)
		defer closer()
		if err == nil {
			_, err = a.explore(b, a.first.Length, nil, func(moves []Move) bool {
				sol, _ := a.finish(nil)
				sol.setMoves(moves)
				t, _ := c.goal.resolve(b) // it has been solved
				if err := sol.replay(t); err != nil {
					yield(a.first, err)
					return false
				}
				return yield(sol, nil)
			})
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(a.finish(err))
		}
	}
}

// CountShortest returns how many shortest solutions a board has, with one of them.
// It fails as [Solver.Shortest] does.
func (s *Solver) CountShortest(ctx context.Context, b Board, options ...Option) (*big.Int, Solution, error) {
	c, err := s.configure(options)
	if err != nil {
		return nil, Solution{}, err
	}
	return s.countShortest(ctx, b, c)
}

func (s *Solver) countShortest(ctx context.Context, b Board, c config) (count *big.Int, sol Solution, err error) {
	a, closer, err := s.newPathGraph(ctx, b, c)
	defer closer()
	if err == nil {
		count, err = a.explore(b, a.first.Length, nil, nil)
	}
	if sol, err = a.finish(err); err != nil {
		count = nil
	}
	return count, sol, err
}

// Counted is an Answer with the number of shortest solutions, or nil if there is an
// error.
type Counted struct {
	Answer
	Count *big.Int
}

// CountList is [Solver.CountShortest] for a list, in the manner of [Solver.SolveList].
func (s *Solver) CountList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Counted] {
	return mapEntries(ctx, s, entries, options, func(ctx context.Context, e Entry, c *config, _ func() int) (r Counted) {
		if r.Entry, r.Err = e, e.Err; e.Err == nil {
			r.Count, r.Solution, r.Err = s.countShortest(ctx, e.Board, *c)
		}
		return r
	})
}

package slide

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/explore"
)

// An inquiry puts many questions about one board to the engines, under one time limit.
type inquiry struct {
	*machinery
	ctx   context.Context // ends with the time limit
	end   context.CancelFunc
	base  request // what the questions have in common
	began time.Time
	nodes int64
}

// inquire starts an inquiry's clock. The caller must call its end.
func (m *machinery) inquire(ctx context.Context, c *config, waiting func() int) *inquiry {
	q := &inquiry{machinery: m, base: *c.request(), began: time.Now()}
	q.ctx, q.end = withLimit(ctx, q.began, c.timeLimit())
	q.base.Waiting = waiting
	return q
}

// prove finds a board's shortest solution, given that none is shorter than floor. If under is not 0,
// it may stop as soon as it knows that none is shorter than that.
func (q *inquiry) prove(b Board, floor, under int) (Solution, error) {
	r := q.base
	r.Optimal, r.Floor, r.Under = true, floor, under
	if floor > 0 && r.progress != nil { // the user would take this side question's solutions for those of the board
		r.progress = func(p Progress) {
			if p.Table != "" || p.Note != "" {
				p.Best = Solution{}
				q.base.progress(p)
			}
		}
	}
	sol, err := q.solve(q.ctx, b, &r)
	q.nodes += sol.Nodes
	return sol, err
}

// takes reports whether a board that needs at least so many moves needs no more.
func (q *inquiry) takes(b board.Board, moves int) (bool, error) {
	sol, err := q.prove(Board{b}, moves, moves+1)
	return sol.Found && sol.Length == moves, cmp.Or(err, q.ctx.Err()) // a small board is solved without a look at the clock
}

// finish gives a proven solution the whole inquiry's cost. If the time limit caused err, it returns a
// *LimitError that says what was left undone.
func (q *inquiry) finish(sol Solution, err error, undone string) (Solution, error) {
	sol.Nodes, sol.Elapsed = q.nodes, time.Since(q.began)
	if err != nil && errors.Is(q.ctx.Err(), context.DeadlineExceeded) {
		err = limit.Error("time ran out before " + undone + "; allow more time")
	}
	return sol, publicError(err, true)
}

// Shortest yields every shortest solution of a board, in a fixed order. If it cannot
// finish, it ends with an error as [Solver.Solve] would under [WithOptimal]. The time
// limit is for the whole list.
func (s *Solver) Shortest(ctx context.Context, b Board, options ...Option) iter.Seq2[Solution, error] {
	return func(yield func(Solution, error) bool) {
		_, first, err := s.allShortest(ctx, b, s.with(options), func(sol Solution) bool { return yield(sol, nil) })
		if err != nil && !errors.Is(err, errEnough) {
			yield(first, err)
		}
	}
}

// errEnough ends allShortest when its visitor wants no more.
var errEnough = errors.New("enough")

// allShortest counts a board's shortest solutions and returns one of them. If visit is not nil, it is called with each.
func (s *Solver) allShortest(ctx context.Context, b Board, c *config, visit func(Solution) bool) (*big.Int, Solution, error) {
	q := s.inquire(ctx, c, nil)
	defer q.end()
	first, err := q.prove(b, 0, 0)
	if err != nil {
		return nil, first, err
	}
	all := explore.Shortest{Multi: c.multi(), Lease: limit.Lease{Memory: s.local.Memory}, Takes: q.takes}
	if visit != nil {
		t, _ := c.target(b) // the board has been solved, so it fits
		all.Visit = func(moves []board.Move) error {
			sol, _ := q.finish(first, nil, "")
			sol.setMoves(moves)
			if sol.Length != first.Length || !t.SolvedBy(b.inner, sol.steps) {
				return board.ErrReplay
			} else if !visit(sol) {
				return errEnough
			}
			return nil
		}
	}
	count, err := all.Count(q.ctx, b.inner, first.Length)
	if !errors.Is(err, errEnough) {
		first, err = q.finish(first, err, "all the shortest solutions were found")
	}
	return count, first, err
}

// CountShortest returns how many shortest solutions a board has, with one of them.
// It fails as [Solver.Shortest] does.
func (s *Solver) CountShortest(ctx context.Context, b Board, options ...Option) (*big.Int, Solution, error) {
	return s.allShortest(ctx, b, s.with(options), nil)
}

// Counted is an Answer with the number of shortest solutions, or nil if there is an
// error.
type Counted struct {
	Answer
	Count *big.Int
}

// CountList is [Solver.CountShortest] for a list, in the manner of [Solver.SolveList].
func (s *Solver) CountList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Counted] {
	return entryMapper(s, s.with(options), func(ctx context.Context, e Entry, c *config, _ func() int) Counted {
		r := Counted{Answer: Answer{Entry: e, Err: e.Err}}
		if e.Err == nil {
			r.Count, r.Solution, r.Err = s.allShortest(ctx, e.Board, c, nil)
		}
		return r
	}).Map(ctx, entries)
}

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
	return s.bestMoves(ctx, b, s.with(options), nil)
}

func (s *Solver) bestMoves(ctx context.Context, b Board, c *config, waiting func() int) ([]Choice, Solution, error) {
	q := s.inquire(ctx, c, waiting)
	defer q.end()
	sol, err := q.prove(b, 0, 0)
	if err != nil {
		return nil, sol, err
	}
	var choices []Choice
	solution := slices.Collect(sol.Moves())
	for _, m := range b.MovesIn(c.metric) {
		rest := Solution{LowerBound: sol.Length - 1}
		if len(solution) == 0 || m != solution[0] {
			// A move changes the distance by at most one, so a bound of one more than the board's is exact.
			rest, err = q.prove(Board{b.inner.After(m.inner())}, max(0, sol.Length-1), sol.Length+1)
		}
		if err != nil {
			choices = nil
			break
		}
		choices = append(choices, Choice{m, rest.LowerBound, rest.LowerBound < sol.Length})
	}
	sol, err = q.finish(sol, err, "every move's distance was proven")
	return choices, sol, err
}

// Advised is an Answer with the choices of [Solver.BestMoves], which are nil if there is an error.
type Advised struct {
	Answer
	Choices []Choice
}

// BestMovesList is [Solver.BestMoves] for a list, in the manner of [Solver.SolveList].
func (s *Solver) BestMovesList(ctx context.Context, entries iter.Seq[Entry], options ...Option) iter.Seq[Advised] {
	return entryMapper(s, s.with(options), func(ctx context.Context, e Entry, c *config, waiting func() int) Advised {
		r := Advised{Answer: Answer{Entry: e, Err: e.Err}}
		if e.Err == nil {
			r.Choices, r.Solution, r.Err = s.bestMoves(ctx, e.Board, c, waiting)
		}
		return r
	}).Map(ctx, entries)
}

package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/wiring"
)

// Limits bound a Solver.
type Limits struct {
	// Threads and Memory are for all its searches together. The defaults are all cores, and half
	// of the memory that is free.
	Threads int
	Memory  int64
	// Time is for each puzzle. The default is no limit but the context's.
	Time time.Duration
}

// Solver solves puzzles within its Limits. It is safe for concurrent use.
type Solver struct {
	cores  *budget.Pool
	memory *budget.Memory
	time   time.Duration
}

// NewSolver returns a Solver. Limits that are not positive take their defaults.
func NewSolver(l Limits) *Solver {
	if l.Memory <= 0 {
		l.Memory = budget.DefaultMemory()
	}
	return &Solver{budget.NewPool(cmp.Or(max(0, l.Threads), runtime.GOMAXPROCS(0))), budget.NewMemory(l.Memory), l.Time}
}

func init() {
	wiring.BlockSolver = func(r *budget.Resources, limit time.Duration) any { return &Solver{r.Cores, r.Memory, limit} }
}

// Solution is a shortest solution, or how far the search for one got.
type Solution struct {
	Start  Puzzle
	Metric Metric
	// Found says that Moves reach the goal. It is false only with an error.
	Found bool
	Moves []Move
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Positions counts those seen. Where the goal allows, mirror images count as one.
	Positions int64
	Elapsed   time.Duration
}

// Boards yields the start and the puzzle after each move.
func (s Solution) Boards() iter.Seq[Puzzle] {
	return func(yield func(Puzzle) bool) {
		p := s.Start
		for i := 0; s.Found && yield(p) && i < len(s.Moves); i++ {
			p, _ = p.Apply(s.Moves[i]) // they have been replayed
		}
	}
}

// UnsolvableError says that every position that can be reached was seen, and none is the goal.
// Positions counts them, mirror images apart. It may be too low if a limit was reached after the proof.
type UnsolvableError struct{ Positions int64 }

func (e *UnsolvableError) Error() string {
	if e.Positions == 1 {
		return "no piece can move"
	}
	return fmt.Sprintf("none of the %d positions that can be reached is the goal", e.Positions)
}

// begin starts on one puzzle. The caller must call end.
func (s *Solver) begin(ctx context.Context, p Puzzle, metric Metric) (_ context.Context, end func(), err error) {
	if len(p.pieces) == 0 {
		return nil, nil, errors.New("the puzzle has no pieces; make one with Parse")
	}
	if err := metric.check(); err != nil {
		return nil, nil, err
	}
	cancel := func() {}
	if s.time > 0 {
		ctx, cancel = context.WithTimeout(ctx, s.time)
	}
	s.cores.Enter()
	return ctx, func() {
		cancel()
		s.cores.Leave()
	}, nil
}

// limited returns the error for a search that was cut short.
func (s *Solver) limited(err error, proven string) error {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return &slide.LimitError{Reason: "time ran out " + proven + "; allow more time"}
	case errors.Is(err, errMemory):
		return &slide.LimitError{Reason: fmt.Sprintf("the %s of memory ran out %s; allow more memory", mem.Format(float64(s.memory.Limit())), proven)}
	}
	return err
}

// Solve returns a shortest solution. The error is an [*UnsolvableError] if there is none, a
// [*slide.LimitError] if time or memory ran out first, and the context's if it was cancelled.
func (s *Solver) Solve(ctx context.Context, p Puzzle, metric Metric) (sol Solution, err error) {
	sol = Solution{Start: p, Metric: metric}
	defer func(began time.Time) { sol.Elapsed = time.Since(began) }(time.Now())
	ctx, end, err := s.begin(ctx, p, metric)
	if err != nil {
		return sol, err
	}
	defer end()
	m := compile(p)
	// A search that joins mirror images cannot say how many positions there really are, so the
	// count that an unsolvable puzzle comes with needs another.
	for _, mirror := range []bool{m.mirrored, false} {
		e := s.newEngine(ctx, m, metric, mirror)
		moves, found, err := e.solve()
		positions, layers := e.progress()
		switch e.close(); {
		case found:
			sol.Found, sol.Moves, sol.LowerBound, sol.Positions = true, moves, layers-1, positions
			return sol, sol.replay()
		case err != nil && sol.Positions == 0:
			sol.LowerBound, sol.Positions = layers, positions
			return sol, s.limited(err, fmt.Sprintf("after %d positions, but no solution is shorter than %d moves", positions, layers))
		}
		if sol.Positions = max(sol.Positions, positions); !mirror {
			break
		}
	}
	return sol, &UnsolvableError{sol.Positions}
}

// replay plays the moves by the plain rules, which share nothing with the search.
func (s *Solution) replay() error {
	p, err := s.Start, error(nil)
	for i := 0; err == nil && i < len(s.Moves); i++ {
		p, err = p.Apply(s.Moves[i])
	}
	if err != nil || !p.Solved() || len(Regroup(s.Moves, s.Metric)) != s.LowerBound {
		s.Found, s.Moves = false, nil
		return errors.New("internal error: a solution failed its replay; please report this puzzle")
	}
	return nil
}

// Answer is an entry of a list with what [Solver.Solve] returned for it. If the entry was
// unreadable, Err is the entry's.
type Answer struct {
	Entry    Entry
	Solution Solution
	Err      error
}

// SolveList solves entries on all the Solver's threads and yields the answers in order, as
// [slide.Solver.SolveList] does.
func (s *Solver) SolveList(ctx context.Context, entries iter.Seq[Entry], metric Metric) iter.Seq[Answer] {
	return ordered.Mapper[Entry, Answer]{
		Workers: s.cores.Size(), Capacity: 1024, Weight: func(Entry) int { return 1 },
		Do: func(ctx context.Context, e Entry, _ func() int) (a Answer) {
			if a.Entry, a.Err = e, e.Err; e.Err == nil {
				a.Solution, a.Err = s.Solve(ctx, e.Puzzle, cmp.Or(e.Metric, metric))
			}
			return a
		},
	}.Map(ctx, entries)
}

// Census describes all the positions that can be reached from a start. Like pieces are not told
// apart, but mirror images are.
type Census struct {
	Start     Puzzle
	Metric    Metric
	Positions int64
	// FromStart counts the positions at each distance from the start, and ToGoal those at each
	// distance from the nearest goal. ToGoal is nil if there is none.
	FromStart, ToGoal []int64
	// Hardest is a position that is as far from the goal as any, if ToGoal is not nil.
	Hardest Puzzle
}

// Census explores everything that can be reached from a puzzle. If time or memory runs out, the
// layers that were finished come with a [*slide.LimitError], and a nil ToGoal proves nothing.
func (s *Solver) Census(ctx context.Context, p Puzzle, metric Metric) (Census, error) {
	ctx, end, err := s.begin(ctx, p, metric)
	if err != nil {
		return Census{}, err
	}
	defer end()
	c, err := s.survey(ctx, p, metric, math.MaxInt)
	return c, s.limited(err, fmt.Sprintf("after %d positions, within %d moves of the start", c.Positions, len(c.FromStart)-1))
}

func (s *Solver) survey(ctx context.Context, p Puzzle, metric Metric, distance int) (Census, error) {
	e := s.newEngine(ctx, compile(p), metric, false)
	defer e.close()
	return e.survey(distance)
}

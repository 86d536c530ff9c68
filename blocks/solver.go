package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/schedule"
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
	resources *budget.Resources
	time      time.Duration
}

// NewSolver returns a Solver. Limits that are not positive take their defaults.
func NewSolver(l Limits) *Solver {
	return &Solver{budget.NewResources(max(0, l.Threads), max(0, l.Memory)), l.Time}
}

func init() {
	wiring.BlockSolver = func(r *budget.Resources, limit time.Duration) any { return &Solver{r, limit} }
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

// begin starts the budget for one puzzle. The caller must call end.
func (s *Solver) begin(ctx context.Context) (b budget.Budget, end func()) {
	var deadline time.Time
	if s.time > 0 {
		deadline = time.Now().Add(s.time)
	}
	return s.resources.Begin(ctx, deadline, 0)
}

// searchable returns an error unless a puzzle can be searched in a metric.
func searchable(p Puzzle, metric Metric) error {
	if len(p.pieces) == 0 {
		return errors.New("the puzzle has no pieces; make one with Parse")
	}
	return metric.check()
}

// limited words the error of a search that was cut short, with what it had proven. Other errors
// pass through.
func (s *Solver) limited(ctx context.Context, err error, proven string) error {
	switch {
	case errors.Is(err, budget.ErrMemory):
		limit := mem.Format(float64(s.resources.Memory.Limit()))
		return &slide.LimitError{Reason: fmt.Sprintf("the %s of memory ran out %s; allow more memory", limit, proven)}
	case !errors.Is(err, blocksearch.ErrInterrupted):
		return err
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	}
	return &slide.LimitError{Reason: "time ran out " + proven + "; allow more time"}
}

// Solve returns a shortest solution. The error is an [*UnsolvableError] if there is none, a
// [*slide.LimitError] if time or memory ran out first, and the context's if it was cancelled.
func (s *Solver) Solve(ctx context.Context, p Puzzle, metric Metric) (Solution, error) {
	b, end := s.begin(ctx)
	defer end()
	return s.solveWithin(ctx, b, p, metric)
}

// solveWithin is Solve with a budget that has begun.
func (s *Solver) solveWithin(ctx context.Context, b budget.Budget, p Puzzle, metric Metric) (Solution, error) {
	began := b.Now()
	sol, err := solve(b, p, metric)
	sol.Elapsed = b.Now() - began
	if err != nil {
		err = s.limited(ctx, err, fmt.Sprintf("after %d positions, but no solution is shorter than %d moves", sol.Positions, sol.LowerBound))
	}
	return sol, err
}

// solve runs the engines on a puzzle. If a limit stops them, the error is theirs, not yet worded.
func solve(b budget.Budget, p Puzzle, metric Metric) (Solution, error) {
	sol := Solution{Start: p, Metric: metric}
	if err := searchable(p, metric); err != nil {
		return sol, err
	}
	run := &blocksearch.Run{Budget: b, Terms: schedule.Terms{Optimal: true}}
	search, err := blocksearch.New(run, p.plain(), metric.plain())
	if err != nil {
		return sol, err
	}
	defer search.Close()
	err = run.Work(search.Engines())
	if errors.Is(err, blocksearch.ErrUnsolvable) {
		sol.Positions = search.CountReachable()
		return sol, &UnsolvableError{sol.Positions}
	}
	sol.LowerBound, sol.Positions = run.Lower, search.Positions()
	if !run.Proven() {
		return sol, cmp.Or(err, blocksearch.ErrInterrupted)
	}
	sol.Found, sol.Moves = true, p.withPaths(run.Solution, metric)
	err = sol.replay()
	return sol, err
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
		Workers: s.resources.Cores.Size(), Capacity: 1024, Weight: func(Entry) int { return 1 },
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
	if err := searchable(p, metric); err != nil {
		return Census{}, err
	}
	b, end := s.begin(ctx)
	defer end()
	found, err := blocksearch.TakeCensus(b, p.plain(), metric.plain())
	c := Census{Start: p, Metric: metric, Positions: found.Positions, FromStart: found.FromStart, ToGoal: found.ToGoal}
	if found.ToGoal != nil {
		c.Hardest = p.arranged(found.Hardest)
	}
	return c, s.limited(ctx, err, fmt.Sprintf("after %d positions, within %d moves of the start", c.Positions, len(c.FromStart)-1))
}

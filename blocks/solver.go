package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/blocksearch"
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
	// Effort, from 1 to [slide.MaxEffort], is a fixed amount of work for each puzzle in place of Time.
	// It gives the same answer on every run, machine and thread count.
	Effort int
}

// Solver solves puzzles within its Limits. It is safe for concurrent use.
type Solver struct {
	resources *budget.Resources
	time      time.Duration
	effort    int
	request
	optimal bool     // a verified solution must be a shortest one
	key     *[]Entry // the puzzles that were set, or nil if an answer to any puzzle counts
}

// NewSolver returns a Solver. Limits that are not positive take their defaults.
func NewSolver(l Limits) *Solver {
	return newSolver(budget.NewResources(max(0, l.Threads), max(0, l.Memory)), l.Time, l.Effort)
}

func newSolver(r *budget.Resources, limit time.Duration, effort int) *Solver {
	return &Solver{resources: r, time: limit, effort: min(max(0, effort), slide.MaxEffort)}
}

func init() {
	wiring.BlockSolver = func(r *budget.Resources, limit time.Duration, effort int) any { return newSolver(r, limit, effort) }
}

// Solution is the best solution that was found, and how far the search for a proof got.
type Solution struct {
	Start  Puzzle
	Metric Metric
	// Found says that Moves reach the goal. It is false only with an error.
	Found bool
	// Optimal says that they are proven shortest.
	Optimal bool
	Moves   []Move
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Positions counts the positions that the searches saw. Where the goal allows, mirror images may count as one.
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

// UnsolvableError says that a puzzle has no solution.
type UnsolvableError struct {
	// Positions counts the positions that can be reached, with a mirror image counted as another. It is 0
	// if the proof did not need them all, and they were too many to count.
	Positions int64
	// Pieces, if not empty, names some pieces that could not reach the goal even if all the others were
	// taken away. [Puzzle.Split] separates the names.
	Pieces string
}

func (e *UnsolvableError) Error() string {
	switch {
	case e.Pieces != "":
		names := strings.Split(e.Pieces, "")
		if strings.Contains(e.Pieces, " ") {
			names = strings.Fields(e.Pieces)
		}
		return fmt.Sprintf("the goal could not be reached even with only %s on the board", strings.Join(names, ", "))
	case e.Positions == 0:
		return "none of the positions that can be reached is the goal"
	case e.Positions == 1:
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
	return s.resources.Begin(ctx, deadline, s.effort)
}

// searchable returns an error unless a puzzle can be searched in a metric.
func searchable(p Puzzle, metric Metric) error {
	if len(p.pieces) == 0 {
		return errors.New("the puzzle has no pieces; make one with Parse")
	}
	return metric.check()
}

// limited turns the error of a search that a limit cut short into a [*slide.LimitError], which also says
// how far the search got. Other errors pass through.
func (s *Solver) limited(ctx context.Context, err error, proven string) error {
	switch {
	case errors.Is(err, budget.ErrMemory):
		limit := mem.Format(float64(s.resources.Memory.Limit()))
		return &slide.LimitError{Reason: fmt.Sprintf("the %s of memory ran out %s; allow more memory", limit, proven)}
	case !errors.Is(err, blocksearch.ErrInterrupted):
		return err
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case s.effort > 0 && ctx.Err() == nil:
		return &slide.LimitError{Reason: fmt.Sprintf("effort %d was spent %s; allow more effort", s.effort, proven)}
	}
	return &slide.LimitError{Reason: "time ran out " + proven + "; allow more time"}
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
	return mapEntries(ctx, s, entries, func(ctx context.Context, e Entry) (a Answer) {
		a.Entry, a.Err = e, e.Err
		if e.Err == nil {
			a.Solution, a.Err = s.Solve(ctx, e.Puzzle, cmp.Or(e.Metric, metric))
		}
		return a
	})
}

// mapEntries calls do on all the threads, and yields the results in order.
func mapEntries[R any](ctx context.Context, s *Solver, entries iter.Seq[Entry], do func(context.Context, Entry) R) iter.Seq[R] {
	return ordered.Mapper[Entry, R]{
		Workers: s.resources.Cores.Size(), Capacity: 1024, Weight: func(e Entry) int { return 1 + len(e.Moves)>>8 },
		Do: func(ctx context.Context, e Entry, _ func() int) R { return do(ctx, e) },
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

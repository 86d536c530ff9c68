// Package engines puts the searches for tiles in the form that the scheduler takes. classes.go lists
// those that serve each class of puzzle.
package engines

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/reduce"
)

// A Backend solves problems, here or elsewhere. It is safe for concurrent use.
type Backend interface {
	// Solve works until it has a proof, the request's aim is met, its limits run out, or ctx ends. None of those
	// is an error.
	Solve(ctx context.Context, p Problem, request Request) (Result, error)
	// Width returns how many problems are worth solving at once.
	Width() int
}

// Solver is the Backend that works on this machine.
type Solver struct {
	*budget.Resources
	Tables *tables.Cache
	said   sync.Map // the notes already given
}

// New returns a Solver that draws on some resources, and keeps its tables in a store.
func New(r *budget.Resources, store tables.Store) *Solver {
	return &Solver{Resources: r, Tables: tables.NewCache(r, store)}
}

// Width implements Backend.
func (s *Solver) Width() int { return s.Cores.Size() }

// A Problem has exactly one puzzle: an ordinary one that is solvable, or a generalised one
// that may not be.
type Problem struct {
	Puzzle  *grid.Puzzle    `json:",omitempty"`
	General *general.Puzzle `json:",omitempty"`
}

// A Request says what the caller wants of a run, and within what limits.
type Request struct {
	schedule.Aim
	// Deadline is when to stop. The zero time is never.
	Deadline time.Time
	// Effort, from 1 to budget.MaxEffort, takes the place of Deadline with a fixed amount
	// of work, so that the answer depends on nothing but the puzzle.
	Effort int
	// Multi counts moves in the multi-tile metric.
	Multi bool
	// Floor is a lower bound that the caller has already proven. In the single-tile metric it must have the same
	// parity as the solutions' lengths.
	Floor int
	// From, if set, is where an earlier run on the puzzle stopped. Its solution must
	// have been replayed.
	From *Result
	// Mend also looks for shortcuts in the solution of From.
	Mend bool
	// Track keeps a Result's Subtrees up to date, so that another run can go on from it.
	Track bool
	// Estimate adds to the Iterations a forecast of those that a proof would still take, once the search has
	// ended.
	Estimate bool
	// Waiting, if set, returns how many more puzzles are known to be coming.
	Waiting func() int
	// Report, if set, hears of each improvement, on the goroutine of Solve.
	Report func(Event)

	// delivery is the time to set aside for replaying and printing each step of the answer. 0 means deliverStep.
	delivery time.Duration
}

// Result is what is known of a puzzle.
type Result struct {
	Solved bool      `json:",omitempty"`
	Path   grid.Path `json:",omitzero"`  // the best solution found
	Cells  []uint16  `json:",omitempty"` // with several gaps, the cell that each step goes to
	Length int       `json:",omitempty"` // Path's length, in the metric
	Lower  int       // no solution is shorter
	Nodes  int64     `json:",omitempty"`
	Remainder
	Iterations []schedule.Iteration `json:",omitempty"` // if the request has Itemise
	// Queued is how long the puzzle waited for another machine.
	Queued time.Duration `json:"-"`
}

// A Remainder is the unsearched part of the iteration at a Result's lower bound.
type Remainder struct {
	// Subtrees, if there are any, hold all that is left to search. Package idastar says what they promise.
	Subtrees []grid.Path `json:",omitempty"`
	// Backward says that the Subtrees belong to the inverse puzzle, which is searched from the goal. With no
	// Subtrees, it says that searching from the goal was found to be quicker.
	Backward bool `json:",omitempty"`
	// Left is an estimate of the time that the rest of the iteration will take, or 0.
	Left time.Duration `json:",omitempty"`
}

// Proven reports whether Path is a shortest solution.
func (r Result) Proven() bool { return r.Solved && r.Length == r.Lower }

// Event is news from a run.
type Event struct {
	Result
	Building string  // the table being built, if any
	Built    float64 // how much of it is done, from 0 to 1
	Note     string  // something that the user might act on
}

// Solve implements Backend. Besides a fault, its error may be budget.ErrMemory or
// schedule.ErrDone, if the engines can go no further; an *EffortError; or an *ExhaustedError.
func (s *Solver) Solve(ctx context.Context, p Problem, request Request) (Result, error) {
	best, err := s.solveOnce(ctx, p, request)
	// A search with less effort may be luckier, so those are tried too. They add a ninth to the work.
	request.Report, request.Track = nil, false
	for request.Effort--; request.Effort > 0 && ctx.Err() == nil && mayImprove(best, err, request); request.Effort-- {
		lesser, _ := s.solveOnce(ctx, p, request) // an error does not invalidate what it found
		best = best.with(lesser)
	}
	return best, err
}

// mayImprove reports whether a run ended with an unproven solution, and the request has a use for a shorter one.
func mayImprove(r Result, err error, request Request) bool {
	futile := request.Under > 0 && r.Lower >= request.Under
	return (err == nil || errors.Is(err, schedule.ErrDone)) && r.Solved && !r.Proven() && !futile && !request.AnyWillDo
}

// with merges two results for one problem, taking the shorter solution and the higher bound.
func (r Result) with(other Result) Result {
	if other.Solved && other.Length < r.Length {
		r.Path, r.Cells, r.Length = other.Path, other.Cells, other.Length
	}
	if other.Lower > r.Lower {
		r.Lower, r.Remainder = other.Lower, Remainder{}
	}
	r.Nodes += other.Nodes
	return r
}

func (s *Solver) solveOnce(ctx context.Context, p Problem, request Request) (Result, error) {
	b, end := s.Begin(ctx, request.Deadline, request.Effort)
	defer end()
	return s.solve(b, p, request)
}

// solve is Solve for a caller that is already at work, perhaps on a bigger puzzle of which
// this one is a part.
func (s *Solver) solve(b budget.Budget, p Problem, request Request) (Result, error) {
	if p.General != nil {
		if p.General.Gaps() > 1 {
			request.delivery = deliverPlaced
		}
		r := s.newRun(b, request)
		r.start(p.General.Bound(request.Multi))
		return r.finish(r.solveGeneral(*p.General))
	}
	if result, ok := Instant(*p.Puzzle, request.Multi); ok {
		return result, nil
	}
	r := s.newRun(b, request)
	r.take(*p.Puzzle)
	if r.puzzle.Walls != nil {
		return r.finish(r.solveWalled())
	}
	return r.finish(r.solveOpen())
}

// Prepare loads or builds all the tables for a shape and a gap's home. The shape must be one that has tables.
func (s *Solver) Prepare(ctx context.Context, shape grid.Shape, home int, request Request) error {
	b, end := s.Begin(ctx, time.Time{}, 0)
	defer end()
	m := grid.Canonical(shape, home)
	tiers := s.Tables.Open(tables.Goal{Shape: m.Shape(shape), Home: m.Cell(shape, home), Multi: request.Multi})
	defer tiers.Close()
	return tiers.Prepare(ctx, s.newRun(b, request).watcher())
}

// Instant returns a shortest solution if the puzzle needs no search.
func Instant(p grid.Puzzle, multi bool) (Result, bool) {
	var path grid.Path
	switch {
	case p.IsLine():
		path = reduce.Straight(p)
	case p.Walls == nil && p.Cells() <= idastar.CompleteCells:
		path = idastar.CompleteFor(p.Shape, p.Home, multi).Solve(p)
	default:
		return Result{}, false
	}
	n := path.Moves(multi)
	return Result{Solved: true, Path: path, Length: n, Lower: n, Nodes: int64(n)}, true
}

// QuickBound returns a lower bound that needs no tables.
func QuickBound(p grid.Puzzle, multi bool) int {
	if multi {
		return p.Pushes()
	}
	across, down := p.AxisMoves()
	if p.Walls != nil && p.Cells() <= 1024 { // true distances take a search from each cell
		return max(across+down, p.TrueDistance())
	}
	return across + down
}

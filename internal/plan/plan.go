// Package plan decides which engine runs when, and with which tables, so that a
// puzzle gets the best answer that its time and memory allow.
//
// Every run keeps two numbers: the length of the best solution found, and a
// proven lower bound. The engines push them together, and the run ends when they
// meet or the time is up.
package plan

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/reduce"
)

// Planner holds what runs share: cores, memory and tables. It is safe for
// concurrent use.
type Planner struct {
	cores  *budget.Pool
	memory *budget.Memory
	cache  folder.Folder

	mu      sync.Mutex
	ladders map[goal]*ladder
	said    map[string]bool // the notes already given
}

// New returns a Planner with so many threads and bytes of memory.
func New(threads int, memory int64, cache folder.Folder) *Planner {
	return With(budget.NewResources(threads, memory), cache)
}

// With returns a Planner that draws on some resources.
func With(r *budget.Resources, cache folder.Folder) *Planner {
	return &Planner{
		cores: r.Cores, memory: r.Memory, cache: cache,
		ladders: map[goal]*ladder{}, said: map[string]bool{},
	}
}

// Cores returns the planner's cores, for searches that are not its own.
func (p *Planner) Cores() *budget.Pool { return p.cores }

// Memory returns the planner's budget, likewise.
func (p *Planner) Memory() *budget.Memory { return p.memory }

// Terms say how hard to try.
type Terms struct {
	// Deadline is when to stop. The zero time is never.
	Deadline time.Time
	// Effort, from 1 to MaxEffort, takes the place of Deadline with a fixed amount
	// of work, so that the answer depends on nothing but the puzzle.
	Effort int
	// Multi counts moves in the multi-tile metric.
	Multi bool
	// Optimal says that only a proof is of any use.
	Optimal bool
	// AnyWillDo ends the run at its first solution.
	AnyWillDo bool
	// Floor is a lower bound that the caller has proven, of the solutions' parity.
	Floor int
	// Under, if not 0, says that only solutions shorter than it are of any use.
	Under int
	// From, if set, is where an earlier run on the puzzle stopped. Its solution must
	// have been replayed.
	From *Result
	// Track keeps a Result's Subtrees up to date, so that another run can go on from it.
	Track bool
	// Patience, if not 0, ends the run once its exact search has had so long.
	Patience time.Duration
	// Waiting, if set, returns how many more puzzles are known to be coming.
	Waiting func() int
	// Report, if set, hears of each improvement, on the goroutine of Solve.
	Report func(Event)
}

// Result is what is known of a puzzle.
type Result struct {
	Solved bool      `json:",omitempty"`
	Path   grid.Path `json:",omitzero"`  // the best solution found
	Cells  []uint16  `json:",omitempty"` // with several gaps, the cell that each step goes to
	Length int       `json:",omitempty"` // of that solution, in the metric
	Lower  int       // no solution is shorter
	Nodes  int64     `json:",omitempty"`
	// Subtrees, if there are any, are all that is left to search for a solution as short as
	// Lower. Package exact says what they promise.
	Subtrees []grid.Path `json:",omitempty"`
	// Left is an estimate of the time that would take, or 0.
	Left time.Duration `json:",omitempty"`
	// Queued is how long the puzzle waited for a Farm.
	Queued time.Duration `json:"-"`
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

// ErrMemory says that the work asked for cannot be done within the budget.
var ErrMemory = errors.New("not enough memory")

// Solve works on a solvable puzzle until it has a proof, the terms run out, or
// ctx ends. None of those is an error.
func (p *Planner) Solve(ctx context.Context, puzzle grid.Puzzle, terms Terms) (Result, error) {
	if farm := farmOf(ctx); farm != nil {
		return distribute(ctx, farm, Task{Puzzle: &puzzle}, terms)
	}
	p.cores.Enter()
	defer p.cores.Leave()
	return p.solve(ctx, puzzle, terms, newClock(terms))
}

// Instant returns a shortest solution if the puzzle needs no search.
func Instant(p grid.Puzzle, multi bool) (Result, bool) {
	var path grid.Path
	switch {
	case p.IsLine():
		path = reduce.Straight(p)
	case p.Cells() <= idastar.CompleteCells:
		path = idastar.CompleteFor(p.Shape, p.Home, multi).Solve(p)
	default:
		return Result{}, false
	}
	n := length(path, multi)
	return Result{Solved: true, Path: path, Length: n, Lower: n, Nodes: int64(n)}, true
}

func length(path grid.Path, multi bool) int {
	if multi {
		return path.Runs()
	}
	return path.Len()
}

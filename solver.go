package slide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/wiring"
)

// Solver holds options, loaded tables, and one budget of threads and memory for all
// the boards it is given. It is safe for concurrent use.
type Solver struct {
	config config
	*machinery
}

// machinery is the part of a Solver that is costly to make: its threads, its memory and its loaded tables.
type machinery struct {
	local   *engines.Solver
	backend engines.Backend // the same as local, unless a cluster does the searching
}

// NewSolver returns a Solver with the given options as its defaults.
func NewSolver(options ...Option) (*Solver, error) {
	c := defaults.with(options)
	if c.err != nil {
		return nil, c.err
	}
	return &Solver{*c, c.machinery()}, nil
}

func (r resources) machinery() *machinery {
	parts := r.parts
	if parts.Resources == nil {
		parts.Resources = budget.NewResources(r.threads, r.memory)
	}
	if parts.Store == nil && r.cacheGiven {
		parts.Store = folder.Folder(r.cache)
	} else if parts.Store == nil {
		parts.Store = folder.Default()
	}
	local := engines.New(parts.Resources, parts.Store)
	return &machinery{local, cmp.Or(parts.Backend, engines.Backend(local))}
}

func init() {
	wiring.Option = func(p wiring.Parts) any { return Option(func(c *config) { c.parts = p }) }
	wiring.Unwrap = func(b Board) board.Board { return b.inner }
}

// sharedMachinery serves the calls that bring no Solver. It maps their resources to a *machinery.
var sharedMachinery sync.Map

// sharedSolver returns a Solver with these options, on the machinery that the whole program shares.
func (c *config) sharedSolver() *Solver {
	if c.err != nil { // each of its methods fails before it needs machinery
		return &Solver{config: *c}
	}
	m, ok := sharedMachinery.Load(c.resources)
	if !ok {
		m, _ = sharedMachinery.LoadOrStore(c.resources, c.machinery())
	}
	return &Solver{*c, m.(*machinery)}
}

// Solve is [Solver.Solve] on a Solver that the whole program shares, so that tables
// are loaded only once. Each choice of threads, memory and cache has such a Solver of
// its own, which lasts as long as the program.
func Solve(ctx context.Context, b Board, options ...Option) (Solution, error) {
	return defaults.with(options).sharedSolver().Solve(ctx, b)
}

// Solve returns the shortest solution it can find in the time allowed, and stops
// early once it has proven one shortest. Options override the Solver's own, but
// cannot change its threads, memory or cache.
//
// Running out of time with a solution is no error. Otherwise the error is
//
//   - an [*UnsolvableError], if there is no solution;
//   - a [*LimitError], if time or memory ran out before there was a solution, or
//     before the proof that [WithOptimal] asks for;
//   - the context's, if it was cancelled;
//   - or something else, if the board does not fit the goal or an option is bad.
//
// The Solution that comes with the second or third is the best so far.
func (s *Solver) Solve(ctx context.Context, b Board, options ...Option) (Solution, error) {
	return s.solve(ctx, b, s.with(options).request().asGiven())
}

// Estimate says how long a proof would take, in about two seconds. It searches for a moment, and returns the
// best that it found. Unless that is Optimal, its Iterations end with a forecast for each further bound that
// is below its Length, twelve at most. Each forecast is for a whole iteration, though the first iteration that
// has a solution would end on finding it.
//
// Open boards of up to 25 cells in the [Single] metric have their trees sampled, with the tables that are
// stored or quick to build. For the rest, the forecast assumes that the iterations go on growing as they
// have, and there is none if too few have ended. The errors are those of [Solver.Solve], but running out of
// time is none. [WithTime] and [WithEffort] have no effect.
func (s *Solver) Estimate(ctx context.Context, b Board, options ...Option) (Solution, error) {
	r := s.with(options).request().asGiven()
	r.time, r.Effort = engines.EstimateSearch, 0
	r.Optimal, r.Itemise, r.Estimate = true, true, true
	sol, err := s.solve(ctx, b, r)
	if isLimit(err) {
		return sol, nil
	}
	return sol, err
}

// Table is a file in a Solver's cache.
type Table struct {
	Name     string
	Bytes    int64
	Contents string // in a few words
}

// CacheDir returns the folder where the Solver keeps its tables, or "" if it keeps
// them only in memory.
func (s *Solver) CacheDir() string { return s.local.Tables.String() }

// Tables lists the tables in the cache.
func (s *Solver) Tables() ([]Table, error) {
	entries, err := s.local.Tables.List()
	return tablesOf(entries), err
}

// ErrNoTables is returned by [Solver.BuildTables] for a size that uses none.
var ErrNoTables = errors.New("boards of this size use no stored tables")

// BuildTables builds now, or loads, all the tables for a size, goal and metric that fit in
// the Solver's memory. Solving builds them by itself, but only as they pay off and
// fit in a board's time.
//
// If the best tables do not fit, the error is a [*LimitError].
func (s *Solver) BuildTables(ctx context.Context, width, height int, options ...Option) error {
	c := s.with(options)
	goal, err := c.goalOfSize(width, height)
	if err != nil {
		return err
	}
	if !tables.Exist(goal.Shape(), c.multi()) || !goal.Ordinary() {
		return ErrNoTables
	}
	r := engines.Request{Multi: c.multi()}
	if c.progress != nil {
		r.Report = func(e engines.Event) { c.progress(Progress{Table: e.Building, Built: e.Built, Note: e.Note}) }
	}
	err = s.local.Prepare(ctx, goal.Shape(), goal.Gap(), r)
	if errors.Is(err, budget.ErrMemory) {
		return &LimitError{Reason: limit.OutOfMemory(s.local.Memory) + " before the best tables were built; allow more memory"}
	}
	if errors.Is(err, tables.ErrUnsaved) {
		return fmt.Errorf("%w in %s; make room there, or name another folder in SLIDE_CACHE", err, s.CacheDir())
	}
	return err
}

// VerifyTable checks one of [Solver.Tables]: its checksum, and that a sample of its
// entries agree with their neighbours. Solving checks the checksum anyway, and
// rebuilds a table that fails.
func (s *Solver) VerifyTable(ctx context.Context, name string) error {
	return s.local.Tables.Verify(ctx, name)
}

// CleanTables removes from the cache the tables whose names satisfy match, or all
// of them if match is nil, and returns those it removed. Searches that are using
// them are not disturbed.
func (s *Solver) CleanTables(match func(name string) bool) ([]Table, error) {
	entries, err := s.local.Tables.Clean(func(name string) bool { return tables.IsTable(name) && (match == nil || match(name)) })
	return tablesOf(entries), err
}

func tablesOf(entries []tables.Entry) (list []Table) {
	for _, e := range entries {
		if tables.IsTable(e.Name) {
			list = append(list, Table{e.Name, e.Bytes, tables.Describe(e.Name)})
		}
	}
	return list
}

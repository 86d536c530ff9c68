package slide

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/engines"

	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/wiring"
)

// Solver holds options, loaded tables, and one budget of threads and memory for all
// the boards it is given. It is safe for concurrent use.
type Solver struct {
	config config
	*machinery
}

// NewSolver returns a Solver with the given options as its defaults.
func NewSolver(options ...Option) (*Solver, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	return &Solver{c, c.machinery()}, nil
}

// machinery is the part of a Solver that is dear to make.
type machinery struct {
	local   *engines.Solver
	backend engines.Backend // which is local, unless a cluster does the searching
}

func (r resources) machinery() *machinery {
	parts := r.parts
	if parts.Resources == nil {
		parts.Resources = budget.NewResources(r.threads, r.memory)
	}
	if parts.Store == nil && r.ownCache {
		parts.Store = folder.Folder(r.cache)
	} else if parts.Store == nil {
		parts.Store = folder.Default()
	}
	local := engines.New(parts.Resources, parts.Store)
	return &machinery{local, cmp.Or(parts.Backend, engines.Backend(local))}
}

func init() {
	wiring.Option = func(p wiring.Parts) any { return Option(func(c *config) { c.parts = p }) }
}

// shared has the tables of the calls that bring no Solver, by their resources.
var shared sync.Map

func sharedSolver(options []Option) (Solver, error) {
	c, err := configure(options)
	if err != nil {
		return Solver{}, err
	}
	m, ok := shared.Load(c.resources)
	if !ok {
		m, _ = shared.LoadOrStore(c.resources, c.machinery())
	}
	return Solver{c, m.(*machinery)}, nil
}

// Solve is [Solver.Solve] on a Solver that the whole program shares, so that tables
// are loaded only once. Each choice of threads, memory and cache has such a Solver of
// its own, which lasts as long as the program.
func Solve(ctx context.Context, b Board, options ...Option) (Solution, error) {
	s, err := sharedSolver(options)
	if err != nil {
		return Solution{}, err
	}
	return s.Solve(ctx, b)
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
	c, err := s.configure(options)
	if err != nil {
		return Solution{}, err
	}
	return s.solve(ctx, b, &c, nil)
}

func (s *Solver) configure(options []Option) (config, error) {
	c, err := s.config.with(options)
	if err == nil && c.resources != s.config.resources {
		err = errors.New("threads, memory and the cache belong to a whole Solver; give them to NewSolver")
	}
	return c, err
}

// Package service answers the requests of slide's API, whatever carries them: it reads and
// validates a request, finds it a turn, and gives progress events and an answer as JSON records.
// It knows no rules of any puzzle, and keeps nothing between requests but the solvers' tables.
// docs/web.md describes the routes and their limits.
package service

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/wiring"
)

// The defaults of Config.
const (
	DefaultTime     = time.Minute
	DefaultQueue    = 32
	defaultQuickTry = 500 * time.Millisecond
)

// Config bounds a Service. A zero field takes its default.
type Config struct {
	// Resources are for all requests together: searches, tables, pictures and bodies.
	Resources *budget.Resources
	// Time is the most that a request may search for, and the most that it waits for its turn.
	Time time.Duration
	// QuickTry is how long a request that may be easy is tried before it queues behind searches.
	QuickTry time.Duration
	// Searches is how many run at once, by default one for each core, and Queue how many more
	// may wait. A negative Queue lets none.
	Searches, Queue int
	// Patient lets any number of requests wait, for any time, in place of Queue. It is for a transport
	// that holds its client back.
	Patient bool
	// Store keeps the tables, by default in the user's cache folder.
	Store tables.Store
	// Note, unless it is nil, hears what the solver has to tell whoever runs the service.
	Note func(string)
}

// Service answers requests. It is safe for concurrent use.
type Service struct {
	config Config
	solver *puzzle.Solver
	memory requestMemory
	// Work that ends within a quick try has a lane of its own, so that it never waits for a search.
	searches, quick, pictures *lane
}

// New returns a Service.
func New(c Config) (*Service, error) {
	if c.Resources == nil {
		c.Resources = budget.NewResources(0, 0)
	}
	threads := c.Resources.Cores.Size()
	if threads < 0 || c.Resources.Memory.Limit() < 0 || c.Time < 0 || c.Searches < 0 {
		return nil, errors.New("threads, memory, time and searches cannot be negative; leave one out for its default")
	}
	c.Time, c.QuickTry = cmp.Or(c.Time, DefaultTime), cmp.Or(c.QuickTry, defaultQuickTry)
	c.Searches, c.Queue = cmp.Or(c.Searches, threads), max(0, cmp.Or(c.Queue, DefaultQueue))
	s := &Service{
		config:   c,
		memory:   newRequestMemory(c.Resources.Memory, c.Patient),
		searches: c.lane(c.Searches, c.Queue),
		quick:    c.lane(threads, quickQueue),
		pictures: c.lane(1, pictureQueue),
	}
	var err error
	s.solver, err = puzzle.NewSolver(wiring.Parts{Resources: c.Resources, Store: c.Store}, c.Note)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (c *Config) lane(working, waiting int) *lane {
	if c.Patient {
		return newLane(working, math.MaxInt32-working, budget.Forever)
	}
	return newLane(working, waiting, c.Time)
}

// Busiest returns how many goroutines the searches can keep busy at once, not counting quick tries.
func (s *Service) Busiest() int { return s.config.Searches + s.config.Resources.Cores.Size() - 1 }

// Route is one kind of request.
type Route struct {
	Name string
	// Streams says whether events may come before the result.
	Streams bool
	maxBody int64
	answer  func(*Service, context.Context, *call) (Record, error)
}

// Routes returns every route.
func Routes() []Route {
	routes := []Route{
		{"solve", true, maxBody, (*Service).solve},
		{"check", false, maxBody, (*Service).check},
		{"verify", false, maxBody, (*Service).verify},
		{"hint", false, maxBody, (*Service).hint},
		{"scramble", false, maxBody, (*Service).scramble},
		{"generate", false, maxBody, (*Service).generate},
		{"scrambles", true, MaxUpload, (*Service).scrambles},
		{"label", false, maxBody, (*Service).label},
		{"compare", true, maxBody, (*Service).compare},
		{"play", false, maxBody, (*Service).play},
		{"picture", false, MaxUpload, (*Service).picture},
	}
	if runtime.GOARCH != "wasm" { // the page draws for itself, so it need not download a font
		routes = append(routes, Route{"draw", false, maxBody, (*Service).draw})
	}
	return routes
}

// Request is what a transport has received, and its means of replying.
type Request struct {
	Route Route
	// Body is one JSON object, or for a picture whatever Form reads.
	Body io.Reader
	// Length is the size that the client declares for Body, if any. It only lets one that is too
	// large be refused unread.
	Length int64
	// Form splits the body of a picture request into its fields. No other route calls it.
	Form func(body io.Reader) (map[string][]byte, error)
	// Event, unless nil, hears of progress. Calls never overlap, and the last precedes Result.
	Event func(name string, data Record)
	// Result takes the answer. The request holds its memory until Result returns.
	Result func(Record)
}

// call is a request that is being answered.
type call struct {
	Request
	held reservation
}

// Answer passes a request's answer to its Result, or returns why there is none. If ctx ends, a
// search stops and answers with the best it has.
func (s *Service) Answer(ctx context.Context, r Request) *Refusal {
	if r.Length > r.Route.maxBody {
		return tooLarge(r.Route.maxBody)
	}
	c := &call{Request: r}
	err := c.held.open(ctx, s.memory, (arrivalCost+parseCost)*r.Length)
	if err != nil {
		return refusalOf(err)
	}
	defer c.held.close()
	c.Body = &meteredBody{source: r.Body, limit: r.Route.maxBody, held: &c.held}
	answer, err := r.Route.answer(s, ctx, c)
	if err != nil {
		return refusalOf(err)
	}
	r.Result(answer)
	return nil
}

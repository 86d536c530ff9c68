// Package web is the server of "slide serve": one embedded page, and the JSON API that it and any
// other client use. It knows no rules of any puzzle, and keeps nothing between requests but the
// solvers' tables. openapi.json describes the API, and docs/web.md its limits and guards.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/budget"
)

// The defaults of Config.
const (
	DefaultTime  = time.Minute
	DefaultQueue = 32
)

const (
	readTime  = 30 * time.Second // for a request to arrive
	writeTime = 30 * time.Second // for an answer, or one event, to be taken
	graceTime = 5 * time.Second  // for the last answers, on shutdown
)

// Config bounds a Server. A zero field takes its default.
type Config struct {
	// Threads and Memory are for all requests together. The defaults are the library's.
	Threads int
	Memory  int64
	// Time is the most that a request may search for, and the most that it waits for its turn.
	Time time.Duration
	// Searches is how many run at once, by default one for each thread, and Queue how many more
	// may wait. A negative Queue lets none.
	Searches, Queue int
	// Hosts are the names that the server answers to, besides localhost and its own address.
	Hosts []string
	// Note hears what the solver has to tell whoever runs the server.
	Note func(string)
}

// Server is an http.Handler for the page and the API.
type Server struct {
	config Config
	shares shares
	tiles  *slide.Solver
	blocks *blocks.Solver
	// Work that ends within a glance has a lane of its own, so that it never waits for a search.
	searches, glances, pictures *lane
	glance                      time.Duration
	bodies                      *budget.Memory
	routes                      map[string]route
}

// shares divide the memory, since each solver keeps a budget of its own.
type shares struct{ tiles, blocks, checks, pictures, bodies int64 }

func divide(memory int64) shares {
	const program = 24 << 20 // its code, stacks and connections
	part := max(memory-program, memory/4) / 32
	// What is left over is for garbage.
	return shares{tiles: 21 * part, blocks: 5 * part, checks: part, pictures: 3 * part, bodies: max(part, maxUpload)}
}

// New returns a Server.
func New(c Config) (*Server, error) {
	if c.Threads < 0 || c.Memory < 0 || c.Time < 0 || c.Searches < 0 {
		return nil, errors.New("threads, memory, time and searches cannot be negative; leave one out for its default")
	}
	c.Threads, c.Memory = cmp.Or(c.Threads, runtime.GOMAXPROCS(0)), cmp.Or(c.Memory, budget.DefaultMemory())
	c.Time, c.Searches, c.Queue = cmp.Or(c.Time, DefaultTime), cmp.Or(c.Searches, c.Threads), max(0, cmp.Or(c.Queue, DefaultQueue))
	s := &Server{
		config: c, shares: divide(c.Memory), glance: glanceTime,
		searches: newLane(c.Searches, c.Queue, c.Time),
		glances:  newLane(c.Threads, glanceQueue, c.Time),
		pictures: newLane(1, pictureQueue, c.Time),
	}
	var err error
	s.tiles, err = slide.NewSolver(slide.WithThreads(c.Threads), slide.WithMemory(s.shares.tiles), slide.WithProgress(s.hear))
	if err != nil {
		return nil, err
	}
	s.blocks = blocks.NewSolver(blocks.Limits{Threads: c.Threads, Memory: s.shares.blocks})
	s.bodies = budget.NewMemory(s.shares.bodies)
	s.routes = map[string]route{
		"/healthz":             {http.MethodGet, 0, health},
		"/api/v1/openapi.json": {http.MethodGet, 0, describe},
		"/api/v1/solve":        {http.MethodPost, maxBody, s.solve},
		"/api/v1/check":        {http.MethodPost, maxBody, s.check},
		"/api/v1/scramble":     {http.MethodPost, maxBody, s.scramble},
		"/api/v1/compare":      {http.MethodPost, maxBody, s.compare},
		"/api/v1/play":         {http.MethodPost, maxBody, s.play},
		"/api/v1/picture":      {http.MethodPost, maxUpload, s.picture},
	}
	return s, nil
}

// Busiest returns how many goroutines the searches can keep busy at once, leaving glances aside.
func (s *Server) Busiest() int { return s.config.Searches + s.config.Threads - 1 }

func (s *Server) hear(news slide.Progress) {
	if news.Note != "" && s.config.Note != nil {
		s.config.Note(news.Note)
	}
}

// route is one path. A handler that returns an error has written no result.
type route struct {
	method string
	body   int64 // the most bytes that it takes
	handle func(*reply, *http.Request) error
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	out := &reply{w: w}
	if err := s.dispatch(out, r); err != nil {
		out.fail(err)
	}
}

func (s *Server) dispatch(out *reply, r *http.Request) error {
	out.w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := s.admit(r); err != nil {
		return err
	}
	route, ok := s.routes[r.URL.Path]
	if !ok {
		if route, ok = pageRoute(r.URL.Path); !ok {
			return refuse(http.StatusNotFound, "there is nothing at %.80q; /api/v1/openapi.json lists the routes", r.URL.Path)
		}
	}
	if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
		out.w.Header().Set("Allow", route.method)
		return refuse(http.StatusMethodNotAllowed, "%s does not take %.20s; use %s", r.URL.Path, r.Method, route.method)
	}
	if route.body > 0 {
		release, err := s.capBody(out.w, r, route.body)
		if err != nil {
			return err
		}
		defer release()
	}
	return route.handle(out, r)
}

func health(out *reply, _ *http.Request) error { return out.value(map[string]string{"status": "ok"}) }

// Serve answers on a listener until ctx ends. Searches that are under way then stop and send the
// best they have, and Serve returns once those answers are out.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	// Browsers open connections before they need them, and Shutdown would wait for those.
	var unused sync.Map
	server := &http.Server{
		Handler:     s,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ConnState: func(c net.Conn, state http.ConnState) {
			if state == http.StateNew {
				unused.Store(c, nil)
			} else {
				unused.Delete(c)
			}
		},
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: readTime, WriteTimeout: writeTime, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(l) }()
	select {
	case err := <-ended:
		return errors.Join(fmt.Errorf("the server stopped listening: %w", err), server.Close())
	case <-ctx.Done():
	}
	server.RegisterOnShutdown(func() {
		<-ended // after which no connection is new
		unused.Range(func(c, _ any) bool {
			_ = c.(net.Conn).Close() // it may have closed itself
			return true
		})
	})
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), graceTime)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

package slide

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/scramble"
	"github.com/slide/slide/internal/wiring"
)

// Option changes a default. Options match the command's flags. Each function heeds
// those that concern it and ignores the rest, so one list can serve for reading,
// checking and solving.
type Option func(*config)

// DefaultTime is how long a board may take unless [WithTime] says otherwise.
const DefaultTime = 10 * time.Second

// MaxEffort is the highest level of [WithEffort], which is 7.
const MaxEffort = budget.MaxEffort

// config holds the user's options, and nothing else. What the package asks of its own searches is in a request.
type config struct {
	goal   Goal
	metric Metric
	// If the goal or the metric was given, an entry that states another is an error.
	goalGiven, metricGiven bool

	width, height int
	input, gap    string

	time                time.Duration
	timeGiven           bool
	effort              int
	optimal, iterations bool
	progress            func(Progress)
	route

	depth     *int // at which a census ends
	spelling  Spelling
	answerKey *[]Entry
	recipe    scramble.Recipe
	seedGiven bool

	resources
	err error // why the options make no sense, if they do not
}

// route has the options that change how a solution is found.
type route struct {
	from      *[]board.Move // a solution to start from
	method    Method
	algorithm Algorithm
}

// resources are what a Solver shares among its boards. Zero means the default.
type resources struct {
	threads    int
	memory     int64
	cache      string
	cacheGiven bool
	parts      wiring.Parts
}

// WithGoal sets the goal. The default is [GapLast].
func WithGoal(g Goal) Option { return func(c *config) { c.goal, c.goalGiven = g, true } }

// WithMetric sets how moves are counted. The default is [Single].
func WithMetric(m Metric) Option { return func(c *config) { c.metric, c.metricGiven = m, true } }

// WithSize gives the size of boards whose text does not show it. One-row and
// one-column boards always need it.
func WithSize(width, height int) Option {
	return func(c *config) { c.width, c.height = width, height }
}

// WithInput forces one reading of a board's text. [Inputs] lists their names.
func WithInput(name string) Option { return func(c *config) { c.input = name } }

// WithGap says which token marks the gap in a board's text.
func WithGap(token string) Option { return func(c *config) { c.gap = token } }

// WithTime limits the time for each board, table builds included. Zero is no
// limit, and the default is [DefaultTime]. The context's deadline applies if it is
// sooner.
func WithTime(limit time.Duration) Option {
	return func(c *config) { c.time, c.timeGiven = limit, true }
}

// WithOptimal accepts only a solution that is proven shortest. There is then no
// time limit unless [WithTime] gives one.
func WithOptimal() Option { return func(c *config) { c.optimal = true } }

// WithEffort replaces the time limit by a fixed amount of work, so that a board
// gets the same answer on every run, machine, thread count and state of the cache.
// Level 1 is about 10 ms of work, and each level up to [MaxEffort] is ten times
// the one before. Zero goes back to the clock. It is an error together with a time
// limit, even one that was given to [NewSolver]; WithTime(0) lifts that.
func WithEffort(level int) Option { return func(c *config) { c.effort = level } }

// WithFrom has [Solver.Solve] start from a known solution. It looks for shortcuts in that as well as
// for new ones, and never returns a longer one. Moves that do not solve the board are an error.
func WithFrom(moves []Move) Option {
	return func(c *config) { c.from = new(convert(moves, Move.inner)) }
}

// WithIterations asks for a [Solution]'s Iterations.
func WithIterations() Option { return func(c *config) { c.iterations = true } }

// WithProgress sets a function that hears of each better solution and bound, of
// tables being built, and every few seconds of a long proof. It should return
// quickly, and is called from several goroutines at once during a list.
func WithProgress(f func(Progress)) Option { return func(c *config) { c.progress = f } }

// WithThreads sets how many cores a [Solver] may use. The default, or 0, is all.
func WithThreads(n int) Option { return func(c *config) { c.threads = n } }

// WithMemory sets how many bytes a [Solver] may use for its tables and searches.
// The default, or 0, is half of what is free in the machine or its container.
func WithMemory(bytes int64) Option { return func(c *config) { c.memory = bytes } }

// WithCache sets the folder where a [Solver] keeps its tables; "" keeps them only
// in memory. The default is $SLIDE_CACHE, or slide in the user's cache folder.
func WithCache(dir string) Option { return func(c *config) { c.cache, c.cacheGiven = dir, true } }

// defaults is the configuration with no options.
var defaults config

// with returns the configuration after some more options. With none it returns c itself, so callers must not change it.
func (c *config) with(options []Option) *config {
	if len(options) == 0 {
		return c
	}
	changed := new(*c)
	for _, option := range options {
		option(changed)
	}
	changed.err = changed.check()
	return changed
}

// with returns the configuration for one call on the Solver, which cannot change its resources.
func (s *Solver) with(options []Option) *config {
	c := s.config.with(options)
	if c.err == nil && c.resources != s.config.resources {
		c.err = errors.New("threads, memory and the cache belong to a whole Solver; give them to NewSolver")
	}
	return c
}

func (c *config) check() error {
	switch {
	case c.metric > Multi:
		return fmt.Errorf("there is no metric %d; use Single or Multi", c.metric)
	case c.method != "" && !slices.Contains(Methods(), c.method):
		return fmt.Errorf("there is no method %.40q; use rows, fringe or beginner", c.method)
	case c.time < 0:
		return fmt.Errorf("the time limit %v is negative; use 0 for no limit", c.time)
	case c.effort < 0 || c.effort > MaxEffort:
		return fmt.Errorf("there is no effort %d; use 1 to %d", c.effort, MaxEffort)
	case c.effort > 0 && c.time > 0:
		return errors.New("an effort takes the place of a time limit; give only one")
	case c.threads < 0 || c.threads > budget.MaxCores:
		return fmt.Errorf("%d threads cannot be used; give 1 to %d, or 0 for all cores", c.threads, budget.MaxCores)
	case c.memory < 0:
		return fmt.Errorf("the memory limit %d is negative; use 0 for the default", c.memory)
	case c.input != "" && !slices.Contains(Inputs(), c.input):
		return lines.Errorf("unknown {WithInput} %s; use one of %s", lines.Show(c.input), strings.Join(Inputs(), ", "))
	}
	return tiles.Options{Width: c.width, Height: c.height, Gap: c.gap}.Check()
}

// target works the goal out for a board. It fails if the options are bad, or the board does not fit the goal.
func (c *config) target(b Board) (*board.Target, error) {
	if c.err != nil {
		return nil, c.err
	}
	return c.goal.inner.Target(b.inner)
}

// goalOfSize returns the goal as a board of some size. It fails if the options are bad, or the goal has another size.
func (c *config) goalOfSize(width, height int) (board.Board, error) {
	goal, err := c.goal.Board(width, height)
	return goal.inner, cmp.Or(c.err, err)
}

func (c *config) multi() bool { return c.metric == Multi }

// timeLimit returns the time for each board, or 0 for no limit.
func (c *config) timeLimit() time.Duration {
	if c.optimal {
		return c.time
	}
	return c.timeOr(DefaultTime)
}

// timeOr returns the time limit that was given, or 0 under an effort, or else a fallback.
func (c *config) timeOr(fallback time.Duration) time.Duration {
	if c.timeGiven || c.effort > 0 {
		return c.time
	}
	return fallback
}

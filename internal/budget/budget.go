// Package budget holds every search to its limits: a deadline or an amount of work, bytes,
// and cores.
//
// An engine reserves memory before it allocates, and asks [Budget.Interrupted] at least once
// a millisecond or so. That reads the clock and waits for no timer, since timers fire late on
// a busy machine, and never under WebAssembly, which has no preemption.
package budget

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"
)

// Resources are what all the runs of a solver, or of a server, share.
type Resources struct {
	Cores  *Pool
	Memory *Memory
}

// NewResources returns the given number of cores and bytes of memory. Zero asks for the default of either.
func NewResources(threads int, bytes int64) *Resources {
	if bytes == 0 {
		bytes = DefaultMemory()
	}
	return &Resources{NewPool(cmp.Or(threads, runtime.GOMAXPROCS(0))), NewMemory(bytes)}
}

// MaxEffort is the highest level of effort.
const MaxEffort = 7

// Effort returns the work that a level of effort stands for, as the time that it takes one core.
func Effort(level int) time.Duration { return time.Duration(math.Pow10(level)) * time.Millisecond }

// Forever is the time left when there is no limit. It is small enough for several to be added without overflow.
const Forever = time.Duration(math.MaxInt64 / 64)

// A Budget is what one run may use. Its time is either real or counted: a sum of the work
// done, at fixed prices, which is the same on every machine and every run. A copy shares the
// original's clock.
type Budget struct {
	*Resources
	ctx     context.Context
	start   time.Time
	limit   time.Duration
	counted *time.Duration // nil for real time
}

// Begin returns a Budget that ends with ctx, and at a deadline unless that is zero. An effort
// other than 0 takes the deadline's place. The calling goroutine counts as one of the cores
// until end is called.
func (r *Resources) Begin(ctx context.Context, deadline time.Time, effort int) (b Budget, end func()) {
	b = Budget{Resources: r, ctx: ctx, start: time.Now(), limit: Forever}
	if sooner, ok := ctx.Deadline(); ok && (deadline.IsZero() || sooner.Before(deadline)) {
		deadline = sooner
	}
	if effort > 0 {
		b.counted, b.limit = new(time.Duration), Effort(effort)
	} else if !deadline.IsZero() {
		b.limit = min(Forever, deadline.Sub(b.start))
	}
	r.Cores.Enter()
	return b, r.Cores.Leave
}

// Counted reports whether the time is counted work, so that the answer must be repeatable.
func (b Budget) Counted() bool { return b.counted != nil }

// Endless reports whether there is no limit of time or work.
func (b Budget) Endless() bool { return b.limit > Forever/2 }

// Now returns the time used so far.
func (b Budget) Now() time.Duration {
	if b.Counted() {
		return *b.counted
	}
	return time.Since(b.start)
}

// Left returns the time that remains.
func (b Budget) Left() time.Duration { return b.limit - b.Now() }

// Charge adds the price of some work to counted time. It does nothing if time is real.
func (b Budget) Charge(work time.Duration) {
	if b.Counted() {
		*b.counted += work
	}
}

// Within returns the Budget with no more than d left.
func (b Budget) Within(d time.Duration) Budget {
	if d < Forever/2 {
		b.limit = min(b.limit, b.Now()+d)
	}
	return b
}

// Less returns the Budget with its end brought forward by d.
func (b Budget) Less(d time.Duration) Budget {
	b.limit -= d
	return b
}

// Yield is called whenever a search checks for cancellation. A program with no preemption, as under WebAssembly,
// sets it before starting any search, so that other goroutines get a turn.
var Yield = func() {}

// Cancelled reports whether the run's context has ended.
func (b Budget) Cancelled() bool {
	Yield()
	return b.ctx.Err() != nil
}

// Interrupted reports whether a search should stop at once: the context has ended, or real time has run out. It
// may be called from any goroutine. Counted time never interrupts, as it is read only between pieces of work.
func (b Budget) Interrupted() bool { return b.Cancelled() || !b.Counted() && b.Left() <= 0 }

// Context returns a context that ends when the Budget is Interrupted.
func (b Budget) Context() (context.Context, context.CancelFunc) {
	if b.Counted() || b.Endless() {
		return b.ctx, func() {}
	}
	return WithDeadline(b.ctx, b.start.Add(b.limit))
}

// WithDeadline is context.WithDeadline, except that the context's Err reads the clock instead of waiting for a
// timer.
func WithDeadline(ctx context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	deadline, _ = ctx.Deadline()
	return clocked{ctx, deadline}, cancel
}

type clocked struct {
	context.Context
	deadline time.Time
}

func (c clocked) Err() error {
	Yield()
	err := c.Context.Err()
	if err == nil && time.Until(c.deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return err
}

// Scale returns d times x, or Forever if that is more.
func Scale(d time.Duration, x float64) time.Duration {
	return time.Duration(min(float64(d)*x, float64(Forever)))
}

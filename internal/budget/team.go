package budget

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Team is [Pool.For] for a job that shares out work every few microseconds, which is less than
// a sleeping thread takes to wake. Its helpers wait for the next round awake, for a while. A nil
// Team works alone.
type Team struct {
	pool    *Pool
	round   atomic.Pointer[round]
	present []atomic.Bool // by thread
	helpers sync.WaitGroup
}

type round struct {
	n          int64
	do         func(thread, i int)
	next, done atomic.Int64
}

// vigil is how long a helper spins waiting for work before it gives its core back.
const vigil = 2 * time.Millisecond

// Team returns a Team of the caller and whatever cores fall idle. The caller must Close it.
func (p *Pool) Team() *Team {
	return &Team{pool: p, present: make([]atomic.Bool, max(1, min(p.size, runtime.GOMAXPROCS(0))))}
}

// Size returns the most threads that the Team may use. They are numbered from 0.
func (t *Team) Size() int {
	if t == nil {
		return 1
	}
	return len(t.present)
}

// For calls do for each i below n, and returns when all calls have. It passes the number of the thread that makes
// the call, so that each thread can have its own scratch space. The caller is thread 0.
func (t *Team) For(n int, do func(thread, i int)) {
	if t.Size() == 1 || n == 1 {
		for i := range n {
			do(0, i)
		}
		return
	}
	r := &round{n: int64(n), do: do}
	t.round.Store(r)
	for thread := 1; thread < min(n, len(t.present)); thread++ {
		if !t.present[thread].Load() && t.pool.Acquire() {
			t.present[thread].Store(true)
			t.helpers.Go(func() { t.help(thread) })
		}
	}
	r.work(0)
	for spins := 0; r.done.Load() < r.n; spins++ {
		relax(spins)
	}
}

func (r *round) work(thread int) {
	for i := r.next.Add(1) - 1; i < r.n; i = r.next.Add(1) - 1 {
		r.do(thread, int(i))
		r.done.Add(1)
	}
}

// help works on rounds until the Team closes or falls quiet, or another job needs the core.
func (t *Team) help(thread int) {
	defer t.pool.Leave()
	defer t.present[thread].Store(false)
	var last *round
	for spins, since := 0, time.Now(); t.pool.idle.Load() >= 0; spins++ {
		switch r := t.round.Load(); {
		case r == nil:
			return
		case r != last:
			r.work(thread)
			last, spins, since = r, 0, time.Now()
		case relax(spins) && time.Since(since) > vigil:
			return
		}
	}
}

// relax lets other goroutines run on every 4,096th spin, and reports whether it did.
func relax(spins int) bool {
	if spins%4096 != 4095 {
		return false
	}
	runtime.Gosched()
	return true
}

// Close gives the helpers' cores back.
func (t *Team) Close() {
	t.round.Store(nil)
	t.helpers.Wait()
}

package budget

import (
	"sync"
	"sync/atomic"
)

// MaxCores is far more than any machine has.
const MaxCores = 4096

// A Pool shares a fixed number of cores among the searches and table builds that run at once.
// It is safe for concurrent use.
//
// Each job works on its own goroutine and acquires idle cores as it goes. So a list of easy
// boards keeps every core on a board of its own, and when one hard board is all that is
// left, the other cores move to it.
type Pool struct {
	size int
	idle atomic.Int32
}

// NewPool returns a pool of size cores, all idle. With a size of 0, a job runs on its caller's goroutine alone.
func NewPool(size int) *Pool {
	p := &Pool{size: size}
	p.idle.Store(int32(size))
	return p
}

// Size returns the number of cores.
func (p *Pool) Size() int { return p.size }

// Idle returns how many cores could be acquired just now.
func (p *Pool) Idle() int { return max(0, int(p.idle.Load())) }

// Enter counts the calling goroutine as busy. It never waits, so callers may outnumber the
// cores; none can be acquired while they do.
func (p *Pool) Enter() { p.idle.Add(-1) }

// Leave gives back a core taken by Enter or Acquire.
func (p *Pool) Leave() { p.idle.Add(1) }

// Acquire takes an idle core if there is one. It costs one load when there is not.
func (p *Pool) Acquire() bool {
	n := p.idle.Load()
	return n > 0 && p.idle.CompareAndSwap(n, n-1)
}

// Lend returns the caller's core to the pool while wait runs, and then takes it back.
func (p *Pool) Lend(wait func()) {
	p.Leave()
	defer p.Enter()
	wait()
}

// For calls do for each number below n, on the calling goroutine and on whatever cores fall
// idle meanwhile, and returns when all calls have.
func (p *Pool) For(n int, do func(i int)) {
	var next atomic.Int64
	var helpers sync.WaitGroup
	var work func()
	work = func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if i+1 < n && p.Acquire() {
				helpers.Go(func() {
					defer p.Leave()
					work()
				})
			}
			do(i)
		}
	}
	work()
	helpers.Wait()
}

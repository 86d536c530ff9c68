package budget

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestADeadlineIsReadFromTheClock(t *testing.T) {
	ctx, cancel := WithDeadline(context.Background(), time.Now().Add(time.Millisecond))
	defer cancel()
	deadline, _ := ctx.Deadline()
	for !time.Now().After(deadline) { // with no chance for a timer to fire
		continue
	}
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
		t.Error("the context has outlived its deadline")
	}
}

func TestCountedTimeIgnoresTheClock(t *testing.T) {
	b, end := NewResources(1, 1<<20).Begin(t.Context(), time.Now().Add(-time.Hour), 2)
	defer end()
	part := b.Within(30 * time.Millisecond)
	part.Charge(40 * time.Millisecond)
	if b.Left() != 60*time.Millisecond || part.Left() != -10*time.Millisecond || part.Interrupted() {
		t.Errorf("%v are left, and %v of the part", b.Left(), part.Left())
	}
}

func TestMemoryIsNeverOverdrawn(t *testing.T) {
	m := NewMemory(1000)
	var granted atomic.Int64
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for m.Reserve(7) {
				granted.Add(7)
			}
		})
	}
	all.Wait()
	if granted.Load() != 994 || m.Free() != 6 {
		t.Errorf("%d bytes were granted and %d are free", granted.Load(), m.Free())
	}
}

func TestAPoolLendsNoMoreThanItsCores(t *testing.T) {
	p := NewPool(3)
	p.Enter()
	var busy, calls atomic.Int32
	p.For(50, func(int) {
		if busy.Add(1) > 3 {
			t.Error("more than three calls run at once")
		}
		time.Sleep(100 * time.Microsecond)
		busy.Add(-1)
		calls.Add(1)
	})
	if calls.Load() != 50 || p.Idle() != 2 {
		t.Errorf("%d calls left %d cores idle", calls.Load(), p.Idle())
	}
}

func TestATeamDoesEachPieceOnceAndGivesItsCoresBack(t *testing.T) {
	p := NewPool(3)
	p.Enter()
	team := p.Team()
	calls, inUse := make([]int, 20), make([]atomic.Bool, team.Size())
	for range 500 {
		team.For(len(calls), func(thread, i int) {
			if inUse[thread].Swap(true) {
				t.Error("two calls at once have the same thread")
			}
			calls[i]++
			inUse[thread].Store(false)
		})
	}
	team.Close()
	if slices.Min(calls) != 500 || slices.Max(calls) != 500 || p.Idle() != 2 {
		t.Errorf("the calls were %v, and %d cores are idle", calls, p.Idle())
	}
}

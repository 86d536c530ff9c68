package ordered

import (
	"context"
	"sync/atomic"
	"testing"
	"time"
)

func numbers(n int, read *atomic.Int64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
			read.Add(1)
		}
	}
}

func TestOrderIsKeptAndMemoryBoundedBehindASlowItem(t *testing.T) {
	var read atomic.Int64
	m := Mapper[int, int]{Workers: 3, Capacity: 500, Weight: func(int) int { return 5 }}
	m.Do = func(_ context.Context, i int, _ func() int) int {
		if i%10_000 == 7 {
			time.Sleep(10 * time.Millisecond)
		}
		return -i
	}
	next := 0
	for got := range m.Map(t.Context(), numbers(30_000, &read)) {
		if got != -next || read.Load() > int64(next)+101 {
			t.Fatalf("result %d is %d, with %d items read", next, got, read.Load())
		}
		next++
	}
	if next != 30_000 {
		t.Errorf("%d results", next)
	}
}

func TestEachResultComesWithoutWaitingForMoreItems(t *testing.T) {
	answered := make(chan int)
	m := Mapper[int, int]{Workers: 2, Capacity: 9, Weight: func(int) int { return 1 }}
	m.Do = func(_ context.Context, i int, _ func() int) int { return i }
	for got := range m.Map(t.Context(), func(yield func(int) bool) {
		for i := 0; i < 50 && yield(i); i++ {
			if got := <-answered; got != i {
				t.Errorf("got %d, want %d", got, i)
			}
		}
	}) {
		answered <- got
	}
}

func TestCancellingYieldsTheItemsUnderWay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var read, started atomic.Int64
	m := Mapper[int, int]{Workers: 2, Capacity: 99, Weight: func(int) int { return 1 }}
	m.Do = func(ctx context.Context, i int, _ func() int) int {
		if started.Add(1) == 2 {
			cancel()
		}
		<-ctx.Done()
		return i
	}
	results := 0
	for range m.Map(ctx, numbers(1<<30, &read)) {
		results++
	}
	if results != 2 {
		t.Errorf("%d results", results)
	}
}

// After quick items a worker takes many at once. If it kept slow ones, their results would all wait for the last.
func TestSlowItemsAreGivenBack(t *testing.T) {
	const slow = 2000
	var read, begun atomic.Int64
	m := Mapper[int, int]{Workers: 2, Capacity: window, Weight: func(int) int { return 1 }}
	m.Do = func(ctx context.Context, i int, _ func() int) int {
		if i >= slow {
			begun.Add(1)
			select {
			case <-time.After(3 * batchTime):
			case <-ctx.Done():
			}
		}
		return i
	}
	m.Together = func(_ context.Context, items []int, _ func() int, done func(int, int)) {
		for at, i := range items {
			if i%3 == 0 && i < slow {
				done(at, i)
			}
		}
	}
	next := 0
	for got := range m.Map(t.Context(), numbers(slow+600, &read)) {
		if got != next {
			t.Fatalf("result %d is %d", next, got)
		}
		next++
		if got == slow+2 {
			if begun.Load() > 40 {
				t.Errorf("the third slow result waited until %d had begun", begun.Load())
			}
			break
		}
	}
}

package blocksearch

import (
	"errors"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// ErrInterrupted says that the budget's time ran out, or that its context ended.
var ErrInterrupted = errors.New("the search was interrupted")

// pollWork is how much work is done between two readings of the clock. One unit of work is to make, look up or store
// one word of a position. If every unit misses the cache, this much takes about a millisecond.
const pollWork = 1 << 13

// An account keeps one part of a search within the budget. It tracks the memory that the part has taken, so that all
// of it can be given back at once. It also counts the part's work, and checks the clock every pollWork units. It
// serves one goroutine at a time.
type account struct {
	budget      *budget.Budget
	reserved    int64
	allocations []*mem.Allocation
	work        int // the units done since the clock was last read
	interrupted bool
	// pause, if set, is called when the clock is read. It may wait, and reports whether to go on.
	pause func() bool
}

// part returns an empty account on the same budget, for memory that will be released before the rest.
func (a *account) part() account { return account{budget: a.budget, pause: a.pause} }

// spend records some work. Once it has seen the budget interrupted, it returns ErrInterrupted.
func (a *account) spend(work int) error {
	a.work += work
	if a.work < pollWork {
		return nil
	}
	return a.poll()
}

func (a *account) poll() error {
	if a.interrupted || a.budget.Interrupted() || a.pause != nil && !a.pause() {
		a.interrupted = true
		return ErrInterrupted
	}
	a.work = 0
	return nil
}

// reserve takes from the budget some bytes that the caller is about to allocate, or returns budget.ErrMemory.
func (a *account) reserve(bytes int) error {
	if !a.budget.Memory.Reserve(int64(bytes)) {
		return budget.ErrMemory
	}
	a.reserved += int64(bytes)
	return nil
}

// alloc returns n zero values, which last until the account is released. T must hold no pointers.
func alloc[T any](a *account, n int) ([]T, error) {
	var zero T
	bytes := n * int(unsafe.Sizeof(zero))
	if err := a.reserve(bytes); err != nil {
		return nil, err
	}
	allocation := mem.Alloc(bytes)
	a.allocations = append(a.allocations, allocation)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(allocation.Bytes))), n), nil
}

// free gives back the i'th allocation early.
func (a *account) free(i int) {
	bytes := int64(len(a.allocations[i].Bytes))
	a.allocations[i].Free()
	a.budget.Memory.Release(bytes)
	a.allocations[i], a.reserved = nil, a.reserved-bytes
}

// release gives all the memory back. The account can be used again.
func (a *account) release() {
	for _, allocation := range a.allocations {
		if allocation != nil {
			allocation.Free()
		}
	}
	a.budget.Memory.Release(a.reserved)
	a.allocations, a.reserved = nil, 0
}

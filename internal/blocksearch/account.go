package blocksearch

import (
	"errors"
	"unsafe"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// ErrInterrupted says that the budget's time ran out, or that its context ended.
var ErrInterrupted = errors.New("the search was interrupted")

// pollWork is the work between two readings of the clock. A unit is one word of a position that is
// made, looked up or stored, so this is a millisecond if every one misses the cache.
const pollWork = 1 << 13

// An account holds part of a search to a budget: it keeps the memory that the part has taken, and
// reads the clock as the part works. It serves one goroutine at a time.
type account struct {
	budget      *budget.Budget
	reserved    int64
	blocks      []*mem.Block
	work        int // since the clock was read
	interrupted bool
}

// spend records some work. Once it has seen the budget interrupted, it returns ErrInterrupted.
func (a *account) spend(work int) error {
	a.work += work
	if a.work < pollWork {
		return nil
	}
	return a.poll()
}

func (a *account) poll() error {
	if a.interrupted || a.budget.Interrupted() {
		a.interrupted = true
		return ErrInterrupted
	}
	a.work = 0
	return nil
}

// reserve takes bytes that the caller is about to allocate, or returns budget.ErrMemory.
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
	block := mem.Alloc(bytes)
	a.blocks = append(a.blocks, block)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(block.Bytes))), n), nil
}

// release gives all the memory back. The account can be used again.
func (a *account) release() {
	for _, block := range a.blocks {
		block.Free()
	}
	a.budget.Memory.Release(a.reserved)
	a.blocks, a.reserved = nil, 0
}

package budget

import (
	"errors"
	"sync/atomic"
)

// ErrMemory says that some work cannot be done within the memory allowed.
var ErrMemory = errors.New("not enough memory")

// Memory is an allowance of bytes. Whoever means to use a sizeable amount reserves it first,
// and does without if it is not there. It is safe for concurrent use.
type Memory struct {
	limit int64
	used  atomic.Int64
	evict func(bytes int64)
}

// NewMemory returns an allowance of limit bytes.
func NewMemory(limit int64) *Memory { return &Memory{limit: limit} }

// DefaultMemory returns half of the memory that is free on the machine or in its container,
// or a modest guess where that cannot be told.
func DefaultMemory() int64 {
	const addressable = 1 << (30 + 20*(^uint(0)>>63)) // 1 GiB on 32-bit machines
	if free := available(); free > 0 {
		return min(free/2, addressable)
	}
	return 1 << 30
}

// OnShortage sets the function that is called when a reservation does not fit. That function should drop cached
// data until the given number of bytes is free. OnShortage must be called before the Memory is shared.
func (m *Memory) OnShortage(evict func(bytes int64)) { m.evict = evict }

// Limit returns the whole allowance.
func (m *Memory) Limit() int64 { return m.limit }

// Free returns what is not reserved.
func (m *Memory) Free() int64 { return m.limit - m.used.Load() }

// MakeRoom drops cached data if fewer than n bytes are free, and reports whether n are free afterwards.
func (m *Memory) MakeRoom(n int64) bool {
	if n > m.Free() && m.evict != nil {
		m.evict(n)
	}
	return n <= m.Free()
}

// Reserve takes n bytes if there is room for them.
func (m *Memory) Reserve(n int64) bool {
	for m.MakeRoom(n) {
		used := m.used.Load()
		if n <= m.limit-used && m.used.CompareAndSwap(used, used+n) {
			return true
		}
	}
	return false
}

// Release gives n reserved bytes back.
func (m *Memory) Release(n int64) { m.used.Add(-n) }

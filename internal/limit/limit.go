// Package limit serves work that keeps its own data within a solver's memory, and that must tell the
// user when a limit has ended it.
package limit

import (
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

// Error says that time or memory ran out, and what would help. The public packages return it as a
// slide.LimitError.
type Error string

func (e Error) Error() string { return string(e) }

// OutOfMemory returns the phrase that begins a message about running out of a memory allowance.
func OutOfMemory(m *budget.Memory) string {
	return "the " + mem.Format(float64(m.Limit())) + " of memory ran out"
}

// A Lease is memory that is reserved a little at a time, and released all at once.
type Lease struct {
	Memory *budget.Memory
	held   int64
}

// Reserve adds some bytes to the lease, and reports whether there was room for them.
func (l *Lease) Reserve(bytes int64) bool {
	ok := l.Memory.Reserve(bytes)
	if ok {
		l.held += bytes
	}
	return ok
}

// Cover raises the lease to a total, if it is below that, and reports whether there was room.
func (l *Lease) Cover(total int64) bool { return total <= l.held || l.Reserve(total-l.held) }

// Release gives all the memory back, which ends the lease.
func (l *Lease) Release() { l.Memory.Release(l.held) }

package mem

import (
	"runtime/debug"
	"sync"
)

// process holds the memory limit of the whole process, and how much of that is mapped outside the heap.
var process struct {
	sync.Mutex
	limit, mapped int64
}

// leastHeap is the room that the runtime has for its own needs and for garbage, on top of
// what the engines reserve.
const leastHeap = 10 << 20

// LimitProcess has the garbage collector keep the heap and the mapped memory, together, near the given number of
// bytes. It is for a program that owns its process, never for the library.
func LimitProcess(bytes int64) {
	process.Lock()
	process.limit = bytes
	process.Unlock()
	Mapped(0)
}

// Mapped records a change in the bytes that are mapped outside the heap.
func Mapped(bytes int64) {
	process.Lock()
	defer process.Unlock()
	process.mapped += bytes
	if process.limit > 0 {
		debug.SetMemoryLimit(leastHeap + max(0, process.limit-process.mapped))
	}
}

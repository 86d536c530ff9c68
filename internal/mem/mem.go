// Package mem is what the engines need from the machine's memory: big allocations on huge pages, prefetching, and
// a limit on the whole process.
package mem

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// hugePage is the size below which an Allocation comes from Go's heap.
const hugePage = 2 << 20

// An Allocation is zeroed memory for numbers. A big one lies outside Go's heap, where it can have huge pages and
// does not tempt the collector to let the heap double.
type Allocation struct {
	Bytes  []byte
	mapped mmap.MMap // nil for memory from the heap
}

// Alloc returns n bytes, aligned for any number.
func Alloc(n int) *Allocation {
	// The mapping is private, since shared memory would get no huge pages. Windows would charge for that twice.
	if n >= hugePage && runtime.GOOS != "windows" {
		if b, err := mmap.MapRegion(nil, n, mmap.COPY, mmap.ANON, 0); err == nil {
			AdviseHuge(b)
			Mapped(int64(n))
			return &Allocation{b, b}
		}
	}
	words := make([]uint64, n/8+1)
	return &Allocation{Bytes: unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), n)}
}

// Free returns the memory to the system. No view of it may be used afterwards.
func (b *Allocation) Free() {
	if b.mapped != nil {
		_ = b.mapped.Unmap() // it fails only for memory that is not mapped
		Mapped(-int64(len(b.Bytes)))
	}
	*b = Allocation{}
}

// View returns an Allocation's memory as a slice of numbers.
func View[T uint16 | uint32 | uint64 | ~[3]uint64 | ~[4]uint64](b *Allocation) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes))), len(b.Bytes)/int(unsafe.Sizeof(zero)))
}

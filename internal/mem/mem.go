// Package mem is what the engines need from the machine's memory: big blocks on
// huge pages, prefetching, and a limit on the whole process.
package mem

import (
	"strconv"
	"unsafe"
)

// hugePage is the size below which a block comes from Go's heap.
const hugePage = 2 << 20

// Block is zeroed memory for numbers. A big one lies outside Go's heap, where it
// can have huge pages and does not tempt the collector to let the heap double.
type Block struct {
	Bytes  []byte
	mapped bool
}

// Alloc returns a block of n bytes, aligned for any number.
func Alloc(n int) *Block {
	if n >= hugePage {
		if b, ok := mapAnonymous(n); ok {
			Mapped(int64(n))
			return &Block{b, true}
		}
	}
	words := make([]uint64, n/8+1)
	return &Block{Bytes: unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), n)}
}

// Free returns the block to the system. No view of it may be used afterwards.
func (b *Block) Free() {
	if b.mapped {
		unmap(b.Bytes)
		Mapped(-int64(len(b.Bytes)))
	}
	*b = Block{}
}

// View returns a block's memory as a slice of numbers.
func View[T uint16 | uint32 | uint64 | ~[3]uint64 | ~[4]uint64](b *Block) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes))), len(b.Bytes)/int(unsafe.Sizeof(zero)))
}

// Format writes a number of bytes for people, such as "1.4 MiB".
func Format(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for bytes >= 1024 && len(units) > 1 {
		bytes, units = bytes/1024, units[1:]
	}
	switch {
	case bytes >= 1024:
		return strconv.FormatFloat(bytes, 'g', 2, 64) + " " + units[0]
	case bytes < 10 && bytes != float64(int(bytes)):
		return strconv.FormatFloat(bytes, 'f', 1, 64) + " " + units[0]
	}
	return strconv.FormatFloat(bytes, 'f', 0, 64) + " " + units[0]
}

package beam

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// admission chooses each layer of a Search from the children of the last.
type admission struct {
	// kept remembers boards of this layer and earlier ones, by part of their hashes. A new board overwrites
	// whatever was in its slot. Without this memory a beam goes round in circles at the first local minimum.
	kept  []uint32
	shift uint
	// surplus is how many children must be picked to get 256 that are new, judging by recent layers.
	surplus int

	counts    []int32
	addresses [64]uintptr
}

const (
	// keptLayers is about how many layers are remembered. Among walls local minima are deeper.
	keptLayers, keptAmongWalls = 8, 64
	leastKept                  = 1 << 10
	// sampled is about the most children that are counted to find the cutoff.
	sampled = 2048
)

func remembered(p grid.Puzzle) int {
	if p.Walls != nil {
		return keptAmongWalls
	}
	return keptLayers
}

// reset forgets every board, and makes room for about the given number.
func (a *admission) reset(boards int) {
	a.kept, a.surplus = resized(a.kept, 1<<bits.Len(uint(max(boards, leastKept)-1))), 256
	a.shift = uint(bits.LeadingZeros64(uint64(len(a.kept)))) + 1
	clear(a.kept)
}

// admit remembers a board, and reports whether it is new.
func (a *admission) admit(hash uint64) bool {
	slot, tag := &a.kept[hash>>(a.shift&63)], uint32(hash>>16)^uint32(hash)|1
	known := *slot == tag
	*slot = tag
	return !known
}

// choose returns about width of the best children that are new, in the order they came. It reuses
// the storage of chosen.
func (a *admission) choose(chosen []child, chunks []chunk, width int) []child {
	for quota := int((int64(width)*int64(a.surplus) + 128) >> 8); ; quota *= 4 {
		cutoff := a.cutoff(chunks, quota)
		chosen = resized(chosen, quota+quota/2+8)
		picked := 0
		for i := range chunks {
			picked = pick(chosen, picked, chunks[i].children, cutoff)
		}
		n := a.sift(chosen[:picked])
		a.surplus = min(384, (a.surplus+int(int64(picked+1)<<8/int64(n+1)))/2)
		if n > 0 || cutoff == math.MaxInt32 {
			return chosen[:n]
		}
	}
}

// pick copies the children that score no worse than cutoff into chosen, from index n on, while there is room. It
// returns the next free index.
func pick(chosen []child, n int, children []child, cutoff int32) int {
	for i := 0; i < len(children) && n < len(chosen); i++ {
		chosen[n] = children[i]
		n += int(uint64(int64(children[i].score)-int64(cutoff)-1) >> 63) // with no branch to mispredict
	}
	return n
}

// sift moves to the front the children that are new, and returns their number.
func (a *admission) sift(children []child) (n int) {
	const batch = len(a.addresses)
	for i := range children {
		if i%batch == 0 && len(a.kept) > 1<<15 {
			ahead := children[min(len(children), i+batch):min(len(children), i+2*batch)]
			for j := range ahead {
				a.addresses[j] = uintptr(unsafe.Pointer(&a.kept[ahead[j].hash>>(a.shift&63)]))
			}
			mem.Prefetch(a.addresses[:len(ahead)])
		}
		children[n] = children[i]
		fresh := 0
		if a.admit(children[i].hash) {
			fresh = 1
		}
		n += fresh
	}
	return n
}

// cutoff returns a score such that about quota children score no worse.
func (a *admission) cutoff(chunks []chunk, quota int) int32 {
	low, high, total := int32(math.MaxInt32), int32(math.MinInt32), 0
	for i := range chunks {
		low, high, total = min(low, chunks[i].best.score), max(high, chunks[i].worst), total+len(chunks[i].children)
	}
	if total <= quota {
		return math.MaxInt32
	}
	stride := total/sampled + 1
	shift := max(0, bits.Len32(uint32(high-low))-bits.Len(uint(min(4*total, 1024))))
	a.counts = resized(a.counts, int(high-low)>>shift+1)
	clear(a.counts)
	at := 0
	for i := range chunks {
		children := chunks[i].children
		for ; at < len(children); at += stride {
			a.counts[(children[at].score-low)>>shift]++
		}
		at -= len(children)
	}
	for bucket, count := range a.counts {
		quota -= int(count) * stride
		if quota <= 0 {
			return low + int32(bucket+1)<<shift - 1
		}
	}
	return math.MaxInt32
}

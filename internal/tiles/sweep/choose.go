package sweep

import (
	"math"
	"math/bits"
	"slices"
)

// chooser picks a stage's next layer. It keeps one node for each key. Otherwise the beam would fill with boards that
// differ only in tiles that do not matter yet, and stall.
type chooser struct {
	// spent, if not nil, has the keys of earlier layers, which may not come again.
	spent map[uint32]bool

	order, starts []int32
	seen          []uint32
	chosen        []bool
}

// zeroed returns n zeros, in the storage of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// hashSet is a set of hashes by open addressing. Its length is a power of two, and it must never fill up. Two
// boards with one hash only cost a beam one of them.
type hashSet []uint32

// add reports whether a hash is new.
func (set hashSet) add(hash uint32) bool {
	mask := uint32(len(set) - 1)
	hash |= 1 << 31
	for at := hash & mask; set[at] != hash; at = (at + 1) & mask {
		if set[at] == 0 {
			set[at] = hash
			return true
		}
	}
	return false
}

// choose appends to layer up to width of the best children, in the order they came. It takes only those whose
// oldest step, which has just dropped out of their histories, is the same as the best child's.
func (c *chooser) choose(layer, children []node, width int) []node {
	c.sort(children)
	c.seen = zeroed(c.seen, 1<<bits.Len(uint(2*min(width, len(children)))))
	c.chosen = zeroed(c.chosen, len(children))
	var best *node
	for _, i := range c.order {
		n := &children[i]
		if best != nil && n.oldest != best.oldest || c.spent != nil && c.spent[n.key] || !hashSet(c.seen).add(n.key) {
			continue
		}
		c.chosen[i] = true
		if best == nil {
			best = n
		}
		if c.spent != nil {
			c.spent[n.key] = true
		}
		width--
		if width == 0 {
			break
		}
	}
	for i, chosen := range c.chosen {
		if chosen {
			layer = append(layer, children[i])
		}
	}
	return layer
}

// sort orders the children's numbers by score, nearly enough, with a counting sort.
func (c *chooser) sort(children []node) {
	c.order = zeroed(c.order, len(children))
	if len(children) == 0 {
		return
	}
	low, high := int32(math.MaxInt32), int32(math.MinInt32)
	for i := range children {
		low, high = min(low, children[i].score), max(high, children[i].score)
	}
	shift := max(0, bits.Len32(uint32(high-low))-bits.Len(uint(min(2*len(children), 1024))))
	c.starts = zeroed(c.starts, int(high-low)>>shift+2)
	for i := range children {
		c.starts[(children[i].score-low)>>shift+1]++
	}
	for i := 1; i < len(c.starts); i++ {
		c.starts[i] += c.starts[i-1]
	}
	for i := range children {
		at := &c.starts[(children[i].score-low)>>shift]
		c.order[*at] = int32(i)
		*at++
	}
}

package blocksearch

import (
	"math"
	"math/bits"

	"github.com/slide/slide/internal/budget"
)

// A table is a hash map from positions to values, which numbers its entries in the order that they were added. So it
// can also serve as the queue of a breadth-first search. V must hold no pointers.
type table[K position, V any] struct {
	items      []entry[K, V]
	itemMemory account
	// The upper half of a slot is the upper half of a position's hash, which also says where the slot belongs. The
	// lower half is 1 more than the entry's number. So a failed look-up seldom reads an entry, and growing the table
	// reads none.
	slots      []uint64
	slotMemory account
}

type entry[K position, V any] struct {
	key   K
	value V
}

// newTable returns an empty table, which the caller must release. Call [table.makeRoom] before any look-up or
// addition.
func newTable[K position, V any](a *account) *table[K, V] {
	return &table[K, V]{itemMemory: a.part(), slotMemory: a.part()}
}

// release frees the table, which may be nil.
func (t *table[K, V]) release() {
	if t != nil {
		t.itemMemory.release()
		t.slotMemory.release()
		t.items, t.slots = nil, nil
	}
}

// makeRoom lets n more positions be added. After an error, the table may only be released.
func (t *table[K, V]) makeRoom(n int) error {
	need := len(t.items) + n
	if need > math.MaxInt32/4 {
		return budget.ErrMemory
	}
	if need > cap(t.items) {
		if err := t.growItems(max(need, 256, 2*cap(t.items))); err != nil {
			return err
		}
	}
	if 2*need <= len(t.slots) {
		return nil
	}
	old, oldMemory := t.slots, t.slotMemory
	defer oldMemory.release()
	t.slotMemory = oldMemory.part()
	slots, err := alloc[uint64](&t.slotMemory, 1<<bits.Len(uint(max(511, 2*need))))
	t.slots = slots
	for i := 0; err == nil && i < len(old); i++ {
		if old[i] != 0 {
			at := t.home(old[i])
			for slots[at] != 0 {
				at = (at + 1) & (len(slots) - 1)
			}
			slots[at] = old[i]
		}
		err = t.slotMemory.spend(1)
	}
	return err
}

// growItems moves the entries to an allocation with room for n.
func (t *table[K, V]) growItems(n int) error {
	old, oldMemory := t.items, t.itemMemory
	defer oldMemory.release()
	t.itemMemory = oldMemory.part()
	items, err := alloc[entry[K, V]](&t.itemMemory, n)
	t.items = items[:0]
	for done := 0; err == nil && done < len(old); done += pollWork {
		t.items = append(t.items, old[done:min(len(old), done+pollWork)]...)
		err = t.itemMemory.spend(pollWork / 8)
	}
	return err
}

func (t *table[K, V]) home(h uint64) int { return int(h >> 32 * uint64(len(t.slots)) >> 32) }

// slot returns the slot that a position has, or would have.
func (t *table[K, V]) slot(k K, h uint64) *uint64 {
	for at := t.home(h); ; at = (at + 1) & (len(t.slots) - 1) {
		if s := &t.slots[at]; *s == 0 || (*s^h)>>32 == 0 && t.items[uint32(*s)-1].key == k {
			return s
		}
	}
}

// find returns a position's number, or -1.
func (t *table[K, V]) find(k K) int { return int(uint32(*t.slot(k, hash(k)))) - 1 }

// number returns a position's number. A new position is first kept as the last entry, with the given value.
func (t *table[K, V]) number(k K, value V) int {
	h := hash(k)
	s := t.slot(k, h)
	if *s == 0 {
		t.items = append(t.items, entry[K, V]{k, value})
		*s = h&^math.MaxUint32 | uint64(len(t.items))
	}
	return int(uint32(*s)) - 1
}

// add reports whether a position is new, and if so keeps it as the last entry.
func (t *table[K, V]) add(k K, value V) bool {
	n := len(t.items)
	return t.number(k, value) == n
}

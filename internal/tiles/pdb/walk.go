package pdb

import (
	"runtime"
	"unsafe"

	"github.com/slide/slide/internal/mem"
)

// A single-tile table stores one bit of each value. The parity is that of the tiles' Manhattan distance,
// and the two together give the value modulo four, which tells the neighbours that are one lower from
// those that are one higher. So the whole value is found by walking down to the goal.

// maxValue is more than any entry can be.
const maxValue = 255

// A Walk finds the value of one entry.
type Walk struct {
	// Steps is the value, once Descend has returned.
	Steps int

	table *Table
	at    entry
	low   int // at's value modulo four
	moves moves
	next  entry  // the neighbour that is being tried
	bit   uint64 // the index of next's bit
}

// Walk returns the walk from the entry whose tiles are on the given cells.
func (t *Table) Walk(places []uint8, gap int) Walk { return t.walkFrom(t.entry(places, gap)) }

func (t *Table) walkFrom(e entry) Walk {
	w := Walk{table: t, at: e, next: e, bit: t.number(e)}
	for i, home := range t.homes {
		w.low ^= t.Distance(e.place(i), int(home)) & 1
	}
	return w
}

// Descend takes each walk to the goal. Nearly every step misses the cache, so the walks take their steps in turn,
// and their waits overlap.
func Descend(walks []Walk) error {
	var room [32]*Walk
	var addresses [len(room)]uintptr
	for len(walks) > 0 {
		going := room[:0]
		for ; len(walks) > 0 && len(going) < len(room); walks = walks[1:] {
			going = append(going, &walks[0])
		}
		for first := true; len(going) > 0; first = false {
			for i, w := range going {
				addresses[i] = uintptr(unsafe.Pointer(&w.table.bits[w.bit/8]))
			}
			mem.Prefetch(addresses[:len(going)])
			kept := going[:0]
			for _, w := range going {
				more, err := w.step(first)
				if err != nil {
					return err
				}
				if more {
					kept = append(kept, w)
				}
			}
			going = kept
		}
	}
	return nil
}

// step reads the entry that is being tried, moves there if it is lower, and picks the next to try.
// It reports whether the goal is still ahead.
func (w *Walk) step(first bool) (more bool, err error) {
	t, lower := w.table, (w.low-1)&3
	bit := t.bit(w.bit)
	if first || bit == lower>>1 {
		if first {
			w.low |= bit << 1
		} else {
			w.at, w.low, w.Steps = w.next, lower, w.Steps+1
		}
		if w.bit == t.goal {
			return false, nil
		}
		w.moves = t.moves(w.at)
	}
	var ok bool
	w.next, ok = t.neighbour(w.at, &w.moves)
	if !ok || w.Steps == maxValue {
		return false, ErrDamaged
	}
	w.bit = t.number(w.next)
	return true, nil
}

// bit returns the stored bit of the entry with some number.
func (t *Table) bit(n uint64) int {
	bit := int(t.bits[n/8]>>(n%8)) & 1
	runtime.KeepAlive(t) // collecting t would unmap its bits
	return bit
}

// moves iterates over an entry's moves. Those that bring a tile nearer its home come first.
type moves struct {
	region cells // the cells that the gap can reach
	tile   int
	away   cells // 0 in the first pass over the tiles, and every cell in the second
	left   cells // where that tile has yet to be tried
}

func (t *Table) moves(e entry) moves { return moves{region: t.index.region(e.set, e.gap), tile: -1} }

// neighbour returns the entry after the next of some moves, if there is one.
func (t *Table) neighbour(e entry, m *moves) (entry, bool) {
	for m.left == 0 {
		m.tile++
		if m.tile == len(t.homes) {
			if m.away != 0 {
				return e, false
			}
			m.tile, m.away = 0, ^cells(0)
		}
		from := e.place(m.tile)
		m.left = t.index.beside[from] & m.region & (t.index.nearer[t.homes[m.tile]][from] ^ m.away)
	}
	to := m.left.first()
	m.left &= m.left - 1
	return e.slide(m.tile, to), true
}

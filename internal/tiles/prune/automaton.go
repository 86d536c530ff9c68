// Package prune builds automata that recognise redundant paths (Taylor and Korf,
// 1993), so that a depth-first search need not try them.
//
// Put all paths in order, shorter first and then alphabetically. A path is
// redundant if an earlier one, its twin, has the same effect on the tiles and
// stays inside the rectangle that the path itself sweeps. Wherever the path can
// be played, then, so can its twin. The earliest shortest solution of a board
// contains no redundant stretch, or its twin would give an earlier one. So a
// search that skips all such stretches still finds a shortest solution, though
// not every one.
//
// The argument needs one gap, no walls, and single-tile moves.
package prune

import (
	"encoding/binary"
	"errors"

	"github.com/slide/slide/internal/tiles/grid"
)

// Automaton follows the steps of a path and says which may come next.
type Automaton struct {
	// Next holds four transitions for each state, one a direction. A path starts
	// by taking transition 0, which belongs to no state.
	Next []uint32
}

// State returns where in Next the transitions after this one begin.
func State(transition uint32) uint32 { return transition >> 4 }

// Allowed returns a bit for each direction that may follow a transition.
func Allowed(transition uint32) uint8 { return uint8(transition & 15) }

// After returns where in Next a path's last transition is, and whether the path is
// allowed.
func (a *Automaton) After(path grid.Path) (at uint32, allowed bool) {
	for d := range path.All() {
		if Allowed(a.Next[at])>>d&1 == 0 {
			return 0, false
		}
		at = State(a.Next[at]) + uint32(d)
	}
	return at, true
}

// Everything returns the automaton that only forbids undoing the last step. It
// keeps every shortest solution.
func Everything() *Automaton {
	const state = 4 << 4
	return &Automaton{[]uint32{state | 15, 0, 0, 0, state | 15&^2, state | 15&^1, state | 15&^8, state | 15&^4}}
}

// Bytes returns the automaton as it is stored.
func (a *Automaton) Bytes() []byte {
	data := make([]byte, 0, 4*len(a.Next))
	for _, transition := range a.Next {
		data = binary.LittleEndian.AppendUint32(data, transition)
	}
	return data
}

var errDamaged = errors.New("the automaton's contents are inconsistent")

// FromBytes is the inverse of Bytes.
func FromBytes(data []byte) (*Automaton, error) {
	if len(data) == 0 || len(data)%16 != 0 {
		return nil, errDamaged
	}
	a := &Automaton{make([]uint32, len(data)/4)}
	for i := range a.Next {
		a.Next[i] = binary.LittleEndian.Uint32(data[4*i:])
		if int(State(a.Next[i]))+4 > len(a.Next) {
			return nil, errDamaged
		}
	}
	return a, nil
}

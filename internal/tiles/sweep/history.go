package sweep

import (
	"math/bits"

	"github.com/slide/slide/internal/tiles/grid"
)

// history is a node's last steps, the newest lowest.
type history struct{ high, low uint64 }

const historySteps = 64

func (h history) push(d grid.Dir) history {
	return history{h.high<<2 | h.low>>62, h.low<<2 | uint64(d)}
}

// pop undoes push, given the step that push shifted out.
func (h history) pop(oldest grid.Dir) history {
	return history{h.high>>2 | uint64(oldest)<<62, h.low>>2 | h.high<<62}
}

// back returns the step taken i steps before the newest.
func (h history) back(i int) grid.Dir {
	word := h.low
	if i >= 32 {
		word = h.high
	}
	return grid.Dir(word>>(uint(i)*2%64)) & 3
}

// parted returns how many steps ago two nodes of one layer parted ways.
func (h history) parted(other history) int {
	if x := h.high ^ other.high; x != 0 {
		return 32 + (bits.Len64(x)+1)/2
	}
	return (bits.Len64(h.low^other.low) + 1) / 2
}

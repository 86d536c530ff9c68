package beam

import (
	"math/bits"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

// Copying a board for every node would take longer than scoring it. So each thread has one board,
// and a node is only the moves that lead to it. A layer is kept in the order of the search tree,
// so neighbours in it are close kin: to get from one node's board to the next, take back a few
// moves and make a few others.

// A move has a direction in its low two bits. In the multi-tile metric the next six bits have its number of steps,
// less one.
type move uint8

const maxPush = 64

func pushOf(d grid.Dir, steps int) move { return move(d) | move(steps-1)<<2 }

func (m move) dir() grid.Dir { return grid.Dir(m & 3) }
func (m move) steps() int    { return int(m>>2) + 1 }

// A node is a board in the search tree.
type node struct {
	// base is an ancestor, and trail has the moves from there, the first lowest. When a trail is
	// full, a copy of its node becomes the base of the children. The collector frees dead branches.
	base  *node
	trail uint64
	hash  uint64
	score int32
	depth int32
}

// A coding is how many bits a move takes in a trail.
type coding uint

const (
	singleCoding coding = 2
	multiCoding  coding = 8
)

// used returns how many bits of a node's trail are moves.
func (c coding) used(n *node) uint { return uint(n.depth-n.base.depth) * uint(c) }

func (c coding) at(trail uint64, bit uint) move { return move(trail>>(bit&63)) & (1<<c - 1) }

// path returns the steps from the root to a node.
func (c coding) path(n *node) (path grid.Path) {
	for ; n.base != nil; n = n.base {
		for bit := c.used(n); bit > 0; bit -= uint(c) {
			m := c.at(n.trail, bit-uint(c))
			for range m.steps() {
				path.Push(m.dir().Opposite())
			}
		}
	}
	return path.Reverse()
}

// A walker takes one board from node to node.
type walker struct {
	*score.Board
	coding coding
	// The board is the one that the first used bits of trail lead to from base.
	base  *node
	trail uint64
	used  uint

	descent []*node // the nodes whose trails are still to be followed, the last first
}

// visit makes the board that of a node.
func (w *walker) visit(n *node) {
	for w.base != n.base {
		if w.base.depth >= n.base.depth {
			w.follow(0, 0)
			w.base, w.trail, w.used = w.base.base, w.base.trail, w.coding.used(w.base)
		} else {
			w.descent, n = append(w.descent, n), n.base
		}
	}
	w.follow(n.trail, w.coding.used(n))
	for len(w.descent) > 0 {
		n, w.descent = w.descent[len(w.descent)-1], w.descent[:len(w.descent)-1]
		w.base, w.trail, w.used = n.base, 0, 0
		w.follow(n.trail, w.coding.used(n))
	}
}

// follow changes to another trail from the same base.
func (w *walker) follow(trail uint64, used uint) {
	shared := min(uint(bits.TrailingZeros64(trail^w.trail))&-uint(w.coding), used, w.used)
	if w.coding == singleCoding {
		w.Retrace(w.trail, shared, w.used)
		w.Walk(trail>>(shared&63), int(used-shared)/2)
	} else {
		for bit := w.used; bit > shared; bit -= uint(multiCoding) {
			w.push(multiCoding.at(w.trail, bit-uint(multiCoding)) ^ 1)
		}
		for bit := shared; bit < used; bit += uint(multiCoding) {
			w.push(multiCoding.at(trail, bit))
		}
	}
	w.trail, w.used = trail, used
}

func (w *walker) push(m move) {
	const eachStep = 0x5555555555555555
	for steps := m.steps(); steps > 0; steps -= 32 {
		w.Walk(uint64(m.dir())*eachStep, min(steps, 32))
	}
}

package kernel

import (
	"runtime"
	"time"

	"github.com/slide/slide/internal/tiles/prune"
)

// This is where a search spends its time.
//
// Judging one child takes a chain of dependent loads, the last of which often
// misses the cache, and ends in a branch that cannot be predicted. So children
// are made a batch at a time, in stages, each a loop over the whole batch with
// no branch in it:
//
//	spawn    copy each parent for each move that the board and the automaton
//	         allow, and make the move
//	request  find the entry of the moved tile's slot in one layer, and have the
//	         processor start to fetch it
//	sift     read the entries, charge the sums that rose, and drop the children
//	         that have run out of slack
//
// The last two are repeated for each layer, on the children still standing. A child
// that survives has been through every layer, so none of its values is stale. Between
// a request and its sift the caller works on another batch, and does not wait for memory.
//
// A node carries no indices, only the tiles' places. That keeps it at six words
// however many tables there are, and a vector unit computes eight indices from
// scratch faster than a scalar one updates two. The batch is stored by column
// for the same reason. expand.go has the stages in plain Go, and the
// assembly files have them for AVX2, AVX-512 and NEON; all give identical results.

// MaxBatch is the most parents that a Batch can expand at once.
const MaxBatch = 256

// A column holds one word of every node in a batch. It has room for four children a parent, and for the last
// vector to run past the end.
type column [4*MaxBatch + 8]uint64

type columns [nodeWords]column

// scratch holds what one pass of a stage leaves for the next.
type scratch struct {
	addresses [len(column{})]uintptr
	orders    column
	moves     [len(column{}) + 24]uint16 // a parent's number, above two bits of direction
	narrow    narrowScratch              //nolint:unused // the assembly uses it
}

// A variant is one implementation of the stages: plain Go, or one kind of assembly.
type variant struct {
	name    string
	spawn   func(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)
	request func(b *board, l *layer, s *scratch, nodes *columns, n int)
	sift    func(b *board, l *layer, s *scratch, nodes *columns, n int) int
	// ready fills in the parts of a heuristic that only this variant uses, and reports whether the variant can run
	// that heuristic.
	ready func(h *Heuristic) bool
	// lookUp is roughly how long it takes to look a node up in one layer.
	lookUp time.Duration
}

// kernels are the variants that this processor can run, the fastest first.
var kernels = append(vectorKernels(), variant{"plain", spawn, request, sift, func(*Heuristic) bool { return true }, 25})

// Batch is a list of nodes that can be replaced by their children. The zero
// Batch is empty.
type Batch struct {
	sides   [2]columns
	scratch scratch
	side, n int
	layer   int           // the layer whose entries have been requested
	_       [64 - 24]byte // to fill a cache line
}

// Len returns the number of nodes.
func (b *Batch) Len() int { return b.n }

// Truncate drops all but the first n nodes.
func (b *Batch) Truncate(n int) { b.n = n }

// At returns node i.
func (b *Batch) At(i int) Node {
	c := &b.sides[b.side&1]
	return Node{c[0][i], c[1][i], c[2][i], c[3][i], c[4][i], c[5][i]}
}

// Add appends nodes.
func (b *Batch) Add(nodes ...Node) {
	c, at := &b.sides[b.side&1], b.n
	for i := range nodes {
		n := &nodes[i]
		c[0][at], c[1][at], c[2][at], c[3][at], c[4][at], c[5][at] = n[0], n[1], n[2], n[3], n[4], n[5]
		at++
	}
	b.n = at
}

// Spill moves all but the first n nodes to the end of stack.
func (b *Batch) Spill(stack []Node, n int) []Node {
	c := &b.sides[b.side&1]
	for i := n; i < b.n; i++ {
		stack = append(stack, Node{})
		n := &stack[len(stack)-1]
		n[0], n[1], n[2], n[3], n[4], n[5] = c[0][i], c[1][i], c[2][i], c[3][i], c[4][i], c[5][i]
	}
	b.n = min(b.n, n)
	return stack
}

// Expand replaces the nodes, of which there may be up to MaxBatch, by those of their children that have slack
// left. It returns how many children it made, pruned ones included, and their greatest depth.
func (b *Batch) Expand(h *Heuristic, automaton *prune.Automaton) (made, deepest int) {
	made, deepest = b.Spawn(h, automaton)
	for b.Sift(h) {
	}
	return made, deepest
}

// Spawn is the first step of Expand. The rest are calls of Sift. Each step ends by requesting
// table entries, so the caller should do other work before the next.
func (b *Batch) Spawn(h *Heuristic, automaton *prune.Automaton) (made, deepest int) {
	parents, children := &b.sides[b.side&1], &b.sides[^b.side&1]
	made, deepest = h.kernel.spawn(&h.board, automaton.Next, &b.scratch, children, parents, b.n)
	b.side, b.n, b.layer = b.side^1, made, 0
	if made > 0 {
		h.kernel.request(&h.board, &h.layers[0], &b.scratch, children, made)
	}
	return made, deepest
}

// Sift takes the children through one layer, and reports whether they need another.
func (b *Batch) Sift(h *Heuristic) (more bool) {
	nodes := &b.sides[b.side&1]
	if b.n > 0 {
		b.n = h.kernel.sift(&h.board, &h.layers[b.layer], &b.scratch, nodes, b.n)
	}
	b.layer++
	more = b.n > 0 && b.layer < len(h.layers)
	if more {
		h.kernel.request(&h.board, &h.layers[b.layer], &b.scratch, nodes, b.n)
	} else if h.inversions != nil { // inversions come last, since they cost more than a layer
		b.n = h.inversions.sift(nodes, b.n)
	}
	runtime.KeepAlive(h) // collecting h would unmap its tables
	return more
}

// LookUpTime returns roughly how long this processor's kernel takes to look a node up in
// one layer.
func LookUpTime() time.Duration { return kernels[0].lookUp }

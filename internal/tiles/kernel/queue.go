package kernel

import (
	"math/bits"
	"slices"
)

const (
	// QueueRoom is how many nodes a Queue can hold.
	QueueRoom = 1<<14 - 1
	// ranks is how many levels of promise the queue tells apart: one for each bit of a word.
	ranks = 64
	// Promise is measured in 256ths of a step, and a rank spans four steps.
	rankShift = 10
)

// Queue holds nodes in order of promise.
//
// A table's value falls short of the true distance by an amount that shrinks, more or
// less evenly, on the way to the goal. So a solution spends its slack at a steady rate,
// and a node is promising if it has more left than that rate would have left it.
type Queue struct {
	// Each rank is a list of places in nodes, which ends in 0.
	nodes  [QueueRoom + 1]Node
	next   [QueueRoom + 1]uint16
	first  [ranks]uint16
	filled uint64 // a bit for each rank that has a node

	free []uint16 // places that have been used and are empty, the latest last
	used int      // the last place that has been used
	rate int      // the steps that one unit of Slack should last, times 256
	base int      // the promise of the lowest rank
}

// exactSteps is how many of a solution's last steps usually spend no slack.
const exactSteps = 16

// Reset leaves only a root in the queue, for a search for solutions of the given length.
func (q *Queue) Reset(root Node, length int) {
	q.first, q.filled, q.free, q.used = [ranks]uint16{}, 0, q.free[:0], 0
	q.rate = 256 * max(1, length-exactSteps) / max(1, root.Slack())
	q.base = root.Slack()*q.rate - ranks/2<<rankShift
	q.nodes[1], q.next[1], q.first[0], q.filled, q.used = root, 0, 1, 1, 1
}

// Len returns the number of nodes.
func (q *Queue) Len() int { return q.used - len(q.free) }

// Take empties a batch into the queue, which must have room.
func (q *Queue) Take(b *Batch) {
	for len(q.free) < b.n {
		q.used++
		q.free = append(q.free, uint16(q.used))
	}
	c, places := &b.sides[b.side&1], q.free[len(q.free)-b.n:]
	q.free, b.n = q.free[:len(q.free)-b.n], 0
	places = places[:min(len(places), len(column{}))]
	rate, base, rankOf := q.rate, q.base, b.scratch.moves[:len(places)]
	for i, at := range places {
		n, slack, state := &q.nodes[at&QueueRoom], c[wordSlack][i], c[wordState][i]
		n[wordPlaces], n[wordMorePlaces] = c[wordPlaces][i], c[wordMorePlaces][i]
		n[wordValues], n[wordTrail] = c[wordValues][i], c[wordTrail][i]
		n[wordSlack], n[wordState] = slack, state
		promise := totalSlack(slack)*rate + int(uint16(state>>depthShift))<<8 - base
		rankOf[i] = uint16(max(0, min(ranks-1, promise>>rankShift)))
	}
	filled := q.filled
	for i, at := range places {
		rank := rankOf[i] % ranks
		q.next[at&QueueRoom], q.first[rank] = q.first[rank], at
		filled |= 1 << rank
	}
	q.filled = filled
}

// Give fills an empty batch with the n most promising nodes, or all there are.
func (q *Queue) Give(b *Batch, n int) {
	c, places := &b.sides[b.side&1], q.remove(n)
	b.n = len(places)
	for i, at := range places[:min(len(places), MaxBatch)] {
		n := &q.nodes[at&QueueRoom]
		c[0][i], c[1][i] = n[0], n[1]
		c[2][i], c[3][i] = n[2], n[3]
		c[4][i], c[5][i] = n[4], n[5]
	}
}

// remove frees the places of up to n nodes and returns them, the most promising first.
func (q *Queue) remove(n int) (places []uint16) {
	before := len(q.free)
	q.free = slices.Grow(q.free, n)[:before+min(n, q.Len())]
	places = q.free[before:]
	for i := 0; i < len(places); {
		rank := uint(bits.Len64(q.filled)-1) % ranks
		at := q.first[rank]
		for ; at != 0 && i < len(places); i++ {
			places[i], at = at, q.next[at&QueueRoom]
		}
		q.first[rank] = at
		if at == 0 {
			q.filled &^= 1 << rank
		}
	}
	return places
}

// AppendTo empties the queue onto a stack, the most promising node last.
func (q *Queue) AppendTo(stack []Node) []Node {
	stack = slices.Grow(stack, q.Len())
	for _, at := range slices.Backward(q.remove(q.Len())) {
		stack = append(stack, q.nodes[at&QueueRoom])
	}
	return stack
}

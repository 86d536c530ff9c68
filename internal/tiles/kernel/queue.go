package kernel

import "unsafe"

// ranks is how many degrees of promise a Queue tells apart.
const ranks = 512

// Queue holds nodes in order of promise.
//
// A table's value falls short of the true distance by an amount that shrinks, more or
// less evenly, on the way to the goal. So a solution spends its slack at a steady rate,
// and a node is promising if it has more left than that rate would have left it.
type Queue struct {
	nodes []queued // the first stands for none
	free  int32
	first [ranks]int32 // of each rank's list
	top   int          // no rank above it has a node
	n     int
	rate  int // the steps that one unit of Slack should last, times 256
}

type queued struct {
	Node
	next int32
	_    [3]int32 // so that it is one cache line
}

// exactSteps is how many of a solution's last steps usually spend no slack.
const exactSteps = 16

// Reset empties the queue, and adds the root of a search for solutions of a length.
func (q *Queue) Reset(root Node, length int) {
	clear(q.first[:])
	q.nodes, q.free, q.n = append(q.nodes[:0], queued{}, queued{Node: root}), 0, 1
	q.rate = 256 * max(1, length-exactSteps) / max(1, root.Slack())
	q.top, q.first[0] = 0, 1
}

// Len returns the number of nodes.
func (q *Queue) Len() int { return q.n }

// Take empties a batch into the queue.
func (q *Queue) Take(b *Batch) {
	c := &b.sides[b.side&1]
	for spare := len(q.nodes) - 1 - q.n; spare < b.n; spare++ {
		q.nodes, q.free = append(q.nodes, queued{next: q.free}), int32(len(q.nodes))
	}
	nodes, free, top, rate := unsafe.Pointer(&q.nodes[0]), q.free, q.top, q.rate
	for i := range min(b.n, len(column{})) {
		slack, state := c[wordSlack][i], c[wordState][i]
		rank := min(ranks-1, uint(totalSlack(slack)*rate)>>8+uint(uint16(state>>depthShift)))
		at, n := free, queuedAt(nodes, free)
		free, n.next, q.first[rank], top = n.next, q.first[rank], at, max(top, int(rank))
		n.Node[wordSlack], n.Node[wordState] = slack, state
		n.Node[wordPlaces], n.Node[wordMorePlaces] = c[wordPlaces][i], c[wordMorePlaces][i]
		n.Node[wordValues], n.Node[wordTrail] = c[wordValues][i], c[wordTrail][i]
	}
	q.free, q.top, q.n, b.n = free, top, q.n+b.n, 0
}

func queuedAt(nodes unsafe.Pointer, at int32) *queued {
	return (*queued)(unsafe.Add(nodes, uintptr(at)*unsafe.Sizeof(queued{})))
}

// Give fills an empty batch with the n most promising nodes, or all there are.
func (q *Queue) Give(b *Batch, n int) {
	c := &b.sides[b.side&1]
	b.n = min(n, q.n, MaxBatch)
	nodes, free, top := unsafe.Pointer(&q.nodes[0]), q.free, q.top
	at := q.first[top]
	for i := range min(b.n, MaxBatch) {
		for at == 0 {
			q.first[top%ranks] = 0
			top--
			at = q.first[top%ranks]
		}
		n := queuedAt(nodes, at)
		at, n.next, free = n.next, free, at
		c[0][i], c[1][i] = n.Node[0], n.Node[1]
		c[2][i], c[3][i] = n.Node[2], n.Node[3]
		c[4][i], c[5][i] = n.Node[4], n.Node[5]
	}
	q.first[top], q.free, q.top, q.n = at, free, top, q.n-b.n
}

// AppendTo appends the nodes to a stack, the most promising last.
func (q *Queue) AppendTo(stack []Node) []Node {
	for _, at := range q.first[:q.top+1] {
		for ; at != 0; at = q.nodes[at].next {
			stack = append(stack, q.nodes[at].Node)
		}
	}
	return stack
}

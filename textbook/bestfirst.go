package textbook

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/slide/slide"
)

// bestFirst is BFS, DFS, greedy search, A* and weighted A*. They are one loop, and differ
// only in which node leaves the frontier next.
func (r *run) bestFirst() (*node, error) {
	frontier := r.newFrontier()
	marks := map[slide.Board]int{} // the fewest moves that each marked board was reached in
	// fresh marks a node's board and returns true, unless the board is marked already. A* and weighted A*
	// mark it again if this node reaches it in fewer moves.
	fresh := func(n *node) bool {
		if r.Repeats != Graph {
			return true
		}
		if g, marked := marks[n.Board]; marked && (g <= n.G || r.Method != AStar && r.Method != Weighted) {
			return false
		}
		marks[n.Board] = n.G
		return true
	}
	keep := func(child *node) bool {
		if r.Mark == OnInsertion {
			return fresh(child)
		}
		g, marked := marks[child.Board]
		return !marked || child.G < g && (r.Method == AStar || r.Method == Weighted)
	}

	root := r.generate(r.Start, nil, slide.Move{})
	keep(root)
	for children := []*node{root}; ; {
		for _, child := range children {
			if r.GoalTest == OnInsertion && r.Goal.Reached(child.Board) {
				return child, nil
			}
		}
		frontier.add(children)
		if err := r.hold(frontier.Len(), frontier.Len()+int(r.stats.Expanded)); err != nil {
			return nil, err
		}

		n := frontier.take()
		for n != nil && (r.Mark == OnRemoval && !fresh(n) || r.Repeats == Graph && n.G > marks[n.Board]) {
			n = frontier.take() // another node got to that one's board first, or in fewer moves
		}
		if n == nil {
			return nil, nil
		}
		r.bound = max(r.bound, r.priority(n))
		if r.GoalTest == OnRemoval && r.Goal.Reached(n.Board) {
			return n, nil
		}
		var err error
		children, err = r.expand(n, keep)
		if err != nil {
			return nil, err
		}
	}
}

// priority is what the frontier is ordered by. The least leaves first.
func (r *run) priority(n *node) float64 {
	switch r.Method {
	case Greedy:
		return n.H
	case Weighted:
		return float64(n.G) + r.Weight*n.H
	default: // H is 0 for the uninformed methods
		return float64(n.G) + n.H
	}
}

// frontier is the nodes that wait to be expanded.
type frontier interface {
	add(children []*node)
	take() *node // returns nil if the frontier is empty
	Len() int
}

func (r *run) newFrontier() frontier {
	switch r.Method {
	case BFS:
		return new(queue)
	case DFS:
		return new(stack)
	default:
		return &priorityQueue{run: r}
	}
}

type queue []*node

func (q *queue) Len() int             { return len(*q) }
func (q *queue) add(children []*node) { *q = append(*q, children...) }

func (q *queue) take() (n *node) {
	if len(*q) > 0 {
		n, *q = (*q)[0], (*q)[1:]
	}
	return n
}

type stack []*node

func (s *stack) Len() int { return len(*s) }

// add pushes the children in reverse, so that the first is on top.
func (s *stack) add(children []*node) {
	for _, child := range slices.Backward(children) {
		*s = append(*s, child)
	}
}

func (s *stack) take() (n *node) {
	if last := len(*s) - 1; last >= 0 {
		n, *s = (*s)[last], (*s)[:last]
	}
	return n
}

// priorityQueue is a binary heap.
type priorityQueue struct {
	stack
	run *run
}

func (q *priorityQueue) Swap(i, j int) { q.stack[i], q.stack[j] = q.stack[j], q.stack[i] }
func (q *priorityQueue) Push(n any)    { q.stack = append(q.stack, n.(*node)) }
func (q *priorityQueue) Pop() any      { return q.stack.take() }

func (q *priorityQueue) Less(i, j int) bool {
	a, b := q.stack[i], q.stack[j]
	tie := 0
	switch q.run.Ties {
	case Newest:
		tie = cmp.Compare(b.ID, a.ID)
	case Deepest:
		tie = b.G - a.G
	case Shallowest:
		tie = a.G - b.G
	case Oldest:
	}
	return cmp.Or(cmp.Compare(q.run.priority(a), q.run.priority(b)), tie, cmp.Compare(a.ID, b.ID)) < 0
}

func (q *priorityQueue) add(children []*node) {
	for _, child := range children {
		heap.Push(q, child)
	}
}

func (q *priorityQueue) take() *node {
	if q.Len() == 0 {
		return nil
	}
	return heap.Pop(q).(*node)
}

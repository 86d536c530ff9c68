package textbook

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/slide/slide"
)

// bestFirst is BFS, DFS, greedy search, A* and weighted A*. They differ
// only in which node leaves the frontier next.
func (r *run) bestFirst() (*node, error) {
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
	remembered := func() int { return int(r.stats.Expanded) }
	return r.explore(root, remembered, func(n *node) ([]*node, error) {
		if r.Mark == OnRemoval && !fresh(n) || r.Repeats == Graph && n.G > marks[n.Board] {
			return nil, nil // another node got to this one's board first, or in fewer moves
		}
		return r.expand(n, keep)
	})
}

// explore puts the root in a frontier, and replaces the node whose turn it is by its children until it finds a goal
// or none is left. remembered returns how many boards are in memory besides those of the frontier.
func (r *run) explore(root *node, remembered func() int, expand func(*node) ([]*node, error)) (goal *node, err error) {
	waiting := &frontier{run: r}
	for children := []*node{root}; err == nil; {
		for _, child := range children {
			if r.GoalTest == OnInsertion && r.Goal.Reached(child.Board) {
				return child, nil
			}
		}
		waiting.add(children)
		if err := r.hold(waiting.Len(), waiting.Len()+remembered()); err != nil || waiting.Len() == 0 {
			return nil, err
		}
		n := waiting.take()
		r.bound = max(r.bound, r.priority(n))
		if r.GoalTest == OnRemoval && r.Goal.Reached(n.Board) {
			return n, nil
		}
		children, err = expand(n)
	}
	return nil, err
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

// frontier is the nodes that wait to be expanded. It is a queue for BFS, a stack for the depth-first
// methods, and a binary heap for the rest.
type frontier struct {
	nodes []*node
	run   *run
}

func (f *frontier) add(children []*node) {
	switch {
	case f.run.Method == BFS:
		f.nodes = append(f.nodes, children...)
	case f.run.Method.depthFirst(): // in reverse, so that the first child is on top
		f.nodes = append(f.nodes, children...)
		slices.Reverse(f.nodes[len(f.nodes)-len(children):])
	default:
		for _, child := range children {
			heap.Push(f, child)
		}
	}
}

func (f *frontier) take() (n *node) {
	switch {
	case f.run.Method == BFS:
		n, f.nodes = f.nodes[0], f.nodes[1:]
	case f.run.Method.depthFirst():
		n = f.Pop().(*node)
	default:
		n = heap.Pop(f).(*node)
	}
	return n
}

func (f *frontier) Len() int      { return len(f.nodes) }
func (f *frontier) Swap(i, j int) { f.nodes[i], f.nodes[j] = f.nodes[j], f.nodes[i] }
func (f *frontier) Push(n any)    { f.nodes = append(f.nodes, n.(*node)) }

func (f *frontier) Pop() any {
	n := f.nodes[len(f.nodes)-1]
	f.nodes = f.nodes[:len(f.nodes)-1]
	return n
}

func (f *frontier) Less(i, j int) bool {
	a, b := f.nodes[i], f.nodes[j]
	tie := 0
	switch f.run.Ties {
	case Newest:
		tie = cmp.Compare(b.ID, a.ID)
	case Deepest:
		tie = b.G - a.G
	case Shallowest:
		tie = a.G - b.G
	case Oldest:
	}
	return cmp.Or(cmp.Compare(f.run.priority(a), f.run.priority(b)), tie, cmp.Compare(a.ID, b.ID)) < 0
}

package textbook

import (
	"errors"
	"slices"

	"github.com/slide/slide"
)

// meet is breadth-first search from both ends. The side with the smaller frontier grows by
// a whole layer at a time. Until the sides touch, every solution is longer than their two
// depths together, so the first board that they share lies on a shortest one.
func (r *run) meet() (*node, error) {
	goal, err := r.Goal.For(r.Start)
	if err != nil {
		return nil, err
	}
	if slices.Contains(goal.Tiles(), slide.Wildcard) {
		return nil, errors.New("bidirectional search needs one board to start back from, so the goal cannot have wildcards; " +
			"use another algorithm")
	}
	var layers [2][]*node // forward and backward
	var seen [2]map[slide.Board]*node
	for side, b := range []slide.Board{r.Start, goal} {
		root := r.generate(b, nil, slide.Move{})
		layers[side], seen[side] = []*node{root}, map[slide.Board]*node{b: root}
	}
	if r.Start == goal {
		return layers[0][0], nil
	}
	for len(layers[0]) > 0 && len(layers[1]) > 0 {
		r.bound++
		side := 0
		if len(layers[1]) < len(layers[0]) {
			side = 1
		}
		var next []*node
		for i, n := range layers[side] {
			children, err := r.expand(n, func(child *node) bool { return seen[side][child.Board] == nil })
			for _, child := range children {
				seen[side][child.Board] = child
				if seen[1-side][child.Board] != nil {
					return r.join(seen[0][child.Board], seen[1][child.Board]), nil
				}
			}
			next = append(next, children...)
			waiting := len(layers[side]) - i - 1 + len(next) + len(layers[1-side])
			if err := errors.Join(err, r.hold(waiting, len(seen[0])+len(seen[1]))); err != nil {
				return nil, err
			}
		}
		layers[side] = next
	}
	return nil, nil
}

// join carries a forward path on along a backward one that ends at the same board.
func (r *run) join(forward, backward *node) *node {
	for ; backward.parent != nil; backward = backward.parent {
		for _, m := range forward.Board.MovesIn(r.Metric) {
			if next, _ := forward.Board.Apply(m); next == backward.parent.Board {
				forward = &node{Node: Node{Board: next, Move: m}, parent: forward}
				break
			}
		}
	}
	return forward
}

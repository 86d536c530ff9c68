package textbook

import (
	"cmp"
	"math"
	"slices"

	"github.com/slide/slide"
)

// recurse is recursive best-first search (Korf, 1993), as Russell and Norvig give it. It expands
// nodes in the order of A*, but remembers only one path and its siblings. When it leaves a subtree
// for a better one it forgets it, all but the least g + h at its edge.
func (r *run) recurse() (*node, error) {
	root := r.generate(r.Start, nil, slide.Move{})
	r.skipped = true // this search can never prove that there is no solution
	goal, _, err := r.descend(valued{root, r.priority(root)}, math.Inf(1), 1)
	return goal, err
}

// valued is a node with the least cost that a solution through it is known to have.
type valued struct {
	*node
	f float64
}

// descend searches below a node until all that is left there costs more than the limit, and then returns
// the least such cost. held is how many nodes are in memory for the path to this one.
func (r *run) descend(n valued, limit float64, held int) (goal *node, f float64, err error) {
	r.bound = max(r.bound, n.f)
	if r.Goal.Reached(n.Board) {
		return n.node, n.f, nil
	}
	made, err := r.expand(n.node, func(*node) bool { return true })
	var children []valued
	for _, child := range made {
		if r.GoalTest == OnInsertion && r.Goal.Reached(child.Board) {
			return child, n.f, nil
		}
		children = append(children, valued{child, max(n.f, r.priority(child))})
	}
	held += len(children)
	for err = cmp.Or(err, r.hold(held, 4*held)); err == nil && goal == nil; {
		slices.SortStableFunc(children, func(a, b valued) int { return cmp.Compare(a.f, b.f) })
		if len(children) == 0 || math.IsInf(children[0].f, 1) {
			return nil, math.Inf(1), nil
		} else if children[0].f > limit {
			return nil, children[0].f, nil
		}
		alternative := limit
		if len(children) > 1 {
			alternative = min(limit, children[1].f)
		}
		goal, children[0].f, err = r.descend(children[0], alternative, held)
	}
	return goal, n.f, err
}

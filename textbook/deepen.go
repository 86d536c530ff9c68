package textbook

import (
	"math"

	"github.com/slide/slide"
)

// deepen is IDDFS and IDA*: depth-first searches that go no further than a limit on
// g + h. Each time one fails, the limit rises to the least value that it cut off. With no
// heuristic, that is simply the next depth.
func (r *run) deepen() (*node, error) {
	limit := r.estimate(r.Start)
	for r.skipped = math.IsInf(limit, 1); !math.IsInf(limit, 1); {
		r.bound = limit
		goal, next, err := r.within(limit)
		if goal != nil || err != nil {
			return goal, err
		}
		limit = next
	}
	return nil, nil
}

// within is one such search. Without a goal, it returns the next limit.
func (r *run) within(limit float64) (goal *node, next float64, err error) {
	const rounding = 1e-9
	next = math.Inf(1)
	marks := map[slide.Board]int{r.Start: 0} // for graph search: the least depth of each
	keep := func(child *node) bool {
		if f := r.priority(child); f > limit+rounding {
			next, r.skipped = min(next, f), r.skipped || math.IsInf(f, 1)
			return false
		}
		if r.Repeats == Graph {
			if g, marked := marks[child.Board]; marked && g <= child.G {
				return false
			}
			marks[child.Board] = child.G
		}
		return true
	}

	remembered := func() int { return len(marks) }
	goal, err = r.explore(r.generate(r.Start, nil, slide.Move{}), remembered, func(n *node) ([]*node, error) {
		if r.Method == IDDFS && float64(n.G) == limit { // its children would all be too deep
			next = limit + 1
			return nil, nil
		}
		return r.expand(n, keep)
	})
	return goal, next, err
}

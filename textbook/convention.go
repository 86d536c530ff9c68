package textbook

import (
	"cmp"

	"github.com/slide/slide"
)

// Convention is a source whose details a [Search] follows, where its own fields leave them open.
type Convention string

// The conventions.
const (
	Korf      Convention = "korf"      // Korf's paper on IDA* (1985)
	AIMA      Convention = "aima"      // Russell and Norvig, fourth edition, and its Python code
	Princeton Convention = "princeton" // the 8-puzzle assignment of Sedgewick and Wayne's course
)

// Conventions returns every Convention.
func Conventions() []Convention { return []Convention{Korf, AIMA, Princeton} }

// Counting says which nodes count as generated.
type Counting string

// The ways to count.
const (
	All      Counting = "all"      // the start and every child, even one that is dropped
	Children Counting = "children" // every child until the goal is made, and not the start
	Kept     Counting = "kept"     // the start, and the children that enter the frontier
	// Visited counts as a recursive depth-first search does, which makes a child only when its
	// turn comes, and never makes one that repeats its path. The start counts once.
	Visited Counting = "visited"
)

// apply fills in the details that the source settles.
func (c Convention) apply(s Search) Search {
	var order []slide.Direction
	switch c {
	case Korf:
		order, s.Counting = []slide.Direction{slide.Up, slide.Left, slide.Right, slide.Down}, cmp.Or(s.Counting, Visited)
	case Princeton:
		s.Ties, s.Counting = cmp.Or(s.Ties, Deepest), cmp.Or(s.Counting, Kept)
		if s.Method != Bidirectional {
			s.Repeats = cmp.Or(s.Repeats, NoUndo)
		}
	case AIMA:
		s.Counting = cmp.Or(s.Counting, Children)
		switch s.Method {
		case BFS:
			s.GoalTest = cmp.Or(s.GoalTest, OnInsertion)
		case DFS, IDDFS: // the book's code expands the last child first
			order, s.Repeats = []slide.Direction{slide.Right, slide.Left, slide.Down, slide.Up}, cmp.Or(s.Repeats, NoCycles)
		case RBFS:
			s.Repeats = cmp.Or(s.Repeats, Tree)
		default:
		}
	}
	if s.Order == nil {
		s.Order = order
	}
	return s
}

// births is the nodes that a search has made, by kind.
type births struct{ roots, children, repeating, kept int64 }

// generated returns how many nodes count as generated, given the goal node that was found, or nil.
func (r *run) generated(goal *node) int64 {
	t := r.births
	switch r.Counting {
	case Kept:
		return t.roots + t.kept
	case Children:
		if goal != nil && r.GoalTest == OnInsertion {
			return t.children - int64(goal.later.all)
		}
		return t.children
	case Visited:
		for n := goal; n != nil && r.Method.depthFirst(); n = n.parent {
			t.children -= int64(n.later.fresh)
		}
		return 1 + t.children - t.repeating
	default:
		return t.roots + t.children
	}
}

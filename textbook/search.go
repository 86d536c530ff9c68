// Package textbook has the searches and heuristics that courses teach, written to be
// read. They are far slower than slide's own, and they count their work so that a
// student can compare it with their own program's.
//
//	astar := textbook.Search{Method: textbook.AStar, Heuristic: textbook.Manhattan}
//	sol, err := slide.Solve(ctx, board, slide.WithAlgorithm(astar))
//	fmt.Println(sol.Length, sol.Stats.Expanded)
//
// Courses differ over details that change the counts but not the idea. Each is a field
// of [Search], and its zero value is the commonest choice.
package textbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/slide/slide"
)

// Method is a search algorithm.
type Method string

// The methods.
const (
	BFS           Method = "bfs"           // the shallowest node first
	DFS           Method = "dfs"           // the newest node first
	IDDFS         Method = "iddfs"         // DFS under a rising limit on depth
	Bidirectional Method = "bidirectional" // BFS from both ends
	Greedy        Method = "greedy"        // the least h first
	AStar         Method = "astar"         // the least g + h first
	Weighted      Method = "weighted"      // the least g + Weight × h first
	IDAStar       Method = "idastar"       // DFS under a rising limit on g + h
	RBFS          Method = "rbfs"          // the least g + h first, remembering only one path
)

// Methods returns every Method.
func Methods() []Method {
	return []Method{BFS, DFS, IDDFS, Bidirectional, Greedy, AStar, Weighted, IDAStar, RBFS}
}

// Informed reports whether a method uses a heuristic.
func (m Method) Informed() bool {
	return m == Greedy || m == AStar || m == Weighted || m == IDAStar || m == RBFS
}

func (m Method) depthFirst() bool { return m == DFS || m == IDDFS || m == IDAStar }

// Ties says which of two nodes of equal priority is expanded first.
type Ties string

// The ways to break ties. The last two fall back on the oldest node.
const (
	Oldest     Ties = "fifo"
	Newest     Ties = "lifo"
	Deepest    Ties = "deep"
	Shallowest Ties = "shallow"
)

// Moment is when something is done to a node.
type Moment string

// A node is inserted in the frontier, and later removed to be expanded.
const (
	OnRemoval   Moment = "removal"
	OnInsertion Moment = "insertion"
)

// Repeats says which children are dropped for repeating a board.
type Repeats string

// The kinds of search, from the one that remembers most.
const (
	Graph    Repeats = "graph"     // drops a child whose board has been marked
	NoCycles Repeats = "no-cycles" // drops a child whose board is on the path to it
	NoUndo   Repeats = "no-undo"   // drops a child that undoes the last move
	Tree     Repeats = "tree"      // drops no child
)

// Search is a method with its details. It is a [slide.Algorithm].
type Search struct {
	Method Method
	// Convention, if set, takes the place of the defaults below.
	Convention Convention
	// Heuristic guides the informed methods. The default is Manhattan.
	Heuristic Heuristic
	// Weight is for Weighted. The default is 2.
	Weight float64
	// Order lists the directions of the gap, not the tile, in the order that children are
	// made. The default is up, down, left, right. DFS expands the first of them first.
	Order []slide.Direction
	// Ties defaults to Oldest.
	Ties Ties
	// GoalTest defaults to OnRemoval.
	GoalTest Moment
	// Repeats defaults to Graph, but to NoUndo for IDDFS, IDAStar and RBFS, whose point is
	// to remember nothing.
	Repeats Repeats
	// Mark is when graph search marks a board. The default is OnInsertion; AStar and
	// Weighted then still admit a board again if they find a shorter way to it.
	Mark Moment
	// Counting defaults to All.
	Counting Counting
	// Trace, if not nil, is told of each node that is expanded.
	Trace func(Expansion)
}

// Expansion is a node as it is expanded, with the children that were kept.
type Expansion struct {
	Node
	Children []Node
}

// Node is a board as a search reached it.
type Node struct {
	// ID numbers the nodes from 1 as they are generated. Parent is 0 for a root.
	ID, Parent int64
	Board      slide.Board
	Move       slide.Move // the move that made it from its parent
	G          int        // the moves made
	H          float64    // the heuristic's estimate of the moves left
}

// Optimal reports whether the search always finds a shortest solution in the
// [slide.Single] metric. In the other, only the methods that use no heuristic can.
func (s Search) Optimal() bool {
	s = s.withDefaults()
	switch s.Method {
	case BFS, IDDFS, Bidirectional:
		return true
	case AStar, IDAStar, RBFS, Weighted:
		// A goal that is accepted as it is made may have come by a longer way.
		return s.Heuristic.Admissible && s.GoalTest == OnRemoval && (s.Method != Weighted || s.Weight <= 1)
	case DFS, Greedy:
	}
	return false
}

func (s Search) withDefaults() Search {
	s = s.Convention.apply(s)
	if s.Heuristic.For == nil {
		s.Heuristic = Manhattan
	}
	if s.Order == nil {
		s.Order = []slide.Direction{slide.Up, slide.Down, slide.Left, slide.Right}
	}
	if s.Method == IDDFS || s.Method == IDAStar || s.Method == RBFS {
		s.Repeats = cmp.Or(s.Repeats, NoUndo)
	}
	s.Weight, s.Ties, s.Repeats = cmp.Or(s.Weight, 2), cmp.Or(s.Ties, Oldest), cmp.Or(s.Repeats, Graph)
	s.GoalTest, s.Mark, s.Counting = cmp.Or(s.GoalTest, OnRemoval), cmp.Or(s.Mark, OnInsertion), cmp.Or(s.Counting, All)
	return s
}

// Validate returns an error if a field has a value that means nothing.
func (s Search) Validate() error {
	s = s.withDefaults()
	moments := []Moment{OnRemoval, OnInsertion}
	switch {
	case !slices.Contains(Methods(), s.Method):
		return fmt.Errorf("there is no method %q; use one of %v", s.Method, Methods())
	case !(s.Weight > 0 && s.Weight < 1e9):
		return fmt.Errorf("the weight cannot be %v; use a positive number", s.Weight)
	case !slices.Equal(slices.Sorted(slices.Values(s.Order)), []slide.Direction{slide.Up, slide.Down, slide.Left, slide.Right}):
		return errors.New("the order of moves must have each direction once, as in UDLR")
	case !slices.Contains([]Ties{Oldest, Newest, Deepest, Shallowest}, s.Ties),
		!slices.Contains([]Repeats{Graph, NoCycles, NoUndo, Tree}, s.Repeats),
		!slices.Contains([]Counting{All, Children, Kept, Visited}, s.Counting),
		s.Convention != "" && !slices.Contains(Conventions(), s.Convention),
		!slices.Contains(moments, s.GoalTest), !slices.Contains(moments, s.Mark):
		return errors.New("Convention, Ties, Repeats, GoalTest, Mark and Counting must each be one of this package's constants")
	case s.Method == Bidirectional && s.Repeats != Graph:
		return errors.New("bidirectional search must remember boards to know when the two sides meet; use graph search")
	case s.Method == RBFS && s.Repeats == Graph:
		return errors.New("recursive best-first search forgets boards by design, so it cannot be a graph search; " +
			"use no-undo, no-cycles or tree")
	}
	return nil
}

// Search solves a problem, whose Reserve must not be nil. [slide.WithAlgorithm] is the usual
// way to call it.
func (s Search) Search(ctx context.Context, p slide.Problem) (slide.Finding, error) {
	if err := s.Validate(); err != nil {
		return slide.Finding{}, err
	}
	r, err := newRun(ctx, s.withDefaults(), p)
	if err != nil {
		return slide.Finding{}, err
	}
	var goal *node
	switch s.Method {
	case IDDFS, IDAStar:
		goal, err = r.deepen()
	case RBFS:
		goal, err = r.recurse()
	case Bidirectional:
		goal, err = r.meet()
	case BFS, DFS, Greedy, AStar, Weighted:
		goal, err = r.bestFirst()
	}
	f := r.finding(goal)
	f.Exhausted = goal == nil && err == nil && !r.skipped
	return f, err
}

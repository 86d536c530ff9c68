package general

import (
	"slices"

	"github.com/slide/slide/internal/budget"
)

// Staged finds a fair solution for a goal with wildcards among walls, which an assignment serves badly. It asks for
// one more cell at a time, from the furthest from the gaps' homes inward, and solves each such
// goal with a hasty Search. All the tiles not yet asked for are alike, so each search is small.
type Staged struct {
	// Moves is the solution so far.
	Moves Moves

	puzzle Puzzle  // the puzzle after Moves
	order  []int32 // the cells still to be asked for
	goal   []uint16
	memory *budget.Memory
	search *Search
	nodes  int64
}

// stageWeight is how hasty each search is.
const stageWeight = 4

// NewStaged prepares to solve a puzzle. The caller must Close it.
func NewStaged(p Puzzle, memory *budget.Memory) *Staged {
	s := &Staged{puzzle: p, memory: memory, goal: slices.Repeat([]uint16{Any}, p.Cells())}
	ends := cellsOf(p.Goal, Gap)
	if p.Loose() {
		ends = cellsOf(p.Goal, Any)
	}
	_, s.order = p.Floor().Distances(ends...)
	for _, cell := range cellsOf(p.Goal, Wall) {
		s.goal[cell] = Wall
	}
	return s
}

// Nodes returns how many nodes have been generated.
func (s *Staged) Nodes() int64 {
	if s.search == nil {
		return s.nodes
	}
	return s.nodes + s.search.Nodes
}

// Close gives the memory back.
func (s *Staged) Close() {
	if s.search != nil {
		s.search.Close()
		s.nodes, s.search = s.Nodes(), nil
	}
}

// Run works until there is a solution or stop returns true. Any other end proves nothing.
func (s *Staged) Run(stop func() bool) State {
	for s.search != nil || len(s.order) > 0 {
		if s.search == nil {
			cell := s.order[len(s.order)-1]
			s.order, s.goal[cell] = s.order[:len(s.order)-1], s.puzzle.Goal[cell]
			if s.goal[cell] == Gap || len(s.order) == 0 {
				s.order, s.goal = nil, s.puzzle.Goal
			}
			s.search = NewSearch(New(s.puzzle.Shape, s.puzzle.Tiles, s.goal), false, stageWeight, s.memory)
		}
		if state := s.search.Run(stop); state != Found {
			return state
		}
		moves := s.search.Moves()
		s.puzzle, s.Moves = s.puzzle.After(moves), s.Moves.Then(moves)
		s.Close()
		if stop() {
			return Paused
		}
	}
	return Found
}

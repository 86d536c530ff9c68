package general

import (
	"slices"

	"github.com/slide/slide/internal/budget"
)

// Staged finds a fair solution for a goal with wildcards among walls, which an assignment serves badly. It asks for
// one more cell at a time, from the furthest from the gaps' homes inward, and solves each such
// goal with a hasty Search. All the tiles not yet asked for are alike, so each search is small.
type Staged struct {
	*Search // of the current stage; its Nodes include those of the earlier ones
	// Solution is the moves of the stages that are done.
	Solution Moves

	rest  Puzzle   // the puzzle after those moves
	order []int32  // the cells still to be asked for, the next one last
	asked []uint16 // the goal of the current stage
}

// stageWeight is how hasty each search is.
const stageWeight = 4

// NewStaged prepares to solve a puzzle. The caller must Close it.
func NewStaged(p Puzzle, memory *budget.Memory) *Staged {
	s := &Staged{Search: &Search{memory: memory}, rest: p, asked: slices.Repeat([]uint16{Any}, p.Cells())}
	ends := cellsOf(p.Goal, Gap)
	if p.Loose() {
		ends = cellsOf(p.Goal, Any)
	}
	_, s.order = p.Floor().Distances(ends...)
	for _, cell := range cellsOf(p.Goal, Wall) {
		s.asked[cell] = Wall
	}
	s.advance()
	return s
}

// advance starts the next stage.
func (s *Staged) advance() {
	cell := s.order[len(s.order)-1]
	s.order, s.asked[cell] = s.order[:len(s.order)-1], s.rest.Goal[cell]
	if s.asked[cell] == Gap || len(s.order) == 0 {
		s.order, s.asked = nil, s.rest.Goal
	}
	next := NewSearch(New(s.rest.Shape, s.rest.Tiles, s.asked), false, stageWeight, s.memory)
	next.Nodes, s.Search = s.Nodes, next
}

// Run works until there is a solution or stop returns true. Any other end proves nothing.
func (s *Staged) Run(stop func() bool) State {
	for {
		if state := s.Search.Run(stop); state != Found {
			return state
		}
		moves := s.Moves()
		s.rest, s.Solution = s.rest.After(moves), s.Solution.Then(moves)
		s.Close()
		if len(s.order) == 0 {
			return Found
		}
		s.advance()
		if stop() {
			return Paused
		}
	}
}

package blocks

import (
	"errors"
	"fmt"
)

// From returns a Solver that shares this one's limits, and whose Solve starts from a known solution and
// never returns a longer one. Moves that do not solve the puzzle are an error.
func (s *Solver) From(moves []Move) *Solver {
	t := *s
	t.known = append([]Move{}, moves...) // not nil even if there are none
	return &t
}

// straighten returns a solution in a metric, without the stretches that come back to where they began.
func (p Puzzle) straighten(moves []Move, metric Metric) ([]Move, error) {
	var kept []Move
	trail := []string{p.String()} // the position before each kept move, and after the last
	places := map[string]int{p.String(): 0}
	for i, m := range moves {
		var err error
		p, err = p.Apply(m)
		if err != nil {
			return nil, fmt.Errorf("the moves to start from are no solution: move %d is illegal: %w", i+1, err)
		}
		here := p.String()
		if at, seen := places[here]; seen && at < len(trail) && trail[at] == here {
			kept, trail = kept[:at], trail[:at+1]
		} else {
			places[here], kept, trail = len(trail), append(kept, m), append(trail, here)
		}
	}
	if !p.Solved() {
		return nil, errors.New("the moves to start from are no solution: they do not end at the goal")
	}
	return Regroup(kept, metric), nil
}

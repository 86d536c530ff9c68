package textbook

import (
	"errors"
	"sync"

	"github.com/slide/slide/internal/tiles/grid"
)

// The walking distance (Ken'ichiro Takahashi) forgets which column each tile is in, and
// which of a row's tiles is which. All that is left is a tally: how many tiles in each row
// belong in each row. A vertical move takes one tile into the gap's row from a row beside
// it, and a sideways move changes nothing. There are few tallies, so breadth-first search
// finds how many vertical moves each needs. The same goes for columns and sideways moves.

// maxLines is the most rows or columns. There are 24,964 tallies of 4x4, but tens of
// millions of 5x5.
const maxLines = 4

// tally counts the tiles in each line by the line they belong in.
type tally [maxLines][maxLines]uint8

func walking(p grid.Puzzle) (func(grid.Puzzle) float64, error) {
	if p.W > maxLines || p.H > maxLines {
		return nil, errors.New("the walking distance serves boards of up to 4x4; use another heuristic")
	}
	down := remember(&tallies, [3]int{p.H, p.W, p.Home / p.W}, tallyDistances)
	across := remember(&tallies, [3]int{p.W, p.H, p.Home % p.W}, tallyDistances)
	return func(p grid.Puzzle) float64 {
		var rows, columns tally
		for cell, home := range p.Tiles {
			if cell != p.Gap {
				rows[cell/p.W][int(home)/p.W]++
				columns[cell%p.W][int(home)%p.W]++
			}
		}
		return float64(down[rows] + across[columns])
	}, nil
}

// tallyDistances searches back from the goal, given the number of lines, their length, and
// the gap's line.
func tallyDistances(shape [3]int) map[tally]int {
	type state struct {
		tally
		gap int
	}
	lines, length := shape[0], shape[1]
	goal := state{gap: shape[2]}
	for line := range lines {
		goal.tally[line][line] = uint8(length)
	}
	goal.tally[goal.gap][goal.gap]--

	distances := map[tally]int{goal.tally: 0}
	for queue := []state{goal}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		for from := s.gap - 1; from <= s.gap+1; from += 2 {
			for home := 0; from >= 0 && from < lines && home < lines; home++ {
				next := state{s.tally, from}
				next.tally[from][home]--
				next.tally[s.gap][home]++
				if _, seen := distances[next.tally]; s.tally[from][home] > 0 && !seen {
					distances[next.tally], queue = distances[s.tally]+1, append(queue, next)
				}
			}
		}
	}
	return distances
}

// The tables that have been made, by what they are for.
var tallies, databases sync.Map

// remember returns the table for a key, which it builds only the first time.
func remember[K comparable, V any](tables *sync.Map, key K, build func(K) V) V {
	once, _ := tables.LoadOrStore(key, sync.OnceValue(func() V { return build(key) }))
	return once.(func() V)()
}

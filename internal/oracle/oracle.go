// Package oracle holds the slow and obvious searches that tests compare the fast
// ones with. It shares nothing with them but the geometry.
package oracle

import (
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/grid"
)

// Known is a puzzle and its distance from the goal.
type Known struct {
	grid.Puzzle
	Distance int
}

// Key returns a puzzle's tiles as a map key.
func Key(p grid.Puzzle) string {
	key := make([]byte, 0, 2*len(p.Tiles))
	for _, tile := range p.Tiles {
		key = append(key, byte(tile), byte(tile>>8))
	}
	return string(key)
}

// Within returns every puzzle up to some distance from a goal, nearest first, by
// breadth-first search.
func Within(s grid.Shape, home, distance int) []Known {
	all := []Known{{grid.Solved(s, home), 0}}
	seen := map[string]bool{Key(all[0].Puzzle): true}
	for i := 0; i < len(all) && all[i].Distance < distance; i++ {
		for _, d := range grid.Dirs {
			if next := all[i].Clone(); next.Move(d) && !seen[Key(next)] {
				seen[Key(next)], all = true, append(all, Known{next, all[i].Distance + 1})
			}
		}
	}
	return all
}

// All returns every solvable puzzle of a small shape.
func All(s grid.Shape, home int) []Known { return Within(s, home, 1<<30) }

// Distance returns the length of a solvable puzzle's shortest solution, by
// breadth-first search from both ends.
func Distance(p grid.Puzzle) int {
	layers := [2][]grid.Puzzle{{p}, {p.Goal()}}
	seen := [2]map[string]bool{{Key(layers[0][0]): true}, {Key(layers[1][0]): true}}
	if p.IsSolved() {
		return 0
	}
	for distance := 1; ; distance++ {
		side := distance % 2
		var next []grid.Puzzle
		for _, q := range layers[side] {
			for _, d := range grid.Dirs {
				r := q.Clone()
				if !r.Move(d) {
					continue
				}
				if key := Key(r); seen[1-side][key] {
					return distance
				} else if !seen[side][key] {
					seen[side][key], next = true, append(next, r)
				}
			}
		}
		layers[side] = next
	}
}

// Walk returns the puzzle at the end of a number of random steps from the goal, none of which undoes the one
// before.
func Walk(s grid.Shape, home, steps int, rng *rand.Rand) grid.Puzzle {
	p := grid.Solved(s, home)
	for back := grid.Dir(4); steps > 0; {
		if d := grid.Dir(rng.IntN(4)); d != back && p.Move(d) {
			back, steps = d.Opposite(), steps-1
		}
	}
	return p
}

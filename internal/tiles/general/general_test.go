package general

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// random returns a small puzzle that may have like tiles, wildcards, walls and two gaps.
func random(rng *rand.Rand) Puzzle {
	s := []grid.Shape{{W: 2, H: 3}, {W: 3, H: 3}, {W: 4, H: 2}, {W: 1, H: 5}, {W: 2, H: 2}}[rng.IntN(5)]
	goal, kinds := make([]uint16, s.Cells()), 1+rng.IntN(4)
	for cell := 1 + rng.IntN(2); cell < len(goal); cell++ {
		goal[cell] = uint16(1 + rng.IntN(kinds))
	}
	if rng.IntN(3) == 0 {
		goal[len(goal)-1] = Wall
	}
	rng.Shuffle(len(goal), func(i, j int) { goal[i], goal[j] = goal[j], goal[i] })
	tiles := slices.Clone(goal)
	for range 20 {
		if i, j := rng.IntN(len(goal)), rng.IntN(len(goal)); tiles[i] != Wall && tiles[j] != Wall {
			tiles[i], tiles[j] = tiles[j], tiles[i]
		}
	}
	if cell := rng.IntN(len(goal)); rng.IntN(3) == 0 && goal[cell] != Wall && goal[cell] != Gap {
		goal[cell] = Any
	}
	return New(s, tiles, goal)
}

// distance is breadth-first search. It returns -1 if there is no solution.
func distance(p Puzzle, multi bool) int {
	seen := map[string]bool{fmt.Sprint(p.Tiles): true}
	for depth, layer := 0, [][]uint16{p.Tiles}; len(layer) > 0; depth++ {
		var next [][]uint16
		for _, tiles := range layer {
			if p.Reached(tiles) {
				return depth
			}
			for i := range 4 * len(tiles) {
				gap, d, child := i/4, grid.Dir(i%4), tiles
				for to, ok := p.Step(gap, d); ok && child[gap] == Gap && child[to] != Gap && child[to] != Wall; to, ok = p.Step(to, d) {
					child = slices.Clone(child)
					child[gap], child[to], gap = child[to], Gap, to
					if key := fmt.Sprint(child); !seen[key] {
						seen[key], next = true, append(next, child)
					}
					if !multi {
						break
					}
				}
			}
		}
		layer = next
	}
	return -1
}

func solves(p Puzzle, m Moves) bool {
	tiles, gap := slices.Clone(p.Tiles), slices.Index(p.Tiles, Gap)
	for i := range m.Path.Len() {
		d := m.Path.At(i)
		if m.Cells != nil {
			gap = int(m.Cells[i]) - p.Offsets()[d]
		}
		to, ok := p.Step(gap, d)
		if !ok || tiles[gap] != Gap || tiles[to] == Gap || tiles[to] == Wall {
			return false
		}
		tiles[gap], tiles[to], gap = tiles[to], Gap, to
	}
	return p.Reached(tiles)
}

func never() bool { return false }

func TestSearchesMatchBreadthFirstSearch(t *testing.T) {
	rng, memory := rand.New(rand.NewPCG(1, 2)), budget.NewMemory(1<<28)
	for i := range 400 {
		p, multi := random(rng), i%2 == 1
		want := distance(p, multi)
		if p.Open() && p.Solvable() != (want >= 0) || want >= 0 && p.Bound(multi) > want {
			t.Fatalf("%v takes %d, but is ruled %t with the bound %d", p, want, p.Solvable(), p.Bound(multi))
		}
		for _, weight := range []int{1, 4} {
			s := NewSearch(p, multi, weight, memory)
			state := s.Run(never)
			if (state == Exhausted) != (want < 0) {
				t.Fatalf("%v takes %d, but the search ended in state %d", p, want, state)
			}
			if m := s.Moves(); want >= 0 && (!solves(p, m) || weight == 1 && m.Length(p.Shape, multi) != want) {
				t.Fatalf("%v takes %d, not %v with weight %d", p, want, m, weight)
			}
			s.Close()
		}
		staged := NewStaged(p, memory)
		if staged.Run(never) == Found && !solves(p, staged.Solution) {
			t.Fatalf("%v is not solved in stages by %v", p, staged.Solution)
		}
		staged.Close()
	}
	if memory.Free() != memory.Limit() {
		t.Errorf("%d bytes were never released", memory.Limit()-memory.Free())
	}
}

func TestAnAssignmentIsSolvableIfThePuzzleIs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		if p := random(rng); p.Open() {
			_, assigned, _ := p.Ready()
			if got, want := assigned.Solvable(), distance(p, false) >= 0; got != want {
				t.Fatalf("%v: the assignment is solvable: %t, want %t", p, got, want)
			}
		}
	}
}

func TestASearchStopsAtItsMemory(t *testing.T) {
	p := Ordinary(grid.Random(grid.Shape{W: 5, H: 5}, 0, rand.New(rand.NewPCG(5, 6))))
	s := NewSearch(p, false, 1, budget.NewMemory(1<<20))
	defer s.Close()
	if state := s.Run(never); state != Full || s.Boards()*2*p.Cells() > 1<<20 || s.Bound() < p.Bound(false) {
		t.Errorf("state %d after %d boards, with the bound %d", state, s.Boards(), s.Bound())
	}
}

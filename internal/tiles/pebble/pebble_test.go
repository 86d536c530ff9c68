package pebble

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// goalOf returns a goal whose tiles all differ, with the gaps on any cells that are no walls.
func goalOf(s grid.Shape, isWall func(cell int) bool, gaps int, rng *rand.Rand) general.Puzzle {
	goal := make([]uint16, s.Cells())
	for i, cell := range rng.Perm(len(goal)) {
		switch {
		case isWall(cell):
			goal[cell] = general.Wall
		case gaps > 0:
			gaps--
		default:
			goal[cell] = uint16(i + 1)
		}
	}
	return general.Puzzle{Shape: s, Tiles: goal, Goal: goal}
}

func key(tiles []uint16) string {
	var b []byte
	for _, tile := range tiles {
		b = append(b, byte(tile))
	}
	return string(b)
}

// reachable is breadth-first search. It gives up, with nil, past so many boards.
func reachable(p general.Puzzle, most int) map[string]bool {
	seen, f := map[string]bool{key(p.Tiles): true}, p.Floor()
	for queue := []string{key(p.Tiles)}; len(queue) > 0; queue = queue[1:] {
		board := []byte(queue[0])
		for gap, tile := range board {
			for _, to := range f.Next[gap] {
				if tile != general.Gap || to == grid.Off {
					continue
				}
				board[gap], board[to] = board[to], general.Gap
				if !seen[string(board)] {
					seen[string(board)], queue = true, append(queue, string(board))
				}
				board[gap], board[to] = general.Gap, board[gap]
			}
		}
		if len(seen) > most {
			return nil
		}
	}
	return seen
}

func play(t *testing.T, p general.Puzzle, m general.Moves) []uint16 {
	t.Helper()
	tiles, gap, f := slices.Clone(p.Tiles), slices.Index(p.Tiles, general.Gap), p.Floor()
	for i := range m.Path.Len() {
		d := m.Path.At(i)
		if m.Cells != nil {
			gap = int(f.Next[m.Cells[i]][d.Opposite()])
		}
		to := int(f.Next[gap][d])
		if to == grid.Off || tiles[gap] != general.Gap || tiles[to] == general.Gap {
			t.Fatalf("%#v: move %d is illegal", p, i)
		}
		tiles[gap], tiles[to], gap = tiles[to], general.Gap, to
	}
	return tiles
}

func noLimit(int) error { return nil }

// solve checks that a solvable puzzle is solved, and returns in how many moves.
func solve(t *testing.T, p general.Puzzle) int {
	t.Helper()
	ready, q, lead, err := Ready(p, noLimit)
	if err != nil || !slices.Equal(play(t, p, lead), ready.Tiles) {
		t.Fatalf("%#v: it is not made ready (%v)", p, err)
	}
	path, err := Solve(q, noLimit)
	if err != nil || !q.SolvedBy(path) || !p.Reached(play(t, ready, ready.Adopt(q, path, false))) {
		t.Fatalf("%#v: %v is not solved (%v)", p, q, err)
	}
	return lead.Path.Len() + path.Len()
}

// jumble exchanges some tiles or gaps.
func jumble(tiles []uint16, swaps int, rng *rand.Rand) {
	for try := 0; swaps > 0 && try < 99; try++ {
		if a, b := rng.IntN(len(tiles)), rng.IntN(len(tiles)); tiles[a] != general.Wall && tiles[b] != general.Wall {
			tiles[a], tiles[b], swaps = tiles[b], tiles[a], swaps-1
		}
	}
}

// compare holds the rule, the solver and the shuffle against the boards that a goal can reach.
func compare(t *testing.T, goal general.Puzzle, most, boards int, rng *rand.Rand) (compared bool) {
	t.Helper()
	if goal.Gaps() == 0 {
		return false
	}
	seen := reachable(goal, most)
	for i := 0; i < boards && seen != nil; i++ {
		p := goal
		p.Tiles = Shuffle(goal, rng)
		if !seen[key(p.Tiles)] {
			t.Fatalf("%#v: the shuffle cannot reach the goal", p)
		}
		jumble(p.Tiles, i%3, rng)
		if ruling := Decide(p); ruling.Obstacle == Unknown || (ruling.Obstacle == None) != seen[key(p.Tiles)] {
			t.Fatalf("%#v: ruled %v, but solvable is %t", p, ruling, seen[key(p.Tiles)])
		} else if ruling.Obstacle == None {
			solve(t, p)
		}
	}
	return seen != nil
}

func TestEverySmallLayoutMatchesBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, s := range []grid.Shape{{W: 3, H: 3}, {W: 4, H: 2}, {W: 1, H: 5}} {
		for walls := range 1 << s.Cells() {
			for gaps := 1; gaps <= 4; gaps++ {
				compare(t, goalOf(s, func(cell int) bool { return walls>>cell&1 == 1 }, gaps, rng), 200_000, 12, rng)
			}
		}
	}
}

// These have corridors between hubs, and the like tiles keep the boards few.
func TestCrampedLayoutsMatchBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for compared := 0; compared < 400; {
		s := []grid.Shape{{W: 4, H: 3}, {W: 5, H: 3}, {W: 7, H: 2}, {W: 4, H: 4}, {W: 6, H: 3}}[rng.IntN(5)]
		goal, kinds := goalOf(s, func(int) bool { return rng.IntN(10) < 3 }, 1+rng.IntN(5), rng), 2+rng.IntN(8)
		for cell, tile := range goal.Goal {
			if tile != general.Wall {
				goal.Goal[cell] = min(tile, uint16(kinds))
			}
		}
		if compare(t, goal, 10_000, 20, rng) {
			compared++
		}
	}
}

func TestWildcardsMatchBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 500 {
		gaps := 1 + i%2
		p := goalOf(grid.Shape{W: 3, H: 3}, func(int) bool { return rng.IntN(4) == 0 }, gaps, rng)
		p.Tiles = slices.Clone(p.Goal)
		jumble(p.Tiles, 1+rng.IntN(3), rng)
		for cell, tile := range p.Goal {
			if tile == general.Gap && i%4 > 1 || tile != general.Gap && tile != general.Wall && rng.IntN(2) == 0 {
				p.Goal[cell] = general.Any
			}
		}
		p = general.New(p.Shape, p.Tiles, p.Goal)
		want := false
		for board := range reachable(p, 1<<20) {
			fits := func(tile byte, kind uint16) bool { return kind == general.Any || tile == byte(kind) }
			want = want || slices.EqualFunc([]byte(board), p.Goal, fits)
		}
		settled, ruling := Settle(p)
		if ruling.Obstacle == Unknown && p.Loose() && gaps > 1 {
			continue
		}
		if (ruling.Obstacle == None) != want {
			t.Fatalf("%#v: ruled %v, but solvable is %t", p, ruling, want)
		}
		if want && p.Gaps() > 0 {
			solve(t, settled)
		}
	}
}

func TestBigLayoutsAreSolved(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for i := range 600 {
		s, density := grid.Shape{W: 3 + rng.IntN(7), H: 3 + rng.IntN(7)}, rng.IntN(40)
		lattice := i%3 == 0 // a lattice of walls leaves no open 2x2 square
		p := goalOf(s, func(cell int) bool {
			return lattice && cell%s.W%2 == 1 && cell/s.W%2 == 1 || rng.IntN(100) < density/(1+i%3%2)
		}, 1+rng.IntN(2)*rng.IntN(6), rng)
		if p.Gaps() > 0 {
			p.Tiles = Shuffle(p, rng)
			solve(t, p)
		}
	}
	p := goalOf(grid.Shape{W: 40, H: 40}, func(int) bool { return rng.IntN(100) == 0 }, 1, rng)
	p.Tiles = Shuffle(p, rng)
	if moves := solve(t, p); moves > 6*p.Steps() {
		t.Errorf("%d moves for a Manhattan distance of %d", moves, p.Steps())
	}
}

func TestAShuffleIsUniform(t *testing.T) {
	const w = general.Wall
	rng := rand.New(rand.NewPCG(5, 5))
	for _, tiles := range [][]uint16{{1, 2, 3, w, 4, 5, 0, 6}, {1, 2, w, w, 3, 0, 0, 4}, {0, 1, 2, 2, 3, 2, w, 1}} {
		goal := general.Puzzle{Shape: grid.Shape{W: 4, H: 2}, Tiles: tiles, Goal: tiles}
		const each = 30
		seen, counts := reachable(goal, 1<<20), map[string]float64{}
		for range each * len(seen) {
			counts[key(Shuffle(goal, rng))]++
		}
		chiSquared := 0.0
		for board := range seen {
			chiSquared += (counts[board] - each) * (counts[board] - each) / each
		}
		if chiSquared > 1.4*float64(len(seen)) {
			t.Error(tiles, fmt.Sprintf(": chi-squared is %.0f for %d boards", chiSquared, len(seen)))
		}
	}
}

func TestALimitEndsTheWorkAtAnyPoint(t *testing.T) {
	rng, enough := rand.New(rand.NewPCG(6, 6)), errors.New("enough")
	goal := goalOf(grid.Shape{W: 21, H: 21}, func(cell int) bool { return cell%21%4 != 0 && cell/21%4 != 0 }, 1, rng)
	goal.Tiles = Shuffle(goal, rng)
	_, p, _, _ := Ready(goal, noLimit)
	for most := 10_000; most < 50_000; most += 8192 {
		_, err := Solve(p, func(moves int) error { return map[bool]error{true: enough}[moves > most] })
		if !errors.Is(err, enough) {
			t.Fatalf("after %d moves: %v", most, err)
		}
	}
}

package grid_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
)

func permutations(n int, visit func([]uint16)) {
	tiles := make([]uint16, 0, n)
	var extend func()
	extend = func() {
		if len(tiles) == n {
			visit(slices.Clone(tiles))
		}
		for tile := range uint16(n) {
			if !slices.Contains(tiles, tile) {
				tiles = append(tiles, tile)
				extend()
				tiles = tiles[:len(tiles)-1]
			}
		}
	}
	extend()
}

func TestSolvableMeansReachable(t *testing.T) {
	for _, s := range []grid.Shape{{W: 2, H: 2}, {W: 3, H: 2}, {W: 2, H: 3}, {W: 1, H: 5}, {W: 4, H: 1}, {W: 2, H: 1}} {
		for home := range s.Cells() {
			reachable := map[string]bool{}
			for _, k := range oracle.All(s, home) {
				reachable[oracle.Key(k.Puzzle)] = true
			}
			permutations(s.Cells(), func(tiles []uint16) {
				p := grid.Puzzle{Shape: s, Tiles: tiles, Gap: slices.Index(tiles, uint16(home)), Home: home}
				if p.Solvable() != reachable[oracle.Key(p)] {
					t.Fatalf("%v: Solvable is %v", p, p.Solvable())
				}
			})
		}
	}
}

func TestBoundsNeverOverestimate(t *testing.T) {
	for _, c := range []struct {
		grid.Shape
		home int
	}{{grid.Shape{W: 3, H: 3}, 4}, {grid.Shape{W: 4, H: 2}, 1}, {grid.Shape{W: 2, H: 4}, 7}} {
		for _, k := range oracle.All(c.Shape, c.home) {
			if m, l := k.Manhattan(), k.LinearConflict(); m > l || l > k.Distance || (k.Distance-l)%2 != 0 {
				t.Fatalf("%v: Manhattan %d, linear conflict %d, distance %d", k.Puzzle, m, l, k.Distance)
			}
			across, down := k.AxisMoves()
			if turnedDown, turnedAcross := k.Map(grid.Transpose | grid.FlipY).AxisMoves(); turnedAcross != across || turnedDown != down {
				t.Fatalf("%v: its bounds change when it is turned", k.Puzzle)
			}
			if across+down > k.Distance || (k.Distance-across-down)%2 != 0 {
				t.Fatalf("%v: %d moves across and %d down, but its distance is %d", k.Puzzle, across, down, k.Distance)
			}
		}
	}
}

func TestInversionsMatchAPlainCount(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		s := grid.Shape{W: 2 + rng.IntN(12), H: 2 + rng.IntN(12)}
		p, want := grid.Random(s, rng.IntN(s.Cells()), rng), 0
		for a := range p.Tiles {
			for b := range a {
				if a != p.Gap && b != p.Gap && p.Tiles[b] > p.Tiles[a] {
					want++
				}
			}
		}
		if got := p.Inversions(); got != want {
			t.Fatalf("%v: got %d, want %d", p, got, want)
		}
	}
}

func TestInversionDistanceOfTurnedBoards(t *testing.T) {
	for side, want := range map[int]int{5: 140, 7: 376, 10: 1078, 256: 2 * 8_421_119} {
		p := grid.Solved(grid.Shape{W: side, H: side}, 0)
		slices.Reverse(p.Tiles)
		p.Gap = p.Cells() - 1
		if across, down := p.InversionMoves(); across != down || across+down != want {
			t.Errorf("%dx%d: got %d and %d, want %d in all", side, side, across, down, want)
		}
	}
}

func TestRandomIsUniform(t *testing.T) {
	rng, counts := rand.New(rand.NewPCG(1, 1)), map[string]float64{}
	const boards, each = 360, 200
	for range boards * each {
		p := grid.Random(grid.Shape{W: 3, H: 2}, 1, rng)
		counts[oracle.Key(p)]++
		if !p.Solvable() {
			t.Fatalf("%v is unsolvable", p)
		}
	}
	chi := 0.0
	for _, n := range counts {
		chi += (n - each) * (n - each) / each
	}
	// With 359 degrees of freedom the mean is 359 and the deviation 27.
	if len(counts) != boards || chi > 470 {
		t.Errorf("%d boards, chi-square %.0f", len(counts), chi)
	}
}

func randomPath(n int, rng *rand.Rand) (grid.Path, []grid.Dir) {
	steps := make([]grid.Dir, n)
	for i := range steps {
		steps[i] = grid.Dir(rng.IntN(4))
	}
	return grid.PathOf(steps...), steps
}

func TestPathBehavesLikeASlice(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		p, want := randomPath(rng.IntN(100), rng)
		for range rng.IntN(len(want) + 1) {
			p.Pop()
			want = want[:len(want)-1]
		}
		q, more := randomPath(rng.IntN(200), rng)
		j := rng.IntN(len(more) + 1)
		i := rng.IntN(j + 1)
		p.Extend(q, i, j)
		p.Push(grid.Right)
		want = append(append(want, more[i:j]...), grid.Right)
		m := grid.Symmetry(rng.IntN(grid.Symmetries))
		for k := range want {
			want[k] = m.Dir(want[k])
		}
		p = p.Map(m)
		p.Push(grid.Up)
		if got := slices.Collect(p.All()); !slices.Equal(got, append(want, grid.Up)) {
			t.Fatalf("got %v, want %v and then up", got, want)
		}
		p.Join(p.Reverse())
		if p.Len() != 0 {
			t.Fatalf("a path and its reverse leave %v", p)
		}
	}
}

func TestSymmetriesCarrySolutions(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(3, 3)), grid.Shape{W: 4, H: 3}
	p := grid.Solved(s, 6)
	var away grid.Path
	for away.Len() < 40 {
		if d := grid.Dir(rng.IntN(4)); p.Move(d) {
			away.Push(d)
		}
	}
	for m := range grid.Symmetry(grid.Symmetries) {
		if !p.Map(m).SolvedBy(away.Reverse().Map(m)) || m.Then(m.Inverse()) != 0 {
			t.Errorf("symmetry %d", m)
		}
		for n := range grid.Symmetry(grid.Symmetries) {
			if p.Map(m).Map(n).String() != p.Map(m.Then(n)).String() {
				t.Errorf("symmetry %d and then %d", m, n)
			}
		}
	}
}

func TestCanonicalIsTheLeastImage(t *testing.T) {
	for _, s := range []grid.Shape{{W: 5, H: 5}, {W: 4, H: 4}, {W: 5, H: 3}, {W: 2, H: 6}} {
		for home := range s.Cells() {
			c := grid.Canonical(s, home)
			for m := range grid.Symmetry(grid.Symmetries) {
				if upright := m.Shape(s); upright.W <= upright.H && (upright != c.Shape(s) || m.Cell(s, home) < c.Cell(s, home)) {
					t.Errorf("%v, cell %d: symmetry %d beats %d", s, home, m, c)
				}
			}
		}
	}
}

func TestPlayStopsAtTheEdge(t *testing.T) {
	for _, path := range []grid.Path{grid.PathOf(grid.Right, grid.Right), grid.PathOf(grid.Down, grid.Left), grid.PathOf(grid.Up)} {
		if _, legal := grid.Solved(grid.Shape{W: 2, H: 2}, 0).After(path); legal {
			t.Errorf("%v is legal", path)
		}
	}
}

package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/score"
)

func learned(threads, width int, multi bool) *Learned {
	return &Learned{
		Cores: budget.NewPool(threads), Multi: multi, Expected: 100, Width: width,
		Afford: func(int64) int64 { return 1 << 50 }, Stop: func(int64) bool { return false },
	}
}

func TestALearnedBeamThatKeepsEverythingIsShortest(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 12 {
		s := []grid.Shape{{W: 3, H: 3}, {W: 4, H: 2}}[i%2]
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		if o := learned(2, 50_000, false).Run(p, 4); !p.SolvedBy(o.Path) || o.Path.Len() != oracle.Distance(p) {
			t.Errorf("%v: got %v, want %d moves", p, o.Path, oracle.Distance(p))
		}
	}
}

// Each node's board is reached by walking from the last, and its score by adding up changes.
func TestEveryLeafHasTheBoardAndScoreOfItsPath(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, multi := range []bool{false, true} {
		p := grid.Random(grid.Shape{W: 8, H: 9}, 10, rng)
		network, team := score.For(p.Shape, multi), budget.NewPool(3).Team()
		layout := network.Lay(p)
		s := NewSearch(layout, layout.NewGuide(), multi, team)
		for s.Start(p, 200); s.Depth() < 120 && s.Advance(200, nil); {
			leaf := s.Sample(rng)
			q, legal := p.After(leaf.Path())
			moves := leaf.Path().Len()
			if multi {
				moves = leaf.Path().Runs()
			}
			reached := legal && moves == s.Depth() && q.String() == s.Puzzle(leaf).String()
			if !reached || leaf.Score != network.Score(q)-network.Score(p) || leaf.Score < s.Best().Score {
				t.Fatalf("%v after %v: got %v with the score %d", p, leaf.Path(), s.Puzzle(leaf), leaf.Score)
			}
		}
		team.Close()
		if s.Depth() < 120 {
			t.Errorf("the beam died at depth %d", s.Depth())
		}
	}
}

// The ratios have a margin over what the weights give at so small a width, and are far below those of
// an untrained score.
func TestEveryNetworkSolvesItsShapesWellOnAnyThreads(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct {
		grid.Shape
		multi bool
		ratio float64
	}{
		{grid.Shape{W: 7, H: 6}, false, 1.55}, {grid.Shape{W: 10, H: 10}, false, 1.55}, {grid.Shape{W: 15, H: 17}, false, 1.6},
		{grid.Shape{W: 20, H: 3}, false, 2}, {grid.Shape{W: 2, H: 14}, false, 2.6},
		{grid.Shape{W: 6, H: 6}, true, 0.8}, {grid.Shape{W: 11, H: 9}, true, 0.7},
	} {
		moves, manhattan := 0, 0
		for _, home := range []int{0, c.Cells() - 1, rng.IntN(c.Cells())} {
			p := grid.Random(c.Shape, home, rng)
			o := learned(0, 150, c.multi).Run(p, 4)
			if !p.SolvedBy(o.Path) || home == 0 && learned(3, 150, c.multi).Run(p, 4).Path.String() != o.Path.String() {
				t.Fatalf("%v: the path is wrong, or the threads changed it", p)
			}
			manhattan += p.Manhattan()
			if c.multi {
				moves += o.Path.Runs()
			} else {
				moves += o.Path.Len()
			}
		}
		if float64(moves) > c.ratio*float64(manhattan) {
			t.Errorf("%v, multi %t: %d moves for a Manhattan distance of %d", c.Shape, c.multi, moves, manhattan)
		}
	}
}

func TestIslandsFarFromTheGapAreMended(t *testing.T) {
	p := grid.Solved(grid.Shape{W: 20, H: 20}, 0)
	for _, cell := range []int{15*20 + 3, 6*20 + 17} {
		p.Tiles[cell], p.Tiles[cell+1] = p.Tiles[cell+1], p.Tiles[cell]
	}
	plain, _ := reduce.Solve(t.Context(), p)
	o := learned(0, 300, false).Run(p, 4)
	tail, _ := reduce.Solve(t.Context(), o.Rest)
	o.Play(tail)
	if !p.SolvedBy(o.Path) || o.Path.Len() > plain.Len()*2/3 {
		t.Errorf("%d moves, against reduction's %d", o.Path.Len(), plain.Len())
	}
}

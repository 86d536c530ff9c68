package fetch

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

func TestAFewTilesGoHome(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i, tiles := range [][]int{{0, 1, 2, 3, 44, 98, 99}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {90, 91}, {}} {
		p := grid.Random(grid.Shape{W: 10, H: 10}, 50, rng)
		s := Search{Shape: p.Shape, Gap: p.Gap, Homes: tiles, Multi: i == 2, Width: 200, Limit: 1000}
		s.Afford, s.Stop = func(int64) int64 { return 1e12 }, func(int64) bool { return false }
		for _, tile := range tiles {
			s.Cells = append(s.Cells, slices.Index(p.Tiles, uint16(tile)))
		}
		path, ok := s.Run()
		after, legal := p.After(path)
		moves := path.Len()
		if s.Multi {
			moves = path.Runs()
		}
		astray := func(tile int) bool { return int(after.Tiles[tile]) != tile }
		if !ok || !legal || moves > 40*len(tiles) || slices.ContainsFunc(tiles, astray) {
			t.Errorf("%v: %d moves lead to %v", p, path.Len(), after)
		}
	}
}

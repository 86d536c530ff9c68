package vision

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/vision/model"
)

// leastExcess tries every tiling, with no bound.
func leastExcess(t *tiler, tiling []*placing, covered uint64) float64 {
	for first := range t.placings {
		if covered>>first&1 == 1 {
			continue
		}
		least := math.Inf(1)
		for i := range t.placings[first] {
			if p := &t.placings[first][i]; p.mask&covered == 0 {
				least = min(least, p.excess+leastExcess(t, append(tiling, p), covered|p.mask))
			}
		}
		return least
	}
	return t.rarity + t.oddity(tiling)
}

func TestTilerFindsTheCheapestTiling(t *testing.T) {
	random, board := rand.New(rand.NewPCG(1, 2)), image.Rect(2, 1, 5, 5)
	for i := range 10 {
		v := &survey{board, make([][model.CellOutputs]float64, area(board))}
		for cell := range v.outputs {
			for output := range v.outputs[cell] {
				v.outputs[cell][output] = 4 * random.NormFloat64()
			}
		}
		tiler := newTiler(pricesOf(v, board), board.Size(), i%2 == 0)
		_, got, complete := tiler.search(math.Inf(1))
		if want := leastExcess(tiler, nil, 0); !complete || math.Abs(got-want) > 1e-9 {
			t.Errorf("survey %d: the cheapest tiling costs %v, want %v", i, got, want)
		}
	}
}

package method

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

func TestEveryStageIsDoneByHandAndDisturbsNoEarlierOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		shape := grid.Shape{W: 1 + rng.IntN(6), H: 2 + rng.IntN(5)}
		p := grid.Random(shape, rng.IntN(shape.Cells()), rng)
		start, finished, stages := p.Clone(), map[int]bool{}, Stages(shape, p.Home, Kind(i%3))
		for n, s := range stages {
			for d := range ByHand(p, stages, n).All() {
				if !p.Move(d) || finished[p.Gap] {
					t.Fatalf("%v: stage %d of method %d leaves the free cells", start, n, i%3)
				}
			}
			for _, cell := range s.Cells {
				if finished[cell] || !s.Done(p) {
					t.Fatalf("%v: stage %d of method %d ends at %v", start, n, i%3, p)
				}
				finished[cell] = true
			}
		}
		if !p.IsSolved() || len(finished) != shape.Cells()-1 {
			t.Fatalf("%v: method %d ends at %v", start, i%3, p)
		}
	}
}

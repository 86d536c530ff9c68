package blocks

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

// randomLot scatters cars among walls.
func randomLot(rng *rand.Rand) Puzzle {
	p := Puzzle{shape: grid.Shape{W: 3 + rng.IntN(8), H: 3 + rng.IntN(8)}, rules: RushHour}
	for range p.shape.Cells() {
		p.walls = append(p.walls, rng.IntN(20) == 0)
	}
	for range 1 + rng.IntN(45) {
		s := kits[RushHour].others[rng.IntN(6)]
		cells := rectangle(p.shape, grid.Box{X: rng.IntN(p.shape.W - s.W + 1), Y: rng.IntN(p.shape.H - s.H + 1), Shape: s})
		if blocker(p.owners(), cells, -1) < 0 && !slices.ContainsFunc(cells, p.IsWall) {
			p.pieces = append(p.pieces, Piece{string(rune('A' + len(p.pieces))), cells, true})
		}
	}
	return p
}

func TestLanesMatchThePlainMoves(t *testing.T) {
	rng, wide := rand.New(rand.NewPCG(2, 2)), 0
	for i := range 1500 {
		p, metric := randomLot(rng), metrics[i%3]
		m := compile(p)
		if m.lanes == nil {
			continue
		} else if m.lanes.first[1] != 0 {
			wide++
		}
		e := newExpander[[1]uint64, [5]uint64](m, metric, false)
		for range 5 {
			var want [][1]uint64
			moves := p.Moves(metric)
			for _, move := range moves {
				want = append(want, e.canonical(m.placingsOf(must(p.Apply(move)))))
			}
			got := e.neighbours(nil, e.canonical(m.placingsOf(p)))
			if len(got) != len(want) || slices.ContainsFunc(want, func(k [1]uint64) bool { return !slices.Contains(got, k) }) {
				t.Fatalf("%v, %s: %x, want %x", p, metric, got, want)
			}
			if len(moves) > 0 {
				p = must(p.Apply(moves[rng.IntN(len(moves))]))
			}
		}
	}
	if wide == 0 {
		t.Error("no puzzle needed both words")
	}
}

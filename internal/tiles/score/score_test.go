package score

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

// noise returns a network whose hidden units often wrap round.
func noise(rng *rand.Rand) *Network {
	n := new(Network)
	for row := range n.Rows {
		if row%ViewRows >= WindowCells { // the gap's rows are zero
			for unit := range Units {
				n.Rows[row][unit] = int8(rng.Uint32())
			}
		}
	}
	for term := range n.Terms {
		n.Terms[term] = int16(rng.IntN(600) - 300)
	}
	return n
}

func TestChangesMatchScoresFromScratch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	n := noise(rng)
	shapes := []grid.Shape{{W: 2, H: 2}, {W: 2, H: 17}, {W: 5, H: 5}, {W: 9, H: 3}, {W: 12, H: 13}, {W: 6, H: 6}, {W: 17, H: 16}}
	for _, s := range shapes {
		p := grid.Random(s, rng.IntN(s.Cells()), rng)
		if s.W == 6 || s.W == 17 {
			p = grid.Solved(s, 0)
			for cell := range p.Tiles {
				p.Walls = append(p.Walls, cell%5 == 3)
			}
		}
		l := n.Lay(p)
		b := l.NewBoard(l.NewGuide())
		b.Load(p)
		for score, steps := n.Score(p), 0; steps < 300; steps++ {
			d := grid.Dir(rng.IntN(4))
			to, tile := b.Next(d)
			if p.Move(d) != (tile != 0) {
				t.Fatalf("%v: the edge is not where it should be", p)
			} else if tile == 0 {
				continue
			}
			want := n.Score(p) - score
			if got := b.Change(d); int(got) != want {
				t.Fatalf("%v: the step to it adds %d, not %d", p, want, got)
			}
			first, from, onto := min(to, b.gap), tokenOffset(rng.IntN(Tokens)*tokenWords), tokenOffset(rng.IntN(Tokens)*tokenWords)
			fast := b.shift(first, tile, d.Vertical(), from, onto)
			plain := b.shiftPlain(first, tile, d.Vertical(), from, onto)
			if fast != plain {
				t.Fatalf("%v: the kernels give %d and %d", p, fast, plain)
			}
			b.Walk(uint64(d), 1)
			score += want
		}
	}
}

func BenchmarkChange(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	p := grid.Random(grid.Shape{W: 10, H: 10}, 0, rng)
	l := noise(rng).Lay(p)
	board := l.NewBoard(l.NewGuide())
	board.Load(p)
	for b.Loop() {
		d := grid.Dir(rng.Uint32() % 4)
		for _, tile := board.Next(d); tile == 0; _, tile = board.Next(d) {
			d = (d + 1) % 4
		}
		board.Change(d)
		board.Walk(uint64(d), 1)
	}
}

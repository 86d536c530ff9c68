package pdb

import (
	"runtime"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

func freshIndex(t *testing.T, s grid.Shape, tiles int) *index {
	t.Helper()
	x, err := newIndex(t.Context(), s, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// allocated returns the bytes that do takes from the heap, garbage included.
func allocated(do func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestEstimatesAreCloseAndNotLow(t *testing.T) {
	for w := 2; w <= 5; w++ {
		for h := w; w*h <= MaxCells; h++ {
			for tiles := 3; tiles <= min(MaxTiles, w*h-3) && w*h > 9; tiles++ {
				p := Pattern{Shape: grid.Shape{W: w, H: h}, Tiles: 1<<tiles - 1}
				if p.EstimateBytes() > 200<<20 {
					break
				}
				if ratio := float64(p.EstimateBytes()) / float64(freshIndex(t, p.Shape, tiles).bytes()); ratio < 1 || ratio > 2.5 {
					t.Errorf("%v, %d tiles: the estimate is %.2f of the size", p.Shape, tiles, ratio)
				}
			}
		}
	}
}

func TestIndexAndGraphTakeWhatIsEstimated(t *testing.T) {
	for _, c := range [][3]int{{2, 3, 1}, {4, 4, 8}, {5, 5, 5}, {2, 9, 7}, {3, 8, 3}} {
		p := Pattern{Shape: grid.Shape{W: c[0], H: c[1]}, Tiles: 1<<c[2] - 1}
		var x *index
		if got := allocated(func() { x = freshIndex(t, p.Shape, p.Len()) }); got > p.IndexBytes() {
			t.Errorf("%v: the index takes %d bytes, over %d", c, got, p.IndexBytes())
		}
		g, err := x.graph(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if want := countEdges(p.Shape, p.Len()); len(g.edges) != want || len(g.first) != x.rows+1 {
			t.Errorf("%v: %d edges, want %d", c, len(g.edges), want)
		}
	}
}

// These are small enough for all their memory to come from the heap, where it can be counted.
// Nothing there is freed on the spot, so the table comes on top of the search's peak.
func TestScratchBytesCoverABuild(t *testing.T) {
	for _, p := range []Pattern{New(grid.Shape{W: 5, H: 5}, 0b11110, 0), New(grid.Shape{W: 2, H: 12}, 0b11110, 0)} {
		if err := p.Prepare(t.Context()); err != nil {
			t.Fatal(err)
		}
		got := allocated(func() {
			if _, err := p.Build(t.Context(), budget.NewPool(0), func(float64) {}); err != nil {
				t.Fatal(err)
			}
		})
		if most := p.ScratchBytes() + 2*p.EstimateBytes(); got > most || got < most/2 {
			t.Errorf("%+v takes %d bytes, and the estimate is %d", p, got, most)
		}
	}
}

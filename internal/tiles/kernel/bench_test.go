package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/prune"
)

// BenchmarkExpand takes one batch forty moves down with each kernel. Its tables fit the cache, so it
// measures arithmetic and not memory.
func BenchmarkExpand(b *testing.B) {
	automaton, err := prune.Build(b.Context(), grid.Shape{W: 4, H: 4}, 8)
	if err != nil {
		b.Fatal(err)
	}
	h := heuristic(b, heuristics[0])
	root, _ := h.Root(grid.Random(h.Shape, h.Home, rand.New(rand.NewPCG(1, 1))))
	for _, h.kernel = range kernels {
		if !h.kernel.ready(h) {
			continue
		}
		b.Run(h.kernel.name, func(b *testing.B) {
			batch, nodes := new(Batch), 0
			for b.Loop() {
				batch.Truncate(0)
				batch.Add(root.Node(root.Bound() + 24))
				for depth := 0; depth < 40 && batch.Len() > 0; depth++ {
					made, _ := batch.Expand(h, automaton)
					nodes += made
					batch.Truncate(min(batch.Len(), 64))
				}
			}
			b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
		})
	}
}

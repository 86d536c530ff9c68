package blocks

import (
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
)

func BenchmarkHuarongDao(b *testing.B) {
	p, s := must(Parse("huarong-dao", Reading{})), NewSolver(Limits{Threads: 1})
	for b.Loop() {
		must(s.Solve(b.Context(), p, PerPiece))
	}
}

func BenchmarkFortyRushHourPuzzles(b *testing.B) {
	entries, s := published(b, "blocks/rush-hour.tsv")[:40], NewSolver(Limits{Threads: 1})
	for b.Loop() {
		for _, e := range entries {
			must(s.Solve(b.Context(), e.Puzzle, PerPiece))
		}
	}
}

// BenchmarkSpace exhausts a 4x4 tray of tiles, of which five or six are told apart. The goal is
// behind a wall.
func BenchmarkSpace(b *testing.B) {
	for _, c := range []struct {
		name, goal string
		positions  int64
	}{
		{"5M", "A 5 0, B 0 0, C 0 1, D 0 2, E 0 3", 16 * 15 * 14 * 13 * 12 * 11},
		{"50M", "A 5 0, B 0 0, C 0 1, D 0 2, E 0 3, F 1 0", 16 * 15 * 14 * 13 * 12 * 11 * 10},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := must(Parse("ABCD/EFGH/IJKL/MNO./####/.###", Reading{Goal: c.goal}))
			s := NewSolver(Limits{Threads: 1})
			peak := watchMemory(s.resources.Memory)
			for b.Loop() {
				if census := must(s.Census(b.Context(), p, PerStep)); census.Positions != c.positions {
					b.Errorf("%d positions, want %d", census.Positions, c.positions)
				}
			}
			b.ReportMetric(float64(peak())/float64(c.positions), "bytes/position")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(int64(b.N)*c.positions), "ns/position")
		})
	}
}

// watchMemory follows how much memory is reserved, until peak is called. The runtime's statistics
// would miss the blocks that lie outside its heap.
func watchMemory(m *budget.Memory) (peak func() int64) {
	result := make(chan int64)
	go func() {
		for most := int64(0); ; most = max(most, m.Limit()-m.Free()) {
			select {
			case result <- most:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() int64 { return <-result }
}

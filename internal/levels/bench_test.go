package levels

import (
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// BenchmarkMake uses a new seed each time, since the work varies widely with it.
func BenchmarkMake(b *testing.B) {
	for _, job := range []struct {
		name string
		Order
	}{
		{"rush-hour-pack", Order{Game: Game{Cars: true}, Count: 200, Least: 5, Most: 40}},
		{"rush-hour-45", Order{Game: Game{Cars: true}, Count: 1, Least: 45, Most: 45}},
		{"klotski-pack", Order{Count: 100, Least: 20, Most: 100}},
		{"12x12", Order{Game: Game{Cars: true, Board: grid.Shape{W: 12, H: 12}}, Count: 1, Least: 20, Most: 20}},
	} {
		b.Run(job.name, func(b *testing.B) {
			resources := budget.NewResources(0, 0)
			for b.Loop() {
				job.Seed[0]++
				_, err := Make(job.Order, func() (budget.Budget, func()) { return resources.Begin(b.Context(), time.Time{}, 0) })
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package pdb

import (
	"slices"
	"testing"

	"github.com/slide/slide/internal/tiles/grid"
)

func TestMultiTablesMatchBreadthFirstSearch(t *testing.T) {
	for _, p := range []Pattern{
		{grid.Shape{W: 4, H: 4}, 0x8402, 0, true}, {grid.Shape{W: 3, H: 3}, 0x1e3, 4, true}, {grid.Shape{W: 2, H: 6}, 0xf00, 3, true},
	} {
		table := build(t, p)
		start := string(append(slices.Clone(table.homes), uint8(p.Home)))
		values := map[string]int{start: 0}
		for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
			key, n := queue[0], p.Len()
			if e := table.entry([]byte(key[:n]), int(key[n])); table.pushes(&e) != values[key] {
				t.Fatalf("%+v: %v is %d, want %d", p, []byte(key), table.pushes(&e), values[key])
			}
			for _, d := range grid.Dirs {
				places := []byte(key)
				for to, ok := p.Step(int(key[n]), d); ok; to, ok = p.Step(to, d) {
					if tile := slices.Index(places, uint8(to)); tile >= 0 {
						places[tile] = places[n]
					}
					places[n] = uint8(to)
					if _, seen := values[string(places)]; !seen {
						values[string(places)], queue = values[key]+1, append(queue, string(places))
					}
				}
			}
		}
		if err := table.Verify(100); err != nil || len(values) != len(table.bits) {
			t.Errorf("%+v: %d of %d entries (%v)", p, len(values), len(table.bits), err)
		}
	}
}

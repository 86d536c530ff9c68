package idastar

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"weak"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A cache counts a table's memory as free after one collection, so nothing may hold the table for longer.
func TestAFinishedPushSearchLetsGoOfItsTables(t *testing.T) {
	shape, alone := grid.Shape{W: 3, H: 4}, budget.NewPool(0)
	var tables [2]*pdb.Table
	for i, tiles := range []uint32{0x00e, 0xe00} {
		pattern := pdb.Pattern{Shape: shape, Tiles: tiles, Multi: true}
		allocation, err := pattern.Build(t.Context(), alone, func(float64) {})
		if err == nil {
			tables[i], err = pdb.NewTable(pattern, allocation.Bytes)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	table := weak.Make(tables[0])
	p := oracle.Walk(shape, 0, 30, rand.New(rand.NewPCG(1, 1)))
	search := NewPushSearch(pdb.NewPushHeuristic(tables, kernel.Frames(shape, 0)), p)
	search.Begin(search.Bound())
	search.Run(alone, never)

	runtime.GC()
	if table.Value() != nil {
		t.Error("a table is still reachable after its search has ended")
	}
}

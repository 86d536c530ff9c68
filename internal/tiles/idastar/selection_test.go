package idastar

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

func TestASelectionSavesNodesAndChangesNoLength(t *testing.T) {
	s, rng := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(7, 7))
	var partitions [][]*pdb.Table
	for range 8 {
		partitions = append(partitions, deal(t, s, 0, 5, rng.Perm(s.Cells())))
	}
	candidates, automaton := kernel.Layers(s, 0, partitions), automatonFor(t, s, 10)
	var nodes [2]int64
	for range 6 {
		p := grid.Random(s, 0, rng)
		fixed := newSearch(t, Tables{kernel.Combine(s, 0, candidates[:chosenLayers]), automaton}, p)
		want := solve(t, fixed, p, budget.NewPool(1), never)
		a := &Selection{Puzzle: p, Candidates: candidates, Automaton: automaton, Sample: 2000, Limit: want - 2}
		chosen := a.Run(budget.NewPool(0), never)
		if again := a.Run(budget.NewPool(3), never); !slices.EqualFunc(chosen, again, func(x, y kernel.Layer) bool {
			return x.Frame == y.Frame && slices.Equal(x.Partition, y.Partition)
		}) {
			t.Errorf("%v: threads change the choice", p)
		}
		picked := newSearch(t, Tables{kernel.Combine(s, 0, chosen), automaton}, p)
		if got := solve(t, picked, p, budget.NewPool(1), never); got != want {
			t.Errorf("%v: got %d, want %d", p, got, want)
		}
		nodes[0], nodes[1] = nodes[0]+fixed.Nodes(), nodes[1]+picked.Nodes()
		if a.Run(budget.NewPool(0), always) != nil {
			t.Error("it did not stop")
		}
	}
	if nodes[1] > nodes[0]*3/4 {
		t.Errorf("%d nodes with fixed layers, and %d with picked ones", nodes[0], nodes[1])
	}
}

package tables

import (
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
)

// Counted time never selects layers, so the counts of "slide bench nodes" do not cover that. These
// are for 24-puzzles with spare partitions of four tiles, since those of six take a minute to build.
// A change in them is a change in the search.
const selectingNodes, provingNodes = 734102, 104175

func TestNodeCountsWithSelectedLayersAreAsRecorded(t *testing.T) {
	goal, r := Goal{Shape: grid.Shape{W: 5, H: 5}}, budget.NewResources(2, 1<<28)
	tiers, all := NewCache(r, nowhere{}).Open(goal), goal.partitions(4, 8)
	defer tiers.Close()
	step := goal.tier(all[:2])
	step.spares = all[2:]
	set, err := tiers.assemble(t.Context(), step, Watcher{Building: func(string, float64) {}})
	if err != nil {
		t.Fatal(err)
	}
	rng, never := rand.New(rand.NewPCG(1, 24)), func() bool { return false }
	var selecting, proving int64
	for range 3 {
		p := oracle.Walk(goal.Shape, goal.Home, 70, rng)
		selection := idastar.Selection{Puzzle: p, Candidates: set.Candidates, Automaton: set.Automaton, Sample: 3000, Limit: 70}
		layers := selection.Run(budget.NewPool(0), never)
		heuristic := kernel.Combine(goal.Shape, goal.Home, layers)
		search, err := idastar.NewSearch(idastar.Tables{Heuristic: heuristic, Automaton: set.Automaton}, p)
		if err != nil {
			t.Fatal(err)
		}
		for limit, outcome := search.Bound(), idastar.Exhausted; outcome == idastar.Exhausted; limit += 2 {
			search.Begin(limit)
			outcome = search.Run(budget.NewPool(0), never)
		}
		selecting, proving = selecting+selection.Nodes(), proving+search.Nodes()
	}
	if selecting != selectingNodes || proving != provingNodes {
		t.Errorf("selecting and proving took %d and %d nodes, not %d and %d", selecting, proving, selectingNodes, provingNodes)
	}
}

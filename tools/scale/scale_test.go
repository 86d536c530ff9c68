package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

func TestTheQueueKeepsWorkersBusy(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	tree, err := measure(engines.New(budget.NewResources(1, 1<<21), folder.Folder("")),
		grid.Random(grid.Shape{W: 5, H: 5}, 0, rng), 2e4, rng)
	if err != nil {
		t.Fatal(err)
	}
	const nodes, budget = 1e9, 1e7
	if done := nodes - sum(tree.search([]uint64{nodes}, budget, rng)); done < budget-pollNodes || done > budget+pollNodes {
		t.Errorf("a search for %v nodes did %d", budget, done)
	}
	for workers, least := range map[int]float64{1: 0.97, 16: 0.9} {
		if e := efficiency(time.Hour, prove(tree, time.Hour, workers, rng), workers); e < least || e > 1 {
			t.Errorf("%d workers have an efficiency of %.2f, want %.2f to 1", workers, e, least)
		}
	}
}

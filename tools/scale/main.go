// Scale simulates proofs that are shared among many workers, and prints the efficiency that
// it predicts as the table in docs/cluster.md:
//
//	go run ./tools/scale
//
// The real distribute.Queue deals the work. Time is virtual, and the trees are made to any size
// from splits that are measured in a real search.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

func main() {
	seed := flag.Uint64("seed", 1, "of the board and of the trees")
	flag.Parse()
	rng := rand.New(rand.NewPCG(*seed, *seed))
	board := grid.Random(grid.Shape{W: 5, H: 5}, 0, rng)
	t, err := measure(engines.New(budget.NewResources(1, budget.DefaultMemory()), folder.Default()), board, 1e7, rng)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d splits of an iteration of %d nodes, which is %.1f times the one before\n\n", t.measured, t.nodes, t.growth)
	fmt.Println("| Workers | An hour's proof takes | Efficiency | A week's proof takes | Efficiency |")
	fmt.Println("| ---: | ---: | ---: | ---: | ---: |")
	for workers := 16; workers <= 1024; workers *= 2 {
		fmt.Printf("| %d |", workers)
		for _, work := range []time.Duration{time.Hour, 7 * 24 * time.Hour} {
			took := prove(t, work, workers, rng)
			fmt.Printf(" %v | %.0f%% |", took.Round(time.Second/10), 100*efficiency(work, took, workers))
		}
		fmt.Println()
	}
}

func efficiency(work, took time.Duration, workers int) float64 {
	return float64(work) / float64(took) / float64(workers)
}

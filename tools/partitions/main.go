// Partitions finds good ways to split a goal's tiles among pattern tables, by counting the nodes
// of IDA* on seeded random boards. It prints them as pictures, with a letter for each part and
// _ for the gap, ready to paste among the drawn partitions:
//
//	go run ./tools/partitions -shape 4x4 -tiles 6
//	go run ./tools/partitions -shape 5x5 -tiles 6 -pick 3
//
// The same flags give the same output on every machine. Most of the time goes on building
// tables, about two for each trial.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

type options struct {
	goal
	pick, trials, boards int
	sample               int64
	seed                 uint64
}

// runnersUp is how many more candidates are shown with each pick.
const runnersUp = 3

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func parse(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("partitions", flag.ExitOnError)
	shape := flags.String("shape", "4x4", "the board's WIDTHxHEIGHT")
	flags.IntVar(&o.home, "home", 0, "the gap's cell in the goal")
	flags.IntVar(&o.size, "tiles", 5, "the tiles in a full part")
	flags.IntVar(&o.pick, "pick", 1, "how many partitions to pick for use together")
	flags.IntVar(&o.trials, "trials", 200, "how many candidates to try for each pick")
	flags.IntVar(&o.boards, "boards", 100, "how many random boards to count nodes on")
	flags.Int64Var(&o.sample, "sample", 100_000, "about how many nodes to count on each board")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of the boards and the candidates")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	_, err := fmt.Sscanf(*shape, "%dx%d", &o.W, &o.H)
	switch {
	case err != nil || o.W < 2 || o.W > o.H || o.H > pdb.MaxCells || o.Cells() < 6 || o.Cells() > pdb.MaxCells:
		return o, fmt.Errorf("-shape must be like 3x4: no wider than high, with 6 to %d cells", pdb.MaxCells)
	case o.home < 0 || o.home >= o.Cells():
		return o, fmt.Errorf("-home must be from 0 to %d", o.Cells()-1)
	case o.size < 1 || o.size > min(pdb.MaxTiles, o.Cells()-3):
		return o, fmt.Errorf("-tiles must be from 1 to %d", min(pdb.MaxTiles, o.Cells()-3))
	case min(o.pick, o.trials, o.boards) < 1 || o.sample < 1:
		return o, errors.New("-pick, -trials, -boards and -sample must be at least 1")
	case !kernel.Fits(o.pick*len(kernel.Frames(o.Shape, o.home)), o.parts()):
		return o, errors.New("so many tables do not fit in a node; raise -tiles or lower -pick")
	}
	return o, nil
}

func run(args []string, out io.Writer) error {
	o, err := parse(args)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(o.seed, 0))
	boards := make([]grid.Puzzle, o.boards)
	for i := range boards {
		boards[i] = grid.Random(o.Shape, o.home, rng)
	}
	s := search{options: o, counter: newCounter(o.goal, boards), rng: rng}
	var picked []partition
	for range o.pick {
		ranked := s.climb(picked)
		if len(ranked) == 0 {
			return errors.New("no other partition was found; raise -trials or lower -pick")
		}
		picked = append(picked, ranked[0].partition)
		fmt.Fprintf(out, "%q, // %d nodes\n", o.picture(ranked[0].partition), ranked[0].nodes)
		for _, t := range ranked[1:min(len(ranked), 1+runnersUp)] {
			fmt.Fprintf(out, "// or %s: %d nodes\n", o.picture(t.partition), t.nodes)
		}
	}
	return nil
}

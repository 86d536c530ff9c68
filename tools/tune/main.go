// Tune looks for better parameters of package sweep, on seeded random boards, and prints them:
//
//	go run ./tools/tune Thorough|Hasty
//
// It is an evolution strategy. Each generation varies all the parameters at random, tries every
// variant on the same fresh boards, and moves to the mean of the better ones.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/sweep"
)

const (
	variants, parents = 16, 5
	// spread is the standard deviation of a parameter's logarithm.
	spread = 0.15
)

var shapes = []grid.Shape{{W: 2, H: 30}, {W: 2, H: 40}, {W: 2, H: 50}, {W: 2, H: 60}, {W: 3, H: 40}, {W: 3, H: 70}, {W: 4, H: 50}}

// uses has each tuning as it stands, and the width of the beams that it serves.
var uses = map[string]struct {
	tuning sweep.Tuning
	width  int
}{"Thorough": {sweep.Thorough, 400}, "Hasty": {sweep.Hasty, 10}}

func main() {
	generations := flag.Int("generations", 30, "how `many` there are")
	seed := flag.Uint64("seed", 1, "the `number` that the boards come from")
	flag.Parse()
	use, ok := uses[flag.Arg(0)]
	if !ok {
		log.Fatal("name the tuning: Thorough or Hasty")
	}
	t, width := use.tuning, use.width
	rng, cores := rand.New(rand.NewPCG(*seed, 0)), budget.NewPool(runtime.GOMAXPROCS(0)-1)
	for range *generations {
		var boards []grid.Puzzle
		for _, s := range shapes {
			boards = append(boards, grid.Random(s, 0, rng))
		}
		var ratio float64
		t, ratio = evolve(t, rng, cores, func(t sweep.Tuning) float64 { return measure(t, width, boards) })
		fmt.Printf("%.3f times the Manhattan distance; next %+.3v\n", ratio, t)
	}
}

func parameters(t *sweep.Tuning) []*float64 {
	return []*float64{
		&t.Power, &t.Level, &t.Toll, &t.Linger,
		&t.Approach, &t.Carry, &t.Straight, &t.Away, &t.Credit,
	}
}

// evolve returns the next generation's mean, and the median cost of this one.
func evolve(mean sweep.Tuning, rng *rand.Rand, cores *budget.Pool, cost func(sweep.Tuning) float64) (sweep.Tuning, float64) {
	type variant struct {
		sweep.Tuning
		cost float64
	}
	all := make([]variant, variants)
	for i := range all {
		all[i].Tuning = mean
		for _, p := range parameters(&all[i].Tuning) {
			*p *= math.Exp(spread * rng.NormFloat64())
		}
	}
	cores.For(len(all), func(i int) { all[i].cost = cost(all[i].Tuning) })
	slices.SortStableFunc(all, func(a, b variant) int { return cmp.Compare(a.cost, b.cost) })
	for i, p := range parameters(&mean) {
		*p = 1
		for _, v := range all[:parents] {
			*p *= math.Pow(*parameters(&v.Tuning)[i], 1.0/parents)
		}
	}
	return mean, all[variants/2].cost
}

// measure returns the mean ratio of the solutions' lengths to the Manhattan distance.
func measure(t sweep.Tuning, width int, boards []grid.Puzzle) (ratio float64) {
	for _, p := range boards {
		s := sweep.Sweep{
			Cores: budget.NewPool(0), Variants: 1, Tuning: &t, MaxWidth: width,
			Afford: func(int64) int64 { return math.MaxInt64 }, Stop: func(int64) bool { return false },
		}
		o := s.Run(p, 9)
		tail, _ := reduce.Solve(context.Background(), o.Rest) // it fails only if interrupted
		ratio += float64(o.Path.Len()+tail.Len()) / float64(p.Manhattan()*len(boards))
	}
	return ratio
}

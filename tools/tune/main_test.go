package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/sweep"
)

func TestEvolutionFindsAKnownBest(t *testing.T) {
	want, got, rng := sweep.Thorough, sweep.Hasty, rand.New(rand.NewPCG(1, 1))
	if len(parameters(&got)) != reflect.TypeFor[sweep.Tuning]().NumField() {
		t.Fatal("some parameter is not tuned")
	}
	cost := func(tuning sweep.Tuning) (sum float64) {
		for i, p := range parameters(&tuning) {
			sum += math.Abs(math.Log(*p / *parameters(&want)[i]))
		}
		return sum
	}
	for range 40 {
		got, _ = evolve(got, rng, budget.NewPool(0), cost)
	}
	if cost(got) > cost(sweep.Hasty)/4 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

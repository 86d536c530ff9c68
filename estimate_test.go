package slide_test

import (
	"testing"

	"github.com/slide/slide"
)

func TestIterationsLeadUpToTheProof(t *testing.T) {
	walled := must(slide.ParseGoal("1 2 3 4/5 @ 6 7/8 9 10 11/12 13 14 0"))
	for _, goal := range []slide.Goal{slide.GapLast(), walled} {
		for _, metric := range []slide.Metric{slide.Single, slide.Multi} {
			b := must(slide.Scramble(t.Context(), 4, 4, slide.WithGoal(goal), slide.WithWalk(40), slide.WithSeed(3)))
			options := []slide.Option{slide.WithGoal(goal), slide.WithMetric(metric), slide.WithEffort(3)}
			plain := must(slide.Solve(t.Context(), b, options...))
			sol := must(slide.Solve(t.Context(), b, append(options, slide.WithIterations())...))
			if plain.Iterations != nil || len(sol.Iterations) < 2 || sol.Nodes != plain.Nodes {
				t.Fatalf("%v, %v: %+v, and unasked %+v", b, metric, sol.Iterations, plain.Iterations)
			}
			nodes, bound := sol.Nodes, 0
			for _, it := range sol.Iterations {
				if it.Bound <= bound || it.Estimated || it.Exhausted != (it.Bound < sol.LowerBound) {
					t.Errorf("%v, %v: %+v, with a bound of %d", b, metric, sol.Iterations, sol.LowerBound)
				}
				nodes, bound = nodes-it.Nodes, it.Bound
			}
			if nodes < 0 {
				t.Errorf("%v, %v: the iterations have %d nodes too many", b, metric, -nodes)
			}
		}
	}
}

// How good the forecast is belongs to the tests of package idastar. This is about its form.
func TestAnEstimateCoversEachFurtherBound(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithCache(""), slide.WithMemory(32<<20)))
	for _, side := range []int{5, 6} {
		sol, err := solver.Estimate(t.Context(), must(slide.Scramble(t.Context(), side, side, slide.WithSeed(1))))
		bound, nodes := sol.LowerBound, int64(0)
		for _, it := range sol.Iterations {
			if !it.Estimated {
				continue
			}
			if it.Bound != bound || it.Nodes <= nodes || it.Time <= 0 || it.Bound >= sol.Length {
				t.Errorf("%dx%d: %+v, from %d to %d", side, side, sol.Iterations, sol.LowerBound, sol.Length)
			}
			bound, nodes = bound+2, it.Nodes
		}
		if err != nil || !sol.Found || nodes == 0 {
			t.Errorf("%dx%d: %+v (%v)", side, side, sol.Iterations, err)
		}
	}
	if sol, err := solver.Estimate(t.Context(), parse("8 6 7/2 5 4/3 0 1")); err != nil || !sol.Optimal || sol.Iterations != nil {
		t.Errorf("a board that needs no search: %+v (%v)", sol, err)
	}
}

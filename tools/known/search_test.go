package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestLengthsMatchBreadthFirstSearch(t *testing.T) {
	beside, goal := neighbours(3), [9]int(solved(3).tiles)
	distances := map[[9]int]int{goal: 0}
	for queue := [][9]int{goal}; len(queue) > 0; queue = queue[1:] {
		gap := slices.Index(queue[0][:], 0)
		for _, to := range beside[gap] {
			next := queue[0]
			next[gap], next[to] = next[to], 0
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	s, rng := newSolver(3, [][]int{{1, 2, 5}, {3, 4, 6}, {7, 8}}), rand.New(rand.NewPCG(1, 1))
	for steps := range 500 {
		for _, b := range []board{shuffled(3, rng), walked(3, steps%20, rng)} {
			want, solvable := distances[[9]int(b.tiles)]
			if !solvable {
				t.Fatalf("%v cannot be solved", b)
			}
			if got := s.length(b); got != want {
				t.Fatalf("%v: got %d, want %d", b, got, want)
			}
		}
	}
}

func TestCommittedListsBeginAsTheyWouldBeWritten(t *testing.T) {
	for _, l := range lists {
		committed, err := os.ReadFile("../../testdata/known/" + l.name)
		if err != nil {
			t.Fatal(err)
		}
		// Tables of one tile, the Manhattan distance, take no time to build, and are a second
		// opinion on the lengths.
		l.boards, l.parts = 2, nil
		for tile := 1; tile < l.side*l.side; tile++ {
			l.parts = append(l.parts, []int{tile})
		}
		if text := l.text(); !strings.HasPrefix(string(committed), text) {
			t.Errorf("%s should begin\n%s", l.name, text)
		}
	}
}

package textbook_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/textbook"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	board, _ := slide.Parse("1,2,5,3,4,0,6,7,8")
	for _, method := range []textbook.Method{textbook.BFS, textbook.DFS, textbook.AStar} {
		sol, _ := slide.Solve(context.Background(), board, slide.WithGoal(slide.GapFirst()),
			slide.WithAlgorithm(textbook.Search{Method: method}), slide.WithTime(0))
		fmt.Println(method, sol.Length, sol.Optimal, sol.Stats.Expanded)
	}
	// Output:
	// bfs 3 true 10
	// dfs 3 false 181437
	// astar 3 true 3
}

func TestHeuristicsAreAdmissibleOnEvery3x3Board(t *testing.T) {
	for _, goal := range []slide.Goal{slide.GapLast(), slide.Snail()} {
		start := must(goal.Board(3, 3))
		var estimates []func(slide.Board) float64
		for _, h := range textbook.Heuristics() {
			estimates = append(estimates, must(h.For(start, goal)))
		}
		distance, sums := map[slide.Board]int{start: 0}, make([]float64, len(estimates))
		for queue := []slide.Board{start}; len(queue) > 0 && (!testing.Short() || len(distance) < 20_000); queue = queue[1:] {
			b := queue[0]
			for i, estimate := range estimates {
				h := estimate(b)
				sums[i] += h
				if h > float64(distance[b]) || h == 0 && b != start {
					t.Fatalf("%s is %v for %v, which takes %d", textbook.Heuristics()[i].Name, h, b, distance[b])
				}
			}
			for _, next := range b.Neighbours() {
				if _, seen := distance[next]; !seen {
					distance[next], queue = distance[b]+1, append(queue, next)
				}
			}
		}
		for i := 1; i < len(sums); i++ {
			if sums[i] <= sums[min(i-1, 2)] || !testing.Short() && len(distance) != 181_440 {
				t.Errorf("over %d boards the heuristics add up to %v", len(distance), sums)
			}
		}
	}
}

func TestLinearConflictCountsTilesNotPairs(t *testing.T) {
	for text, want := range map[string]float64{"3 1 2/4 5 6/7 8 0": 2, "2 1 4 3/5 6 7 0": 4, "3 2 1/4 5 0": 4} {
		b := must(slide.Parse(text))
		got := must(textbook.LinearConflict.For(b, slide.GapLast()))(b) - must(textbook.Manhattan.For(b, slide.GapLast()))(b)
		if got != want {
			t.Errorf("%s: adds %v, want %v", text, got, want)
		}
	}
}

// Under every mix of details, what is called shortest must be.
func TestOptimalIsClaimedOnlyWhereTrue(t *testing.T) {
	solver, claims, misses := must(slide.NewSolver(slide.WithSeed(1), slide.WithDistance(9))), 0, 0
	var searches []textbook.Search
	for i := range 8 * 4 * 4 {
		s := textbook.Search{
			Method: textbook.Methods()[i%8], Heuristic: textbook.Heuristics()[i/3%6],
			Repeats:  []textbook.Repeats{textbook.Graph, textbook.NoCycles, textbook.NoUndo, textbook.Tree}[i/8%4],
			GoalTest: []textbook.Moment{textbook.OnRemoval, textbook.OnInsertion}[i/32%2],
			Mark:     []textbook.Moment{textbook.OnRemoval, textbook.OnInsertion}[i/64],
			Ties:     []textbook.Ties{textbook.Oldest, textbook.Newest, textbook.Deepest, textbook.Shallowest}[i/5%4],
		}
		endless := s.Repeats != textbook.Graph && (s.Method == textbook.DFS || s.Method == textbook.Greedy)
		if s.Validate() == nil && !endless {
			searches = append(searches, s)
		}
	}
	for b, err := range solver.Scrambles(t.Context(), 3, 2, 4) {
		for _, s := range searches {
			sol := must(solver.Solve(t.Context(), must(b, err), slide.WithAlgorithm(s)))
			if sol.Optimal != s.Optimal() || sol.Optimal && sol.Length != 9 || sol.LowerBound > 9 {
				t.Errorf("%v, %+v: %d moves, at least %d", b, s, sol.Length, sol.LowerBound)
			}
			if sol.Optimal {
				claims++
			} else if sol.Length > 9 {
				misses++
			}
		}
	}
	if claims == 0 || misses == 0 {
		t.Errorf("%d proofs and %d longer solutions", claims, misses)
	}
}

func TestNoProofWithoutAdmissibility(t *testing.T) {
	b := must(slide.Parse("1 2 3/0 5 6/4 7 8"))
	own := textbook.Search{Method: textbook.AStar, Heuristic: textbook.Func("zero", func(slide.Board) float64 { return 0 })}
	if sol := must(slide.Solve(t.Context(), b, slide.WithAlgorithm(own))); sol.Optimal || sol.Length != 3 {
		t.Errorf("%+v", sol)
	}
	for method, optimal := range map[textbook.Method]bool{textbook.AStar: false, textbook.Bidirectional: true} {
		sol := must(slide.Solve(t.Context(), b, slide.WithAlgorithm(textbook.Search{Method: method}), slide.WithMetric(slide.Multi)))
		if sol.Optimal != optimal || sol.Length != 2 {
			t.Errorf("%s: %+v", method, sol)
		}
	}
}

// Among walls no rule decides, so the search's word is taken.
func TestAnInfiniteEstimateProvesNothing(t *testing.T) {
	goal := slide.WithGoal(must(slide.ParseGoal("1 2 3/4 @ 5/6 7 0")))
	start := must(slide.Parse("1 2 3/4 @ 5/0 6 7", goal))
	for _, atStart := range []float64{0, math.Inf(1)} {
		s := textbook.Search{Method: textbook.IDAStar, Heuristic: textbook.Func("hopeless", func(b slide.Board) float64 {
			if b == start {
				return atStart
			}
			return math.Inf(1)
		})}
		_, err := slide.Solve(t.Context(), start, goal, slide.WithAlgorithm(s))
		if _, limited := errors.AsType[*slide.LimitError](err); !limited {
			t.Errorf("with %v at the start: %v", atStart, err)
		}
	}
}

func TestLimits(t *testing.T) {
	b, solver := must(slide.Parse("fe169b4c0a73d852")), must(slide.NewSolver(slide.WithMemory(2<<20)))
	for method, want := range map[textbook.Method]string{textbook.BFS: "use idastar", textbook.IDDFS: "time ran out"} {
		limit := map[textbook.Method]time.Duration{textbook.IDDFS: 20 * time.Millisecond}[method]
		sol, err := solver.Solve(t.Context(), b, slide.WithAlgorithm(textbook.Search{Method: method}), slide.WithTime(limit))
		_, limited := errors.AsType[*slide.LimitError](err)
		if !limited || !strings.Contains(err.Error(), want) || sol.LowerBound > 52 {
			t.Errorf("%s: %v", method, err)
		}
	}
}

func TestBothParityTestsAgreeWithCheck(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithSeed(1), slide.WithGoal(slide.Snail())))
	for _, size := range [][2]int{{3, 3}, {4, 4}, {4, 3}, {5, 2}} {
		for b, err := range solver.Scrambles(t.Context(), size[0], size[1], 30) {
			for _, goal := range []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()} {
				p, solvable := must(textbook.ParityOf(must(b, err), goal)), slide.Check(t.Context(), b, slide.WithGoal(goal)) == nil
				byInversions := (int(p.Inversions)+(size[0]-1)*(p.GapRow+p.GoalGapRow))%2 == 0
				if byInversions != solvable || (p.Swaps%2 == p.GapDistance%2) != solvable {
					t.Errorf("%v to %v: %+v", b, goal, p)
				}
			}
		}
	}
}

// Korf (1985), table 2, boards 12 and 79.
func TestKorfsConventionGivesHisCounts(t *testing.T) {
	for text, want := range map[string]int64{
		"14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15": 546_344,
		"0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15": 540_860,
	} {
		search := textbook.Search{Method: textbook.IDAStar, Convention: textbook.Korf}
		sol := must(slide.Solve(t.Context(), must(slide.Parse(text)),
			slide.WithGoal(slide.GapFirst()), slide.WithAlgorithm(search), slide.WithTime(0)))
		if sol.Stats.Generated != want {
			t.Errorf("%s: %d nodes, want %d", text, sol.Stats.Generated, want)
		}
	}
}

// From this board the gap goes up, left and left. It has three moves, then two, then three.
func TestConventionsCountAsWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		search textbook.Search
		want   int64
	}{
		{textbook.Search{Method: textbook.AStar, Convention: textbook.AIMA}, 3 + 2 + 3},
		{textbook.Search{Method: textbook.RBFS, Convention: textbook.AIMA}, 3 + 2 + 3},
		{textbook.Search{Method: textbook.BFS, Convention: textbook.AIMA}, 3 + 2 + 2 + 4 + 2},
		{textbook.Search{Method: textbook.AStar, Convention: textbook.Princeton}, 1 + 3 + 1 + 2},
		{textbook.Search{Method: textbook.AStar, Convention: textbook.Princeton, Counting: textbook.All}, 1 + 3 + 2 + 3},
	} {
		sol := must(slide.Solve(t.Context(), must(slide.Parse("1,2,5,3,4,0,6,7,8")),
			slide.WithGoal(slide.GapFirst()), slide.WithAlgorithm(c.search)))
		if sol.Stats.Generated != c.want || !sol.Optimal {
			t.Errorf("%+v: %+v, want %d", c.search, sol.Stats, c.want)
		}
	}
}

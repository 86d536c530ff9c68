package slide_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/slide/slide"
)

func ExampleCoach() {
	board, _ := slide.Parse("1 2 3/4 0 5/7 8 6")
	coach, _ := slide.NewCoach(board)
	_ = coach.Play(slide.Move{Cell: 1, Dir: slide.Down}) // a wrong move
	for {
		hint, err := coach.Hint(context.Background())
		if err != nil || hint.Left == 0 {
			break
		}
		fmt.Println(coach.Board().Tile(hint.Move.Cell), hint.Move.Dir, hint.Left)
		_ = coach.Play(hint.Move)
	}
	// Output:
	// 2 up 3
	// 5 left 2
	// 6 up 1
}

func scrambled(t *testing.T, width, height int, seed uint64, options ...slide.Option) slide.Board {
	return must(slide.Scramble(t.Context(), width, height, append(options, slide.WithSeed(seed))...))
}

func TestHintsProgressWhateverThePlayerDoes(t *testing.T) {
	walled := must(slide.ParseGoal("1 2 3 4/5 @ 6 7/8 9 10 11/12 13 0 0"))
	for i, options := range [][]slide.Option{
		{}, {slide.WithMetric(slide.Multi)}, {slide.WithMethod(slide.Beginner)}, {slide.WithGoal(walled)}, {slide.WithEffort(1)},
	} {
		size, rng := []int{6, 5, 5, 4, 6}[i], rand.New(rand.NewPCG(uint64(i), 1))
		coach := must(slide.NewCoach(scrambled(t, size, size, 1, options...), options...))
		most, detours := 1<<20, 12 // the most that the next hint may have left
		for {
			hint := must(coach.Hint(t.Context()))
			if plan := coach.Plan(); hint.Left > most || plan.Length != hint.Left || hint.LowerBound > hint.Left {
				t.Fatalf("game %d: the hint is %+v, with a plan of %d, where at most %d were left", i, hint, plan.Length, most)
			}
			if hint.Left == 0 {
				break
			}
			move := hint.Move
			most = hint.Left - 1
			if detours > 0 && rng.IntN(8) == 0 {
				legal := coach.Board().Moves()
				move, most, detours = legal[rng.IntN(len(legal))], hint.Left+1, detours-1
			}
			must(0, coach.Play(move))
			if rng.IntN(40) == 0 && coach.Undo() {
				most = hint.Left
			}
		}
		if end := coach.Plan(); end.Start != end.Goal || coach.Play(slide.Move{Cell: -1}) == nil {
			t.Errorf("game %d ends at %v", i, coach.Board())
		}
	}
}

func TestAPlanArrivesAfterThePlayerHasMovedOn(t *testing.T) {
	var coach *slide.Coach
	moved := false
	coach = must(slide.NewCoach(scrambled(t, 6, 6, 2), slide.WithProgress(func(slide.Progress) {
		if !moved {
			moved = true
			must(0, coach.Play(coach.Board().Moves()[0]))
		}
	})))
	must(0, coach.Improve(t.Context(), slide.WithTime(50*time.Millisecond)))
	plan := coach.Plan()
	if end := must(coach.Board().Apply(slices.Collect(plan.Moves())...)); !moved || !slide.GapLast().Reached(end) {
		t.Errorf("the plan leads to %v", end)
	}
}

func TestAKnownSolutionIsNeverLengthened(t *testing.T) {
	b := scrambled(t, 8, 8, 3)
	good := must(slide.Solve(t.Context(), b, slide.WithEffort(2)))
	poor := must(slide.Solve(t.Context(), b, slide.WithMethod(slide.Beginner)))
	for _, known := range []slide.Solution{good, poor} {
		sol := must(slide.Solve(t.Context(), b, slide.WithEffort(1), slide.WithFrom(must(slide.ParseMoves(b, known.String())))))
		if sol.Length > known.Length || sol.Length >= poor.Length {
			t.Errorf("%d moves became %d", known.Length, sol.Length)
		}
	}
	if _, err := slide.Solve(t.Context(), b, slide.WithFrom(b.Moves()[:1])); err == nil {
		t.Error("one move passed for a solution")
	}
}

// search returns the fewest moves that make a board done, moving nothing on the fixed cells.
func search(b slide.Board, metric slide.Metric, fixed []int, done func(slide.Board) bool) int {
	distance := map[slide.Board]int{b: 0}
	for queue := []slide.Board{b}; ; queue = queue[1:] {
		if done(queue[0]) {
			return distance[queue[0]]
		}
		for _, m := range queue[0].MovesIn(metric) {
			next := must(queue[0].Apply(m))
			disturbs := slices.ContainsFunc(fixed, func(cell int) bool { return next.Tile(cell) != b.Tile(cell) })
			if _, seen := distance[next]; !seen && !disturbs {
				distance[next], queue = distance[queue[0]]+1, append(queue, next)
			}
		}
	}
}

func TestBestMovesMatchBreadthFirstSearch(t *testing.T) {
	for i, text := range []string{"last", "snail", "1 1 2/2 3 3/0 0 4", "1 2 3/? ? ?/? ? ?"} {
		goal, metric := must(slide.ParseGoal(text)), slide.Metric(i%2)
		for seed := range uint64(6) {
			options := []slide.Option{slide.WithWalk(3 * int(seed))}
			if i < 3 {
				options = append(options, slide.WithGoal(goal))
			}
			b := scrambled(t, 3, 3, seed, options...)
			choices, sol, err := must(slide.NewSolver()).BestMoves(t.Context(), b, slide.WithGoal(goal), slide.WithMetric(metric))
			if err != nil || len(choices) != len(b.MovesIn(metric)) {
				t.Fatalf("%v: %v (%v)", b, choices, err)
			}
			for _, c := range choices {
				if want := search(must(b.Apply(c.Move)), metric, nil, goal.Reached); c.Distance != want || c.Best != (want < sol.Length) {
					t.Errorf("%v to %v: %+v, want %d", b, goal, c, want)
				}
			}
		}
	}
}

func TestBestMovesOfThe15PuzzleMatchSeparateProofs(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithOptimal()))
	for seed := range uint64(8) {
		b := scrambled(t, 4, 4, seed, slide.WithWalk(50))
		choices, _, err := solver.BestMoves(t.Context(), b)
		for _, c := range must(choices, err) {
			if want := must(solver.Solve(t.Context(), must(b.Apply(c.Move)))).Length; c.Distance != want {
				t.Errorf("%v: %+v, want %d", b, c, want)
			}
		}
	}
}

func TestStagesMatchBreadthFirstSearch(t *testing.T) {
	solver := must(slide.NewSolver())
	for i := range 12 {
		goal, metric := []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()}[i%3], slide.Metric(i/6)
		b, target := scrambled(t, 3, 3, uint64(i), slide.WithGoal(goal)), must(goal.Board(3, 3))
		options := []slide.Option{slide.WithGoal(goal), slide.WithMetric(metric), slide.WithMethod(slide.Methods()[i%2])}
		sol := must(solver.Solve(t.Context(), b, options...))
		byHand := must(solver.Solve(t.Context(), b, slide.WithGoal(goal), slide.WithMethod(slide.Beginner)))
		check := func(splits []slide.Split) {
			now, fixed := b, []int(nil)
			for _, s := range splits {
				want := search(now, metric, fixed, func(b slide.Board) bool {
					return !slices.ContainsFunc(s.Best.Cells, func(cell int) bool { return b.Tile(cell) != target.Tile(cell) })
				})
				if len(s.Best.Moves) != want || !s.Best.Optimal || s.Made.Optimal != (len(s.Made.Moves) == want) {
					t.Errorf("%v to %v: %+v, want %d", b, goal, s, want)
				}
				now, fixed = must(now.Apply(s.Made.Moves...)), append(fixed, s.Made.Cells...)
			}
			if now != target {
				t.Errorf("%v: the stages end at %v", b, now)
			}
		}
		var own []slide.Split
		for _, s := range sol.Stages {
			own = append(own, slide.Split{Made: s, Best: s})
		}
		check(own)
		check(must(solver.Verify(t.Context(), b, byHand.String(), options...)).Stages)
	}
}

func TestAMethodServesLikeTiles(t *testing.T) {
	goal := must(slide.ParseGoal("1 1 1 2/2 2 3 4/5 5 5 0"))
	for _, method := range slide.Methods() {
		start := scrambled(t, 0, 0, 1, slide.WithGoal(goal))
		sol, err := slide.Solve(t.Context(), start, slide.WithGoal(goal), slide.WithMethod(method))
		if err != nil || len(sol.Stages) < 2 {
			t.Errorf("%s: %+v (%v)", method, sol, err)
		}
	}
}

func BenchmarkHint(b *testing.B) {
	coach := must(slide.NewCoach(must(slide.Scramble(b.Context(), 10, 10, slide.WithSeed(1)))))
	var longest time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		hint := must(coach.Hint(b.Context()))
		longest = max(longest, time.Since(began))
		must(0, coach.Play(slices.DeleteFunc(coach.Board().Moves(), func(m slide.Move) bool { return m == hint.Move })[0]))
	}
	b.ReportMetric(longest.Seconds()*1000, "ms-longest")
}

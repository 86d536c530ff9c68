package blocks

import (
	"math/rand/v2"
	"testing"
)

func TestBestMovesHintsAndPartialCreditMatchSeparateSearches(t *testing.T) {
	solver, rng := NewSolver(Limits{Threads: 1}), rand.New(rand.NewPCG(1, 1))
	for _, metric := range []Metric{PerPiece, PerStraight, PerStep} {
		p := must(Parse("AAB./CDB./CE..", Reading{Goal: "A 2 2"}))
		distance := func(p Puzzle) int { return len(must(solver.Solve(t.Context(), p, metric)).Moves) }
		choices, sol, err := solver.BestMoves(t.Context(), p, metric)
		for _, c := range must(choices, err) {
			next := must(p.Apply(c.Move))
			v := solver.Verify(t.Context(), p, []Move{c.Move}, metric)
			want := distance(next)
			if c.Distance != want || c.Best != (want < len(sol.Moves)) || v.Left != want || c.Best != (v.FirstWaste == 0) {
				t.Errorf("%s: %+v and %+v, want %d", metric, c, v, want)
			}
		}

		coach, played := must(solver.NewCoach(p, metric)), []Move(nil)
		for detours := 4; !coach.Puzzle().Solved(); detours-- {
			hint := must(coach.Hint(t.Context()))
			if !hint.Optimal || hint.Left != distance(coach.Puzzle()) {
				t.Fatalf("%s: at %v the hint is %+v", metric, coach.Puzzle(), hint)
			}
			if legal := coach.Puzzle().Moves(metric); detours > 0 {
				hint.Move = legal[rng.IntN(len(legal))]
			}
			played = append(played, hint.Move)
			must(0, coach.Play(hint.Move))
		}
		if got := must(solver.From(played).Solve(t.Context(), p, metric)); !got.Optimal || len(got.Moves) != len(sol.Moves) {
			t.Errorf("%s: from %v it gives %+v", metric, played, got)
		}
		if _, err := solver.From(played[:1]).Solve(t.Context(), p, metric); err == nil {
			t.Error("one move passed for a solution")
		}
	}
}

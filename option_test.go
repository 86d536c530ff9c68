package slide_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
)

func errorOf[T any](_ T, err error) error { return err }

func firstError[T any](results iter.Seq2[T, error]) error {
	for _, err := range results {
		return err
	}
	return nil
}

func TestEveryCallRefusesABadOption(t *testing.T) {
	ctx, b, bad, s := t.Context(), parse("1 2 3/4 5 6/7 0 8"), slide.WithThreads(-1), must(slide.NewSolver())
	entries := slices.Values([]slide.Entry{{Board: b, Moves: "L"}})
	_, _, bestMoves := s.BestMoves(ctx, b, bad)
	_, _, countShortest := s.CountShortest(ctx, b, bad)
	for name, err := range map[string]error{
		"NewSolver":         errorOf(slide.NewSolver(bad)),
		"Parse":             errorOf(slide.Parse(b.String(), bad)),
		"ParseGoal":         errorOf(slide.ParseGoal("last", bad)),
		"ParseMoves":        errorOf(slide.ParseMoves(b, "L", bad)),
		"Read":              slices.Collect(slide.Read(strings.NewReader(b.String()), bad))[0].Err,
		"Check":             slide.Check(ctx, b, bad),
		"Solve":             errorOf(slide.Solve(ctx, b, bad)),
		"Scramble":          errorOf(slide.Scramble(ctx, 3, 3, bad)),
		"NewCoach":          errorOf(slide.NewCoach(b, bad)),
		"Coach.Improve":     must(s.NewCoach(b)).Improve(ctx, bad),
		"Solver.Check":      s.Check(ctx, b, bad),
		"Solver.Solve":      errorOf(s.Solve(ctx, b, bad)),
		"Estimate":          errorOf(s.Estimate(ctx, b, bad)),
		"Verify":            errorOf(s.Verify(ctx, b, "L", bad)),
		"Census":            errorOf(s.Census(ctx, 2, 2, bad)),
		"BuildTables":       s.BuildTables(ctx, 4, 4, bad),
		"BestMoves":         bestMoves,
		"CountShortest":     countShortest,
		"Shortest":          firstError(s.Shortest(ctx, b, bad)),
		"Boards":            firstError(s.Boards(ctx, 3, 3, slide.WithDistance(1), bad)),
		"SolveCheckpointed": firstError(s.SolveCheckpointed(ctx, t.TempDir()+"/work", entries, bad)),
		"SolveList":         slices.Collect(s.SolveList(ctx, entries, bad))[0].Err,
		"VerifyList":        slices.Collect(s.VerifyList(ctx, entries, bad))[0].Err,
		"CountList":         slices.Collect(s.CountList(ctx, entries, bad))[0].Err,
		"BestMovesList":     slices.Collect(s.BestMovesList(ctx, entries, bad))[0].Err,
	} {
		if err == nil || !strings.Contains(err.Error(), "-1 threads") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCheckHeedsTheSolversGoal(t *testing.T) {
	b, s := parse("2 1 3/4 5 6/7 8 0"), must(slide.NewSolver(slide.WithGoal(slide.Snail())))
	if err := s.Check(t.Context(), b); err != nil {
		t.Error(err)
	}
	if s.Check(t.Context(), b, slide.WithGoal(slide.GapLast())) == nil {
		t.Error("an option did not override the Solver's goal")
	}
}

func TestMovesGiveNoBoardForAGoalWithoutAGap(t *testing.T) {
	_, err := slide.Parse("UL", slide.WithInput("scramble"), goal("1 ?/? ?"))
	if err == nil || !strings.Contains(err.Error(), "write the board out") {
		t.Error(err)
	}
}

package slide_test

import (
	"strings"
	"testing"

	"github.com/slide/slide"
)

// An operation is one board: read, solved, and its steps and moves walked.
func BenchmarkList3x3(b *testing.B) {
	solver := must(slide.NewSolver(slide.WithThreads(1)))
	var text strings.Builder
	for board := range solver.Scrambles(b.Context(), 3, 3, b.N, slide.WithSeed(1)) {
		text.WriteString(board.String() + "\n")
	}
	b.ReportAllocs()
	b.ResetTimer()
	for a := range solver.SolveList(b.Context(), slide.Read(strings.NewReader(text.String()))) {
		steps, moves := 0, 0
		for range a.Solution.Steps() {
			steps++
		}
		for range a.Solution.Moves() {
			moves++
		}
		if a.Err != nil || steps != moves {
			b.Fatalf("%v: %d steps and %d moves: %v", a.Entry.Board, steps, moves, a.Err)
		}
	}
}

func BenchmarkScrambles3x3(b *testing.B) {
	b.ReportAllocs()
	for _, err := range must(slide.NewSolver(slide.WithThreads(1))).Scrambles(b.Context(), 3, 3, b.N, slide.WithSeed(1)) {
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkVerifyLongAnswer(b *testing.B) {
	solver, board := must(slide.NewSolver()), parse("1 2 3/4 5 6/7 0 8")
	answer := strings.Repeat("RL", 500_000) + "L"
	b.ReportAllocs()
	for b.Loop() {
		if !must(solver.Verify(b.Context(), board, answer)).Correct {
			b.Fatal("the answer was marked wrong")
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	board := parse("8 6 7/2 5 4/3 0 1")
	b.ReportAllocs()
	for b.Loop() {
		if err := slide.Check(b.Context(), board); err != nil {
			b.Fatal(err)
		}
	}
}

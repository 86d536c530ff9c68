package blocks

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/slide/slide"
)

// Two puzzles that are far beyond the search: one has few moves from each position, and one a thousand.
var (
	crowded = must(Parse("ABCD/EFGH/IJKL/MNO.", Reading{Goal: "ONML/KJIH/GFED/CAB."}))
	roomy   = must(Parse("ABCDEF.........."+strings.Repeat("/................", 15),
		Reading{Rules: Free, Goal: "A 15 0, B 15 1, C 15 2, D 15 3, E 15 4, F 15 5"}))
)

func TestLimitsNameTheirCause(t *testing.T) {
	jobs := map[string]func(context.Context, *Solver) error{
		"generate": func(ctx context.Context, s *Solver) error {
			_, err := s.Generate(ctx, Recipe{Rules: Klotski, Moves: 900, Metric: PerPiece})
			return err
		},
		"verify": func(ctx context.Context, s *Solver) error { return s.Verify(ctx, roomy, nil, PerPiece).BestErr },
	}
	for name, p := range map[string]Puzzle{"crowded": crowded, "roomy": roomy} {
		jobs["solve "+name] = func(ctx context.Context, s *Solver) error {
			_, err := s.Solve(ctx, p, PerPiece)
			return err
		}
		jobs["census "+name] = func(ctx context.Context, s *Solver) error {
			_, err := s.Census(ctx, p, PerPiece)
			return err
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, job := range jobs {
		for _, threads := range []int{1, 4} {
			for cause, l := range map[string]Limits{"memory ran out": {threads, 1 << 19, 0}, "time ran out": {threads, 1 << 30, 20 * time.Millisecond}} {
				s := NewSolver(l)
				err := job(t.Context(), s)
				if e, ok := errors.AsType[*slide.LimitError](err); !ok || !strings.Contains(e.Reason, cause) {
					t.Errorf("%s, %+v: %v, want %q", name, l, err, cause)
				}
				if r := s.resources; r.Memory.Free() != l.Memory || r.Cores.Idle() != threads {
					t.Errorf("%s, %+v: %d bytes and %d cores are free afterwards", name, l, r.Memory.Free(), r.Cores.Idle())
				}
			}
		}
		if err := job(cancelled, NewSolver(Limits{})); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
	}
}

func TestALimitLeavesWhatWasProven(t *testing.T) {
	sol, err := NewSolver(Limits{Memory: 2 << 20}).Solve(t.Context(), roomy, PerPiece)
	if err == nil || sol.Found || sol.LowerBound != 2 {
		t.Errorf("at least %d moves (%v), want 2", sol.LowerBound, err)
	}
}

package blocks

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/slide/slide"
)

// Two puzzles that are far beyond proof: one has few moves from each position, and one hundreds. In that
// one, eight pieces must leave a corridor and come back in the other order.
var (
	crowded = must(Parse("ABCD/EFGH/IJKL/MNO.", Reading{Goal: "ONML/KJIH/GFED/CAB."}))
	roomy   = must(Parse("ABCDEFGH........"+"/########........"+strings.Repeat("/................", 14),
		Reading{Rules: Free, Goal: "H 0 0, G 0 1, F 0 2, E 0 3, D 0 4, C 0 5, B 0 6, A 0 7"}))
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
			for cause, l := range map[string]Limits{
				"memory ran out": {Threads: threads, Memory: 1 << 19},
				"time ran out":   {Threads: threads, Memory: 1 << 30, Time: 20 * time.Millisecond},
			} {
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

func TestALimitLeavesTheBestSolutionAndABound(t *testing.T) {
	p := must(Parse("ABCD/EFGH/IJKL/MNO.", Reading{Goal: "O 0 0, N 0 1, M 0 2, L 0 3, K 1 0, J 1 1, A 3 2, B 3 1"}))
	s := NewSolver(Limits{Memory: 24 << 20})
	var heard []Solution
	sol, err := s.WithProgress(func(news Solution) { heard = append(heard, news) }).Solve(t.Context(), p, PerStep)
	_, limited := errors.AsType[*slide.LimitError](err)
	if !limited || !sol.Found || sol.Optimal || sol.LowerBound < 30 || sol.LowerBound >= len(sol.Moves) {
		t.Fatalf("%d moves, and at least %d (%v)", len(sol.Moves), sol.LowerBound, err)
	}
	for i := 1; i < len(heard); i++ {
		if was, now := heard[i-1], heard[i]; now.LowerBound < was.LowerBound || was.Found && len(now.Moves) > len(was.Moves) {
			t.Errorf("%+v came after %+v", now, was)
		}
	}
	if last := heard[len(heard)-1]; len(last.Moves) != len(sol.Moves) || last.LowerBound != sol.LowerBound {
		t.Errorf("the last news was %+v", last)
	}
	if sol, err := s.Anytime().Solve(t.Context(), p, PerStep); err != nil || !sol.Found || sol.Optimal {
		t.Errorf("accepting any solution: %+v (%v)", sol, err)
	}
}

// The pieces cannot simply go toward their places, and a position has a thousand children.
func TestPiecesLeaveACorridorToComeBackInOrder(t *testing.T) {
	for _, metric := range metrics {
		ctx, stop := context.WithCancel(t.Context())
		sol, err := NewSolver(Limits{Memory: 256 << 20}).WithProgress(func(news Solution) {
			if news.Found {
				stop()
			}
		}).Solve(ctx, roomy, metric)
		stop()
		if !sol.Found {
			t.Errorf("%s: no solution (%v)", metric, err)
		}
	}
}

func TestAnEmptyRoomIsNoHarder(t *testing.T) {
	p := must(Parse("ABCDEF.........."+strings.Repeat("/................", 15),
		Reading{Rules: Free, Goal: "A 15 0, B 15 1, C 15 2, D 15 3, E 15 4, F 15 5"}))
	for metric, want := range map[Metric]int{PerPiece: 6, PerStraight: 6, PerStep: 90} {
		sol, err := NewSolver(Limits{Memory: 64 << 20}).Solve(t.Context(), p, metric)
		if err != nil || !sol.Optimal || len(sol.Moves) != want {
			t.Errorf("%s: %d moves (%v), want %d", metric, len(sol.Moves), err, want)
		}
	}
}

package slide_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/slide/slide"
)

// property checks something of so many seeded cases.
func property(t *testing.T, cases string, check func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": cases, "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, check)
}

func scramble(w, h int, seed uint64, options ...slide.Option) slide.Board {
	return must(slide.Scramble(context.Background(), w, h, append(options, slide.WithSeed(seed))...))
}

func TestKnownLengths(t *testing.T) {
	for _, c := range []struct {
		board, goal string
		w, h, want  int
	}{
		{"1 2 3/4 5 6/7 8 0", "last", 0, 0, 0},
		{"8 6 7/2 5 4/3 0 1", "last", 0, 0, 31},
		{"7,2,4,5,0,6,8,3,1", "first", 0, 0, 26},
		{"7,2,4,5,0,6,8,3,1", "last", 0, 0, 20},
		{"[[8,1,2],[None,4,3],[7,6,5]]", "snail", 0, 0, 5},
		{"4 1 2 5 0 3", "last", 3, 2, 5},
		{"4 1 2 5 0 3", "last", 2, 3, 9},
		{"0 1 2 3 4", "last", 5, 1, 4},
		{"1 2 0 3", "first", 1, 4, 2},
		{"fe169b4c0a73d852", "last", 0, 0, 52},
		{"2 6 4/1 3 7/0 5 8", "8 1 5/7 3 6/4 0 2", 0, 0, 31},
	} {
		options := []slide.Option{goal(c.goal), slide.WithSize(c.w, c.h), slide.WithTime(0)}
		sol, err := slide.Solve(t.Context(), parse(c.board, options...), options...)
		boards := slices.Collect(sol.Boards())
		if err != nil || !sol.Optimal || sol.Length != c.want || len(boards) != c.want+1 || boards[c.want] != sol.Goal {
			t.Errorf("%+v: %d moves, %d boards (%v)", c, sol.Length, len(boards), err)
		}
	}
}

func TestAnswersAreHonestWhateverTheLimits(t *testing.T) {
	solvers := []*slide.Solver{
		must(slide.NewSolver(slide.WithThreads(3))),
		must(slide.NewSolver(slide.WithThreads(1), slide.WithMemory(1<<16), slide.WithCache(""))),
	}
	property(t, "120", func(t *rapid.T) {
		w, h := rapid.IntRange(2, 9).Draw(t, "width"), rapid.IntRange(2, 9).Draw(t, "height")
		target := scramble(w, h, rapid.Uint64().Draw(t, "goal"))
		g := slide.WithGoal(slide.GoalOf(target))
		walk := rapid.SampledFrom([]int{0, 5, 11, 40, 5000}).Draw(t, "walk")
		b := scramble(w, h, rapid.Uint64().Draw(t, "seed"), g, slide.WithWalk(walk))
		limit := rapid.SampledFrom([]time.Duration{time.Microsecond, time.Millisecond, 30 * time.Millisecond}).Draw(t, "time")
		var last slide.Solution
		solver := rapid.SampledFrom(solvers).Draw(t, "solver")
		sol, err := solver.Solve(t.Context(), b, g, slide.WithTime(limit), slide.WithProgress(func(p slide.Progress) {
			if p.Best.LowerBound < last.LowerBound || last.Found && p.Best.Length > last.Length {
				t.Errorf("%v got worse", b)
			}
			last = p.Best
		}))
		if _, limited := errors.AsType[*slide.LimitError](err); limited != !sol.Found || !limited && err != nil {
			t.Fatalf("%v: found is %v with the error %v", b, sol.Found, err)
		}
		most := walk
		if walk <= 11 {
			distance, _ := census(target, walk, slide.Single)
			most = distance[b]
			if sol.Found && sol.Length < most {
				t.Fatalf("%v: %d moves beat %d", b, sol.Length, most)
			}
		}
		if sol.LowerBound > most || sol.Found && (end(t, sol) != target || sol.Optimal != (sol.Length == sol.LowerBound)) {
			t.Fatalf("%v to %v: %+v", b, target, sol)
		}
	})
}

// This corner takes more moves within its own six cells than with room around it.
func TestAConfinedProofIsNotTakenForTheWhole(t *testing.T) {
	corner := parse("4 5 0/1 2 3")
	big := must(slide.GapLast().Board(12, 12)).Tiles()
	cells := []int{129, 130, 131, 141, 142, 143}
	home := []string{"130", "131", "132", "142", "143"}
	for i, tile := range corner.Tiles() {
		big[cells[i]] = slide.Gap
		if tile != slide.Gap {
			big[cells[i]] = home[tile[0]-'1']
		}
	}
	b := must(slide.NewLabelled(slices.Collect(slices.Chunk(big, 12))))
	confined, sol := must(slide.Solve(t.Context(), corner)), must(slide.Solve(t.Context(), b, slide.WithOptimal()))
	if confined.Length != 21 || !sol.Optimal || sol.Length >= confined.Length {
		t.Errorf("%d moves confined, %d free", confined.Length, sol.Length)
	}
}

func TestABigBoardNearItsGoalGetsAShortAnswer(t *testing.T) {
	for _, walk := range []int{30, 400} {
		b := scramble(40, 40, 1, slide.WithWalk(walk))
		if sol := must(slide.Solve(t.Context(), b, slide.WithEffort(2))); sol.Length > 2*walk || walk == 30 && !sol.Optimal {
			t.Errorf("a walk of %d takes %d, and at least %d", walk, sol.Length, sol.LowerBound)
		}
	}
}

func TestEffortIsRepeatable(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	warm := t.TempDir()
	for _, size := range [][2]int{{4, 4}, {5, 5}, {7, 6}, {2, 20}} {
		b, want := scramble(size[0], size[1], 7), ""
		for i, cache := range []string{warm, warm, ""} {
			sol := must(must(slide.NewSolver(slide.WithThreads(1+2*i), slide.WithCache(cache))).Solve(t.Context(), b, slide.WithEffort(2)))
			if i == 0 {
				want = sol.String()
			} else if sol.String() != want {
				t.Errorf("%v: run %d gives %v, want %v", b, i, sol, want)
			}
		}
	}
}

func TestLimitsWithoutAProof(t *testing.T) {
	b := scramble(6, 6, 1)
	sol, err := slide.Solve(t.Context(), b, slide.WithOptimal(), slide.WithEffort(1))
	if e, ok := errors.AsType[*slide.LimitError](err); !ok || !e.Solvable || !sol.Found || sol.Optimal {
		t.Errorf("got %+v, %v", sol, err)
	}
	// A busy machine may let a short deadline pass before the first solution.
	for limit := 250 * time.Millisecond; ; limit *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		sol, err := slide.Solve(ctx, b, slide.WithTime(time.Hour))
		cancel()
		if sol.Found && err == nil {
			break
		}
		if _, limited := errors.AsType[*slide.LimitError](err); !limited || sol.Found || limit > 10*time.Second {
			t.Fatalf("under a context's deadline of %v: %v", limit, err)
		}
	}
}

func TestCancellingLeavesNothingBehind(t *testing.T) {
	before := runtime.NumGoroutine()
	for i, b := range []slide.Board{scramble(5, 5, 2), scramble(5, 5, 3), scramble(4, 6, 2), scramble(12, 12, 2)} {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		events := 0
		solver := must(slide.NewSolver(slide.WithCache(dir), slide.WithThreads(4)))
		sol, err := solver.Solve(ctx, b, slide.WithTime(0), slide.WithProgress(func(p slide.Progress) {
			events++
			if p.Best.Found && events > []int{3, 150, 40, 2}[i] {
				cancel()
			}
		}))
		cancel()
		if !errors.Is(err, context.Canceled) || end(t, sol) != sol.Goal {
			t.Errorf("%v: %v", b, err)
		}
		if partial, _ := filepath.Glob(filepath.Join(dir, "*.partial")); partial != nil {
			t.Errorf("%v is left", partial)
		}
	}
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		time.Sleep(10 * time.Millisecond)
		if tries == 500 {
			t.Fatalf("%d goroutines, %d before", runtime.NumGoroutine(), before)
		}
	}
}

// solveRosetta solves a 15-puzzle with a new Solver, and returns its notes.
func solveRosetta(t *testing.T, cache string) (notes string) {
	t.Helper()
	solver := must(slide.NewSolver(slide.WithCache(cache), slide.WithProgress(func(p slide.Progress) { notes += p.Note })))
	if sol, err := solver.Solve(t.Context(), parse("fe169b4c0a73d852"), slide.WithOptimal()); err != nil || sol.Length != 52 {
		t.Errorf("%d moves (%v)", sol.Length, err)
	}
	return notes
}

func TestDamagedTablesAreRebuilt(t *testing.T) {
	dir := t.TempDir()
	solveRosetta(t, dir)
	solver := must(slide.NewSolver(slide.WithCache(dir)))
	for _, damage := range []func([]byte) []byte{
		func(b []byte) []byte { return b[:len(b)/2] },
		func(b []byte) []byte { b[len(b)/2] ^= 4; return b },
		func([]byte) []byte { return nil },
	} {
		for _, table := range must(solver.Tables()) {
			path := filepath.Join(dir, table.Name+".table")
			if old := must(os.ReadFile(path)); len(old) > 0 {
				if err := os.WriteFile(path, damage(old), 0o600); err != nil || solver.VerifyTable(t.Context(), table.Name) == nil {
					t.Fatalf("%s passes for sound (%v)", table.Name, err)
				}
			}
		}
		if notes := solveRosetta(t, dir); !strings.Contains(notes, "rebuilding") {
			t.Errorf("notes: %q", notes)
		}
		sound := func(table slide.Table) bool { return solver.VerifyTable(t.Context(), table.Name) == nil }
		if !slices.ContainsFunc(must(solver.Tables()), sound) {
			t.Error("no table was rebuilt")
		}
	}
}

func TestAnUnwritableCacheStillSolves(t *testing.T) {
	if notes := solveRosetta(t, filepath.Join(os.DevNull, "cache")); strings.Count(notes, "kept in memory") != 1 {
		t.Errorf("notes: %q", notes)
	}
}

func TestSolversShareACacheAndGoroutinesASolver(t *testing.T) {
	dir := t.TempDir()
	shared := must(slide.NewSolver(slide.WithCache(dir)))
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() { solveRosetta(t, dir) })
		all.Go(func() {
			if sol, err := shared.Solve(t.Context(), parse("fe169b4c0a73d852"), slide.WithOptimal()); err != nil || sol.Length != 52 {
				t.Errorf("%d moves (%v)", sol.Length, err)
			}
		})
	}
	all.Wait()
}

func TestAnEasyBoardBuildsNothing(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithCache(t.TempDir()), slide.WithEffort(6)))
	sol := must(solver.Solve(t.Context(), scramble(5, 5, 1, slide.WithWalk(14))))
	if !sol.Optimal || len(must(solver.Tables())) > 0 {
		t.Errorf("tables: %v", must(solver.Tables()))
	}
}

func TestBadOptions(t *testing.T) {
	solver, b := must(slide.NewSolver()), parse("1 2/0 3")
	for _, options := range [][]slide.Option{
		{slide.WithTime(-1)}, {slide.WithEffort(99)}, {slide.WithEffort(1), slide.WithTime(time.Second)}, {slide.WithThreads(1)},
		{slide.WithMetric(7)}, {goal("1 2 3/4 5 0")}, {goal("a b/c _")}, {slide.WithGoal(slide.GoalOf(slide.Board{}))},
	} {
		if _, err := solver.Solve(t.Context(), b, options...); err == nil {
			t.Errorf("options %v were accepted", options)
		}
	}
	if _, err := solver.Solve(t.Context(), slide.Board{}); err == nil {
		t.Error("the zero Board was solved")
	}
}

func benchmarkList(b *testing.B, side int) {
	solver := must(slide.NewSolver(slide.WithThreads(1), slide.WithSeed(1)))
	var boards []slide.Board
	for board, err := range solver.Scrambles(b.Context(), side, side, 1<<16) {
		boards = append(boards, must(board, err))
	}
	if err := solver.BuildTables(b.Context(), side, side); err != nil && !errors.Is(err, slide.ErrNoTables) {
		b.Fatal(err)
	}
	for i := 0; b.Loop(); i++ {
		must(solver.Solve(b.Context(), boards[i%len(boards)]))
	}
}

func BenchmarkSolve3x3(b *testing.B) { benchmarkList(b, 3) }
func BenchmarkSolve4x4(b *testing.B) { benchmarkList(b, 4) }

// A list proves several boards at once, once it has tables.
func TestAListGivesTheLengthsThatEachBoardHasAlone(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithCache(""), slide.WithThreads(2)))
	var entries []slide.Entry
	for seed := range uint64(300) {
		e := slide.Entry{Goal: new([]slide.Goal{slide.GapLast(), slide.GapLast(), slide.Snail()}[seed/7%3])}
		e.Board = must(slide.Scramble(t.Context(), 4-int(seed/100%2), 3+int(seed/100%2), slide.WithGoal(*e.Goal), slide.WithSeed(seed)))
		if seed%50 == 9 {
			e.Metric = new(slide.Multi)
		}
		entries = append(entries, e)
	}
	n := 0
	for a := range solver.SolveList(t.Context(), slices.Values(entries), slide.WithOptimal()) {
		e := entries[n]
		metric := *cmp.Or(e.Metric, new(slide.Single))
		want := must(solver.Solve(t.Context(), e.Board, slide.WithGoal(*e.Goal), slide.WithMetric(metric), slide.WithOptimal()))
		got := a.Solution
		if a.Err != nil || got.Start != e.Board || got.Goal != want.Goal || !got.Optimal || got.Length != want.Length {
			t.Fatalf("%v: %+v (%v), want %d", e.Board, got, a.Err, want.Length)
		}
		n++
	}
	if n != len(entries) {
		t.Errorf("%d answers", n)
	}
}

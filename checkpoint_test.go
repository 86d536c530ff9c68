package slide_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/slide/slide"
)

// mixedList has a board of each kind that a checkpoint treats differently.
func mixedList(t *testing.T) []slide.Entry {
	entries := []slide.Entry{
		{Board: parse("8 6 7/2 5 4/3 0 1")},
		{Board: parse("2 1 3/4 5 6/7 8 0")},
		{Err: errors.New("unreadable")},
	}
	two := must(slide.ParseGoal("1 2 3/4 5 6/7 0 0"))
	entries = append(entries, slide.Entry{Board: parse("7 6 5/0 4 3/2 0 1", slide.WithGoal(two)), Goal: &two})
	for b, err := range must(slide.NewSolver()).Scrambles(t.Context(), 4, 4, 30, slide.WithSeed(8), slide.WithWalk(60)) {
		entries = append(entries, slide.Entry{Board: must(b, err)})
	}
	return entries
}

// upTo takes so many answers, or all if that is 0, from a new Solver with no time limit.
func upTo(ctx context.Context, n int, file string, entries []slide.Entry, options ...slide.Option) ([]slide.Answer, error) {
	var answers []slide.Answer
	for a, err := range must(slide.NewSolver(slide.WithTime(0))).SolveCheckpointed(ctx, file, slices.Values(entries), options...) {
		if err != nil {
			return answers, err
		}
		answers = append(answers, a)
		if len(answers) == n {
			break
		}
	}
	return answers, nil
}

func TestACheckpointedListRepeatsAndMissesNothing(t *testing.T) {
	dir, entries := t.TempDir(), mixedList(t)
	want := slices.Collect(must(slide.NewSolver(slide.WithTime(0))).SolveList(t.Context(), slices.Values(entries)))
	var before []slide.Answer
	for _, n := range []int{2, 9, 20, 0, 0} {
		got := must(upTo(t.Context(), n, filepath.Join(dir, "work"), entries))
		if n == 0 && len(got) != len(entries) {
			t.Fatalf("%d answers for %d boards", len(got), len(entries))
		}
		for i, a := range got {
			s, w := a.Solution, want[i].Solution
			same := s.Start == w.Start && s.Length == w.Length && s.Optimal == w.Optimal
			if !same || (a.Err == nil) != (want[i].Err == nil) || s.Found && end(t, s) != s.Goal {
				t.Fatalf("board %d: %+v, want %+v", i, a, want[i])
			}
			if i < len(before) && s.Nodes != before[i].Solution.Nodes {
				t.Errorf("board %d was searched again", i)
			}
		}
		before = got
	}
	if files := must(os.ReadDir(dir)); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
}

// No one run is long enough for the last iterations, so the proof ends only if each goes on
// inside them. The time limit is steered by the nodes, to give a run the same share of the
// work on any machine.
func TestAProofGoesOnFromItsCheckpoint(t *testing.T) {
	file := filepath.Join(t.TempDir(), "work")
	entries := []slide.Entry{{Board: parse("13 15 12 4/10 1 14 9/7 2 11 6/0 3 5 8")}}
	solver := must(slide.NewSolver(slide.WithMemory(8<<20), slide.WithThreads(2), slide.WithGoal(slide.GapFirst())))
	want := must(solver.Solve(t.Context(), entries[0].Board, slide.WithOptimal()))
	var last slide.Solution
	for runs, limit := 1, 100*time.Microsecond; !last.Optimal; runs++ {
		answers := solver.SolveCheckpointed(t.Context(), file, slices.Values(entries), slide.WithOptimal(), slide.WithTime(limit))
		for a, err := range answers {
			s := must(a, err).Solution
			if _, limited := errors.AsType[*slide.LimitError](a.Err); limited == s.Optimal || s.LowerBound < last.LowerBound ||
				s.LowerBound > want.Length || s.Nodes < last.Nodes || last.Found && s.Length > last.Length {
				t.Fatalf("run %d: %+v (%v) after %+v", runs, s, a.Err, last)
			}
			if s.Nodes-last.Nodes < want.Nodes/32 {
				limit += limit / 4
			} else {
				limit -= limit / 4
			}
			last = s
			if s.Optimal && (s.Length != want.Length || runs < 3) || s.Nodes > 20*want.Nodes {
				t.Fatalf("run %d: %+v, want %+v", runs, s, want)
			}
		}
	}
}

func TestAnInterruptedBoardIsTakenUpAgain(t *testing.T) {
	file := filepath.Join(t.TempDir(), "work")
	entries := []slide.Entry{{Board: must(slide.Scramble(t.Context(), 6, 6, slide.WithSeed(1)))}}
	var best slide.Solution
	for range 3 {
		ctx, cancel := context.WithCancel(t.Context())
		a := must(upTo(ctx, 0, file, entries, slide.WithTime(time.Minute), slide.WithProgress(func(p slide.Progress) {
			if p.Best.Found && (!best.Found || p.Best.Length < best.Length) {
				cancel()
			}
		})))[0]
		cancel()
		if !errors.Is(a.Err, context.Canceled) || best.Found && a.Solution.Length >= best.Length {
			t.Fatalf("%d moves (%v) after %d", a.Solution.Length, a.Err, best.Length)
		}
		best = a.Solution
	}
}

func TestAWrongCheckpointIsRefusedAndLeftAlone(t *testing.T) {
	file, entries := filepath.Join(t.TempDir(), "work"), mixedList(t)[:8]
	must(upTo(t.Context(), 0, file, entries))
	sound := must(os.ReadFile(file))
	refused := func(name, want string, contents []byte, entries []slide.Entry, options ...slide.Option) {
		t.Helper()
		must(0, os.WriteFile(file, contents, 0o666))
		if _, err := upTo(t.Context(), 0, file, entries, options...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
		if !bytes.Equal(must(os.ReadFile(file)), contents) {
			t.Errorf("%s: the file was changed", name)
		}
	}
	refused("another last board", "other input", sound, append(slices.Clone(entries[:7]), entries[4]))
	refused("a shorter list", "other input", sound, entries[:7])
	refused("another goal", "other input", sound, entries, goal("first"))
	refused("another metric", "other input", sound, entries, slide.WithMetric(slide.Multi))
	refused("an effort", "other input", sound, entries, slide.WithEffort(2))
	refused("a board that is now unreadable", "unreadable", sound, entries[2:])
	refused("some other file", "not a checkpoint", []byte("1 2 3/4 5 6/7 8 0\n"), entries)
	refused("a later version", "version is 3", slices.Concat(sound[:8], []byte{3}, sound[9:]), entries)
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1 << (i % 8)
		refused("a flipped bit", "cannot be used", flipped, entries)
		refused("a truncated file", "cannot be used", sound[:i], entries)
	}

	must(0, os.WriteFile(file, sound, 0o666))
	entries[2] = entries[7]
	if got, err := upTo(t.Context(), 0, file, append(entries, entries[6])); err != nil || len(got) != 9 || !got[2].Solution.Optimal {
		t.Errorf("a mended and longer list: %d answers (%v)", len(got), err)
	}
}

func TestACheckpointServesOneProcess(t *testing.T) {
	file, entries := filepath.Join(t.TempDir(), "work"), mixedList(t)[:1]
	for range must(slide.NewSolver()).SolveCheckpointed(t.Context(), file, slices.Values(entries)) {
		if _, err := upTo(t.Context(), 0, file, entries); err == nil || !strings.Contains(err.Error(), "in use") {
			t.Errorf("got %v", err)
		}
	}
	_, err := upTo(t.Context(), 0, filepath.Join(file, "below"), entries)
	if err == nil || !strings.Contains(err.Error(), "cannot be written") {
		t.Errorf("got %v", err)
	}
}

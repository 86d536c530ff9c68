package blocksearch

import (
	"errors"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/grid"
)

// room has some single cells in the top row of an empty square, each wanted in the bottom row.
func room(side, pieces int) Puzzle {
	p := Puzzle{Shape: grid.Shape{W: side, H: side}, Walls: make([]bool, side*side)}
	for i := range pieces {
		p.Pieces = append(p.Pieces, Piece{Cells: []int{i}})
		p.Goal = append(p.Goal, Target{i, []int{side*(side-1) + i}})
	}
	return p
}

func TestPausesAndThreadsLeaveTheAnswerAlone(t *testing.T) {
	p := room(5, 4)
	whole := &Run{Budget: begin(t, 1, 1<<30)}
	s := must(New(whole, p, PerPiece))
	defer s.Close()
	if err := whole.Work(s.Engines()); err != nil || !whole.Proven() || whole.Length != 4 {
		t.Fatalf("%+v (%v)", whole.Best, err)
	}
	for _, threads := range []int{1, 3, 100} {
		run := &Run{Budget: begin(t, threads, 1<<30)}
		paused := must(New(run, p, PerPiece))
		var bounds []int
		run.Changed = func() { bounds = append(bounds, run.Lower) }
		turns, err := 0, error(nil)
		for ; err == nil; turns++ {
			if paused.bfs.Predict(10) < 0 {
				t.Errorf("%d threads: a negative prediction", threads)
			}
			err = paused.bfs.Prove(0)
		}
		if !errors.Is(err, schedule.ErrDone) || !slices.Equal(run.Solution, whole.Solution) || paused.Positions() != s.Positions() {
			t.Errorf("%d threads: %v among %d (%v), want %v among %d", threads, run.Solution, paused.Positions(), err, whole.Solution, s.Positions())
		}
		if !slices.Equal(bounds, []int{1, 2, 3, 4, 4}) || turns <= len(bounds) {
			t.Errorf("%d threads: bounds %v in %d turns", threads, bounds, turns)
		}
		paused.Close()
	}
}

// Each allowance fails at a different reservation.
func TestMemoryIsGivenBackWhereverItRunsOut(t *testing.T) {
	p := room(5, 4)
	want := must(TakeCensus(begin(t, 1, 1<<30), p, PerStep))
	finished := 0
	for bytes := int64(1 << 10); bytes < 40<<20; bytes += bytes / 2 {
		b := begin(t, 2, bytes)
		c, err := TakeCensus(b, p, PerStep)
		if err == nil && slices.Equal(c.ToGoal, want.ToGoal) {
			finished++
		} else if !errors.Is(err, budget.ErrMemory) {
			t.Errorf("%d bytes: %v (%v), want %v", bytes, c.ToGoal, err, want.ToGoal)
		}
		if !slices.Equal(c.FromStart, want.FromStart[:len(c.FromStart)]) || b.Memory.Free() != bytes {
			t.Errorf("%d bytes: layers %v, and %d bytes free afterwards", bytes, c.FromStart, b.Memory.Free())
		}
	}
	if finished == 0 {
		t.Error("no census had enough memory")
	}
}

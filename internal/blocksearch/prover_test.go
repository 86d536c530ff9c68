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

// proverOf returns breadth-first search alone.
func proverOf(t *testing.T, run *Run, p Puzzle, metric Metric) *bfsProver[[1]uint64, [1]uint64] {
	a := &account{budget: &run.Budget}
	t.Cleanup(a.release)
	m := must(compile(p, together, a))
	return must(size[[1]uint64, [1]uint64]{}.prover(run, m, metric, a)).(*bfsProver[[1]uint64, [1]uint64])
}

func TestPausesAndThreadsLeaveTheAnswerAlone(t *testing.T) {
	p := room(5, 5)
	p.Goal = p.Goal[:4]
	whole := &Run{Budget: begin(t, 1, 1<<30)}
	if err := finish(whole, proverOf(t, whole, p, PerPiece)); !whole.Proven() || whole.Length != 4 {
		t.Fatalf("%+v (%v)", whole.Best, err)
	}
	for _, threads := range []int{1, 3, 100} {
		run := &Run{Budget: begin(t, threads, 1<<30)}
		paused := proverOf(t, run, p, PerPiece)
		var bounds []int
		run.Changed = func() { bounds = append(bounds, run.Lower) }
		turns, err := 0, error(nil)
		for ; err == nil; turns++ {
			err = paused.Continue(0)
		}
		if !errors.Is(err, schedule.ErrDone) || !slices.Equal(run.Solution, whole.Solution) || run.Nodes != whole.Nodes {
			t.Errorf("%d threads: %v among %d (%v), want %v among %d", threads, run.Solution, run.Nodes, err, whole.Solution, whole.Nodes)
		}
		if !slices.Equal(bounds, []int{1, 2, 3, 4, 4}) || turns <= len(bounds) {
			t.Errorf("%d threads: bounds %v in %d turns", threads, bounds, turns)
		}
	}
}

// The two-wide 9-puzzle turned half round has many layers, none of them wide.
func TestASolutionIsTracedAcrossDroppedLayers(t *testing.T) {
	p := Puzzle{Shape: grid.Shape{W: 2, H: 5}, Walls: make([]bool, 10)}
	for i := range 9 {
		p.Pieces, p.Goal = append(p.Pieces, Piece{Cells: []int{i}}), append(p.Goal, Target{i, []int{9 - i}})
	}
	for _, goal := range [][]Target{p.Goal[:7], p.Goal} {
		p.Goal = goal
		var lengths []int
		for _, bytes := range []int64{1 << 30, 24 << 20} {
			run := &Run{Budget: begin(t, 2, bytes)}
			bfs := proverOf(t, run, p, PerStep)
			if bytes < 1<<30 && len(goal) == len(p.Pieces) { // two searches meet too soon to drop any layers
				run.Changed = func() { bfs.forward.spacing, bfs.backward.spacing = 5, 7 }
			}
			if err := finish(run, bfs); !run.Proven() || !solves(p, run.Solution, PerStep) {
				t.Fatalf("%d bytes: %+v (%v)", bytes, run.Best, err)
			}
			if thinned := bfs.forward.spacing > 1; thinned != (bytes < 1<<30) {
				t.Errorf("%d bytes: a spacing of %d", bytes, bfs.forward.spacing)
			}
			lengths = append(lengths, run.Length)
		}
		if len(slices.Compact(lengths)) != 1 {
			t.Errorf("lengths %v", lengths)
		}
	}
}

func TestDroppedPagesAreGivenBack(t *testing.T) {
	b := begin(t, 1, 1<<30)
	l := &list[[1]uint64]{account: account{budget: &b}}
	var marks []mark
	for i := range uint64(1 << 16) {
		if i == 100 || i == 60_000 {
			marks = append(marks, l.end())
		}
		must(0, l.add([1]uint64{i}))
	}
	before := b.Memory.Free()
	l.drop(marks[0], marks[1])
	rest := uint64(60_000)
	must(0, l.scan(marks[1], l.end(), func(positions [][1]uint64) error {
		for _, k := range positions {
			if k[0] == rest {
				rest++
			}
		}
		return nil
	}))
	if freed := b.Memory.Free() - before; freed != 8*(1<<15-firstPage) || rest != 1<<16 {
		t.Errorf("%d bytes were freed, and the rest reach %d", freed, rest)
	}
	l.release()
	if b.Memory.Free() != 1<<30 {
		t.Errorf("%d bytes are free afterwards", b.Memory.Free())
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

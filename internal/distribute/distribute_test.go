package distribute

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

var optimal = engines.Request{Aim: schedule.Aim{Optimal: true}}

func newSolver(threads int, bytes int64) *engines.Solver {
	return engines.New(budget.NewResources(threads, bytes), folder.Folder(""))
}

// hastyExecutor gives its workers so little time that even an easy proof is shared out.
type hastyExecutor struct {
	idle   chan *engines.Solver
	shares atomic.Int64
	spoil  func(*Outcome)
}

func newHastyExecutor(memories ...int64) *hastyExecutor {
	f := &hastyExecutor{idle: make(chan *engines.Solver, len(memories))}
	for _, memory := range memories {
		f.idle <- newSolver(1, memory)
	}
	return f
}

func throughJSON[T any](value T) (copied T) {
	data, err := json.Marshal(value)
	err = errors.Join(err, json.Unmarshal(data, &copied))
	if err != nil {
		panic(err)
	}
	return copied
}

func (f *hastyExecutor) Workers() int { return cap(f.idle) }

func (f *hastyExecutor) Do(ctx context.Context, t Task, _ func(engines.Event)) (Outcome, error) {
	p := <-f.idle
	defer func() { f.idle <- p }()
	t.Patience = min(t.Patience, 1)
	if t.Kind == Subtrees {
		t.Time = 1
		f.shares.Add(1)
	}
	o := throughJSON(Perform(ctx, p, throughJSON(t), nil))
	o.Left = time.Second
	if f.spoil != nil && t.Kind == Subtrees {
		f.spoil(&o)
	}
	return o, ctx.Err()
}

func TestWorkersProveWhatOneSolverDoes(t *testing.T) {
	// One worker has no room for tables, and the others for different ones.
	rng, alone, workers := rand.New(rand.NewPCG(3, 3)), newSolver(1, 1<<22), newHastyExecutor(1<<10, 1<<20, 1<<23)
	for i := range 12 {
		p := oracle.Walk(grid.Shape{W: 4, H: 4}, 0, 56, rng).Map(grid.Symmetry(i % grid.Symmetries))
		want, _ := alone.Solve(t.Context(), engines.Problem{Puzzle: &p}, optimal)
		request := optimal
		request.From = &engines.Result{Lower: engines.QuickBound(p, false), Remainder: engines.Remainder{Backward: i%3 == 0}}
		got, err := Backend{workers}.Solve(t.Context(), engines.Problem{Puzzle: &p}, request)
		if err != nil || !got.Proven() || got.Length != want.Length || !p.SolvedBy(got.Path) {
			t.Fatalf("%v: %+v (%v), want %d", p, got, err, want.Length)
		}
	}
	if n := workers.shares.Load(); n < 100 {
		t.Errorf("only %d shares were dealt", n)
	}
}

func TestAWorkerThatMakesNoSenseProvesNothing(t *testing.T) {
	p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rand.New(rand.NewPCG(4, 4)))
	for name, spoil := range map[string]func(*Outcome){
		"an empty outcome":    func(o *Outcome) { *o = Outcome{} },
		"a fault":             func(o *Outcome) { o.Fault = "broken" },
		"the other direction": func(o *Outcome) { o.Backward = true },
		"a false solution":    func(o *Outcome) { o.Solved, o.Length, o.Path = true, o.Lower, grid.Packed(o.Lower, 0, 0, 0) },
	} {
		workers := newHastyExecutor(1 << 20)
		workers.spoil = spoil
		if r, err := (Backend{workers}).Solve(t.Context(), engines.Problem{Puzzle: &p}, optimal); err == nil || r.Proven() {
			t.Errorf("%s gave %+v (%v)", name, r, err)
		}
	}
}

func TestQueueHoldsEachSubtreeOnce(t *testing.T) {
	var all []grid.Path
	for i := range uint64(10_000) {
		all = append(all, grid.Packed(8, i))
	}
	rng, l, seen := rand.New(rand.NewPCG(6, 6)), NewQueue(Share{all, time.Hour}), map[string]int{}
	for out := []*Share{}; !l.Done(); out = out[1:] {
		shares, _ := l.Deal(1 + rng.IntN(20))
		out = append(out, shares...)
		s, done := out[0], rng.IntN(len(out[0].Subtrees)+1)
		for _, subtree := range s.Subtrees[:done] {
			seen[subtree.String()]++
		}
		l.Settle(s, Share{s.Subtrees[done:], s.Left / 2})
		l.Settle(s, *s) // as if delivered twice
		if n := len(l.Subtrees()); n+len(seen) != len(all) || len(s.Subtrees) > maxShare {
			t.Fatalf("%d subtrees are left and %d done", n, len(seen))
		}
	}
}

func FuzzTask(f *testing.F) {
	p := oracle.Walk(grid.Shape{W: 3, H: 4}, 0, 20, rand.New(rand.NewPCG(7, 7)))
	for _, task := range []Task{
		{Problem: engines.Problem{Puzzle: &p}},
		{Problem: engines.Problem{General: new(general.Ordinary(p))}, Multi: true},
		{
			Kind:    Subtrees,
			Problem: engines.Problem{Puzzle: &p},
			Time:    1e6,
			From:    &engines.Result{Lower: p.Manhattan(), Remainder: engines.Remainder{Subtrees: []grid.Path{{}}, Backward: true}},
		},
		{Kind: Scout, Problem: engines.Problem{Puzzle: &p}, Time: 1e6, From: &engines.Result{Lower: p.Manhattan() + 4}},
	} {
		data, _ := json.Marshal(task)
		f.Add(data)
	}
	solver := newSolver(1, 1<<22)
	f.Fuzz(func(t *testing.T, data []byte) {
		var task Task
		if json.Unmarshal(data, &task) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		o := Perform(ctx, solver, task, nil)
		if task.Check() != nil && o.Fault == "" || o.Solved && task.Puzzle != nil && !task.Puzzle.SolvedBy(o.Path) {
			t.Errorf("%s gave %+v", data, o)
		}
	})
}

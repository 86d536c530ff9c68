package plan

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// hastyFarm gives its planners so little time that even an easy proof is shared out.
type hastyFarm struct {
	idle   chan *Planner
	shares atomic.Int64
	spoil  func(*Outcome)
}

func newHastyFarm(memories ...int64) *hastyFarm {
	f := &hastyFarm{idle: make(chan *Planner, len(memories))}
	for _, memory := range memories {
		f.idle <- New(1, memory, "")
	}
	return f
}

func throughJSON[T any](value T) (copied T) {
	data, err := json.Marshal(value)
	if err = errors.Join(err, json.Unmarshal(data, &copied)); err != nil {
		panic(err)
	}
	return copied
}

func (f *hastyFarm) Workers() int { return cap(f.idle) }

func (f *hastyFarm) Do(ctx context.Context, t Task, _ func(Event)) (Outcome, error) {
	p := <-f.idle
	defer func() { f.idle <- p }()
	if t.Patience = min(t.Patience, 1); t.Kind == Subtrees {
		t.Time = 1
		f.shares.Add(1)
	}
	o := throughJSON(p.Do(WithFarm(ctx, nil), throughJSON(t), nil))
	if o.Left = time.Second; f.spoil != nil && t.Kind == Subtrees {
		f.spoil(&o)
	}
	return o, ctx.Err()
}

func TestAFarmProvesWhatOnePlannerDoes(t *testing.T) {
	// One worker has no room for tables, and the others for different ones.
	rng, alone, farm := rand.New(rand.NewPCG(3, 3)), New(1, 1<<22, ""), newHastyFarm(1<<10, 1<<20, 1<<23)
	for i := range 12 {
		p := oracle.Walk(grid.Shape{W: 4, H: 4}, 0, 56, rng).Map(grid.Symmetry(i % grid.Symmetries))
		want, _ := alone.Solve(t.Context(), p, Terms{Optimal: true})
		got, err := alone.Solve(WithFarm(t.Context(), farm), p, Terms{Optimal: true})
		if err != nil || !got.Proven() || got.Length != want.Length || !p.SolvedBy(got.Path) {
			t.Fatalf("%v: %+v (%v), want %d", p, got, err, want.Length)
		}
	}
	if n := farm.shares.Load(); n < 100 {
		t.Errorf("only %d shares were dealt", n)
	}
}

func TestAWorkerThatMakesNoSenseProvesNothing(t *testing.T) {
	p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rand.New(rand.NewPCG(4, 4)))
	for name, spoil := range map[string]func(*Outcome){
		"an empty outcome": func(o *Outcome) { *o = Outcome{} },
		"a fault":          func(o *Outcome) { o.Fault = "broken" },
		"a false solution": func(o *Outcome) { o.Solved, o.Length, o.Path = true, o.Lower, grid.Packed(o.Lower, 0, 0, 0) },
	} {
		farm := newHastyFarm(1 << 20)
		farm.spoil = spoil
		if r, err := New(1, 1<<20, "").Solve(WithFarm(t.Context(), farm), p, Terms{Optimal: true}); err == nil || r.Proven() {
			t.Errorf("%s gave %+v (%v)", name, r, err)
		}
	}
}

// Each run is cut short, and the next has a new planner, so other tables.
func TestRunsGoOnFromEachOther(t *testing.T) {
	turns := rand.New(rand.NewPCG(5, 6)) // how many are drawn depends on the clock, so no board may come from it
	for _, multi := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(5, 5))
		planners, resumed := []*Planner{New(2, 1<<22, ""), New(1, 1<<23, "")}, 0
		// A faster machine is cut short less often, and so needs more boards.
		for i := 0; i < grid.Symmetries || resumed < 10; i++ {
			if i == 500 {
				t.Fatalf("only %d runs began with subtrees", resumed)
			}
			p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rng)
			if multi {
				p = oracle.Walk(p.Shape, 0, 36, rng)
			}
			p = p.Map(grid.Symmetry(i % grid.Symmetries))
			want, _ := planners[1].Solve(t.Context(), p, Terms{Optimal: true, Multi: multi})
			var r Result
			var err error
			for ; !r.Proven(); resumed += min(1, len(r.Subtrees)) {
				from := throughJSON(r)
				r, err = planners[turns.IntN(2)].Solve(t.Context(), p, Terms{Optimal: true, Multi: multi, From: &from, Track: true, Patience: 600 * time.Microsecond})
				if err != nil || r.Lower < from.Lower || r.Lower > want.Length {
					t.Fatalf("%v: %+v (%v), want %d", p, r, err, want.Length)
				}
			}
			if r.Length != want.Length || !p.SolvedBy(r.Path) {
				t.Errorf("%v: %+v, want %d", p, r, want.Length)
			}
		}
	}
}

func TestLedgerHoldsEachSubtreeOnce(t *testing.T) {
	var all []grid.Path
	for i := range uint64(10_000) {
		all = append(all, grid.Packed(8, i))
	}
	rng, l, seen := rand.New(rand.NewPCG(6, 6)), NewLedger(Share{all, time.Hour}), map[string]int{}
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
		{Puzzle: &p},
		{Alike: new(general.Ordinary(p)), Multi: true},
		{Kind: Subtrees, Puzzle: &p, Time: 1e6, From: &Result{Lower: p.Manhattan(), Subtrees: []grid.Path{{}}}},
		{Kind: Scout, Puzzle: &p, Time: 1e6, From: &Result{Lower: p.Manhattan() + 4}},
	} {
		data, _ := json.Marshal(task)
		f.Add(data)
	}
	planner := New(1, 1<<22, "")
	f.Fuzz(func(t *testing.T, data []byte) {
		var task Task
		if json.Unmarshal(data, &task) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if o := planner.Do(ctx, task, nil); task.Check() != nil && o.Fault == "" || o.Solved && task.Puzzle != nil && !task.Puzzle.SolvedBy(o.Path) {
			t.Errorf("%s gave %+v", data, o)
		}
	})
}

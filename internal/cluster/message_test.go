package cluster

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/plan"
	"github.com/slide/slide/internal/tiles/grid"
)

// FuzzMessage reads a message as each kind, and gives an update to a job with open tasks.
func FuzzMessage(f *testing.F) {
	p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rand.New(rand.NewPCG(1, 1)))
	result := plan.Result{Solved: true, Path: grid.Packed(3, 27), Length: 3, Subtrees: []grid.Path{{}}}
	for _, m := range []message{
		&parcel{"job", 1, []numbered[plan.Task]{{1, plan.Task{Puzzle: &p, From: &result}}}},
		&update{holder{"w", 1}, 4, []numbered[news]{{1, news{Event: plan.Event{Result: result}}}}, []numbered[plan.Outcome]{{ID: 2}, {ID: 2}}, []uint64{1, 1, 3}},
		&verdict{[]uint64{1}},
		&presence{ID: "w", Threads: 2},
	} {
		f.Add(frame{version: ownVersion, body: marshal(m)}.bytes())
	}
	f.Add(frame{version: ownVersion, bulk: "abc", size: 1 << 20}.bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, err := readFrame(data)
		if err != nil {
			return
		}
		if again, err := readFrame(frame.bytes()); err != nil || again.version != frame.version || again.size != frame.size || !bytes.Equal(again.body, frame.body) {
			t.Fatalf("%q is read as %+v, and then as %+v (%v)", data, frame, again, err)
		}
		if p, err := readPresence(data); err == nil && p.Threads < 0 {
			t.Errorf("%q has %d threads", data, p.Threads)
		}
		var p parcel
		if unmarshal(frame.body, &p) == nil && p.isPart() == (p.Tasks[0].Is.Kind == plan.Whole) {
			t.Errorf("%q is taken for the wrong kind", data)
		}
		var u update
		if unmarshal(frame.body, &u) != nil {
			return
		}
		b := newBook(func(holder) {})
		for range 3 {
			b.add(plan.Task{})
		}
		b.ship(1, 1)
		b.enter(&u)
		b.enter(&u)
		open := len(take(&b.boards, maxBatch))
		for _, s := range b.shipments {
			open += len(s.wanted())
		}
		if open != len(b.calls) || open+int(b.done) != 3 || b.unclaimed < 0 {
			t.Errorf("after %q, %d tasks are open and %d done", data, open, b.done)
		}
	})
}

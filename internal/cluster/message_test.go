package cluster

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

// These bodies are protocol 2. Renaming a field in Go changes them, and so needs a new protocol.
func TestMessagesKeepTheirNames(t *testing.T) {
	for want, m := range map[string]message{
		`{"Job":"j","ID":1,"Tasks":null}`:                    &batch{Job: "j", ID: 1},
		`{"Worker":"w","Number":2,"Batch":3,"Returned":[4]}`: &update{leaseID{"w", 2}, 3, nil, nil, []uint64{4}},
		`{"Wanted":[5]}`: &updateReply{[]uint64{5}},
	} {
		if got := string(marshal(m)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// FuzzMessage reads a message as each kind, and gives an update to a job with open tasks.
func FuzzMessage(f *testing.F) {
	p := grid.Random(grid.Shape{W: 4, H: 4}, 0, rand.New(rand.NewPCG(1, 1)))
	result := engines.Result{
		Solved:    true,
		Path:      grid.Packed(3, 27),
		Length:    3,
		Remainder: engines.Remainder{Subtrees: []grid.Path{{}}, Backward: true},
	}
	for _, m := range []message{
		&batch{"job", 1, []numbered[distribute.Task]{{1, distribute.Task{Problem: engines.Problem{Puzzle: &p}, From: &result}}}},
		&update{
			leaseID{"w", 1}, 4, []numbered[progress]{{1, progress{Event: engines.Event{Result: result}}}},
			[]numbered[distribute.Outcome]{{ID: 2}, {ID: 2}}, []uint64{1, 1, 3},
		},
		&updateReply{[]uint64{1}},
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
		again, err := readFrame(frame.bytes())
		if err != nil || again.version != frame.version || again.size != frame.size || !bytes.Equal(again.body, frame.body) {
			t.Fatalf("%q is read as %+v, and then as %+v (%v)", data, frame, again, err)
		}
		if p, err := readPresence(data); err == nil && p.Threads < 0 {
			t.Errorf("%q has %d threads", data, p.Threads)
		}
		var p batch
		if unmarshal(frame.body, &p) == nil && p.isPart() == (p.Tasks[0].Is.Kind == distribute.Whole) {
			t.Errorf("%q is taken for the wrong kind", data)
		}
		var u update
		if unmarshal(frame.body, &u) != nil {
			return
		}
		b := newTaskTracker(func(leaseID) {})
		for range 3 {
			b.add(distribute.Task{})
		}
		b.nextBatch(1, 1)
		b.apply(&u)
		b.apply(&u)
		open := len(take(&b.boards, maxBatch))
		for _, s := range b.batches {
			open += len(s.wanted())
		}
		if open != len(b.tasks) || open+int(b.done) != 3 || b.unclaimed < 0 {
			t.Errorf("after %q, %d tasks are open and %d done", data, open, b.done)
		}
	})
}

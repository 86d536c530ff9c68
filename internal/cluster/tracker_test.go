package cluster

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

// These tests run in virtual time, so their sleeps are exact and cost nothing.

var firstLease, secondLease = leaseID{"first", 1}, leaseID{"second", 1}

// oneBatch returns a tracker whose only task has been sent, and a way to claim that batch.
func oneBatch() (tr *taskTracker, task *openTask, claim func(leaseID) bool) {
	tr = new(newTaskTracker(func(leaseID) {}))
	task = tr.add(distribute.Task{Kind: distribute.Whole})
	b, _ := tr.nextBatch(1, 1)
	return tr, task, func(id leaseID) bool {
		return slices.Contains(tr.apply(&update{leaseID: id, Batch: b.id}).Wanted, task.id)
	}
}

func TestALeaseLastsWhileItIsRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, _, claim := oneBatch()
		for beat := range 10 * leaseTime / heartbeat {
			if !claim(firstLease) {
				t.Fatalf("renewal %d was refused", beat)
			}
			time.Sleep(heartbeat)
			if claim(secondLease) {
				t.Fatalf("a second delivery took the batch after renewal %d", beat)
			}
		}
		time.Sleep(leaseTime)
		if !claim(secondLease) || claim(firstLease) {
			t.Error("the batch stayed with its silent worker")
		}
	})
}

func TestAnExpiredLeaseKeepsItsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tr, task, claim := oneBatch()
		claim(firstLease)
		task.record(engines.Event{Result: engines.Result{Lower: 40}})
		time.Sleep(leaseTime)
		if claim(secondLease) {
			t.Error("a worker may start from the queued copy, which has no bound")
		}
		_, sent := tr.nextBatch(1, 1)
		if len(sent) != 1 || sent[0].Is.From.Lower != 40 {
			t.Errorf("the next batch is %+v", sent)
		}
	})
}

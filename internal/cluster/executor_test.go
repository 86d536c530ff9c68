package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
)

// rig is a server and a job, whose workers do what a test tells them.
type rig struct {
	*testing.T
	server   *testServer
	executor *executor
	notes    transcript
}

func newRig(t *testing.T) *rig { return rigOn(t, serveJetStream(t)) }

func rigOn(t *testing.T, s *testServer) *rig {
	r := &rig{T: t, server: s}
	r.executor = must(startExecutor(t.Context(), s.dial(t, &r.notes)))
	t.Cleanup(func() { r.executor.end(heartbeat) })
	return r
}

type doing = func(context.Context, distribute.Task, func(engines.Event)) distribute.Outcome

// startWorker starts a worker. Stop is the polite way to end it.
func (r *rig) startWorker(threads int, do doing) (w *worker, stop func()) {
	w = newWorker(r.server.dial(r.T, &r.notes), engines.New(budget.NewResources(threads, 1<<20), folder.Folder("")))
	w.do = do
	ctx, cancel := context.WithCancel(r.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = w.run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	r.Cleanup(stop)
	return w, stop
}

// A test's task is known by its Time, which echo gives back as the nodes.
func echo(_ context.Context, t distribute.Task, _ func(engines.Event)) distribute.Outcome {
	return distribute.Outcome{Result: engines.Result{Nodes: int64(t.Time)}}
}

// blocked is work that lasts until it is let go or stopped.
type blocked struct {
	started, stopped atomic.Int64
	letGo            chan struct{}
}

func block() *blocked { return &blocked{letGo: make(chan struct{})} }

func (b *blocked) do(ctx context.Context, t distribute.Task, _ func(engines.Event)) distribute.Outcome {
	b.started.Add(1)
	select {
	case <-b.letGo:
		return echo(ctx, t, nil)
	case <-ctx.Done():
		b.stopped.Add(1)
		return distribute.Outcome{}
	}
}

func (r *rig) await(what string, count *atomic.Int64, n int64) {
	r.Helper()
	eventually(r.T, what, func() bool { return count.Load() >= n })
}

// submit starts tasks that are numbered from first. Wait checks that each was echoed.
func (r *rig) submit(kind distribute.Kind, first, n int) (wait func()) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	var all sync.WaitGroup
	for i := first; i < first+n; i++ {
		all.Go(func() {
			if o, err := r.executor.Do(ctx, distribute.Task{Kind: kind, Time: time.Duration(i)}, nil); err != nil || o.Nodes != int64(i) {
				r.Errorf("task %d gave %d (%v)", i, o.Nodes, err)
			}
		})
	}
	r.Cleanup(func() {
		cancel()
		all.Wait()
	})
	return all.Wait
}

// countUpdates counts the workers' updates that satisfy a condition.
func (r *rig) countUpdates(match func(*update) bool) *atomic.Int64 {
	count := new(atomic.Int64)
	r.server.watch(r.T, jobSubjects+"*", func(c *conn, m *nats.Msg) {
		var u update
		if c.unpack(r.Context(), m.Data, &u) == nil && match(&u) {
			count.Add(1)
		}
	})
	return count
}

// spy keeps the messages that go to the queue.
func (r *rig) spy() (*conn, chan *nats.Msg) {
	c, seen := r.server.dial(r.T, &r.notes), make(chan *nats.Msg, 1<<16)
	must(c.ChanSubscribe(workSubjects+">", seen))
	must(0, c.FlushTimeout(patience))
	return c, seen
}

// A busy machine may let any lease expire, and then a task is started again. So these scenarios
// wait for events, and leave what depends on the clock to the tracker's tests.
func TestExecutor(t *testing.T) {
	t.Parallel()
	scenarios := map[string]func(*testing.T){
		"quick boards go in batches":     quickBoardsGoInBatches,
		"a slow board holds up no other": slowBoardHoldsUpNoOther,
		"threads take boards, not parts": threadsTakeBoardsNotParts,
		"a stopped worker hands back":    stoppedWorkerHandsBack,
		"cancelling stops the work":      cancellingStopsTheWork,
		"big messages go in pieces":      bigMessagesGoInPieces,
		"jobs share a server":            jobsShareAServer,
		"a finished job leaves nothing":  finishedJobLeavesNothing,
		"a batch delivered twice counts": batchDeliveredTwice,
	}
	if !testing.Short() {
		scenarios["long work renews its lease"] = longWorkRenewsItsLease
		scenarios["a dead job's work is dropped"] = deadJobsWorkIsDropped
		scenarios["a lost worker's news is kept"] = lostWorkersNewsIsKept
		scenarios["a cluster loses a node"] = clusterLosesANode
		scenarios["replicas follow the quota"] = replicasFollowTheQuota
	}
	together(t, scenarios)
}

func quickBoardsGoInBatches(t *testing.T) {
	r := newRig(t)
	_, seen := r.spy()
	wait := r.submit(distribute.Whole, 1, 4000)
	r.notes.await(t, "waiting for a worker")
	r.startWorker(2, echo)
	wait()
	if len(seen) > 1000 || r.executor.describe().Done != 4000 {
		t.Errorf("%d batches gave %d outcomes", len(seen), r.executor.describe().Done)
	}
	r.server.queueEmpties(t)
}

func slowBoardHoldsUpNoOther(t *testing.T) {
	r, slow := newRig(t), block()
	var chosen atomic.Int64 // which is just as slow if it is sent again
	do := func(ctx context.Context, task distribute.Task, _ func(engines.Event)) distribute.Outcome {
		if n := int64(task.Time); n > 1000 && (chosen.CompareAndSwap(0, n) || chosen.Load() == n) {
			return slow.do(ctx, task, nil)
		}
		return echo(ctx, task, nil)
	}
	r.startWorker(1, do)
	r.startWorker(1, do)
	wait := r.submit(distribute.Whole, 1, 2000)
	eventually(t, "all others are done", func() bool { return r.executor.describe().Done == 1999 })
	close(slow.letGo)
	wait()
}

func threadsTakeBoardsNotParts(t *testing.T) {
	r, boards, parts := newRig(t), block(), block()
	r.startWorker(3, func(ctx context.Context, task distribute.Task, _ func(engines.Event)) distribute.Outcome {
		if task.Kind == distribute.Whole {
			return boards.do(ctx, task, nil)
		}
		return parts.do(ctx, task, nil)
	})
	wait := r.submit(distribute.Whole, 1, 3)
	r.await("three boards run at once", &boards.started, 3)
	close(boards.letGo)
	wait()

	wait = r.submit(distribute.Subtrees, 1, 5)
	r.await("a part runs", &parts.started, 1)
	r.startWorker(1, echo)
	eventually(t, "the other worker has done the rest", func() bool { return r.executor.describe().Done >= 3+4 })
	close(parts.letGo)
	wait()
}

func stoppedWorkerHandsBack(t *testing.T) {
	r, work := newRig(t), block()
	returned := r.countUpdates(func(u *update) bool { return len(u.Returned) == 1 })
	_, stop := r.startWorker(1, work.do)
	wait := r.submit(distribute.Subtrees, 1, 1)
	r.await("the work starts", &work.started, 1)
	stop()
	r.await("the task is returned", returned, 1)
	r.startWorker(1, echo)
	wait()
}

func cancellingStopsTheWork(t *testing.T) {
	r, work := newRig(t), block()
	ctx, cancel := context.WithCancel(t.Context())
	var all sync.WaitGroup
	for range 5 {
		all.Go(func() {
			if _, err := r.executor.Do(ctx, distribute.Task{Kind: distribute.Scout}, nil); !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled task gave %v", err)
			}
		})
	}
	eventually(t, "all are open", func() bool { return r.executor.describe().Open == 5 })
	cancelled := make(chan struct{})
	r.startWorker(1, func(ctx context.Context, task distribute.Task, _ func(engines.Event)) distribute.Outcome {
		defer func() { <-cancelled }() // so that no other can start before it is
		return work.do(ctx, task, nil)
	})
	r.await("one starts", &work.started, 1)
	cancel()
	all.Wait()
	close(cancelled)
	r.await("it stops", &work.stopped, 1)
	r.server.queueEmpties(t)
	if work.started.Load() != 1 {
		t.Errorf("%d were started", work.started.Load())
	}
}

func bigMessagesGoInPieces(t *testing.T) {
	r, rng := newRig(t), rand.New(rand.NewPCG(1, 1))
	var path grid.Path
	for range 3 << 19 {
		path.Push(grid.Dir(rng.IntN(4)))
	}
	r.startWorker(1, func(_ context.Context, task distribute.Task, _ func(engines.Event)) distribute.Outcome {
		return distribute.Outcome{Result: *task.From}
	})
	o, err := r.executor.Do(t.Context(), distribute.Task{From: &engines.Result{Path: path}}, nil)
	if err != nil || o.Path.Compare(path) != 0 {
		t.Errorf("%d steps of %d came back (%v)", o.Path.Len(), path.Len(), err)
	}
}

func jobsShareAServer(t *testing.T) {
	r := newRig(t)
	mine, theirs := r.submit(distribute.Whole, 1, 300), rigOn(t, r.server).submit(distribute.Whole, 1001, 300)
	r.startWorker(2, echo)
	mine()
	theirs()
}

func finishedJobLeavesNothing(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	var waiting sync.WaitGroup
	waiting.Go(func() { _, _ = r.executor.Do(ctx, distribute.Task{}, nil) })
	eventually(t, "the task is queued", func() bool {
		queued, err := r.executor.queued(ctx, r.executor.id)
		return err == nil && len(queued) > 0
	})
	cancel()
	waiting.Wait()
	r.executor.end(patience)
	r.server.queueEmpties(t)
}

func batchDeliveredTwice(t *testing.T) {
	r, work := newRig(t), block()
	c, seen := r.spy()
	r.startWorker(4, work.do)
	wait := r.submit(distribute.Whole, 1, 1)
	m := <-seen
	ctx, cancel := context.WithTimeout(t.Context(), patience) // or else the client allows five seconds
	defer cancel()
	r.await("the work starts", &work.started, 1)
	must(c.js.Publish(ctx, m.Subject, m.Data))
	close(work.letGo)
	wait()
	must(c.js.Publish(ctx, m.Subject, m.Data))
	r.server.queueEmpties(t)
	if done := r.executor.describe().Done; done != 1 {
		t.Errorf("it was counted %d times", done)
	}
}

func longWorkRenewsItsLease(t *testing.T) {
	r, work := newRig(t), block()
	withCoordinator, withQueue := r.countUpdates((*update).empty), new(atomic.Int64)
	r.server.watch(t, "$JS.ACK.>", func(_ *conn, m *nats.Msg) {
		if string(m.Data) == "+WPI" { // JetStream's "work in progress"
			withQueue.Add(1)
		}
	})
	r.startWorker(1, work.do)
	wait := r.submit(distribute.Whole, 1, 1)
	r.await("the lease is claimed, and renewed twice", withCoordinator, 3)
	r.await("redelivery is put off twice", withQueue, 2)
	close(work.letGo)
	wait()
}

func deadJobsWorkIsDropped(t *testing.T) {
	r, work := newRig(t), block()
	r.startWorker(1, work.do)
	failed := make(chan error, 3)
	for range cap(failed) {
		go func() {
			_, err := r.executor.Do(t.Context(), distribute.Task{}, nil)
			failed <- err
		}()
	}
	r.await("the work starts", &work.started, 1)
	r.executor.Close()
	if err := <-failed; !errors.Is(err, errClosed) {
		t.Errorf("a task with no connection gave %v", err)
	}
	r.await("the work stops", &work.stopped, 1)
	r.server.queueEmpties(t)
	if work.started.Load() != 1 {
		t.Errorf("%d tasks were started", work.started.Load())
	}
}

func lostWorkersNewsIsKept(t *testing.T) {
	r := newRig(t)
	lost, _ := r.startWorker(1, func(ctx context.Context, task distribute.Task, report func(engines.Event)) distribute.Outcome {
		for lower := range 1000 {
			report(engines.Event{Result: engines.Result{Lower: lower + 1}})
		}
		return block().do(ctx, task, nil)
	})
	events := 0
	o, err := r.executor.Do(t.Context(), distribute.Task{}, func(e engines.Event) {
		events++
		if e.Lower == 1000 {
			lost.Close()
			r.startWorker(1, func(_ context.Context, task distribute.Task, _ func(engines.Event)) distribute.Outcome {
				return distribute.Outcome{Result: *task.From}
			})
		}
	})
	if err != nil || o.Lower != 1000 || events > 100 {
		t.Errorf("after %d events the next worker began from %d (%v)", events, o.Lower, err)
	}
}

func clusterLosesANode(t *testing.T) {
	nodes := serveCluster(t)
	r, work := rigOn(t, nodes.asOne()), block()
	r.notes.await(t, "the queue has 3 replicas")
	r.startWorker(2, work.do)
	wait := r.submit(distribute.Whole, 1, 50)
	r.await("the work starts", &work.started, 2)
	nodes.find(t, func(s *testServer) bool { return s.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, streamName) }).down()
	close(work.letGo)
	wait()
}

func replicasFollowTheQuota(t *testing.T) {
	nodes := serveCluster(t)
	for _, c := range []struct {
		mebibytes int64
		replicas  int
		note      string
	}{
		{128, 1, "has 1 replica, so work stops"},
		{256, 1, "384 MiB of quota"},
		{384, 3, "has 3 replicas, so it survives"},
	} {
		for _, node := range nodes {
			must(0, node.GlobalAccount().UpdateJetStreamLimits(map[string]server.JetStreamAccountLimits{"": {
				MaxMemory: c.mebibytes << 20, MaxStore: c.mebibytes << 20, MaxStreams: -1, MaxConsumers: -1,
			}}))
		}
		var notes transcript
		conn := nodes.asOne().dial(t, &notes)
		must(0, conn.awaitStream(t.Context()))
		replicas := persist(t, conn.stream).CachedInfo().Config.Replicas
		if replicas != c.replicas || !strings.Contains(notes.String(), c.note) {
			t.Errorf("%d MiB gave %d replicas, and the note %q", c.mebibytes, replicas, &notes)
		}
		eventually(t, "the stream is deleted", func() bool {
			return errors.Is(conn.js.DeleteStream(t.Context(), streamName), jetstream.ErrStreamNotFound)
		})
	}
}

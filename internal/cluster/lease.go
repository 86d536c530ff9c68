package cluster

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

const (
	// batchLimit is how long a worker keeps a batch's unstarted boards before it returns them.
	batchLimit = 4 * batchTime
	// newsEvery is the least time between two reports of progress on a board.
	newsEvery = 250 * time.Millisecond
	// A worker takes a coordinator for dead when it has not replied for orphanTime while the
	// server was reachable, or for strandedTime in any case.
	orphanTime, strandedTime = 6 * heartbeat, time.Minute
	// slowLink is the speed, in bytes a second, that is assumed in setting how long a big update may take.
	slowLink = 256 << 10
)

// lease is a worker's hold on one batch: it runs the tasks, reports on them, and keeps the
// batch from going to another worker meanwhile.
type lease struct {
	leaseID
	worker   *worker
	delivery jetstream.Msg
	batch    *batch

	mu         sync.Mutex
	todo       []numbered[distribute.Task]
	current    uint64             // the task being done
	began      time.Time          // when it was started
	abort      context.CancelFunc // cancels that task
	latest     *engines.Event     // that task's last event, if it has not been sent
	sentLength int                // the length of the last solution sent for that task, or -1
	unsent     update
}

func newLease(w *worker, number uint64, m jetstream.Msg, b *batch) *lease {
	return &lease{leaseID: leaseID{w.id, number}, worker: w, delivery: m, batch: b, todo: slices.Clone(b.Tasks), abort: func() {}}
}

// run claims the batch, works on it and reports the outcomes. It calls free as soon as the cores
// are idle. If ctx ends first, it returns the unfinished tasks to the coordinator.
func (l *lease) run(ctx context.Context, free func()) {
	l.worker.leases.Store(l.stopSubject(), l)
	defer l.worker.leases.Delete(l.stopSubject())
	// The batch leaves the queue in any case: the coordinator resends tasks that have no outcome.
	defer func() { _ = l.delivery.Ack() }()
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer end()
	if !l.report(life, update{}) {
		free()
		return
	}
	helpers.Go(func() {
		defer end()
		l.renew(life)
		l.keepWanted(updateReply{})
	})
	worked := make(chan struct{})
	helpers.Go(func() {
		defer close(worked)
		defer free()
		l.work(ctx)
	})

	// An update that gets no reply is kept, and the next one is added to it.
	var u update
	for wait, finished := batchLimit, false; life.Err() == nil; {
		select {
		case <-worked:
			finished, worked = true, nil
		case <-time.After(wait):
		}
		began := time.Now()
		l.collect(&u, finished)
		if u.empty() || l.report(life, u) {
			u = update{}
		}
		if finished && (u.empty() || ctx.Err() != nil) {
			return
		}
		wait = newsEvery
		if u.empty() { // spend at most a fifth of the time on sending, which is slow for a huge board's solutions
			wait = max(wait, 4*time.Since(began))
		}
	}
}

// work does the tasks in turn.
func (l *lease) work(ctx context.Context) {
	w := l.worker
	w.open.Add(1)
	defer w.open.Add(-1)
	for ctx.Err() == nil {
		l.mu.Lock()
		if len(l.todo) == 0 {
			l.mu.Unlock()
			return
		}
		t := l.todo[0]
		task, abort := context.WithCancel(ctx)
		l.todo, l.current, l.began = l.todo[1:], t.ID, time.Now()
		l.abort, l.latest, l.sentLength = abort, nil, -1
		l.mu.Unlock()

		o := w.do(task, t.Is, l.onEvent)
		w.nodes.Add(o.Made)
		l.mu.Lock()
		if task.Err() == nil {
			w.done.Add(1)
			l.unsent.Outcomes, l.latest = append(l.unsent.Outcomes, numbered[distribute.Outcome]{t.ID, o}), nil
		} else if ctx.Err() != nil {
			l.unsent.Returned = append(l.unsent.Returned, t.ID)
		}
		l.mu.Unlock()
		abort()
	}
}

// onEvent keeps the latest event of the current task, and every note, for the next update.
func (l *lease) onEvent(e engines.Event) {
	if w := l.worker; e.Building != "" && e.Built < 1 {
		w.building.Store(new(e.Building))
	} else if w.building.Load() != nil {
		w.building.Store(nil)
	}
	if l.batch.isPart() { // a part's bounds do not hold for the whole board
		if e.Note != "" {
			l.worker.note("%s", e.Note)
		}
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Note != "" {
		l.unsent.News = append(l.unsent.News, numbered[progress]{l.current, progress{Event: engines.Event{Note: e.Note}}})
	} else {
		l.latest = &e
	}
}

// collect adds to an update what has happened since the last one. It also returns the unstarted
// tasks to the coordinator, for other workers to take.
func (l *lease) collect(u *update, finished bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	u.News, u.Outcomes = append(u.News, l.unsent.News...), append(u.Outcomes, l.unsent.Outcomes...)
	u.Returned, l.unsent = append(u.Returned, l.unsent.Returned...), update{}
	if l.current != 0 || finished { // a lease that is slow to start still does one task
		for _, t := range l.todo {
			u.Returned = append(u.Returned, t.ID)
		}
		l.todo = nil
	}
	if e := l.latest; e != nil {
		if e.Solved && e.Length == l.sentLength { // do not send it again: it may take megabytes
			e.Result = engines.Result{Lower: e.Lower, Nodes: e.Nodes, Remainder: e.Remainder}
		} else if e.Solved {
			l.sentLength = e.Length
		}
		u.News, l.latest = append(u.News, numbered[progress]{l.current, progress{*e, time.Since(l.began)}}), nil
	}
}

// renew extends the lease every heartbeat, with both the queue and the coordinator, until ctx
// ends or the coordinator seems dead.
func (l *lease) renew(ctx context.Context) {
	for heard := time.Now(); pause(ctx, heartbeat); {
		if l.worker.IsConnected() {
			_ = l.delivery.InProgress() // if this is lost, the coordinator refuses the second delivery
		}
		if l.report(ctx, update{}) {
			heard = time.Now()
		} else if l.worker.silence(heard) > orphanTime || time.Since(heard) > strandedTime {
			l.worker.noteOnce("orphan "+l.batch.Job, "the job %s does not answer, so its work is dropped", l.batch.Job)
			return
		}
	}
}

// report sends an update and acts on the reply. It returns false if there was no reply.
func (l *lease) report(ctx context.Context, u update) bool {
	if !l.worker.IsConnected() {
		return false
	}
	u.leaseID, u.Batch = l.leaseID, l.batch.ID
	data, size, release := l.worker.pack(&u)
	defer release()
	reply, err := l.worker.ask(ctx, jobSubjects+l.batch.Job, data, replyTime+time.Duration(size/slowLink)*time.Second)
	var v updateReply
	if err != nil || l.worker.unpack(ctx, reply, &v) != nil {
		return false
	}
	l.keepWanted(v)
	return true
}

// keepWanted drops the tasks that a reply does not list, and cancels the current one if it is such.
func (l *lease) keepWanted(v updateReply) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.todo = slices.DeleteFunc(l.todo, func(t numbered[distribute.Task]) bool { return !slices.Contains(v.Wanted, t.ID) })
	if !slices.Contains(v.Wanted, l.current) {
		l.abort()
	}
}

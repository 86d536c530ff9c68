package cluster

import (
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

// executor runs one job's tasks on the workers. It lives in the coordinator.
type executor struct {
	*conn
	id       string
	roster   roster
	sendable chan struct{} // signals that there may be a batch to send
	cancel   context.CancelFunc
	loops    sync.WaitGroup

	mu      sync.Mutex
	tracker taskTracker
}

// startExecutor starts a job. It takes over the connection, and closes it when the job ends.
func startExecutor(ctx context.Context, c *conn) (*executor, error) {
	e := &executor{conn: c, id: newID(), sendable: make(chan struct{}, 1)}
	e.tracker = newTaskTracker(func(id leaseID) { c.notify(id.stopSubject(), &updateReply{}) })
	// The job lasts until end is called, even if ctx ends first, so that an interrupted job can still stop its workers.
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	err := c.awaitStream(ctx)
	if err == nil {
		_, err = c.Subscribe(jobSubjects+e.id, func(m *nats.Msg) {
			if isBulky(m.Data) { // fetching it must not hold up other workers' updates
				go e.receive(life, m)
			} else {
				e.receive(life, m)
			}
		})
	}
	if err == nil {
		err = c.listen(workersHere, e.admit)
	}
	if err != nil {
		cancel()
		c.Close()
		return nil, err
	}
	_ = c.Publish(rollCall, nil) // if this is lost, workers announce themselves within a heartbeat
	e.cancel = cancel
	e.loops.Go(func() { e.send(life) })
	e.loops.Go(func() { e.requeueLost(life) })
	e.loops.Go(func() { e.watchRoster(life) })
	e.loops.Go(func() { c.announce(life, jobsHere, e.describe) })
	return e, nil
}

// end ends the job, and waits up to a limit for the server to drop its batches.
func (e *executor) end(limit time.Duration) {
	e.cancel()
	e.loops.Wait()
	e.purge(e.id, limit)
	e.flushAndClose()
}

// Workers returns how many workers of this version are connected.
func (e *executor) Workers() int {
	workers, _ := e.roster.size()
	return workers
}

// Do has a worker run a task, and passes its progress to onEvent. With no worker, it waits for one.
func (e *executor) Do(ctx context.Context, t distribute.Task, onEvent func(engines.Event)) (distribute.Outcome, error) {
	e.mu.Lock()
	open := e.tracker.add(t)
	e.mu.Unlock()
	wake(e.sendable)
	for {
		var err error
		select {
		case <-open.signal:
		case <-ctx.Done():
			err = ctx.Err()
		case <-e.closed:
			err = errClosed
		}
		e.mu.Lock()
		news, outcome := open.news, open.outcome
		open.news = nil
		if err != nil {
			e.tracker.close(open, leaseID{})
			wake(e.sendable)
		}
		e.mu.Unlock()
		for _, event := range news {
			if event.Note != "" { // every worker sends the same notes
				e.noteOnce(event.Note, "%s", event.Note)
			} else if onEvent != nil {
				onEvent(event)
			}
		}
		if outcome != nil {
			return *outcome, nil
		} else if err != nil {
			return distribute.Outcome{}, err
		}
	}
}

// send publishes batches whenever the tracker has some to send, until ctx ends.
func (e *executor) send(ctx context.Context) {
	for {
		select {
		case <-e.sendable:
		case <-ctx.Done():
			return
		}
		for e.sendOne() {
		}
	}
}

// sendOne publishes the next batch, and reports whether there was one.
func (e *executor) sendOne() bool {
	workers, threads := e.roster.size()
	e.mu.Lock()
	b, tasks := e.tracker.nextBatch(workers, threads)
	e.mu.Unlock()
	if b == nil {
		return false
	}
	data, _, release := e.pack(&batch{e.id, b.id, tasks})
	e.mu.Lock()
	defer e.mu.Unlock()
	b.release, b.heard = release, time.Now()
	if len(b.tasks) == 0 { // its tasks were cancelled while it was being packed
		release()
	} else {
		// No acknowledgement is awaited. Even an acknowledged batch may be lost, so requeueLost checks on them all.
		_ = e.Publish(e.subjectOf(b), data)
	}
	return true
}

func (e *executor) subjectOf(b *sentBatch) string {
	return jobPrefix(e.id) + strconv.FormatUint(b.id, 10)
}

// receive takes a worker's update, and replies.
func (e *executor) receive(ctx context.Context, m *nats.Msg) {
	var u update
	if err := e.unpack(ctx, m.Data, &u); err != nil {
		e.noteOnce("dropped", "dropped a worker's message: %v", err)
		return
	}
	e.mu.Lock()
	v := e.tracker.apply(&u)
	e.mu.Unlock()
	wake(e.sendable)
	if m.Reply != "" {
		e.notify(m.Reply, &v)
	}
}

// requeueLost keeps looking for batches that are neither in the queue nor with a live worker,
// and has their tasks sent again.
func (e *executor) requeueLost(ctx context.Context) {
	for pause(ctx, heartbeat/2) {
		var suspects []*sentBatch
		e.mu.Lock()
		for _, b := range e.tracker.batches {
			if e.overdue(b) {
				suspects = append(suspects, b)
			}
		}
		e.mu.Unlock()
		if len(suspects) == 0 {
			continue
		}
		queued, err := e.queued(ctx, e.id)
		if err != nil {
			if ctx.Err() == nil && e.IsConnected() {
				e.noteOnce("queue", "the queue does not answer (%v); trying again until it does", err)
			}
			continue
		}
		e.mu.Lock()
		for _, b := range suspects {
			if queued[e.subjectOf(b)] == 0 && e.overdue(b) {
				e.tracker.requeue(b, b.wanted(), leaseID{})
			}
		}
		e.mu.Unlock()
		wake(e.sendable)
	}
}

// overdue reports whether a batch's lease has expired, or nobody has claimed it for a heartbeat.
func (e *executor) overdue(b *sentBatch) bool {
	if b.claimed() {
		return e.silence(b.heard) > leaseTime
	}
	return e.silence(b.heard) > heartbeat
}

// admit adds a worker to the roster, unless it has another version.
func (e *executor) admit(p presence) {
	if p.version != ownVersion {
		e.noteOnce(p.ID, "the worker %s on %s is refused: it has %v, and this job has %v; install the same release on both",
			p.ID, p.Host, p.version, ownVersion)
		return
	}
	e.roster.enter(p)
	wake(e.sendable)
}

// watchRoster forgets the workers that fall silent, and says when there are none.
func (e *executor) watchRoster(ctx context.Context) {
	for waiting := false; pause(ctx, heartbeat); {
		e.roster.prune(func(p presence) bool { return e.silence(p.heard) > leaseTime })
		switch workers := e.Workers(); {
		case !waiting && workers == 0 && e.describe().Open > 0:
			waiting = true
			e.note("waiting for a worker; start one with: slide-cluster work --nats %s", e.server)
		case waiting && workers > 0:
			waiting = false
			e.note("a worker has joined")
		}
	}
}

func (e *executor) describe() presence {
	e.mu.Lock()
	defer e.mu.Unlock()
	return presence{ID: e.id, Open: int64(len(e.tracker.tasks)), Done: e.tracker.done, Nodes: e.tracker.nodes}
}

package cluster

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

// worker does the tasks of any job on a server.
type worker struct {
	*conn
	id                string
	threads           int
	memory            int64
	do                func(context.Context, distribute.Task, func(engines.Event)) distribute.Outcome
	leases            sync.Map     // of *lease, keyed by the subject on which it is told to stop
	open, done, nodes atomic.Int64 // tasks running, tasks finished, and nodes searched
	building          atomic.Pointer[string]
}

func newWorker(c *conn, s *engines.Solver) *worker {
	do := func(ctx context.Context, t distribute.Task, report func(engines.Event)) distribute.Outcome {
		return distribute.Perform(ctx, s, t, report)
	}
	return &worker{conn: c, id: newID(), threads: s.Cores.Size(), memory: s.Memory.Limit(), do: do}
}

// run works until ctx ends, hands back what is unfinished, and closes the connection.
func (w *worker) run(ctx context.Context) error {
	defer w.flushAndClose()
	if err := errors.Join(w.awaitStream(ctx), w.listenToJobs()); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	var all sync.WaitGroup
	defer all.Wait()
	defer cancel()
	all.Go(func() { w.announce(ctx, workersHere, w.describe) })

	var queue jetstream.Consumer
	cores := semaphore.NewWeighted(int64(w.threads))
	for number := uint64(1); cores.Acquire(ctx, 1) == nil; number++ {
		if w.IsClosed() {
			return errClosed
		}
		m := w.pull(ctx, &queue)
		if m == nil {
			cores.Release(1)
			continue
		}
		b := new(batch)
		if err := w.unpack(ctx, m.Data(), b); err != nil {
			if !errors.Is(err, errWithdrawn) {
				w.noteOnce(err.Error(), "dropped a message from the queue: %v", err)
			}
			_ = m.Term() // the coordinator resends any tasks that it still wants
			cores.Release(1)
			continue
		}
		idle := make(chan struct{})
		all.Go(func() {
			newLease(w, number, m, b).run(ctx, func() {
				cores.Release(1)
				close(idle)
			})
		})
		if b.isPart() { // a part of a proof takes every core, so pull nothing else meanwhile
			<-idle
		}
	}
	return nil
}

// listenToJobs listens for requests to stop a lease, and for jobs of another version.
func (w *worker) listenToJobs() error {
	_, err := w.Subscribe(stopSubjects+w.id+".*", func(m *nats.Msg) {
		var v updateReply
		l, ok := w.leases.Load(m.Subject)
		if ok && !isBulky(m.Data) && w.unpack(context.Background(), m.Data, &v) == nil {
			l.(*lease).keepWanted(v)
		}
	})
	return errors.Join(err, w.listen(jobsHere, func(job presence) {
		if job.version != ownVersion {
			w.noteOnce(job.ID,
				"the job %s on %s refuses this worker: it has %v, and this worker has %v; install the same release on both",
				job.ID, job.Host, job.version, ownVersion)
		}
	}))
}

// pull waits a while for one message. After any trouble it looks the queue up afresh, as the
// server may have forgotten it.
func (w *worker) pull(ctx context.Context, queue *jetstream.Consumer) (m jetstream.Msg) {
	var err error
	if *queue == nil {
		if !w.IsConnected() {
			pause(ctx, heartbeat/10)
			return nil
		}
		*queue, err = w.consumer(ctx)
		if isRefusal(err) {
			w.noteOnce("queue", "the queue cannot be read (%v); trying again until it can", err)
		}
	}
	if err == nil {
		wait, cancel := context.WithTimeout(ctx, 10*heartbeat)
		defer cancel()
		m, err = (*queue).Next(jetstream.FetchContext(wait), jetstream.FetchHeartbeat(heartbeat))
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		*queue = nil
		pause(ctx, heartbeat/10)
	}
	return m
}

func (w *worker) describe() presence {
	p := presence{ID: w.id, Threads: w.threads, Memory: w.memory, Open: w.open.Load(), Done: w.done.Load(), Nodes: w.nodes.Load()}
	if table := w.building.Load(); table != nil && p.Open > 0 {
		p.Building = *table
	}
	return p
}

package cluster

import (
	"slices"
	"time"

	"github.com/slide/slide/internal/distribute"
	"github.com/slide/slide/internal/tiles/engines"
)

const (
	// A batch of boards should take one core about batchTime: long enough to hide a few
	// trips to the server, and short enough to be shared evenly.
	batchTime = 25 * time.Millisecond
	maxBatch  = 256
	// batchCells limits the cells of all boards in a batch, so that it needs no bulk transfer.
	batchCells = maxBatch * 16
)

// openTask is a task whose caller is waiting for its outcome.
type openTask struct {
	id     uint64
	task   distribute.Task
	batch  *sentBatch // nil while the task is in a backlog
	closed bool       // it has an outcome, or was cancelled
	added  time.Time
	// resumable says that task.From holds progress made since the task was last sent.
	resumable bool

	signal  chan struct{}   // wakes the caller when there is news or an outcome
	news    []engines.Event // the events that the caller has not yet taken
	outcome *distribute.Outcome
}

// sentBatch is the coordinator's record of a batch that is in the queue or with a worker.
type sentBatch struct {
	id      uint64
	tasks   []*openTask // those that have not been closed or requeued since
	leaseID leaseID     // zero until a worker claims the batch
	heard   time.Time   // when it was sent, or its lease was last renewed
	release func()      // withdraws the batch's bulk transfer, if it has one
}

func (b *sentBatch) claimed() bool { return b.leaseID != leaseID{} }

// wanted returns the IDs of the tasks that still belong to the batch.
func (b *sentBatch) wanted() (ids []uint64) {
	for _, t := range b.tasks {
		ids = append(ids, t.id)
	}
	return ids
}

// taskTracker records where each of a job's open tasks is: in a backlog, waiting to be sent,
// or in exactly one sent batch. It does no input or output, and is not safe for concurrent use.
type taskTracker struct {
	lastID    uint64 // tasks and batches are numbered from one sequence
	tasks     map[uint64]*openTask
	batches   map[uint64]*sentBatch
	unclaimed int // how many of those batches no worker has claimed
	// These are the backlogs. Parts of proofs are sent before whole boards, because they belong
	// to the oldest boards, and answers are printed in order.
	parts, boards []*openTask
	perBoard      time.Duration // a moving average of the time that a whole board takes
	done, nodes   int64
	// stop tells the holder of a lease that nothing in its batch is wanted any more.
	stop func(leaseID)
}

func newTaskTracker(stop func(leaseID)) taskTracker {
	return taskTracker{tasks: map[uint64]*openTask{}, batches: map[uint64]*sentBatch{}, perBoard: batchTime, stop: stop}
}

func (tr *taskTracker) backlogFor(t *openTask) *[]*openTask {
	if t.task.Kind == distribute.Whole {
		return &tr.boards
	}
	return &tr.parts
}

// add puts a new task at the end of its backlog.
func (tr *taskTracker) add(task distribute.Task) *openTask {
	tr.lastID++
	t := &openTask{id: tr.lastID, task: task, added: time.Now(), signal: make(chan struct{}, 1)}
	backlog := tr.backlogFor(t)
	tr.tasks[t.id], *backlog = t, append(*backlog, t)
	return t
}

// close forgets a task. by is the lease that finished it, or zero if its caller cancelled it.
func (tr *taskTracker) close(t *openTask, by leaseID) {
	t.closed = true
	delete(tr.tasks, t.id)
	tr.detach(t, by)
}

// detach takes a task out of its batch. A batch that is left empty is forgotten, and its worker is
// told to stop. by is the lease whose update is the cause, if any; that worker needs no telling.
func (tr *taskTracker) detach(t *openTask, by leaseID) {
	b := t.batch
	t.batch = nil
	if b == nil {
		return
	}
	at := slices.Index(b.tasks, t)
	b.tasks = slices.Delete(b.tasks, at, at+1)
	if len(b.tasks) > 0 {
		return
	}
	delete(tr.batches, b.id)
	b.release()
	if !b.claimed() {
		tr.unclaimed--
	} else if b.leaseID != by {
		tr.stop(b.leaseID)
	}
}

// requeue moves some of a batch's tasks back to the front of their backlog.
func (tr *taskTracker) requeue(b *sentBatch, ids []uint64, by leaseID) {
	var back []*openTask
	for _, id := range ids {
		if t := tr.tasks[id]; t != nil && t.batch == b {
			tr.detach(t, by)
			back = append(back, t)
		}
	}
	if len(back) > 0 {
		backlog := tr.backlogFor(back[0])
		*backlog = slices.Insert(*backlog, 0, back...)
	}
}

// nextBatch takes tasks from a backlog to be sent, given the number of workers and their total
// threads. It returns nil if there are none, or if the queue has enough batches for every thread.
// Tasks stay in the backlog until then so that each batch is sized by the latest timings.
func (tr *taskTracker) nextBatch(workers, threads int) (b *sentBatch, sent []numbered[distribute.Task]) {
	if tr.unclaimed >= max(2, workers+threads) {
		return nil, nil
	}
	tr.lastID++
	b = &sentBatch{id: tr.lastID, heard: time.Now(), release: func() {}}
	b.tasks = take(&tr.parts, 1)
	if b.tasks == nil {
		even := len(tr.boards) / max(1, 2*threads)
		b.tasks = take(&tr.boards, max(1, min(maxBatch, even, int(batchTime/tr.perBoard))))
	}
	if b.tasks == nil {
		return nil, nil
	}
	for _, t := range b.tasks {
		task := t.task
		if task.Kind == distribute.Whole {
			// The worker decides which tables are worth building from its share of the boards to come.
			task.Waiting += (len(tr.boards) + len(b.tasks) - 1) / max(1, workers)
		}
		t.batch, t.resumable = b, false
		sent = append(sent, numbered[distribute.Task]{t.id, task})
	}
	tr.batches[b.id] = b
	tr.unclaimed++
	return b, sent
}

// take removes up to n tasks from the front of a backlog, and drops the closed ones on the way.
func take(backlog *[]*openTask, n int) (tasks []*openTask) {
	for cells := 0; len(*backlog) > 0 && len(tasks) < n && cells < batchCells; {
		t := (*backlog)[0]
		(*backlog)[0], *backlog = nil, (*backlog)[1:]
		if t.closed {
			continue
		}
		tasks = append(tasks, t)
		if t.task.Puzzle != nil {
			cells += len(t.task.Puzzle.Tiles)
		} else if t.task.General != nil {
			cells += 2 * len(t.task.General.Tiles)
		}
	}
	return tasks
}

// apply records a worker's update, and returns the reply. The first outcome of a task counts,
// even if it comes from a worker whose lease has expired.
func (tr *taskTracker) apply(u *update) updateReply {
	for _, n := range u.News {
		if t := tr.tasks[n.ID]; t != nil && t.task.Kind == distribute.Whole {
			n.Is.Queued = max(0, time.Since(t.added)-n.Is.Took)
			t.record(n.Is.Event)
		}
	}
	for i := range u.Outcomes {
		if t := tr.tasks[u.Outcomes[i].ID]; t != nil {
			tr.finish(t, &u.Outcomes[i].Is, u.leaseID)
		}
	}
	b := tr.batches[u.Batch]
	if b == nil || !tr.claim(b, u.leaseID) {
		return updateReply{}
	}
	if len(u.Returned) > 0 { // the batch took too long, so later ones are made smaller
		tr.perBoard = min(batchTime, 2*tr.perBoard)
		tr.requeue(b, u.Returned, u.leaseID)
	}
	return updateReply{b.wanted()}
}

// finish hands a task's outcome to its caller.
func (tr *taskTracker) finish(t *openTask, o *distribute.Outcome, by leaseID) {
	if t.task.Kind == distribute.Whole {
		// The cap keeps one very slow board from shrinking the batches for long.
		tr.perBoard += (max(time.Microsecond, min(o.Took, batchLimit)) - tr.perBoard) / 32
	}
	t.outcome, tr.done, tr.nodes = o, tr.done+1, tr.nodes+o.Made
	tr.close(t, by)
	wake(t.signal)
}

// claim grants or renews a lease on a batch, and reports whether it did. It refuses while
// another lease on that batch is being renewed.
func (tr *taskTracker) claim(b *sentBatch, id leaseID) bool {
	switch {
	case !b.claimed():
		tr.unclaimed--
	case b.leaseID == id:
	case time.Since(b.heard) < leaseTime/2: // the queue delivered it twice
		return false
	case slices.ContainsFunc(b.tasks, func(t *openTask) bool { return t.resumable }):
		// The queued copy lacks the progress that the silent worker made, so send a new one.
		tr.requeue(b, b.wanted(), id)
		return false
	}
	b.leaseID, b.heard = id, time.Now()
	return true
}

// record queues an event for the caller. It also keeps the best solution and bound in task.From,
// where another worker can resume from them if this one is lost.
func (t *openTask) record(e engines.Event) {
	t.news = append(t.news, e)
	wake(t.signal)
	if t.task.Effort > 0 { // a fixed effort gives a repeatable answer only if it starts afresh
		return
	}
	r := e.Result
	if from := t.task.From; from != nil {
		if from.Solved && (!r.Solved || from.Length < r.Length) {
			r.Solved, r.Path, r.Cells, r.Length = true, from.Path, from.Cells, from.Length
		}
		if from.Lower > r.Lower {
			r.Lower, r.Remainder = from.Lower, from.Remainder
		}
	}
	t.task.From, t.resumable = &r, true
}

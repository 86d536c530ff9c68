// Package cluster is the slide-cluster command, which shares a solver's tasks among machines
// through NATS. A task is a whole board, or a part of one board's proof.
//
// A job is one run of "slide-cluster solve", and the process that runs it is its coordinator.
// The coordinator's executor puts batches of tasks on a JetStream work queue. A worker pulls a
// batch when it has a core free, and then holds a lease on it. From there on it sends updates
// straight to the coordinator: one to claim the batch, one each second to renew the lease, and
// others with progress and outcomes. Each reply says which of the batch's tasks are still wanted.
//
//	slide.work.VERSION.JOB.BATCH   the work queue
//	slide.job.JOB                  workers' updates, and the replies
//	slide.stop.WORKER.LEASE        tells a worker that its batch is no longer wanted
//	slide.bulk.ID                  pieces of a message that is too big to go whole
//	slide.here.job, .here.worker   each process announces itself, every second
//	slide.roll                     asks every process to announce itself now
//
// Only the coordinator's task tracker knows what has been done. A task is open until its first
// outcome arrives, later ones are ignored, and an open task that is neither in the queue nor with
// a worker is sent again. So any message may be lost or doubled, and the server may forget
// everything, at no cost but time.
package cluster

import "time"

const (
	// heartbeat is how often a process shows that it is alive.
	heartbeat = time.Second
	// leaseTime is how long a worker may be silent before its batch goes to another.
	leaseTime = 4 * heartbeat
	// replyTime is how long a request waits for its reply.
	replyTime = 3 * heartbeat
)

// noter prints a note for the user.
type noter func(format string, args ...any)

// wake signals on a channel with room for one, unless a signal already waits there.
func wake(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/phrase"
)

// status is what is going on at a server. Its JSON is part of the command's contract.
type status struct {
	Server  string         `json:"server"`
	Queue   *queueStatus   `json:"queue"` // nil if there is none, or it does not answer
	Jobs    []memberStatus `json:"jobs"`
	Workers []workerStatus `json:"workers"`
}

type queueStatus struct {
	Messages uint64 `json:"messages"`
	Bytes    uint64 `json:"bytes"`
	Replicas int    `json:"replicas"`
}

type memberStatus struct {
	ID              string  `json:"id"`
	Host            string  `json:"host"`
	PID             int     `json:"pid"`
	SearchVersion   int     `json:"search_version"`
	ProtocolVersion int     `json:"protocol_version"`
	Seconds         float64 `json:"seconds"`
	TasksOpen       int64   `json:"tasks_open"`
	TasksDone       int64   `json:"tasks_done"`
	Nodes           int64   `json:"nodes"`
}

type workerStatus struct {
	memberStatus
	Threads     int    `json:"threads"`
	MemoryBytes int64  `json:"memory_bytes"`
	Building    string `json:"building,omitempty"`
}

func (p presence) status() memberStatus {
	seconds := p.Age.Round(time.Millisecond).Seconds()
	return memberStatus{p.ID, p.Host, p.PID, p.version.search, p.version.protocol, seconds, p.Open, p.Done, p.Nodes}
}

// survey asks every process to announce itself, and collects the answers for a heartbeat.
// It changes nothing in the server.
func (c *conn) survey(ctx context.Context) (status, error) {
	s := status{Server: c.server, Jobs: []memberStatus{}, Workers: []workerStatus{}}
	var jobs, workers roster
	err := errors.Join(c.listen(jobsHere, jobs.enter), c.listen(workersHere, workers.enter), c.Publish(rollCall, nil))
	if err != nil {
		return s, err
	}
	if !pause(ctx, heartbeat) {
		return s, ctx.Err()
	}
	if stream, err := c.js.Stream(ctx, streamName); err == nil {
		info := stream.CachedInfo()
		s.Queue = &queueStatus{info.State.Msgs, info.State.Bytes, info.Config.Replicas}
	}
	for _, p := range jobs.sorted() {
		s.Jobs = append(s.Jobs, p.status())
	}
	for _, p := range workers.sorted() {
		s.Workers = append(s.Workers, workerStatus{p.status(), p.Threads, p.Memory, p.Building})
	}
	return s, nil
}

func (s status) String() string {
	var text strings.Builder
	queue := "no queue"
	if q := s.Queue; q != nil {
		queue = fmt.Sprintf("%s in the queue, %s", phrase.Count(q.Messages, "message"), phrase.Count(q.Replicas, "replica"))
	}
	fmt.Fprintf(&text, "%s: %s, %s, %s\n", s.Server, phrase.Count(len(s.Jobs), "job"), phrase.Count(len(s.Workers), "worker"), queue)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	const columns = "\thost\tpid\tversion\tup\topen\tdone\tnodes"
	if len(s.Jobs) > 0 {
		fmt.Fprintln(table, "\njob"+columns)
	}
	for _, job := range s.Jobs {
		fmt.Fprintln(table, job.row())
	}
	if len(s.Workers) > 0 {
		fmt.Fprintln(table, "\nworker"+columns+"\tthreads\tmemory\tstate")
	}
	for _, w := range s.Workers {
		state := "idle"
		if w.Building != "" {
			state = "building " + w.Building
		} else if w.TasksOpen > 0 {
			state = "working"
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", w.row(), w.Threads, mem.Format(float64(w.MemoryBytes)), state)
	}
	_ = table.Flush() // writing to a Builder never fails
	return text.String()
}

func (m memberStatus) row() string {
	return fmt.Sprintf("%s\t%s\t%d\t%d/%d\t%v\t%s\t%s\t%s", m.ID, m.Host, m.PID, m.SearchVersion, m.ProtocolVersion,
		time.Duration(m.Seconds)*time.Second, phrase.Number(m.TasksOpen), phrase.Number(m.TasksDone), phrase.Number(m.Nodes))
}

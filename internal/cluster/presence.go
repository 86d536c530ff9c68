package cluster

import (
	"context"
	"os"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/phrase"
)

// presence is how a coordinator or a worker announces itself. It feeds the status command and
// the sizing of batches. No answer depends on it.
type presence struct {
	ID, Host string
	PID      int
	Age      time.Duration
	// Open are a job's tasks that have no outcome yet, or those that a worker is doing.
	Open, Done, Nodes int64
	Leaving           bool `json:",omitempty"`

	// Only a worker has these.
	Threads  int    `json:",omitempty"`
	Memory   int64  `json:",omitempty"`
	Building string `json:",omitempty"`

	version version
	heard   time.Time
}

func (p *presence) valid() bool { return isID(p.ID) && p.Threads >= 0 && p.Threads <= budget.MaxCores }

// readPresence decodes a presence, even from a process of another version.
func readPresence(data []byte) (p presence, err error) {
	f, err := readFrame(data)
	if err == nil {
		err = unmarshal(f.body, &p)
	}
	p.version, p.heard = f.version, time.Now()
	p.Host, p.Building = phrase.Printable(p.Host), phrase.Printable(p.Building)
	return p, err
}

// listen passes on the presences that come on a subject.
func (c *conn) listen(subject string, hear func(presence)) error {
	_, err := c.Subscribe(subject, func(m *nats.Msg) {
		if p, err := readPresence(m.Data); err == nil {
			hear(p)
		}
	})
	return err
}

// announce publishes a presence each heartbeat and at each roll call, until ctx ends.
func (c *conn) announce(ctx context.Context, subject string, describe func() presence) {
	called := make(chan struct{}, 1)
	_, _ = c.Subscribe(rollCall, func(*nats.Msg) { wake(called) }) // on failure, the heartbeat still announces it
	host, _ := os.Hostname()                                       // on failure, the ID still identifies it
	for began := time.Now(); ; {
		p := describe()
		p.Host, p.PID, p.Age, p.Leaving = host, os.Getpid(), time.Since(began), ctx.Err() != nil
		c.notify(subject, &p)
		if p.Leaving {
			return
		}
		select {
		case <-time.After(heartbeat):
		case <-called:
		case <-ctx.Done():
		}
	}
}

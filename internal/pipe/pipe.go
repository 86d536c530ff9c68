// Package pipe carries package service over a pair of streams, a JSON object a line. It serves
// "slide serve --stdio" and the static site's worker. docs/web.md describes the protocol.
package pipe

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/slide/slide/internal/service"
)

// No more is read while there are mostOpen requests unanswered. A request counts as one more for each
// weightBytes of its text, which keeps the text of all of them within 64 MiB.
const mostOpen, weightBytes = 500, 128 << 10

// While a crowd of requests is open, answers wait for each other, so that the client wakes once for many.
const crowd, flushDelay = 32, 10 * time.Millisecond

var errCancelled = errors.New("the request was cancelled")

// conversation is the state of one client's requests and answers.
type conversation struct {
	api  *service.Service
	fail context.CancelCauseFunc // cancels every request, when the output cannot be written

	writing sync.Mutex
	out     *bufio.Writer
	flusher *time.Timer // not nil while a flush is due

	room      chan struct{}
	jobs      chan func() // hands a request to a goroutine that is idle
	answering sync.WaitGroup
	open      sync.Map // from each *message that is unanswered to the function that cancels it
}

// Serve answers the requests of in until that ends, and returns once all have had their last event.
// If ctx ends first, or with cancelAtEOF, searches stop and answer with the best they have.
func Serve(ctx context.Context, api *service.Service, in io.Reader, out io.Writer, cancelAtEOF bool) error {
	work, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := &conversation{
		api: api, fail: stop, out: bufio.NewWriterSize(out, 64<<10), room: make(chan struct{}, mostOpen), jobs: make(chan func()),
	}
	var accepting sync.Mutex
	read := make(chan error, 1)
	go func() { // if the work ends first, this goroutine stays blocked in its read
		read <- eachLine(in, func(line []byte, whole bool) bool {
			accepting.Lock()
			defer accepting.Unlock()
			if work.Err() != nil {
				return false
			}
			c.accept(work, line, whole)
			return true
		})
	}()
	var err error
	select {
	case err = <-read:
		if cancelAtEOF {
			stop(errCancelled)
		}
	case <-work.Done():
	}
	accepting.Lock() // wait for any line that is being accepted; no other will be
	defer accepting.Unlock()
	close(c.jobs)
	c.answering.Wait()
	c.writing.Lock()
	defer c.writing.Unlock()
	return errors.Join(err, c.out.Flush())
}

// accept starts on a line, once there is room for it.
func (c *conversation) accept(ctx context.Context, line []byte, whole bool) {
	m, refusal := parse(line, whole)
	switch {
	case refusal != nil:
		c.refuse(m, refusal)
		return
	case m.Route == cancelRoute:
		c.cancel(m.ID)
		return
	}
	weight := 1 + len(line)/weightBytes
	for range weight {
		c.room <- struct{}{}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	c.open.Store(m, cancel)
	c.start(func() {
		c.answer(ctx, m)
		c.open.Delete(m)
		cancel(nil)
		for range weight {
			<-c.room
		}
	})
}

// start runs a job at once. It uses a goroutine again if it can, since growing a new one's stack
// takes longer than solving a small board.
func (c *conversation) start(job func()) {
	select {
	case c.jobs <- job:
	default:
		c.answering.Go(func() {
			for ; job != nil; job = <-c.jobs {
				job()
			}
		})
	}
}

// cancel stops the requests that have an id. There may be none, if the answer has just been sent.
func (c *conversation) cancel(id []byte) {
	c.open.Range(func(m, cancel any) bool {
		if bytes.Equal(m.(*message).ID, id) {
			cancel.(context.CancelCauseFunc)(errCancelled)
		}
		return true
	})
}

func (c *conversation) answer(ctx context.Context, m *message) {
	request := service.Request{
		Route: m.route, Body: bytes.NewReader(m.Request), Length: int64(len(m.Request)), Form: ReadForm,
		Result: func(data service.Record) { c.send(m, `"result"`, data) },
	}
	if m.route.Streams && m.Events {
		request.Event = func(name string, data service.Record) { c.send(m, `"`+name+`"`, data) }
	}
	if refusal := c.api.Answer(ctx, request); refusal != nil {
		if refusal.Cause == service.Cancelled && errors.Is(context.Cause(ctx), errCancelled) {
			refusal.Text = errCancelled.Error()
		}
		c.refuse(m, refusal)
	}
}

func (c *conversation) refuse(m *message, refusal *service.Refusal) {
	c.send(m, `"error","cause":"`+refusal.Cause.String()+`"`, service.Failure(refusal.Text))
}

// send writes one line. The event is JSON, and may bring further fields.
func (c *conversation) send(m *message, event string, data service.Record) {
	c.writing.Lock()
	defer c.writing.Unlock()
	fmt.Fprintf(c.out, `{"id":%s,"event":%s,"data":`, m.ID, event)
	data.Inline(c.out)
	c.out.WriteString("}\n")
	if len(c.room) < crowd {
		c.flush()
	} else if c.flusher == nil {
		c.flusher = time.AfterFunc(flushDelay, func() {
			c.writing.Lock()
			defer c.writing.Unlock()
			c.flusher = nil
			c.flush()
		})
	}
}

func (c *conversation) flush() {
	if err := c.out.Flush(); err != nil {
		c.fail(err)
	}
}

package web

import (
	"bufio"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/slide/slide/internal/service"
)

var statuses = map[service.Cause]int{
	service.BadInput:   http.StatusBadRequest,
	service.TooLarge:   http.StatusRequestEntityTooLarge,
	service.OutOfLimit: http.StatusUnprocessableEntity,
	service.Busy:       http.StatusTooManyRequests,
	service.Cancelled:  http.StatusServiceUnavailable,
}

// reply is the answer to one request: a line of JSON, or server-sent events that end with it. A
// stream begins only with its first event, so until then a refusal still has its own status.
type reply struct {
	w         http.ResponseWriter
	streaming bool
}

func (r *reply) event(name string, data service.Record) {
	if !r.streaming {
		r.streaming = true
		h := r.w.Header()
		h.Set("Content-Type", "text/event-stream")
		h.Set("Cache-Control", "no-store")
		h.Set("X-Accel-Buffering", "no") // or a proxy such as nginx holds the events back
	}
	write(r.w, "event: "+name+"\ndata: ", data, "\n")
	_ = http.NewResponseController(r.w).Flush() // as in write, an error means that the client has left
}

func (r *reply) result(data service.Record) { sendJSON(r.w, http.StatusOK, data) }

func (r *reply) fail(refusal *service.Refusal) {
	if r.streaming {
		r.event("error", service.Failure(refusal.Text))
		return
	}
	if refusal.RetryAfter > 0 {
		r.w.Header().Set("Retry-After", strconv.Itoa(refusal.RetryAfter))
	}
	refuse(r.w, statuses[refusal.Cause], refusal.Text)
}

func refuse(w http.ResponseWriter, status int, text string) {
	sendJSON(w, status, service.Failure(text))
}

func sendJSON(w http.ResponseWriter, status int, data service.Record) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	write(w, "", data, "")
}

var buffers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// write ignores errors: they mean that the client has left, which ends the request's context.
func write(w http.ResponseWriter, before string, data service.Record, after string) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTime)) // a test's recorder has no deadlines
	out := buffers.Get().(*bufio.Writer)
	out.Reset(w)
	out.WriteString(before)
	data(out)
	out.WriteString(after)
	_ = out.Flush()
	out.Reset(io.Discard)
	buffers.Put(out)
}

package service

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
)

const (
	// MaxUpload is the largest body of any route, and maxBody of those that take no pictures or boards to exclude.
	MaxUpload = 16 << 20
	maxBody   = 1 << 20
	// baseCharge is what any request reserves, which bounds how many are served at once. It covers
	// a small body.
	baseCharge = 16 << 10
	// arrivalCost is the memory for each byte of a body that has arrived: the pieces in which it
	// came, and the whole.
	arrivalCost = 2
)

// requestMemory is where requests reserve. A search may take all that is free, so the base charges
// of some hundreds of requests are set aside, and easy ones are still answered.
type requestMemory struct {
	shared, setAside *budget.Memory
	// admitted is nil unless requests wait for memory in place of being refused. It then keeps the requests that
	// need more than the base charge to a quarter of the memory in all.
	admitted *semaphore.Weighted
	working  *atomic.Int64 // counts the requests that are under way, and not waiting for memory
}

func newRequestMemory(shared *budget.Memory, patient bool) requestMemory {
	bytes := min(512*baseCharge, shared.Limit()/16)
	if !shared.Reserve(bytes) {
		bytes = 0
	}
	m := requestMemory{shared: shared, setAside: budget.NewMemory(bytes), working: new(atomic.Int64)}
	if patient {
		m.admitted = semaphore.NewWeighted(shared.Limit() / 4)
	}
	return m
}

// reservation is the memory that one request holds.
type reservation struct {
	requestMemory
	ctx   context.Context
	base  *budget.Memory // where the base charge came from
	share int64          // what it holds of the semaphore admitted
	used  int64
	extra int64 // what is reserved beyond the base charge
}

// open takes the base charge for a request that is expected to need so many bytes. Unless it fails,
// the caller must close the reservation.
func (r *reservation) open(ctx context.Context, m requestMemory, expected int64) error {
	r.requestMemory, r.ctx, r.base = m, ctx, m.setAside
	if expected <= baseCharge && m.setAside.Reserve(baseCharge) {
		m.working.Add(1)
		return nil
	}
	if m.admitted != nil {
		r.share = min(max(expected, baseCharge), m.shared.Limit()/4)
		if err := m.admitted.Acquire(ctx, r.share); err != nil {
			return err
		}
	}
	m.working.Add(1)
	if m.setAside.Reserve(baseCharge) {
		return nil
	}
	r.base = m.shared
	if !r.reserve(baseCharge) {
		r.leave()
		return busy("too many requests are under way", 1)
	}
	return nil
}

// reserve takes shared memory. If requests wait for memory, it waits for as long as another is working and may free some.
func (r *reservation) reserve(bytes int64) bool {
	for !r.shared.Reserve(bytes) {
		if r.admitted == nil || r.ctx.Err() != nil {
			return false
		}
		others := r.working.Add(-1)
		if others > 0 {
			time.Sleep(5 * time.Millisecond)
		}
		r.working.Add(1)
		if others == 0 {
			return r.shared.Reserve(bytes)
		}
	}
	return true
}

func (r *reservation) leave() {
	r.working.Add(-1)
	if r.share > 0 {
		r.admitted.Release(r.share)
	}
}

// room returns how much more the request could use if it were alone.
func (r *reservation) room() int64 { return r.shared.Limit() - r.setAside.Limit() - r.used }

// grow reserves so many more bytes.
func (r *reservation) grow(bytes int64) error {
	if bytes > r.room() {
		limit := mem.Format(float64(r.shared.Limit()))
		return refuse(TooLarge, "the request needs more than the server's %s of memory; send less, or use the slide command", limit)
	}
	if more := r.used + bytes - baseCharge - r.extra; more > 0 {
		if !r.reserve(more) {
			return busy("the server's memory is in use by other requests", 1)
		}
		r.extra += more
	}
	r.used += bytes
	return nil
}

func (r *reservation) close() {
	r.base.Release(baseCharge)
	if r.extra > 0 {
		r.shared.Release(r.extra)
	}
	r.leave()
}

// meteredBody reserves memory for a body as it arrives, so a client that stalls holds only what it
// has sent.
type meteredBody struct {
	source      io.Reader
	held        *reservation
	read, limit int64
	refusal     error // kept, since a buffered reader may read on after an error
}

func (b *meteredBody) Read(p []byte) (int, error) {
	if b.refusal != nil {
		return 0, b.refusal
	}
	n, err := b.source.Read(p)
	b.read += int64(n)
	if b.read > b.limit {
		b.refusal = tooLarge(b.limit)
	} else {
		b.refusal = b.held.grow(arrivalCost * int64(n))
	}
	if b.refusal != nil {
		return 0, b.refusal
	}
	return n, err
}

func tooLarge(limit int64) *Refusal {
	return refuse(TooLarge, "the request is larger than %s; send less, or use the slide command", mem.Format(float64(limit)))
}

package service

import (
	"sync/atomic"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// pace is the time between one piece of news and the next.
const pace = 100 * time.Millisecond

type queuedEvent struct {
	Ahead int `json:"ahead"`
}

type tableEvent struct {
	Table string  `json:"table"`
	Built float64 `json:"built"`
}

// event sends news if the client wants any.
func (c *call) event(name string, data Record) {
	if c.Event != nil {
		c.Event(name, data)
	}
}

func (c *call) queued(ahead int) { c.event("queued", Value(queuedEvent{ahead})) }

// relay passes a search's progress on to the client until stop returns. The search only leaves its latest
// news, so a slow client misses some and never holds the search up.
func (c *call) relay() (hear func(puzzle.Progress), stop func()) {
	var latest atomic.Pointer[puzzle.Progress]
	stopped := make(chan struct{})
	go func() {
		var sent puzzle.Progress
		for tick := time.Tick(pace); ; {
			select {
			case stopped <- struct{}{}:
				return
			case <-tick:
			}
			news := latest.Swap(nil)
			if news == nil {
				continue
			}
			if news.Best != nil && (sent.Best == nil || differs(news, &sent)) {
				sent = *news
				c.progress(*news.Best, news.Left)
			}
			if news.Table != "" {
				c.event("table", Value(tableEvent{news.Table, news.Built}))
			}
		}
	}()
	return func(news puzzle.Progress) { latest.Store(&news) }, func() { <-stopped }
}

// differs reports whether two pieces of news have different lengths, bounds or forecasts.
func differs(a, b *puzzle.Progress) bool {
	return a.Best.Length != b.Best.Length || a.Best.LowerBound != b.Best.LowerBound || a.Left != b.Left
}

// progress sends the answer that a search would give if it ended now.
func (c *call) progress(best puzzle.Answer, left time.Duration) {
	if !best.Found {
		best.Err = &slide.LimitError{Reason: "no solution has been found yet"}
	}
	c.event("progress", record(func(w *report.Writer) { w.Progress(&best, left) }))
}

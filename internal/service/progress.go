package service

import (
	"sync/atomic"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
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

// relay passes a search's progress on to send until stop returns. The search only leaves its latest
// news, so a slow client misses some and never holds it up.
func relay[News any](send func(*News)) (hear func(News), stop func()) {
	var latest atomic.Pointer[News]
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for tick := time.Tick(pace); ; {
			select {
			case <-stopping:
				return
			case <-tick:
			}
			if news := latest.Swap(nil); news != nil {
				send(news)
			}
		}
	}()
	return func(news News) { latest.Store(&news) }, func() {
		close(stopping)
		<-stopped
	}
}

func (s *Service) relayTiles(c *call) (hear func(slide.Progress), stop func()) {
	length, bound, left := -1, -1, time.Duration(0)
	pass, stop := relay(func(news *slide.Progress) {
		if best := news.Best; best.Length != length || best.LowerBound != bound || news.Left != left {
			length, bound, left = best.Length, best.LowerBound, news.Left
			c.event("progress", record(func(w *report.Writer) { w.Progress(soFar(best), news.Left) }))
		}
		if news.Table != "" {
			c.event("table", Value(tableEvent{news.Table, news.Built}))
		}
	})
	return func(news slide.Progress) {
		s.hear(news)
		pass(news)
	}, stop
}

func relayBlocks(c *call) (hear func(blocks.Solution), stop func()) {
	return relay(func(best *blocks.Solution) {
		a := &blocks.Answer{Entry: blocks.Entry{Puzzle: best.Start}, Solution: *best}
		if !best.Found {
			a.Err = errNoneYet
		}
		c.event("progress", record(func(w *report.Writer) { w.Blocks(a) }))
	})
}

var errNoneYet = &slide.LimitError{Reason: "no solution has been found yet"}

// soFar is the answer that a search would give if it ended now.
func soFar(best slide.Solution) *slide.Answer {
	a := &slide.Answer{Entry: slide.Entry{Board: best.Start}, Solution: best}
	if !best.Found {
		a.Err = errNoneYet
	}
	return a
}

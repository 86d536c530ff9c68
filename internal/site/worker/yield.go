//go:build js

package main

// Under WebAssembly a goroutine runs until it blocks, and the worker hears from the page only once
// all have. So searches take turns, and every so often they all wait for the browser to have one.

import (
	"runtime"
	"time"
)

const goroutineTurn, workerTurn = 4 * time.Millisecond, 25 * time.Millisecond

var (
	switched, resumed time.Time
	// pause is closed when the browser has had its turn. It is nil unless the searches are waiting for that.
	pause chan struct{}
)

func yield() {
	switch now := time.Now(); {
	case pause == nil && now.Sub(resumed) > workerTurn:
		pause = make(chan struct{})
		_, _ = await(host.Call("breathe")) // it cannot fail
		close(pause)
		pause, resumed = nil, time.Now()
	case pause != nil:
		<-pause
	case now.Sub(switched) > goroutineTurn:
		switched = now
		runtime.Gosched()
	}
}

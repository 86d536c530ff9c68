package service

import (
	"context"
	"time"
)

const (
	quickQueue   = 256
	pictureQueue = 4
)

// lane lets a few requests work at once, and a bounded number more wait in the order they came.
type lane struct {
	working, present chan struct{}
	patience         time.Duration // the longest wait
}

func newLane(working, waiting int, patience time.Duration) *lane {
	return &lane{make(chan struct{}, working), make(chan struct{}, working+waiting), patience}
}

func (l *lane) inUse() bool { return len(l.present) > 0 }

// run calls work when its turn comes, or returns why that never did. If there is a wait, queued
// hears of it first, with the number of requests that are waiting ahead.
func (l *lane) run(ctx context.Context, queued func(ahead int), work func()) error {
	select {
	case l.present <- struct{}{}:
		defer func() { <-l.present }()
	default:
		return l.busy()
	}
	select {
	case l.working <- struct{}{}:
	default:
		if queued != nil {
			queued(max(0, len(l.present)-cap(l.working)-1))
		}
		select {
		case l.working <- struct{}{}:
		case <-time.After(l.patience):
			return l.busy()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-l.working }()
	work()
	return nil
}

func (l *lane) busy() error {
	// Advise a wait of about the time between the ends of two searches of the default length.
	return busy("the server is busy with other requests", max(1, int(min(l.patience, defaultSearch).Seconds())/cap(l.working)))
}

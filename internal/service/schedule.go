package service

import (
	"cmp"
	"context"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
)

const (
	// instantCells is the size up to which the library looks an answer up.
	instantCells = 9
	// A board gets a quick try if it has up to easyCells, or is within easyDistance of its goal by
	// Manhattan distance. A random 5x5 board is about 76 away.
	easyCells, easyDistance = 16, 40
)

// parityDecides reports whether it takes no search to say if a puzzle is solvable.
func parityDecides(p puzzle.Puzzle) bool {
	t, ok := p.(*puzzle.Tiles)
	return ok && t.HasUsualGoal()
}

// isInstant reports whether solving a puzzle takes no search: its answer is in a table, or it is unsolvable.
func isInstant(ctx context.Context, p puzzle.Puzzle) bool {
	return parityDecides(p) && (p.(*puzzle.Tiles).Board.Cells() <= instantCells || p.Check(ctx, puzzle.Ask{}).Err != nil)
}

// mayBeEasy reports whether a puzzle is worth a quick try. There is no telling for blocks, so they all are.
func mayBeEasy(p puzzle.Puzzle) bool {
	t, ok := p.(*puzzle.Tiles)
	if !ok || t.Board.Cells() <= easyCells {
		return true
	}
	distance, _ := t.Board.Manhattan(t.Goal()) // it fits the goal
	return distance <= easyDistance
}

// A search does a request's work within the limits that it is given, and reports whether more time would be of no use.
type search func(context.Context, puzzle.Ask) (settled bool)

// schedule finds a turn for a search. While others are searching, one that may be easy first gets a quick try, and
// queues only if that does not settle it. A quick try waits neither for a turn nor, being so short, for a big
// table that another search is building.
func (s *Service) schedule(ctx context.Context, c *call, easy bool, ask puzzle.Ask, work search) error {
	limit := cmp.Or(ask.Time, s.config.Time) // an effort has no time, but is still held to the server's
	within := func(allowed time.Duration) bool {
		ctx, ask := ctx, ask
		if ask.Effort > 0 {
			var cancel context.CancelFunc
			ctx, cancel = budget.WithDeadline(ctx, time.Now().Add(allowed))
			defer cancel()
		} else {
			ask.Time = allowed
		}
		if c.Event != nil && c.Route.Streams && allowed == limit { // a quick try is silent, as a refusal may follow it
			var stop func()
			ask.Progress, stop = c.relay()
			defer stop()
		}
		return work(ctx, ask)
	}
	if easy && s.searches.inUse() {
		settled := false
		err := s.quick.run(ctx, nil, func() { settled = within(min(s.config.QuickTry, limit)) })
		if err != nil || settled || limit <= s.config.QuickTry {
			return err
		}
	}
	return s.searches.run(ctx, c.queued, func() { within(limit) })
}

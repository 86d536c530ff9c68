package engines

import (
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/dense"
	"github.com/slide/slide/internal/tiles/general"
)

// ExhaustedError says that a search saw every board that can be reached, and none is the goal.
type ExhaustedError struct{ Boards int }

func (e *ExhaustedError) Error() string {
	return fmt.Sprintf("none of the %d boards that can be reached from it is the goal", e.Boards)
}

// astar is the prover that remembers every board, and so serves any puzzle while memory lasts.
type astar struct {
	*run
	search *general.Search
	denseTables
	tiles int // how many tiles each dense table has
	spent time.Duration
}

func (r *run) newAStar(p general.Puzzle) *astar {
	a := &astar{
		run:         r,
		search:      general.NewSearch(p, r.request.Multi, 1, r.Memory),
		denseTables: denseTables{memory: r.Memory},
		tiles:       2,
	}
	r.atEnd(a.close)
	return a
}

func (r *run) ordinaryAStar() engine { return r.newAStar(general.Ordinary(r.puzzle)).engine() }

func (a *astar) engine() engine { return engine{Work: a.Prove, Proves: true} }

func (a *astar) close() {
	a.search.Close()
	a.free()
}

// mostTables is how many tables are worth looking up for each board.
const mostTables = 4

// sharpen restarts the search with tables that have one tile more, once the search has taken a quarter of the time
// that building them would. It does so only for a goal that is mostly wildcards. There most of a solution is the
// gap's travel, which only tables take into account.
func (a *astar) sharpen() error {
	p := a.search.Puzzle
	gaps, ends := p.GapCells()
	homes := p.Unique()
	if a.request.Multi || len(gaps) > 1 || a.tiles >= min(len(homes), dense.MaxTiles) || 2*len(homes) > p.Cells() {
		return nil
	}
	room, small := dense.NewRoom(p.Floor(), gaps[0])
	if !small {
		a.tiles = dense.MaxTiles
		return nil
	}
	homes = slices.DeleteFunc(homes, func(cell int) bool { return !room.Has(cell) })
	size := min(a.tiles+1, len(homes))
	n := min(mostTables, (len(homes)-size+1)/2+1)
	entries := room.Entries(size)
	bytes := int64(n) * entries
	cost := time.Duration(bytes) * denseEntry
	if size == 0 || cost > 4*a.spent || cost > a.Left()/2 || bytes > mostDenseBytes {
		return nil
	}
	for cell, kind := range p.Goal {
		if p.Loose() && kind == general.Any && room.Has(cell) {
			ends = append(ends, cell)
		}
	}
	group := func(i int) []int { return homes[(len(homes)-size)*i/max(1, n-1):][:size] }
	a.tiles++
	built, err := a.build(a.run, n, entries, func(i int) *dense.Table { return room.Whole(group(i), ends, a.Interrupted) })
	if !built {
		a.tiles = dense.MaxTiles
		if a.Counted() {
			return err
		}
		return nil
	}
	a.search.Close()
	a.search = general.NewSearch(p, false, 1, a.Memory)
	a.search.Tables = a.tables
	return nil
}

// Prove goes on with the search.
func (a *astar) Prove(slice time.Duration) error {
	if err := a.sharpen(); err != nil {
		return err
	}
	began := a.Now()
	state, err := a.searchFor(a.search, slice, func() bool { return a.Solved && a.search.Bound() >= a.Length })
	a.spent += a.Now() - began
	if state != general.Exhausted {
		a.Raise(a.search.Bound())
	}
	return err
}

// searchFor runs a best-first search for a slice of time, or until enough returns true, and offers any solution.
func (r *run) searchFor(s *general.Search, slice time.Duration, enough func() bool) (state general.State, err error) {
	r.Spend(slice, priceOfNode(s.Puzzle), func() int64 { return s.Nodes }, func(_ *budget.Pool, stop func() bool) {
		state = s.Run(func() bool { return stop() || enough() })
	})
	switch state {
	case general.Exhausted:
		return state, &ExhaustedError{s.Boards()}
	case general.Full:
		s.Close()
		return state, budget.ErrMemory
	case general.Found:
		r.adopt(s.Puzzle, s.Moves())
		return state, schedule.ErrDone
	case general.Paused:
	}
	return state, nil
}

// priceOfNode returns the counted time of one node. It grows with the board, which is copied and hashed whole.
func priceOfNode(p general.Puzzle) time.Duration {
	return generalNode + time.Duration(p.Cells())*4*time.Nanosecond
}

// adopt keeps a solution of a generalised puzzle if it is the best so far.
func (r *run) adopt(p general.Puzzle, m general.Moves) {
	r.Offer(m, m.Length(p.Shape, r.request.Multi))
}

// inStages returns the improver that places tiles a few at a time.
func (r *run) inStages(p general.Puzzle) engine {
	s := general.NewStaged(p, r.Memory)
	r.atEnd(func() { s.Close() }) // whichever stage it has come to by then
	return engine{Work: func(slice time.Duration) error {
		var state general.State
		nodes := func() int64 { return s.Nodes }
		r.Spend(slice, priceOfNode(p), nodes, func(_ *budget.Pool, stop func() bool) { state = s.Run(stop) })
		switch state {
		case general.Paused:
			return nil
		case general.Full:
			s.Close()
			return budget.ErrMemory
		case general.Found:
			r.adopt(p, s.Solution)
		case general.Exhausted:
		}
		return schedule.ErrDone
	}}
}

// weighted returns the improver that runs weighted A*, from some weight, and less greedily each time.
func (r *run) weighted(p general.Puzzle, weight int) engine {
	return engine{Restarts: true, Work: func(slice time.Duration) error {
		s := general.NewSearch(p, r.request.Multi, weight, r.Memory)
		defer s.Close()
		state, err := r.searchFor(s, slice, func() bool { return false })
		if state == general.Found && weight > 2 {
			weight, err = max(2, weight-2), nil
		}
		return err
	}}
}

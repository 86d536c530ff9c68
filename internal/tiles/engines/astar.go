package engines

import (
	"fmt"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/general"
)

// maxSearchedCells is the size past which remembering boards gets nowhere.
const maxSearchedCells = 2500

// ExhaustedError says that a search saw every board that can be reached, and none is the goal.
type ExhaustedError struct{ Boards int }

func (e *ExhaustedError) Error() string {
	return fmt.Sprintf("none of the %d boards that can be reached from it is the goal", e.Boards)
}

// astar is the prover that remembers every board, and so serves any puzzle while memory lasts.
type astar struct {
	*run
	search *general.Search
}

func (r *run) newAStar(p general.Puzzle) *astar {
	return &astar{r, general.NewSearch(p, r.terms.Multi, 1, r.Memory)}
}

// Prove implements schedule.Prover.
func (a *astar) Prove(slice time.Duration) error {
	state, err := a.searchFor(a.search, slice, func() bool { return a.Solved && a.search.Bound() >= a.Length })
	if state != general.Exhausted {
		a.Raise(a.search.Bound())
	}
	return err
}

// Predict implements schedule.Prover. The search's growth is too uneven to go by, so it says
// only whether a proof is conceivable.
func (a *astar) Predict(length int) time.Duration {
	if a.search.Cells() > 16 && length > a.Lower+max(12, 60-a.search.Cells()) {
		return budget.Forever
	}
	return 0
}

// searchFor gives a best-first search a slice of time, unless it has had enough sooner.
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

// priceOfNode returns what a node costs, which is copied and hashed whole.
func priceOfNode(p general.Puzzle) time.Duration {
	return generalNode + time.Duration(p.Cells())*4*time.Nanosecond
}

// adopt keeps a solution of a generalised puzzle if it is the best so far.
func (r *run) adopt(p general.Puzzle, m general.Moves) { r.Offer(m, m.Length(p.Shape, r.terms.Multi)) }

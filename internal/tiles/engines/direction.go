package engines

import (
	"errors"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// This file chooses the direction of a proof. A board is as far from the goal as the goal is from
// it, but the tree of the one search is typically three times that of the other, since the tables
// see other conflicts from each end. Small iterations tell which it is.

const (
	// leastRaced is the least expected search time for which it pays to race the two directions.
	leastRaced = 50 * time.Millisecond
	// A race's last iteration has about shareRace of the nodes that the search still expects, and at most
	// mostRaced.
	shareRace, mostRaced = 0.01, 2e6
)

// facing returns the puzzle as a search in one direction sees it.
func (r *run) facing(backward bool) grid.Puzzle {
	if backward {
		return r.puzzle.Inverse()
	}
	return r.puzzle
}

// tablesFacing returns the tables for a search in one direction.
func (t *tabled) tablesFacing(backward bool) (*tables.Set, error) {
	if !backward {
		return t.tier, nil
	}
	ctx, cancel := t.Context()
	defer cancel()
	return t.tiers.Inverse(ctx, t.tier, t.puzzle.Gap, t.watcher())
}

// chooseDirection races the two directions before an iteration begins, and turns the search round if the other
// direction has the smaller trees.
func (t *tabled) chooseDirection(ahead time.Duration) error {
	begun := t.limit == t.Lower || len(t.rest.Subtrees) > 0
	if begun || ahead < leastRaced || t.Counted() || t.Hopeless() || t.Over() {
		return nil
	}
	if !t.backward && !t.tiers.InverseDue(t.Budget, t.tier, t.puzzle.Gap, ahead) {
		return nil
	}
	set, err := t.tablesFacing(!t.backward)
	if errors.Is(err, budget.ErrMemory) {
		return nil
	} else if err != nil {
		return err
	}
	p := t.facing(!t.backward)
	other, err := idastar.NewSearch(idastar.Tables{Heuristic: t.selectLayers(p, set, ahead), Automaton: set.Automaton}, p)
	if err != nil {
		return err
	}
	own, err := idastar.NewSearch(t.ida.Tables, t.facing(t.backward))
	if err != nil {
		return err
	}
	var winner *idastar.Search
	sample := int64(min(mostRaced, shareRace*float64(ahead/trialNode)))
	t.Spend(t.Left(), trialNode, func() int64 { return own.Nodes() + other.Nodes() }, func(_ *budget.Pool, stop func() bool) {
		winner = idastar.Race(own, other, t.Lower, sample, stop)
	})
	if winner != other {
		return nil
	}
	t.backward, t.rest.Backward, t.set = !t.backward, !t.backward, set
	return t.use(other.Tables)
}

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
	// leastRaced is the least searching ahead for which the directions are compared.
	leastRaced = 50 * time.Millisecond
	// The last iteration of a race has about shareRace of the nodes ahead, up to mostRaced.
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

// chooseDirection turns the search round, before an iteration, if that makes it smaller.
func (t *tabled) chooseDirection(ahead time.Duration) error {
	if ahead < leastRaced || t.limit == t.Lower || len(t.rest.Subtrees) > 0 || t.Counted() || t.Hopeless() || t.Over() ||
		!t.backward && !t.tiers.InverseDue(t.Budget, t.tier, t.puzzle.Gap, ahead) {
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

package engines

import (
	"errors"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
)

// tabled is the prover that pattern tables guide.
type tabled struct {
	deepening
	tier *tables.Set
	set  *tables.Set // tier itself, or its inverse if the search is from the goal
	ida  *idastar.Search
}

func (r *run) newTabled() *tabled {
	r.openTables()
	return &tabled{deepening: deepening{run: r, backward: r.rest.Backward, price: tableNode}}
}

// startTabled returns the prover with its first tables. It returns nil if the puzzle has no tables, is solved at
// once without them, or leaves no time or memory for even the smallest.
func (r *run) startTabled() (*tabled, error) {
	if r.request.Multi || r.puzzle.Cells() > pdb.MaxCells {
		return nil, nil
	}
	// With so little time, a busy machine could take it all away. Make sure of an answer first.
	if !r.Counted() && r.Left() < time.Second {
		_ = r.construct(0)
	}
	if !r.hasTables() || r.Counted() {
		if err := r.withConflicts().proveFor(briefOpening); err != nil || r.Over() {
			return nil, err
		}
	}
	t := r.newTabled()
	if err := t.equip(0); err != nil || t.set == nil {
		return nil, err
	}
	return t, nil
}

func (t *tabled) engine() engine { return engine{Work: t.Prove, Proves: true} }

// ahead returns how much longer the run expects to search with the tables it has.
func (t *tabled) ahead() time.Duration {
	// A small board looks hopeless only while its solution is a poor first one.
	if t.Hopeless() && t.puzzle.Cells() > smallCells {
		return t.Left()
	}
	return max(t.Predict(t.Lower), t.rest.Left) / 2 // halved, as a solution may end the iteration early
}

// equip changes to better tables if some are in memory, or are worth making for a run that expects to search for
// the time ahead. Then it selects layers and a direction, if those are worth choosing.
func (t *tabled) equip(ahead time.Duration) error {
	best, err := t.bestTables(ahead)
	if err != nil || best == nil {
		return err
	}
	if best != t.tier {
		if err := t.change(best); err != nil || t.set == nil {
			return err
		}
	}
	ahead = min(ahead, t.Left()/2)
	// On 4x4 the directions differ by less than it costs to compare them.
	if err := t.useSelected(ahead); err != nil || t.puzzle.Cells() <= smallCells {
		return err
	}
	return t.chooseDirection(ahead)
}

// change moves the search to another tier. A search from the goal needs that tier's inverse; if there is no memory
// for it, the search keeps the tables that it has, which may be none.
func (t *tabled) change(tier *tables.Set) error {
	t.tier = tier
	set, err := t.tablesFacing(t.backward)
	if errors.Is(err, budget.ErrMemory) {
		return nil
	} else if err != nil {
		return err
	}
	old := t.set
	t.set = set
	if set.Extends(old) { // only candidates were added, so the search can go on
		return nil
	}
	t.last, t.growth = 0, 0
	return t.use(set.Tables)
}

// newSearch returns a search for a proof, which counts inversions too if they pay.
func newSearch(tables idastar.Tables, p grid.Puzzle) (*idastar.Search, error) {
	search, err := idastar.NewSearch(tables, p)
	if err != nil {
		return nil, err
	}
	return search, search.AddInversions()
}

// use starts a search with other tables.
func (t *tabled) use(tables idastar.Tables) error {
	search, err := newSearch(tables, t.facing(t.backward))
	if err != nil {
		return err
	}
	t.ida = search
	t.replace(search)
	t.Raise(search.Bound())
	return nil
}

// Prove changes to better tables if they are due, and goes on with the iteration.
func (t *tabled) Prove(slice time.Duration) error {
	if err := t.equip(t.ahead()); err != nil || t.Over() {
		return err
	}
	if t.Lower > t.ida.Root().Reach() { // the slack would overflow a node's byte for it
		return schedule.ErrDone
	}
	before := t.Nodes
	err := t.deepening.Prove(slice)
	t.tiers.Searched(t.Nodes - before)
	return err
}

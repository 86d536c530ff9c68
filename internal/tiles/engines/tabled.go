package engines

import (
	"errors"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/idastar"
)

// opening is how long IDA* has before anything else is tried. Up to 16 cells it has
// longOpening, since a proof is then as quick as a good beam.
const opening, longOpening = 4 * time.Millisecond, 30 * time.Millisecond

// ampleBeam is the time past which a beam gains nothing on up to 16 cells.
const ampleBeam = 5 * time.Millisecond

// errNoTables says that there is no time or memory for even the smallest tables.
var errNoTables = errors.New("no tables")

// tabled is the prover that pattern tables guide.
type tabled struct {
	deepening
	tiers *tables.Tiers
	tier  *tables.Set
	set   *tables.Set // the same, or its inverse
	ida   *idastar.Search
}

func (r *run) newTabled() *tabled {
	return &tabled{deepening: deepening{run: r, backward: r.rest.Backward, price: tableNode}, tiers: r.openTables()}
}

// solveTabled solves a puzzle that is small enough for tables, unless it returns errNoTables.
func (r *run) solveTabled() error {
	t := r.newTabled()
	defer t.tiers.Close()
	if !r.Counted() && r.Left() < time.Second { // so short that a busy machine could take it all away
		_ = r.construct(0)
	}
	if t.tiers.Best() == nil || r.Counted() {
		if err := r.withConflicts().proveFor(glance); err != nil || r.Over() {
			return err
		}
	}
	if err := t.equip(0); err != nil {
		return err
	}
	if t.set == nil {
		return errNoTables
	}
	beams := r.newBeams()
	e := schedule.Engines{Provers: []schedule.Prover{t}, Improvers: []schedule.Improver{schedule.ImproverFunc(r.construct), beams}, Opening: opening}
	if r.puzzle.Cells() <= 16 {
		e.Opening = longOpening
		e.Improvers[1] = schedule.ImproverFunc(func(slice time.Duration) error {
			if slice > ampleBeam {
				return schedule.ErrDone
			}
			return beams.Improve(slice)
		})
	}
	return r.work(e)
}

// ahead returns how much longer the run expects to search with the tables it has.
func (t *tabled) ahead() time.Duration {
	if t.Hopeless() && t.puzzle.Cells() > 16 { // a smaller board only looks so, beside a poor first solution
		return t.Left()
	}
	return max(t.Predict(t.Lower), t.rest.Left) / 2 // the solution may be in this iteration
}

// equip changes to better tables if there are some, or if they are worth making for a run
// that expects to search for so much longer.
func (t *tabled) equip(ahead time.Duration) error {
	best, err := t.bestTables(t.tiers, ahead)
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
	if err := t.useSelected(ahead); err != nil || t.puzzle.Cells() <= 16 {
		return err
	}
	return t.chooseDirection(ahead)
}

// change goes on with another tier. If there is no room for its inverse, a search from the goal
// keeps the tables that it has, which may be none.
func (t *tabled) change(tier *tables.Set) error {
	t.tier = tier
	set, err := t.tablesFacing(t.backward)
	if errors.Is(err, budget.ErrMemory) {
		return nil
	} else if err != nil {
		return err
	}
	old := t.set
	if t.set = set; set.Extends(old) { // what the search has selected still holds
		return nil
	}
	t.forecast = schedule.Forecast{Done: t.forecast.Done}
	return t.use(set.Tables)
}

// use starts a search with other tables.
func (t *tabled) use(tables idastar.Tables) error {
	search, err := idastar.NewSearch(tables, t.facing(t.backward))
	if err == nil {
		err = search.AddInversions()
	}
	if err != nil {
		return err
	}
	t.ida = search
	t.replace(search)
	t.Raise(search.Bound())
	return nil
}

// Prove implements schedule.Prover.
func (t *tabled) Prove(slice time.Duration) error {
	if err := t.equip(t.ahead()); err != nil || t.Over() {
		return err
	}
	if t.Lower > t.ida.Root().Reach() { // a node has no room for the slack
		return schedule.ErrDone
	}
	before := t.Nodes
	err := t.deepening.Prove(slice)
	t.tiers.Searched(t.Nodes - before)
	return err
}

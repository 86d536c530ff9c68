package engines

import (
	"errors"
	"os"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/idastar"
)

const (
	// opening is how long IDA* has before anything else is tried. Up to 16 cells it has
	// longOpening, since a proof is then as quick as a good beam.
	opening, longOpening = 4 * time.Millisecond, 30 * time.Millisecond

	// shareTail is the share of a beam's time that goes to mending the end of what it found.
	shareTail             = 0.15
	firstTail, tailGrowth = 40, 4

	countedShards = 4
	firstWidth    = 128
	maxWidth      = 1 << 22
)

// errNoTables says that there is no time or memory for even the smallest tables.
var errNoTables = errors.New("no tables")

// tabled is the prover and the improver that pattern tables guide.
type tabled struct {
	deepening
	tiers *tables.Tiers
	set   *tables.Set
	ida   *idastar.Search

	width    int           // of the widest beam with these tables
	perWidth time.Duration // what a beam takes, for each unit of width
}

func (r *run) newTabled() *tabled {
	return &tabled{deepening: deepening{run: r, price: tableNode}, tiers: r.openTables()}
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
	e := schedule.Engines{Provers: []schedule.Prover{t}, Improvers: []schedule.Improver{schedule.ImproverFunc(r.construct), r.newBeams()}, Opening: opening}
	if os.Getenv("TABLED") != "" {
		e.Improvers[1] = t
	}
	if r.puzzle.Cells() <= 16 {
		e.Opening = longOpening
	}
	return r.Work(e)
}

// ahead returns how much longer the run expects to search with the tables it has.
func (t *tabled) ahead() time.Duration {
	if t.Hopeless() {
		return t.Left()
	}
	return max(t.Predict(t.Lower), t.left) / 2 // the solution may be in this iteration
}

// equip changes to better tables if there are some, or if they are worth making for a run
// that expects to search for so much longer.
func (t *tabled) equip(ahead time.Duration) error {
	best, err := t.bestTables(t.tiers, ahead)
	if err != nil || best == nil {
		return err
	}
	old := t.set
	t.set = best
	if best != old && !best.Extends(old) { // else what the search has taken still holds
		t.width, t.forecast = t.width/4, schedule.Forecast{Done: t.forecast.Done}
		if err := t.use(best.Tables); err != nil {
			return err
		}
	}
	return t.selectLayers(min(ahead, t.Left()/2))
}

// use starts a search with other tables.
func (t *tabled) use(tables idastar.Tables) error {
	search, err := idastar.NewSearch(tables, t.puzzle)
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

// Improve implements schedule.Improver, with a beam that is wider than the last.
func (t *tabled) Improve(slice time.Duration) error {
	if err := t.equip(t.ahead()); err != nil || t.Over() {
		return err
	}
	// A beam that is cut short finds nothing, so the last one is made to fit, with a margin
	// since wide beams are slower for each node.
	fits, width := budget.Scale(t.Left(), 0.8), firstWidth
	if t.perWidth > 0 {
		width = int(min(min(slice, fits)/t.perWidth, maxWidth))
	}
	room := t.affordable(width)
	switch enough := t.width + t.width/4; {
	case room > enough:
		return t.beam(room)
	case width > enough:
		return budget.ErrMemory
	case width == maxWidth || slice >= fits*3/4:
		return schedule.ErrDone
	}
	return nil
}

// affordable returns width, or less if there is not the memory for it.
func (t *tabled) affordable(width int) int {
	if t.Counted() {
		return width
	}
	return int(min(int64(width), t.Memory.Free()/2/beam.TabledBytes(1, t.Length)))
}

// beam looks for a shorter solution than the best.
func (t *tabled) beam(width int) error {
	bytes := beam.TabledBytes(width, t.Length)
	if !t.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	defer t.Memory.Release(bytes)
	began := t.Now()
	b := beam.Tabled{Cores: t.Cores, Heuristic: t.ida.Heuristic, Width: width, Shards: 1 + t.Cores.Idle(), Stop: t.Interrupted}
	if t.Counted() {
		b.Shards = countedShards
	}
	path, found, nodes := b.Run(t.ida.Root(), t.Length-2)
	took := t.Account(began, nodes, beamNode)
	t.tiers.Searched(nodes)
	// A beam that died out early says too little of what a full one takes.
	t.width, t.perWidth = width, max(budget.Scale(took, float64(2*t.Lower)/float64(nodes+1)), took/time.Duration(width), 1)
	if !found {
		return nil
	}
	t.offer(path)
	return t.mendTail(t.Within(budget.Scale(took, shareTail)))
}

// mendTail solves ever longer ends of the best solution exactly, for a while.
func (t *tabled) mendTail(b budget.Budget) error {
	for tail := firstTail; tail < t.Length && b.Left() > 0 && !t.Over(); tail += tailGrowth {
		head := t.Solution.Path.Slice(0, t.Length-tail)
		p, _ := t.puzzle.After(head) // it is part of a solution
		search, err := idastar.NewSearch(t.set.Tables, p)
		if err != nil {
			return err
		}
		end := t.solver.newRun(b, Terms{Terms: schedule.Terms{Under: tail}})
		end.Lower = search.Bound()
		err = (&deepening{run: end, search: search, price: tableNode}).proveFor(b.Left())
		t.Nodes += end.Nodes
		if err != nil {
			return err
		}
		if end.Solved {
			head.Join(end.Solution.Path)
			t.offer(head)
		}
	}
	return nil
}

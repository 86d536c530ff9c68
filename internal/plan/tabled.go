package plan

import (
	"time"

	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/idastar"
)

const (
	// glance is how long a puzzle is tried without tables before any is loaded.
	glance = 200 * time.Microsecond
	// opening is how long the exact search has before anything else is tried. Up to 16
	// cells it has longOpening, since a proof is then as quick as a good beam.
	opening, longOpening = 4 * time.Millisecond, 30 * time.Millisecond
	// worthKeeping is when it takes less to name an iteration's subtrees than to begin again.
	worthKeeping = 20 * time.Millisecond

	// The share of the time that goes to ever wider beams: when only a proof will
	// do, when one may be in reach, and when none is.
	shareOptimal  = 0.02
	shareHopeful  = 0.25
	shareHopeless = 0.95
	// shareScout is the share of an iteration's predicted time that beams may take before
	// it begins. If they find a solution of that very length, it need not.
	shareScout = 0.06

	// shareTail is the share of a beam's time that goes to mending the end of what it
	// found.
	shareTail             = 0.15
	firstTail, tailGrowth = 40, 4

	countedShards = 4
	firstWidth    = 128
	widening      = 4
	maxWidth      = 1 << 22
)

// tabled is the state of a run on a puzzle that is small enough for tables.
type tabled struct {
	*run
	ladder *ladder
	tables *tables
	search *idastar.Search
	prover *prover

	width    int           // of the widest beam with these tables
	perWidth time.Duration // what a beam takes, for each unit of width
	beaming  time.Duration // spent on beams in all
}

// withTables solves a puzzle with pattern tables, and reports false if there is
// no time or memory for even the smallest.
func (r *run) withTables() bool {
	t := &tabled{run: r, ladder: r.enter(r.goal())}
	defer r.leave(t.ladder)
	if !r.counted() && r.left() < time.Second { // so short that a busy machine could take it all away
		r.first()
	}
	if t.ladder.top.Load() == nil || r.counted() {
		newProver(idastar.NewConflictSearch(r.puzzle, shortRules()), conflictNode).work(r, glance)
	}
	for !r.over() {
		if t.equip(); t.tables == nil {
			return r.err != nil
		}
		if r.over() {
			break
		}
		nodes := r.Nodes
		t.step()
		t.ladder.nodes.Add(r.Nodes - nodes)
	}
	r.first()
	return true
}

// equip changes to better tables if there are some, or if they are worth making.
func (t *tabled) equip() {
	var ahead time.Duration
	if t.prover != nil {
		ahead = max(t.prover.predict(t.run, t.Lower), t.Left)
	}
	if t.prover != nil && t.share() == shareHopeless {
		t.adopt(t.ladder.climb(t.run, t.left()))
		t.tailor(t.left() / 2)
		return
	}
	t.equipFor(ahead / 2) // the solution may be in this iteration
}

// equipFor is equip for a run that expects to search for so much longer.
func (t *tabled) equipFor(ahead time.Duration) {
	t.adopt(t.ladder.climb(t.run, ahead))
	t.tailor(ahead)
}

func (t *tabled) adopt(best *tables) {
	switch {
	case best == t.tables || best == nil:
	case t.tables != nil && t.ladder.tiers()[best.tier].extends(t.ladder.tiers()[t.tables.tier]):
		t.tables = best // what the search has taken still holds
	default:
		t.keepPlace()
		t.tables, t.width, t.prover = best, t.width/widening, nil
		t.use(best.Tables)
	}
}

// use starts another search. Values in one are relative to its tables, so nothing carries
// over but the bound and the names of subtrees.
func (t *tabled) use(tables idastar.Tables) {
	t.keepPlace()
	if t.search, t.err = idastar.NewSearch(tables, t.puzzle); t.prover == nil {
		t.prover = newProver(t.search, tableNode)
	} else {
		t.prover.replace(t.search)
	}
	t.raise(t.search.Bound())
}

// keepPlace notes what is left of an iteration that is too far along to begin again.
func (t *tabled) keepPlace() {
	if p := t.prover; p != nil && p.limit == t.Lower && p.spent-p.since > worthKeeping {
		t.Subtrees = mapPaths(t.search.Subtrees(), t.back)
	}
}

// share returns how much of the time should go to beams.
func (t *tabled) share() float64 {
	switch {
	case t.Optimal || t.endless():
		return shareOptimal
	case t.width == 0 || t.prover.predict(t.run, t.Path.Len()-4) < t.left():
		return shareHopeful
	}
	return shareHopeless
}

// step does the next piece of work.
func (t *tabled) step() {
	if t.prover.spent < min(opening, t.left()/4) || t.puzzle.Cells() <= 16 && t.prover.spent < min(longOpening, t.left()/4) {
		t.prover.work(t.run, min(t.prover.spent+opening/8, t.left()/4))
		return
	}
	t.first()
	share := t.share()
	if width := t.nextWidth(share); width > 0 {
		t.width = width
		t.beam(width, t.Path.Len()-2)
		return
	}
	if t.Lower > t.search.Root().Reach() {
		t.err = ErrMemory // a node has no room for the slack
		return
	}
	t.prover.advance(t.run, min(max(opening, t.prover.spent/4), time.Second/4))
}

// nextWidth returns the width of the next beam, or 0 if it is not a beam's turn.
func (t *tabled) nextWidth(share float64) int {
	if t.perWidth == 0 || t.width == 0 {
		return t.affordable(firstWidth)
	}
	width := widening * t.width
	// A beam that is cut short finds nothing, so the last one is made to fit, with
	// a margin since wide beams are slower for each node.
	fits := int(min(scale(t.left(), 0.8)/t.perWidth, maxWidth))
	cost := time.Duration(width) * t.perWidth
	if share == shareHopeless {
		if cost = 0; fits < 2*widening*width {
			width = fits
		}
	}
	width = t.affordable(min(width, fits))
	allowed := scale(t.prover.spent, share/(1-share))
	if share != shareHopeless && t.prover.limit != t.Lower {
		allowed = max(allowed, scale(t.prover.spent+t.prover.predict(t.run, t.Lower), shareScout))
		if rest := allowed - t.beaming; rest < cost && rest > cost*2/widening {
			width, cost = min(width, int(rest/t.perWidth)), rest
		}
	}
	if width <= t.width+t.width/4 || t.beaming+cost > allowed {
		return 0
	}
	return width
}

// affordable returns width, or less if there is not the memory for it.
func (t *tabled) affordable(width int) int {
	if t.counted() {
		return width
	}
	return int(min(int64(width), t.memory.Free()/2/beam.TabledBytes(1, t.Path.Len())))
}

// beam looks for a solution of at most limit moves.
func (t *tabled) beam(width, limit int) {
	bytes := beam.TabledBytes(width, t.Path.Len())
	if !t.reserve(bytes) {
		return
	}
	defer t.memory.Release(bytes)
	began := t.now()
	b := beam.Tabled{Cores: t.cores, Heuristic: t.search.Heuristic, Width: width, Shards: 1 + t.cores.Idle(), Stop: t.interrupted}
	if t.counted() {
		b.Shards = countedShards
	}
	path, found, nodes := b.Run(t.search.Root(), limit)
	t.Nodes += nodes
	t.charge(time.Duration(nodes) * beamNode)
	took := t.now() - began
	t.beaming += took
	// A beam that died out early says too little of what a full one takes.
	t.perWidth = max(scale(took, float64(2*t.Lower)/float64(nodes+1)), took/time.Duration(width), 1)
	if found {
		t.offer(path)
		t.mendTail(scale(took, shareTail))
	}
}

// mendTail solves ever longer ends of the best solution exactly, for a while.
func (t *tabled) mendTail(slice time.Duration) {
	c := t.within(slice)
	for tail := firstTail; tail < t.Path.Len() && c.left() > 0 && !t.over(); tail += tailGrowth {
		head := t.Path.Slice(0, t.Path.Len()-tail)
		p, _ := t.puzzle.After(head) // it is part of a solution
		search, err := idastar.NewSearch(t.tables.Tables, p)
		if t.err = err; err != nil {
			return
		}
		end := &run{Planner: t.Planner, Terms: Terms{Under: tail}, Result: Result{Lower: search.Bound()}, clock: c, ctx: t.ctx}
		newProver(search, tableNode).work(end, c.left())
		if t.Nodes, t.err = t.Nodes+end.Nodes, end.err; end.Solved {
			head.Join(end.Path)
			t.offer(head)
		}
	}
}

// reserve takes memory for a search. At a fixed effort, doing without would
// change the answer, so it is an error.
func (r *run) reserve(bytes int64) bool {
	ok := r.memory.Reserve(bytes)
	if !ok && r.counted() {
		r.err = ErrMemory
	}
	return ok
}

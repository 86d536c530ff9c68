package plan

import (
	"math/bits"
	"time"

	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/shorten"
)

const (
	// deliverStep is set aside for each step of the answer, to replay and print it.
	deliverStep = 25 * time.Nanosecond
	// peelStep is a generous price for a step of peel.
	peelStep = 30 * time.Nanosecond

	firstRound = 4 * time.Millisecond
	// insurance is enough for a good answer to a board of 16 cells.
	insurance = 150 * time.Millisecond
	// maxSweepWidth is where a wider sweep stops paying.
	maxSweepWidth = 1 << 19
	// maxLoopSteps is the longest path that is worth hashing for loops.
	maxLoopSteps = 1 << 16
)

// large is the state of a run that has no tables to guide a beam over its whole puzzle:
// the puzzle is too big, or there is no room for them, or the metric is multi-tile.
type large struct {
	*run
	prover  *prover // nil if there is no exact search
	ladder  *ladder // of multi-tile tables, if the shape has them
	tables  *tables
	box     grid.Box // all the disorder is inside
	settled bool     // whether nothing shorter will come from the box
	insured bool     // whether a good answer has been sought before a build
	sweeps  int
}

// inRounds works in ever longer rounds, each of which tries for a proof and then for a
// shorter solution.
func (r *run) inRounds() {
	if r.over() {
		return
	}
	l := &large{run: r, box: r.puzzle.Disorder()}
	switch {
	case !r.Multi:
		l.prover = newProver(idastar.NewConflictSearch(r.puzzle, shortRules()), conflictNode)
	case r.puzzle.Cells() <= pdb.MaxMultiCells:
		l.ladder = r.enter(r.goal())
		defer r.leave(l.ladder)
	case r.puzzle.Cells() <= maxSearchedCells:
		search := general.NewSearch(general.Ordinary(r.puzzle), true, 1, r.memory)
		defer search.Close()
		l.prover = newProver(&bestFirst{search: search}, alikeNode)
	}
	l.prove(glance)
	if r.first(); !r.Solved {
		return
	}
	end := r.limit
	for round := firstRound; !r.over(); round = scale(round, 4) {
		if !r.endless() && !r.counted() {
			r.limit = end - time.Duration(r.Path.Len())*deliverStep
		}
		if r.left() < firstRound/4 {
			return
		}
		// Only the last round's result counts, so it gets nearly all the time.
		if round*16 > r.left() {
			round = r.left()
		}
		share := l.proofShare()
		if l.prove(scale(round, share)); l.settled && l.prover == nil {
			r.err = ErrMemory
		} else if !r.over() && !l.settled {
			l.improve(min(r.left(), scale(round, 1-share)))
		}
	}
}

// prove gives the exact search a slice of time, with better tables if they are due.
func (l *large) prove(slice time.Duration) {
	if l.ladder != nil {
		var ahead time.Duration
		if l.prover != nil {
			ahead = l.prover.predict(l.run, l.Lower+1)
		}
		// A build may take longer than was thought, so a good answer comes first.
		if !l.insured && l.Solved && !l.endless() && !l.counted() && l.ladder.choose(l.run, ahead) > 0 {
			l.insured = true
			l.improve(min(l.left()/8, insurance))
		}
		if best := l.ladder.climb(l.run, ahead); best != l.tables && best != nil {
			search := idastar.NewPushSearch(best.gauges, l.puzzle)
			l.tables, l.prover = best, newProver(search, pushNode)
			l.raise(search.Bound())
		}
	}
	if l.prover == nil {
		return
	}
	before := l.Nodes
	if l.prover.work(l.run, slice); l.ladder != nil {
		l.ladder.nodes.Add((l.Nodes - before) * int64(pushNode/tableNode))
	}
	if b, ok := l.prover.search.(*bestFirst); ok && b.state == general.Full {
		b.search.Close()
		l.prover = nil
	}
}

// proofShare returns how much of a round should go to the exact search.
func (l *large) proofShare() float64 {
	switch {
	case l.settled:
		return 1
	case l.prover == nil:
		return 0
	case l.Optimal || l.ladder != nil:
		return 0.92
	case l.prover.predict(l.run, l.Length-6) < min(l.left(), time.Hour):
		return 0.6
	}
	return 0.01
}

// improve looks for a shorter solution within the box.
func (l *large) improve(slice time.Duration) {
	end, rest := l.now()+slice, l.puzzle.Crop(l.box)
	small := pdb.MaxCells
	if l.puzzle.Cells() <= small && !l.Multi { // and yet there are no tables
		small = idastar.CompleteCells
	}
	// Parts are solved in single steps whatever the metric: the tables find so few that they
	// make fewer pushes too than a sweep would.
	if rest.Cells() <= small {
		// A solution that strays outside the box may be shorter still.
		if l.part(rest, slice, Terms{}, l.offer).Proven() {
			wider := l.box.Grow(l.puzzle.Shape)
			l.box, l.settled = wider, wider == l.box || wider.Cells() > small
		}
		return
	}
	// The last few tiles matter the more, the smaller the board.
	finish := max(0.03, min(0.25, 10/float64(rest.Cells())))
	reduction := l.sweep(rest, small, scale(slice, 0.97-finish))
	if reduction == nil {
		return
	}
	completed := false
	complete := func(tail grid.Path) {
		whole := *reduction
		whole.Rest, whole.Path = reduction.Rest.Clone(), reduction.Path.Clone()
		whole.Play(tail)
		completed = true
		l.offer(whole.Path)
	}
	if reduction.Rest.Cells() <= small {
		l.part(reduction.Rest, max(0, min(end-l.now()-slice/50, scale(slice, 2*finish))), Terms{}, complete)
	}
	if !completed {
		if tail, err := reduce.Solve(l.ctx, reduction.Rest); err == nil {
			complete(tail)
		}
	}
	l.polish(min(end, l.limit) - l.now())
}

// sweep solves the outer lines of p, or as many as the time allows.
func (l *large) sweep(p grid.Puzzle, cells int, slice time.Duration) *reduce.Reduction {
	// Leave time to peel whatever is not swept.
	began, reserve := l.now(), min(slice, time.Duration(4*p.Manhattan())*peelStep)
	s := beam.Sweep{Cores: l.cores, Variants: min(8, 1+l.cores.Idle()), Multi: l.Multi, Seed: l.sweeps}
	l.sweeps++
	if l.counted() {
		s.Variants, s.MaxWidth, s.Stop = 1, maxSweepWidth, l.interrupted
		s.Afford = func(nodes int64) float64 { return float64(int64(slice/sweepNode) - nodes) }
		s.MaxWidth = min(s.MaxWidth, int(slice/sweepNode/100)+1)
	} else {
		slice -= reserve
		s.Stop = func() bool { return l.ctx.Err() != nil || l.now()-began > slice }
		s.Afford = func(nodes int64) float64 {
			// The guess at the machine's speed gives way to the measurement.
			const guess = 20_000
			spent := l.now() - began
			return 0.95 * float64(slice-spent) * float64(nodes+guess*int64(s.Variants)) / float64(spent+guess*2*sweepNode)
		}
		room := l.memory.Free() / 2 / int64(s.Variants) / beam.SweepBytes(grid.Shape{}, 1)
		s.MaxWidth = int(min(maxSweepWidth, room, int64(slice/sweepNode/100)+1))
	}
	bytes := int64(s.Variants) * beam.SweepBytes(p.Shape, s.MaxWidth)
	if slice <= 0 || !l.reserve(bytes) {
		return nil
	}
	defer l.memory.Release(bytes)
	reduction := s.Run(p, cells)
	l.Nodes += s.Nodes
	l.charge(time.Duration(s.Nodes+1) * sweepNode)
	return reduction
}

// polish takes what waste it can out of the best solution in the given time.
func (r *run) polish(slice time.Duration) {
	if slice <= 0 || r.over() || r.Multi {
		return
	}
	began := r.now()
	if steps := r.Path.Len(); steps <= maxLoopSteps && time.Duration(steps)*200 < slice {
		r.offer(shorten.Loops(r.puzzle, r.Path))
	}
	// The longer the stretch, the more there is to gain and the more it takes.
	w := shorten.Windows{Rules: shortRules(), Length: 24, Stop: r.interrupted}
	w.Nodes = int64(slice/conflictNode) / int64(w.Count(r.Path.Len()))
	if w.Nodes < 20 && (r.counted() || time.Duration(r.Path.Len())*10 > slice) {
		return
	}
	w.Length = min(48, 8+2*bits.Len64(uint64(w.Nodes)))
	if !r.counted() {
		w.Nodes = max(100, 2*w.Nodes)
		w.Stop = func() bool { return r.ctx.Err() != nil || r.now()-began > slice*3/4 }
	}
	path, nodes := w.Shorten(r.cores, r.puzzle, r.Path)
	r.Nodes += nodes
	r.charge(time.Duration(nodes) * conflictNode)
	r.offer(path)
}

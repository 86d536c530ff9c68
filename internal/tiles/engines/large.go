package engines

import (
	"math/bits"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/shorten"
)

const (
	// maxSweepWidth is where a wider sweep stops paying.
	maxSweepWidth = 1 << 19
	// maxLoopSteps is the longest path that is worth hashing for loops.
	maxLoopSteps = 1 << 16
)

// solveLarge solves a puzzle that has no tables to guide a beam over all of it: it is too
// big, or there is no room for them, or the metric is multi-tile.
func (r *run) solveLarge() error {
	e := schedule.Engines{
		Improvers: []schedule.Improver{schedule.ImproverFunc(r.construct), &sweeper{run: r, box: r.puzzle.Disorder()}},
		Opening:   glance,
	}
	switch {
	case !r.terms.Multi:
		e.Provers = append(e.Provers, r.withConflicts())
	case r.puzzle.Cells() <= maxSearchedCells:
		best := r.newAStar(general.Ordinary(r.puzzle))
		defer best.search.Close()
		e.Provers = append(e.Provers, best)
		if r.puzzle.Cells() <= pdb.MaxMultiCells {
			p := &pushProver{deepening: deepening{run: r, price: pushNode}, tiers: r.openTables(), fallback: best}
			defer p.tiers.Close()
			e.Provers[0] = p
		}
	}
	return r.Work(e)
}

// sweeper is the improver that solves a line at a time, and hands the last cells to the tables.
type sweeper struct {
	*run
	box    grid.Box // all the disorder is inside
	sweeps int
}

// Improve implements schedule.Improver.
func (s *sweeper) Improve(slice time.Duration) error {
	began, rest := s.Now(), s.puzzle.Crop(s.box)
	defer s.Account(began, 0, 0)
	small := pdb.MaxCells
	if s.puzzle.Cells() <= small && !s.terms.Multi { // and yet there are no tables
		small = idastar.CompleteCells
	}
	// Parts are solved in single steps whatever the metric: the tables find so few that they
	// make fewer pushes too than a sweep would.
	if rest.Cells() <= small {
		result, err := s.part(rest, slice, Terms{}, s.offer)
		if err != nil || !result.Proven() {
			return err
		}
		// A solution that strays outside the box may be shorter still.
		wider := s.box.Grow(s.puzzle.Shape)
		if wider == s.box || wider.Cells() > small {
			return schedule.ErrDone
		}
		s.box = wider
		return nil
	}
	// Whatever is not swept must be reduced, and the result delivered.
	spare := time.Duration(s.Solution.Path.Len()) * 2 * reduceStep
	if slice <= 2*spare {
		if slice >= s.Left()/2 {
			return schedule.ErrDone
		}
		return nil
	}
	// The last few tiles matter the more, the smaller the board.
	finish := max(0.03, min(0.25, 10/float64(rest.Cells())))
	reduction, err := s.sweep(rest, small, budget.Scale(slice-spare, 0.97-finish))
	if err != nil || s.Interrupted() {
		return err
	}
	completed := false
	complete := func(tail grid.Path) {
		whole := *reduction
		whole.Rest, whole.Path = reduction.Rest.Clone(), reduction.Path.Clone()
		whole.Play(tail)
		completed = true
		s.offer(whole.Path)
	}
	if reduction.Rest.Cells() <= small {
		if _, err := s.part(reduction.Rest, max(0, min(began+slice-s.Now()-slice/50, budget.Scale(slice, 2*finish))), Terms{}, complete); err != nil && s.Counted() {
			return err
		}
	}
	if !completed {
		ctx, cancel := s.Context()
		defer cancel()
		tail, err := reduce.Solve(ctx, reduction.Rest)
		if err != nil {
			return err
		}
		s.Charge(time.Duration(tail.Len()) * reduceStep)
		complete(tail)
	}
	s.polish(min(began+slice-s.Now(), s.Left()))
	return nil
}

// sweep solves the outer lines of p, or as many as the time allows.
func (s *sweeper) sweep(p grid.Puzzle, cells int, slice time.Duration) (*reduce.Reduction, error) {
	began, b := s.Now(), s.Within(slice)
	w := beam.Sweep{Cores: s.Cores, Variants: min(8, 1+s.Cores.Idle()), Multi: s.terms.Multi, Seed: s.sweeps}
	w.MaxWidth = int(min(maxSweepWidth, slice/sweepNode/100+1))
	s.sweeps++
	if s.Counted() {
		quota := int64(slice / sweepNode)
		w.Variants, w.Stop = 1, func(nodes int64) bool { return b.Cancelled() || nodes > quota+quota/4 }
		w.Afford = func(nodes int64) float64 { return float64(quota - nodes) }
	} else {
		w.Stop = func(int64) bool { return b.Interrupted() }
		w.Afford = func(nodes int64) float64 {
			// The guess at the machine's speed gives way to the measurement.
			const guess = 20_000
			spent := s.Now() - began
			return 0.95 * float64(slice-spent) * float64(nodes+guess*int64(w.Variants)) / float64(spent+guess*2*sweepNode)
		}
		w.MaxWidth = int(min(int64(w.MaxWidth), s.Memory.Free()/2/int64(w.Variants)/beam.SweepBytes(grid.Shape{}, 1)))
	}
	bytes := int64(w.Variants) * beam.SweepBytes(p.Shape, w.MaxWidth)
	if !s.Memory.Reserve(bytes) {
		return nil, budget.ErrMemory
	}
	defer s.Memory.Release(bytes)
	reduction := w.Run(p, cells)
	s.Nodes += w.Nodes
	s.Charge(time.Duration(w.Nodes+1) * sweepNode)
	return reduction, nil
}

// polish takes what waste it can out of the best solution in the given time.
func (r *run) polish(slice time.Duration) {
	if slice <= 0 || r.Over() || r.terms.Multi {
		return
	}
	b := r.Within(slice * 3 / 4)
	if r.Length <= maxLoopSteps && time.Duration(r.Length)*200 < slice {
		r.offer(shorten.Loops(r.puzzle, r.Solution.Path))
	}
	// The longer the stretch, the more there is to gain and the more it takes.
	w := shorten.Windows{Rules: tables.ShortAutomaton(), Length: 24, Stop: b.Interrupted}
	w.Nodes = int64(slice/conflictNode) / int64(w.Count(r.Length))
	if w.Nodes < 20 && (r.Counted() || time.Duration(r.Length)*10 > slice) {
		return
	}
	w.Length = min(48, 8+2*bits.Len64(uint64(w.Nodes)))
	if !r.Counted() {
		w.Nodes = max(100, 2*w.Nodes)
	}
	path, nodes := w.Shorten(r.Cores, r.puzzle, r.Solution.Path)
	r.Nodes += nodes
	r.Charge(time.Duration(nodes) * conflictNode)
	r.offer(path)
}

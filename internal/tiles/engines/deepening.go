package engines

import (
	"cmp"
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// iterative is one of the searches of packages idastar and dense.
type iterative interface {
	Begin(limit int)
	Resume(limit int, subtrees []grid.Path) error
	Run(cores *budget.Pool, stop func() bool) idastar.Outcome
	Settle(cores *budget.Pool, stop func() bool) idastar.Outcome
	Subtrees() []grid.Path
	Estimate(samples int) float64
	Path() (grid.Path, error)
	Nodes() int64
}

const (
	// ReportEvery is how often a long iteration is reported on.
	ReportEvery = 2 * time.Second
	// An estimate of the nodes left gets one sample for each workPerSample of searching since
	// the last, which keeps it under a hundredth of the time.
	workPerSample = 250 * time.Millisecond
	// worthKeeping is the time in an iteration past which it is quicker to hand its unsearched subtrees to a new
	// search than to begin it again.
	worthKeeping = 20 * time.Millisecond
)

// deepening is the prover that runs iterative deepening. The best solution so far caps it:
// once the bound reaches that length the run is over, without the last and dearest iteration.
type deepening struct {
	*run
	search   iterative
	backward bool          // the search is of the inverse puzzle
	price    time.Duration // the counted time of one node
	limit    int           // the limit of the iteration under way, or 0

	// done is the time spent on the iteration under way, and last what the one before took. growth is how many
	// times dearer each is than the one before, or 0 if that is not known.
	done, last time.Duration
	growth     float64

	spent, told time.Duration // the time that this search has used, and had used at the last report
	end         float64       // the nodes at which the iteration is thought to end
	estimates   int
}

// conflictProver returns the prover that needs no tables.
func (r *run) conflictProver() engine { return engine{Work: r.withConflicts().Prove, Proves: true} }

func (r *run) withConflicts() *deepening {
	search := idastar.NewConflictSearch(r.facing(r.rest.Backward), tables.ShortAutomaton())
	return &deepening{run: r, search: search, backward: r.rest.Backward, price: conflictNode}
}

// replace changes to another search. A node's values are relative to its search's tables, so nothing carries over
// but the bound and the paths to the subtrees that are left.
func (d *deepening) replace(search iterative) {
	if d.limit == d.Lower && d.done > worthKeeping {
		d.nameSubtrees()
	}
	d.search, d.limit, d.spent, d.told = search, 0, 0, 0
}

// stride returns by how much the bound rises with each iteration.
func (r *run) stride() int {
	if r.request.Multi {
		return 1
	}
	return 2 // all solutions have one parity
}

// Predict returns the time it may take to prove that no solution is as short as length.
func (d *deepening) Predict(length int) time.Duration {
	iterations, growth := max(1, (length-d.Lower)/d.stride()+1), cmp.Or(d.growth, schedule.TypicalGrowth)
	current := max(budget.Scale(d.last, growth), budget.Scale(d.done, 1.5), 1)
	return budget.Scale(current, (math.Pow(growth, float64(iterations))-1)/(growth-1)) - d.done
}

// Prove goes on with the iteration at the bound.
func (d *deepening) Prove(slice time.Duration) error {
	if err := d.begin(); err != nil {
		return err
	}
	err := d.advance(slice, d.search.Run)
	if err == nil && d.limit == d.Lower && d.spent-d.told >= ReportEvery && d.request.Report != nil && !d.Over() {
		d.takeStock()
		d.report(Event{})
	}
	return err
}

// proveFor goes on through iterations until a slice is used or the run is over.
func (d *deepening) proveFor(slice time.Duration) (err error) {
	for end := d.spent + slice; err == nil && d.spent < end && !d.Over(); {
		err = d.Prove(end - d.spent)
	}
	return err
}

// begin starts on what is left of the iteration at the run's bound, unless that is under way.
func (d *deepening) begin() error {
	d.prover = d
	if d.limit == d.Lower {
		return nil
	}
	d.limit, d.done, d.told, d.end, d.estimates = d.Lower, 0, d.spent, 0, 0
	if len(d.rest.Subtrees) > 0 && d.rest.Backward == d.backward {
		return d.search.Resume(d.limit, mapPaths(d.rest.Subtrees, d.back.Inverse()))
	}
	d.search.Begin(d.limit)
	return nil
}

// advance runs the search's Run or Settle for a slice of time, and passes any solution or new bound to the run.
func (d *deepening) advance(slice time.Duration, method func(*budget.Pool, func() bool) idastar.Outcome) error {
	var outcome idastar.Outcome
	took := d.Spend(slice, d.price, d.search.Nodes, func(cores *budget.Pool, stop func() bool) { outcome = method(cores, stop) })
	d.spent, d.done = d.spent+took, d.done+took
	switch outcome {
	case idastar.Found:
		path, err := d.search.Path()
		if err != nil {
			return err
		}
		if d.backward {
			path = path.Reverse()
		}
		d.offer(path)
	case idastar.Exhausted:
		if d.last > time.Millisecond {
			d.growth = max(2, min(10, float64(d.done)/float64(d.last)))
		}
		d.last, d.done = d.done, 0
		d.Raise(d.limit + d.stride())
	case idastar.Paused:
	}
	return nil
}

// nameSubtrees records in the run which subtrees of the iteration are still to be searched.
func (d *deepening) nameSubtrees() {
	d.rest.Subtrees, d.rest.Backward = mapPaths(d.search.Subtrees(), d.back), d.backward
}

func mapPaths(paths []grid.Path, m grid.Symmetry) []grid.Path {
	mapped := make([]grid.Path, len(paths))
	for i, path := range paths {
		mapped[i] = path.Map(m)
	}
	return mapped
}

// takeStock records in the run an estimate of the time left in the iteration and, if the request has Track, its
// unsearched subtrees. It records nothing unless this prover is in the iteration at the bound.
func (d *deepening) takeStock() {
	samples := int(max(1, min(64, (d.spent-d.told)/workPerSample)))
	d.told = d.spent
	if d.limit != d.Lower {
		return
	}
	if d.request.Track {
		d.nameSubtrees()
	}
	nodes, more := float64(d.search.Nodes()), d.search.Estimate(samples)
	if more < 0 {
		d.rest.Left = d.Predict(d.Lower)
		return
	}
	// Each estimate is rough, so the end is put at a moving mean of them.
	d.estimates++
	end := nodes + more
	if d.end > nodes {
		end = d.end + (end-d.end)/float64(min(d.estimates, 16))
	}
	d.end, d.rest.Left = end, budget.Scale(d.spent, (end-nodes)/(nodes+1))
}

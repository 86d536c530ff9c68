package plan

import (
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// deepening is an exact search that works an iteration at a time.
type deepening interface {
	Begin(limit int)
	Run(cores *budget.Pool, stop func() bool) idastar.Outcome
	Path() (grid.Path, error)
	Nodes() int64
}

// divisible is a deepening whose iterations can be cut into subtrees.
type divisible interface {
	deepening
	Resume(limit int, subtrees []grid.Path) error
	Subtrees() []grid.Path
}

const (
	// typicalGrowth is about how many times dearer each iteration is than the one before.
	typicalGrowth = 6
	// stockEvery is how often a long iteration is reported on.
	stockEvery = 2 * time.Second
	// workForCare keeps estimates under a hundredth of the time.
	workForCare = 250 * time.Millisecond
)

// prover raises a run's lower bound with an exact search, a slice of time at a
// time, and predicts what the iterations to come will cost.
type prover struct {
	search deepening
	node   time.Duration // what one costs on a counted clock
	limit  int           // of the iteration under way, or 0
	spent  time.Duration // in all
	since  time.Duration // spent before the iteration under way
	last   time.Duration // on the iteration before
	growth float64       // from one iteration to the next
	begun  time.Duration // spent before this search took over
	told   time.Duration // spent when stock was last taken

	end       float64 // the nodes at which the iteration is thought to end
	estimates int
}

func newProver(search deepening, node time.Duration) *prover {
	return &prover{search: search, node: node, growth: typicalGrowth}
}

// replace goes on with another search, which will take about as long.
func (p *prover) replace(search deepening) { p.search, p.limit, p.begun = search, 0, p.spent }

// advance works until the slice is used or an iteration ends. The best solution
// so far caps the search: once the bound reaches its length the run is over,
// without the last and dearest iteration.
func (p *prover) advance(r *run, slice time.Duration) {
	if r.proving = p; p.limit != r.Lower {
		if p.begin(r); r.err != nil {
			return
		}
	}
	if !r.counted() {
		slice = min(slice, stockEvery)
	}
	p.run(r, slice, p.search.Run)
	if p.limit == r.Lower && !r.over() && p.spent-p.told >= stockEvery && r.Report != nil {
		p.takeStock(r)
		r.report(Event{})
	}
}

// begin starts on what is left of the iteration at the run's bound.
func (p *prover) begin(r *run) {
	p.limit, p.since, p.told, p.end, p.estimates = r.Lower, p.spent, p.spent, 0, 0
	if search, ok := p.search.(divisible); ok && len(r.Subtrees) > 0 {
		r.err = search.Resume(p.limit, mapPaths(r.Subtrees, r.back.Inverse()))
	} else {
		p.search.Begin(p.limit)
	}
}

func mapPaths(paths []grid.Path, m grid.Symmetry) []grid.Path {
	mapped := make([]grid.Path, len(paths))
	for i, path := range paths {
		mapped[i] = path.Map(m)
	}
	return mapped
}

// takeStock tells the run what is left of its iteration, if this prover is in it.
func (p *prover) takeStock(r *run) {
	care := int(max(1, min(64, (p.spent-p.told)/workForCare)))
	if p.told = p.spent; p.limit != r.Lower {
		return
	}
	if search, ok := p.search.(divisible); ok && r.Track {
		r.Subtrees = mapPaths(search.Subtrees(), r.back)
	}
	if search, ok := p.search.(*idastar.Search); ok {
		// Each estimate is rough, so the end is put at a moving mean of them.
		nodes := float64(search.Nodes())
		end := nodes + search.Estimate(care)
		if p.estimates++; p.end > nodes {
			end = p.end + (end-p.end)/float64(min(p.estimates, 16))
		}
		p.end, r.Left = end, scale(p.spent-p.begun, (end-nodes)/(nodes+1))
	} else {
		r.Left = p.predict(r, r.Lower)
	}
}

// run gives one of the search's methods a slice of time, and passes on what it finds.
func (p *prover) run(r *run, slice time.Duration, method func(*budget.Pool, func() bool) idastar.Outcome) {
	var outcome idastar.Outcome
	took := r.spend(slice, p.node, p.search.Nodes, func(cores *budget.Pool, stop func() bool) { outcome = method(cores, stop) })
	p.spent, r.searched = p.spent+took, r.searched+took

	switch outcome {
	case idastar.Found:
		var path grid.Path
		if path, r.err = p.search.Path(); r.err == nil {
			r.offer(path)
		}
	case idastar.Exhausted:
		took := p.spent - p.since
		if p.last > time.Millisecond {
			p.growth = max(2, min(10, float64(took)/float64(p.last)))
		}
		p.last = took
		r.raise(p.limit + r.stride())
	case idastar.Paused:
	}
}

// stride returns by how much one iteration raises the bound.
func (r *run) stride() int {
	if r.Multi {
		return 1
	}
	return 2
}

// work goes on through iterations until the slice is used or the run is over.
func (p *prover) work(r *run, slice time.Duration) {
	for end := p.spent + slice; p.spent < end && !r.over(); {
		p.advance(r, end-p.spent)
	}
}

// predict returns the time it may take to finish the iterations from the run's
// lower bound up to the given limit.
func (p *prover) predict(r *run, limit int) time.Duration {
	var done time.Duration
	if p.limit == r.Lower {
		done = p.spent - p.since
	}
	current := max(scale(p.last, p.growth), scale(done, 1.5))
	iterations := float64(max(0, limit-r.Lower)/r.stride() + 1)
	return scale(current, (math.Pow(p.growth, iterations)-1)/(p.growth-1)) - done
}

// spend gives a search a slice of time, and returns what it took. On a counted clock the
// search is stopped by its nodes, each at the given price.
func (r *run) spend(slice, node time.Duration, nodes func() int64, search func(cores *budget.Pool, stop func() bool)) time.Duration {
	began, before := r.now(), nodes()
	end := min(began+slice, r.limit)
	if r.counted() { // threads would race to different solutions
		quota := before + int64((end-began)/node)
		search(budget.NewPool(0), func() bool { return r.ctx.Err() != nil || nodes() >= quota })
	} else {
		search(r.cores, func() bool { return r.ctx.Err() != nil || r.now() >= end })
	}
	r.Nodes += nodes() - before
	r.charge(time.Duration(nodes()-before+1) * node)
	return r.now() - began
}

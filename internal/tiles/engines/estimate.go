package engines

import (
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/idastar"
)

// This file forecasts the iterations that a proof would still take, once a short search has ended.

const (
	// EstimateSearch is how long to search before forecasting, and estimateTime about how long the forecasting
	// takes.
	EstimateSearch, estimateTime = 600 * time.Millisecond, 1400 * time.Millisecond
	// mostEstimates is how many iterations are forecast. Later ones would take for ever.
	mostEstimates = 12
	// estimatePrecision is the precision that idastar.Search.Estimate is asked for.
	estimatePrecision = 32
	// trialTime is how long a search runs to show what a node costs.
	trialTime = 100 * time.Millisecond
)

// estimate replaces the unfinished iteration, if there is one, by forecasts up to the last that could be needed.
func (r *run) estimate() {
	r.Budget = r.Less(r.Left() - estimateTime)
	nodes, perNode := r.extrapolation()
	if r.prover != nil && !r.request.Multi && r.tiers != nil && r.hasTables() {
		if search := r.likelySearch(); search != nil {
			nodes, perNode = r.sampling(search)
		}
	}
	if n := len(r.Iterations); n > 0 && !r.Iterations[n-1].Exhausted {
		r.Iterations = r.Iterations[:n-1]
	}
	for i := range mostEstimates {
		bound := r.Lower + i*r.stride()
		if nodes == nil || r.Solved && bound >= r.Length {
			break
		}
		n := nodes(bound)
		if n*perNode >= float64(budget.Forever) || r.Cancelled() { // leave out iterations that would take years
			break
		}
		forecast := schedule.Iteration{Bound: bound, Nodes: int64(n), Time: budget.Scale(1, n*perNode), Estimated: true}
		r.Iterations = append(r.Iterations, forecast)
	}
}

// extrapolation returns the nodes at each further bound if they go on growing as they have, and the nanoseconds
// that one takes. It returns nil if too few iterations have ended to tell.
func (r *run) extrapolation() (nodes func(bound int) float64, perNode float64) {
	done, under := r.Iterations, schedule.Iteration{}
	if n := len(done); n > 0 && !done[n-1].Exhausted {
		done, under = done[:n-1], done[n-1]
	}
	if len(done) < 2 {
		return nil, 0
	}
	before, last := done[len(done)-2], done[len(done)-1]
	growth := max(1, math.Pow(float64(last.Nodes)/float64(before.Nodes), 1/float64(last.Bound-before.Bound)))
	first := max(float64(last.Nodes)*math.Pow(growth, float64(r.Lower-last.Bound)), 1.5*float64(under.Nodes))
	nodes = func(bound int) float64 { return first * math.Pow(growth, float64(bound-r.Lower)) }
	return nodes, float64(last.Time+under.Time) / float64(last.Nodes+under.Nodes)
}

// sampling returns what extrapolation does, but finds the nodes by sampling each iteration's tree, and times a
// node by a short trial.
func (r *run) sampling(search *idastar.Search) (nodes func(bound int) float64, perNode float64) {
	r.Raise(search.Bound())
	var last float64
	nodes = func(bound int) float64 {
		if bound > search.Root().Reach() {
			return math.Inf(1)
		}
		search.Begin(bound)
		// Each tree holds the one before, and much more. A sample that says otherwise is unlucky.
		last = max(search.Estimate(estimatePrecision), 1.5*last)
		return last
	}
	search.Begin(r.Lower)
	began, trial := r.Now(), r.Less(r.Left()-trialTime)
	search.Run(r.Cores, trial.Interrupted)
	return nodes, float64(r.Now()-began) / float64(search.Nodes()+1)
}

// likelySearch returns the search that a long proof would settle on, as far as there is time to find out: with
// the best tables, the layers that suit the puzzle, and from the better end. It is nil if there is none.
func (r *run) likelySearch() (best *idastar.Search) {
	t := r.newTabled()
	if n := r.tiers.Affordable(r.Budget); n >= 0 {
		ctx, cancel := r.Context()
		_, _ = r.tiers.Get(ctx, n, r.watcher()) // if that fails, the tables that there are will do
		cancel()
	}
	t.tier = r.tiers.Best()
	least := math.Inf(1)
	for _, backward := range []bool{false, true} {
		if backward && (r.puzzle.Cells() <= smallCells || !r.tiers.InverseDue(r.Budget, t.tier, r.puzzle.Gap, r.Left())) {
			break
		}
		set, err := t.tablesFacing(backward)
		if err != nil {
			break
		}
		p := t.facing(backward)
		search, err := newSearch(idastar.Tables{Heuristic: t.selectLayers(p, set, estimateTime), Automaton: set.Automaton}, p)
		if err != nil {
			break
		}
		search.Begin(max(r.Lower+4, search.Bound()))
		if nodes := search.Estimate(estimatePrecision); nodes < least {
			best, least = search, nodes
		}
	}
	return best
}

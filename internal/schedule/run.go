// Package schedule decides which engine works on a puzzle when.
//
// A run keeps two numbers: the length of the best solution found, and a proven lower bound.
// Improvers lower the first and provers raise the second, until they meet, the budget is
// spent, or no engine can go further. A class of puzzle is a list of engines; this package
// knows nothing else about it.
package schedule

import (
	"time"

	"github.com/slide/slide/internal/budget"
)

// An Aim says which results the caller has a use for, so that a run can end as soon as it has one.
type Aim struct {
	// Optimal says that the caller accepts only a solution that is proven shortest.
	Optimal bool
	// AnyWillDo ends the run at its first solution.
	AnyWillDo bool
	// Under, if not 0, says that the caller wants only solutions shorter than this length.
	Under int
	// Patience, if not 0, ends the run once its provers have had so long.
	Patience time.Duration
	// Itemise asks for the Run's Iterations.
	Itemise bool
}

// Best holds the best solution and lower bound found so far, for a puzzle whose solutions are of type S.
type Best[S any] struct {
	Solved   bool
	Solution S
	Length   int // the Solution's length, in the metric
	Lower    int // no solution is shorter
	Nodes    int64
}

// Proven reports whether the solution is a shortest one.
func (b *Best[S]) Proven() bool { return b.Solved && b.Length == b.Lower }

// A Run is the work on one puzzle. Its engines are called on one goroutine, and must report what they find from
// that goroutine.
type Run[S any] struct {
	budget.Budget
	Aim
	Best[S]
	// Changed, if set, is called after each better solution or bound.
	Changed func()
	// Delivery is the time to set aside for each move of the answer, to replay and print it.
	Delivery time.Duration

	// Iterations lists the provers' work at each bound that they have left behind, if Itemise is set.
	Iterations []Iteration

	itemised           Iteration // the total nodes and time of the Iterations
	improverNodes      int64
	setAside           time.Duration
	worked             time.Duration // the total time that has passed through Account
	proving, improving time.Duration
	hopeless           bool
}

// Offer keeps a solution if it is the best so far.
func (r *Run[S]) Offer(solution S, length int) {
	if r.Solved && length >= r.Length {
		return
	}
	r.Solved, r.Solution, r.Length = true, solution, length
	delivery := time.Duration(length) * r.Delivery
	r.Budget, r.setAside = r.Less(delivery-r.setAside), delivery
	r.changed()
}

// Raise records that no solution is shorter than bound.
func (r *Run[S]) Raise(bound int) {
	if bound > r.Lower {
		r.EndIteration(true)
		r.Lower = bound
		r.changed()
	}
}

// An Iteration is a search for a solution as short as some bound.
type Iteration struct {
	Bound int
	Nodes int64
	Time  time.Duration
	// Exhausted says that the iteration was searched to its end and has no solution. Estimated says that it was
	// not run, and that Nodes and Time are forecasts.
	Exhausted, Estimated bool
}

// EndIteration records the provers' work since the last recorded iteration as a new one, if they did any.
func (r *Run[S]) EndIteration(exhausted bool) {
	nodes, took := r.Nodes-r.improverNodes, r.worked-r.improving
	if r.Itemise && nodes > r.itemised.Nodes {
		r.Iterations = append(r.Iterations, Iteration{
			Bound:     r.Lower,
			Nodes:     nodes - r.itemised.Nodes,
			Time:      took - r.itemised.Time,
			Exhausted: exhausted,
		})
		r.itemised = Iteration{Nodes: nodes, Time: took}
	}
}

func (r *Run[S]) changed() {
	if r.Changed != nil {
		r.Changed()
	}
}

// Futile reports whether the lower bound has reached Under, so that no solution is short enough for the caller.
func (r *Run[S]) Futile() bool { return r.Under > 0 && r.Lower >= r.Under }

// Over reports whether the run should end.
func (r *Run[S]) Over() bool {
	return r.Proven() || r.Solved && r.AnyWillDo || r.Futile() || r.Left() <= 0 || r.Cancelled() ||
		r.Patience > 0 && r.proving >= r.Patience
}

// Hopeless reports whether the scheduler has given up on a proof within the budget.
func (r *Run[S]) Hopeless() bool { return r.hopeless }

// A Search works on some cores until it ends or stop returns true.
type Search func(cores *budget.Pool, stop func() bool)

// Spend runs a search that can be paused for one slice of time, and returns the time that it took. The
// function nodes returns how many nodes the search has generated in all. When time is counted, each node
// costs price, and the search gets one core, since threads would race to different solutions.
func (r *Run[S]) Spend(slice, price time.Duration, nodes func() int64, search Search) time.Duration {
	began, before, b := r.Now(), nodes(), r.Within(slice)
	if b.Counted() {
		quota := before + int64(b.Left()/price)
		search(alone, func() bool { return b.Cancelled() || nodes() >= quota })
	} else {
		search(r.Cores, b.Interrupted)
	}
	return r.Account(began, nodes()-before, price)
}

var alone = budget.NewPool(0)

// Account records a search that started at the time began and generated some nodes, and returns the time that it
// took. Spend calls it, and so must an engine that runs a search without Spend. Only time that is recorded here
// counts toward an engine's share, so loading a table does not.
func (r *Run[S]) Account(began time.Duration, nodes int64, price time.Duration) time.Duration {
	r.Nodes += nodes
	r.Charge(time.Duration(nodes+1) * price)
	took := r.Now() - began
	r.worked += took
	return took
}

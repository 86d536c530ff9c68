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

// Aim say what is of use to the caller.
type Aim struct {
	// Optimal says that only a proof is.
	Optimal bool
	// AnyWillDo ends the run at its first solution.
	AnyWillDo bool
	// Under, if not 0, says that only solutions shorter than it are.
	Under int
	// Patience, if not 0, ends the run once its provers have had so long.
	Patience time.Duration
	// Itemise asks for the Run's Iterations.
	Itemise bool
}

// Best is what is known of a puzzle whose solutions are of type S.
type Best[S any] struct {
	Solved   bool
	Solution S
	Length   int // of that solution, in the metric
	Lower    int // no solution is shorter
	Nodes    int64
}

// Proven reports whether the solution is a shortest one.
func (b *Best[S]) Proven() bool { return b.Solved && b.Length == b.Lower }

// A Run is the work on one puzzle. Its engines are called on one goroutine, and report what
// they find from that one.
type Run[S any] struct {
	budget.Budget
	Aim
	Best[S]
	// Changed, if set, is called after each better solution or bound.
	Changed func()
	// Delivery is the time to set aside for each move of the answer, to replay and print it.
	Delivery time.Duration

	// Iterations has the provers' work at each bound that they have left behind, if the terms ask for that.
	Iterations []Iteration

	itemised           Iteration // the sum of those
	improverNodes      int64
	setAside           time.Duration
	worked             time.Duration // in all calls of Spend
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
	// Exhausted says that it was searched to its end, and has none. Estimated says that its cost is a forecast.
	Exhausted, Estimated bool
}

// EndIteration adds to the Iterations what the provers have done since the last, if anything.
func (r *Run[S]) EndIteration(exhausted bool) {
	nodes, took := r.Nodes-r.improverNodes, r.worked-r.improving
	if r.Itemise && nodes > r.itemised.Nodes {
		r.Iterations = append(r.Iterations, Iteration{Bound: r.Lower, Nodes: nodes - r.itemised.Nodes, Time: took - r.itemised.Time, Exhausted: exhausted})
		r.itemised = Iteration{Nodes: nodes, Time: took}
	}
}

func (r *Run[S]) changed() {
	if r.Changed != nil {
		r.Changed()
	}
}

// Futile reports whether no solution is short enough to be of use.
func (r *Run[S]) Futile() bool { return r.Under > 0 && r.Lower >= r.Under }

// Over reports whether the run should end.
func (r *Run[S]) Over() bool {
	return r.Proven() || r.Solved && r.AnyWillDo || r.Futile() || r.Left() <= 0 || r.Cancelled() ||
		r.Patience > 0 && r.proving >= r.Patience
}

// Hopeless reports whether the scheduler has given up on a proof within the budget.
func (r *Run[S]) Hopeless() bool { return r.hopeless }

// Spend gives a search that can be paused a slice of time, and returns what it took. Nodes
// counts what the search has generated. In counted time each costs the given price, and the
// search has one core, since threads would race to different solutions.
func (r *Run[S]) Spend(slice, price time.Duration, nodes func() int64, search func(cores *budget.Pool, stop func() bool)) time.Duration {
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

// Account is the end of Spend, for a search that began at some time and stopped by itself.
// Only the time that passes through here counts toward an engine's share, so that loading a
// table does not.
func (r *Run[S]) Account(began time.Duration, nodes int64, price time.Duration) time.Duration {
	r.Nodes += nodes
	r.Charge(time.Duration(nodes+1) * price)
	took := r.Now() - began
	r.worked += took
	return took
}

// Package distribute shares searches among solvers elsewhere. It knows nothing of how tasks
// travel: that is an Executor's business.
package distribute

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/reduce"
)

// An Executor has tasks done by workers elsewhere. It is safe for concurrent use.
type Executor interface {
	// Do has a task done by Perform, however many tries that takes, and returns one Outcome.
	// It may pass on some of the events, with Queued set, unless hear is nil, but none after
	// it returns. It fails if ctx ends first, and the work then stops.
	Do(ctx context.Context, t Task, hear func(engines.Event)) (Outcome, error)
	// Workers returns how many workers are connected just now.
	Workers() int
}

// Backend is the engines.Backend that hands its searches to an Executor. One worker gets the
// whole puzzle; but if that is for a proof and it proves hard, each iteration from then on is
// shared among all.
type Backend struct{ Executor }

// Width implements engines.Backend.
func (Backend) Width() int { return 4096 }

const (
	// patience is how long one worker searches for a proof before all of them do.
	patience = 500 * time.Millisecond
	// A scout is a beam search that runs beside the proof. It may take shareScouts of the time spent on the
	// proof so far, or shareBefore of what the next iteration is likely to take, if that is more: a solution
	// as short as the bound makes that iteration needless.
	shareScouts, shareBefore = 0.02, 0.06
)

var errWorker = errors.New("a worker's result contradicts what is known of the board")

// nowhere is the token resources of a coordinator, which only waits for workers and searches nothing itself.
var nowhere = budget.NewResources(1, 1)

// A coordinator is the work on one puzzle, and the prover that shares out its iterations.
type coordinator struct {
	schedule.Run[general.Moves]
	Executor
	ctx     context.Context
	problem engines.Problem
	request engines.Request

	rest     engines.Remainder // what is left to search of the iteration at the lower bound
	backward bool              // the next iteration searches from the goal
	queued   time.Duration     // how long the first task waited for a worker
	searched time.Duration     // the time that all the workers together have spent on the proof
	fault    error

	// scout is the time that the last scout to finish was given, and scouting says that
	// another is out.
	scout    time.Duration
	scouting bool
}

// Solve implements engines.Backend.
func (b Backend) Solve(ctx context.Context, p engines.Problem, request engines.Request) (engines.Result, error) {
	c := &coordinator{Executor: b.Executor, ctx: ctx, problem: p, request: request}
	task := Task{
		Problem: p,
		From:    request.From,
		Multi:   request.Multi,
		Optimal: request.Optimal,
		Track:   request.Track,
		Effort:  request.Effort,
	}
	began := time.Now()
	if !request.Deadline.IsZero() && request.Effort == 0 {
		task.Time = max(1, request.Deadline.Sub(began))
	}
	if request.Waiting != nil {
		task.Waiting = request.Waiting() / max(1, c.Workers())
	}
	if p.Puzzle != nil && !request.Multi && request.Effort == 0 && (request.Optimal || task.Time == 0) {
		task.Patience = patience
	}
	if request.From != nil {
		c.merge(*request.From)
	}
	o, err := c.Do(ctx, task, c.hear)
	if err == nil {
		c.queued, c.searched = max(0, time.Since(began)-o.Took), min(o.Took, task.Patience)
		c.merge(o.Result)
		c.fault = errors.Join(c.fault, o.err())
	} else if ctx.Err() == nil {
		c.fault = err
	}
	if task.Patience > 0 && c.fault == nil {
		c.share()
	}
	if !c.Solved && ctx.Err() != nil && p.Puzzle != nil {
		c.fallBack()
	}
	return c.result(), c.fault
}

// share goes on with the proof on all the workers. The deadline is put off by the time spent waiting for the first.
func (c *coordinator) share() {
	deadline := c.request.Deadline
	if !deadline.IsZero() {
		deadline = deadline.Add(c.queued)
	}
	b, end := nowhere.Begin(c.ctx, deadline, 0)
	defer end()
	c.Budget, c.Aim = b, c.request.Aim
	if !c.Over() {
		c.report(engines.Event{})
		c.fault = c.Schedule(0, schedule.Engine[general.Moves]{Work: c.Prove, Proves: true})
	}
}

// fallBack gives a puzzle that was interrupted with no solution a quick bound, and any solution that takes a millisecond.
func (c *coordinator) fallBack() {
	p := *c.problem.Puzzle
	c.advanceTo(engines.QuickBound(p, c.request.Multi))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.ctx), time.Millisecond)
	defer cancel()
	if path, err := reduce.Solve(ctx, p); err == nil {
		c.Offer(general.Moves{Path: path}, path.Moves(c.request.Multi))
	}
}

func (c *coordinator) result() engines.Result {
	return engines.Result{
		Solved: c.Solved, Path: c.Solution.Path, Cells: c.Solution.Cells, Length: c.Length, Lower: c.Lower, Nodes: c.Nodes,
		Remainder: c.rest, Queued: c.queued,
	}
}

func (c *coordinator) report(e engines.Event) {
	if c.request.Report != nil && c.fault == nil {
		e.Result = c.result()
		c.request.Report(e)
	}
}

// advanceTo raises the lower bound, and forgets what was left of the iteration at the old one.
func (c *coordinator) advanceTo(bound int) {
	if bound > c.Lower {
		c.rest = engines.Remainder{}
		c.Raise(bound)
	}
}

func (c *coordinator) hear(e engines.Event) {
	c.queued = e.Queued
	c.merge(e.Result)
	c.report(e)
}

// merge takes in what a worker knows of the whole puzzle.
func (c *coordinator) merge(r engines.Result) {
	c.Nodes = max(c.Nodes, r.Nodes)
	c.takeSolution(r)
	c.advanceTo(r.Lower)
	if r.Lower != c.Lower {
		return
	}
	c.rest.Left, c.backward = r.Left, r.Backward
	if len(r.Subtrees) > 0 {
		c.rest = r.Remainder
	}
}

// takeSolution keeps a worker's solution if it is better, and reports whether it was. A solution of an
// ordinary puzzle is replayed here. The caller of Solve replays every solution, generalised ones too.
func (c *coordinator) takeSolution(r engines.Result) bool {
	switch p := c.problem.Puzzle; {
	case !r.Solved || c.Solved && r.Length >= c.Length:
		return false
	case r.Length < c.Lower || p != nil && (r.Length != r.Path.Moves(c.request.Multi) || !p.SolvedBy(r.Path)):
		c.fault = errWorker
		return false
	}
	c.Offer(general.Moves{Path: r.Path, Cells: r.Cells}, r.Length)
	return true
}

// returned is the result of a task that was sent to the Executor. share is nil for a scout.
type returned struct {
	share *Share
	Outcome
	failed error
}

// Prove shares out the whole iteration at the bound, and raises
// the bound if no subtree has a solution.
func (c *coordinator) Prove(time.Duration) error {
	ctx, cancel := context.WithCancel(c.ctx)
	var out sync.WaitGroup
	defer out.Wait()
	defer cancel() // stops the tasks that are still out, as when a solution has been found
	if len(c.rest.Subtrees) == 0 {
		c.rest.Backward = c.backward
	}
	queue, limit, done := NewQueue(Share{c.rest.Subtrees, c.rest.Left}), c.Lower, make(chan returned)
	send := func(kind Kind, share *Share, slice, ahead time.Duration) {
		task := Task{Kind: kind, Problem: c.problem, From: &engines.Result{Lower: limit}, Time: slice, Ahead: ahead}
		if share != nil {
			task.From.Subtrees, task.From.Backward = share.Subtrees, c.rest.Backward
		} else {
			task.From.Backward = c.backward
			task.From.Solved, task.From.Path, task.From.Length = c.Solved, c.Solution.Path, c.Length
		}
		out.Go(func() {
			o, err := c.Do(ctx, task, nil)
			select {
			case done <- returned{share, o, err}:
			case <-ctx.Done():
			}
		})
	}
	tick := time.NewTicker(minSlice) // wakes the loop to notice new workers and the deadline
	defer tick.Stop()
	forScouts := budget.Scale(c.searched, schedule.TypicalGrowth*shareBefore)
	c.scouting = false
	for told := c.Now(); !queue.Done() && !c.Over() && c.fault == nil; {
		workers := max(1, c.Workers())
		ahead := queue.Left() / time.Duration(workers)
		if !c.scouting && c.nextScout() <= max(forScouts, budget.Scale(c.searched, shareScouts)) {
			c.scouting = true
			send(Scout, nil, c.nextScout(), ahead)
		}
		shares, slice := queue.Deal(workers)
		for _, share := range shares {
			send(Subtrees, share, slice, ahead)
		}
		select {
		case r := <-done:
			c.settle(queue, r)
		case <-tick.C:
		}
		if c.Now()-told >= engines.ReportEvery && !queue.Done() {
			told = c.Now()
			c.takeStock(queue)
			c.report(engines.Event{})
		}
	}
	if queue.Done() && !c.Proven() && c.fault == nil {
		c.advanceTo(limit + 2)
		c.report(engines.Event{})
	} else {
		c.takeStock(queue)
	}
	return c.fault
}

// nextScout returns the time for the next beam search. Each gets three times as long as the last, as on one
// machine, since even a narrow beam often finds the solution that makes the last iteration needless.
func (c *coordinator) nextScout() time.Duration { return max(minSlice, 3*c.scout) }

func (c *coordinator) takeStock(queue *Queue) {
	c.rest.Left = queue.Left() / time.Duration(max(1, c.Workers()))
	if c.request.Track {
		c.rest.Subtrees = queue.Subtrees()
	}
}

// settle takes in the result of a task. A share counts as searched only if its worker returns a higher
// lower bound, which says that the share holds no solution at the present one.
func (c *coordinator) settle(queue *Queue, r returned) {
	if r.failed != nil {
		if c.ctx.Err() == nil {
			c.fault = r.failed
		}
		return
	}
	c.Nodes += r.Nodes
	if r.share == nil {
		c.scout, c.scouting, c.backward = c.nextScout(), false, r.Backward
	} else {
		c.searched += r.Took
	}
	if c.takeSolution(r.Result) {
		c.report(engines.Event{})
	}
	switch {
	case r.share == nil || c.Proven() || c.fault != nil:
	case r.err() != nil:
		c.fault = r.err()
	case r.Lower > c.Lower:
		queue.Settle(r.share, Share{})
	case r.Lower == c.Lower && len(r.Subtrees) > 0 && r.Backward == c.rest.Backward:
		queue.Settle(r.share, Share{r.Subtrees, r.Left})
	default:
		c.fault = errWorker
	}
}

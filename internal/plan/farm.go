package plan

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/slide/slide/internal/tiles/reduce"
)

// Farm has tasks done by planners elsewhere. It is safe for concurrent use.
type Farm interface {
	// Do has a task done by Planner.Do, however many tries that takes, and returns one
	// Outcome. It may pass on some of the events, with Queued set, unless hear is nil, but
	// none after it returns. It fails if ctx ends first, and the work then stops.
	Do(ctx context.Context, t Task, hear func(Event)) (Outcome, error)
	// Workers returns how many planners are there just now.
	Workers() int
}

type farmKey struct{}

// WithFarm returns a context in which a Planner hands its searches to a farm.
func WithFarm(ctx context.Context, farm Farm) context.Context {
	return context.WithValue(ctx, farmKey{}, farm)
}

func farmOf(ctx context.Context) Farm {
	farm, _ := ctx.Value(farmKey{}).(Farm)
	return farm
}

// farmWidth is how many puzzles of a list may be with a farm at once.
const farmWidth = 4096

// Width returns how many puzzles are worth solving at once.
func (p *Planner) Width(ctx context.Context) int {
	if farmOf(ctx) != nil {
		return farmWidth
	}
	return p.cores.Size()
}

// patience is how long one worker searches for a proof before all of them do.
const patience = 500 * time.Millisecond

var errWorker = errors.New("a worker's result contradicts what is known of the board")

// foreman is the work on one puzzle that a farm does.
type foreman struct {
	*run
	farm Farm
	task Task
	// scout is the time that the last scout to finish was given, and scouting says that
	// another is out.
	scout    time.Duration
	scouting bool
}

// distribute is Solve by a farm. One worker gets the whole puzzle; but if that is for a
// proof and it proves hard, each iteration from then on is shared among all.
func distribute(ctx context.Context, farm Farm, task Task, terms Terms) (Result, error) {
	f := &foreman{run: &run{Planner: &Planner{said: map[string]bool{}}, Terms: terms, clock: newClock(terms), ctx: ctx}, farm: farm, task: task}
	task.From, task.Multi, task.Optimal, task.Track, task.Effort = terms.From, terms.Multi, terms.Optimal, terms.Track, terms.Effort
	if !f.endless() && !f.counted() {
		task.Time = max(1, f.left())
	}
	if terms.Waiting != nil {
		task.Waiting = terms.Waiting() / max(1, farm.Workers())
	}
	if task.Puzzle != nil && !f.Multi && !f.counted() && (f.Optimal || f.endless()) {
		task.Patience = patience
	}
	if terms.From != nil {
		f.Result = *terms.From
	}
	o, err := farm.Do(ctx, task, f.hear)
	if err == nil {
		f.Queued = max(0, time.Since(f.clock.start)-o.Took)
		f.merge(o.Result)
		f.searched = min(o.Took, task.Patience)
		f.clock.start, f.err = f.clock.start.Add(f.Queued), errors.Join(f.err, o.err())
	} else if ctx.Err() == nil {
		f.err = err
	}
	if task.Patience > 0 && !f.over() {
		f.report(Event{})
	}
	for task.Patience > 0 && !f.over() {
		f.iterate()
	}
	if !f.Solved && ctx.Err() != nil && task.Puzzle != nil {
		f.fallBack()
	}
	return f.Result, f.err
}

// fallBack gives an interrupted puzzle some solution, if that takes no time.
func (f *foreman) fallBack() {
	f.raise(quickBound(*f.task.Puzzle, f.Multi))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(f.ctx), time.Millisecond)
	defer cancel()
	if path, err := reduce.Solve(ctx, *f.task.Puzzle); err == nil {
		f.offer(path)
	}
}

func (f *foreman) hear(e Event) {
	f.Queued = e.Queued
	if f.merge(e.Result); f.err == nil {
		f.report(e)
	}
}

// merge takes in what a worker knows of the whole puzzle, and reports none of it: a new
// solution would go out with the old bound.
func (f *foreman) merge(r Result) {
	defer func(report func(Event)) { f.Report = report }(f.Report)
	f.Report = nil
	f.Nodes = max(f.Nodes, r.Nodes)
	f.takeSolution(r)
	if f.raise(r.Lower); r.Lower != f.Lower {
		return
	}
	if f.Left = r.Left; len(r.Subtrees) > 0 {
		f.Subtrees = r.Subtrees
	}
}

// takeSolution keeps a worker's solution if it is better. The caller of Solve replays it
// again, and is the first to do so for a puzzle with like tiles.
func (f *foreman) takeSolution(r Result) {
	switch p := f.task.Puzzle; {
	case !r.Solved || f.Solved && r.Length >= f.Length:
	case r.Length < f.Lower || p != nil && (r.Length != length(r.Path, f.Multi) || !p.SolvedBy(r.Path)):
		f.err = errWorker
	default:
		f.offerMoves(r.Path, r.Cells, r.Length)
	}
}

// returned is a task that a farm has done with. A scout's has no share.
type returned struct {
	share *Share
	Outcome
	failed error
}

// iterate shares out the iteration at the bound, and raises the bound if no subtree has a
// solution.
func (f *foreman) iterate() {
	ctx, cancel := context.WithCancel(f.ctx)
	var out sync.WaitGroup
	defer out.Wait()
	defer cancel() // which stops the rest, once there is a solution
	ledger, limit, done := NewLedger(Share{f.Subtrees, f.Left}), f.Lower, make(chan returned)
	send := func(kind Kind, share *Share, slice, ahead time.Duration) {
		task := Task{Kind: kind, Puzzle: f.task.Puzzle, From: &Result{Lower: limit}, Time: slice, Ahead: ahead}
		if share != nil {
			task.From.Subtrees = share.Subtrees
		} else {
			task.From.Solved, task.From.Path, task.From.Length = f.Solved, f.Path, f.Length
		}
		out.Go(func() {
			o, err := f.farm.Do(ctx, task, nil)
			select {
			case done <- returned{share, o, err}:
			case <-ctx.Done():
			}
		})
	}
	tick := time.NewTicker(minSlice) // for workers that join, and for the deadline
	defer tick.Stop()
	forScouts := scale(f.searched, typicalGrowth*shareScout)
	f.scouting = false
	for told := f.now(); !ledger.Done() && !f.over(); {
		workers := max(1, f.farm.Workers())
		left := ledger.Left()
		if !f.scouting && f.nextScout() <= max(forScouts, scale(f.searched, shareOptimal)) {
			f.scouting = true
			send(Scout, nil, f.nextScout(), left/time.Duration(workers))
		}
		shares, slice := ledger.Deal(workers)
		for _, share := range shares {
			send(Subtrees, share, slice, left/time.Duration(workers))
		}
		select {
		case r := <-done:
			f.settle(ledger, r)
		case <-tick.C:
		}
		if f.now()-told >= stockEvery && !ledger.Done() {
			told = f.now()
			f.takeStock(ledger)
			f.report(Event{})
		}
	}
	if ledger.Done() && !f.Proven() && f.err == nil {
		f.raise(limit + f.stride())
	} else {
		f.takeStock(ledger)
	}
}

// nextScout returns the time for the next beam. They widen as a lone planner's do, since a
// narrow one often finds the solution that spares the last iteration.
func (f *foreman) nextScout() time.Duration { return max(minSlice, 3*f.scout) }

func (f *foreman) takeStock(ledger *Ledger) {
	if f.Left = ledger.Left() / time.Duration(max(1, f.farm.Workers())); f.Track {
		f.Subtrees = ledger.Subtrees()
	}
}

// settle accounts for a task. A share is crossed off only by a worker's word that it has no
// solution, which is a higher bound.
func (f *foreman) settle(ledger *Ledger, r returned) {
	if r.failed != nil {
		if f.ctx.Err() == nil {
			f.err = r.failed
		}
		return
	}
	if f.Nodes += r.Nodes; r.share == nil {
		f.scout, f.scouting = f.nextScout(), false
	} else {
		f.searched += r.Took
	}
	switch f.takeSolution(r.Result); {
	case r.share == nil || f.Proven() || f.err != nil:
	case r.err() != nil:
		f.err = r.err()
	case r.Lower > f.Lower:
		ledger.Settle(r.share, Share{})
	case r.Lower == f.Lower && len(r.Subtrees) > 0:
		ledger.Settle(r.share, Share{r.Subtrees, r.Left})
	default:
		f.err = errWorker
	}
}

package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
)

// SearchVersion rises with any change to what a Task or an Outcome means, and with any
// correction to what a search proves. Planners that differ in it must not share work.
const SearchVersion = 1

// Kind is what a Task asks for.
type Kind int

// The kinds of Task.
const (
	// Whole solves the puzzle, as Solve would.
	Whole Kind = iota
	// Subtrees searches From.Subtrees for a solution as short as From.Lower. The Outcome
	// has that solution, or the subtrees still left, or a higher Lower if they had none.
	// That bound holds for those subtrees alone.
	Subtrees
	// Scout looks for a shorter solution than From's with a beam, and proves nothing.
	Scout
)

// Task is work that any planner can do. It is plain data that survives JSON, and doing
// it twice does no harm.
type Task struct {
	Kind Kind `json:",omitempty"`
	// Exactly one of these is set, and it is Puzzle unless the Kind is Whole.
	Puzzle *grid.Puzzle    `json:",omitempty"`
	Alike  *general.Puzzle `json:",omitempty"`
	From   *Result         `json:",omitempty"`
	// Time runs from when the work begins, and 0 is no limit. Only a Whole task counts
	// the building of tables in it.
	Time time.Duration `json:",omitempty"`
	// Ahead is how much more searching with the same tables a planner may expect.
	Ahead time.Duration `json:",omitempty"`

	// These are as in Terms.
	Multi, Optimal, Track bool          `json:",omitempty"`
	Effort, Waiting       int           `json:",omitempty"`
	Patience              time.Duration `json:",omitempty"`
}

// Outcome is what came of a Task. It too survives JSON.
type Outcome struct {
	Result
	Took time.Duration
	Made int64 `json:",omitempty"` // the nodes of this task alone
	// At most one of these says why the work failed.
	OutOfMemory bool   `json:",omitempty"`
	Exhausted   int    `json:",omitempty"` // the Boards of an ExhaustedError
	Fault       string `json:",omitempty"`
}

func (o Outcome) err() error {
	switch {
	case o.OutOfMemory:
		return ErrMemory
	case o.Exhausted > 0:
		return &ExhaustedError{o.Exhausted}
	case o.Fault != "":
		return errors.New(o.Fault)
	}
	return nil
}

// Check returns an error unless the task is one that a planner could have made.
func (t *Task) Check() error {
	fits := func(s grid.Shape, tiles []uint16) bool {
		return s.W > 0 && s.H > 0 && max(s.W, s.H, len(tiles)) <= grid.MaxCells && int64(len(tiles)) == int64(s.W)*int64(s.H)
	}
	switch p := t.Puzzle; {
	case t.Kind < Whole || t.Kind > Scout || t.Effort < 0 || t.Effort > MaxEffort || min(t.Time, t.Ahead, t.Patience) < 0:
		return errors.New("its terms are out of range")
	case (p == nil) == (t.Alike == nil):
		return errors.New("it does not have exactly one puzzle")
	case t.Kind != Whole && (p == nil || t.Multi || t.Effort > 0 || t.From == nil || t.Time == 0 || t.Kind == Subtrees && len(t.From.Subtrees) == 0):
		return errors.New("it does not name a part of a proof")
	case t.From != nil && (t.From.Lower < 0 || t.From.Lower > 1<<30 || t.From.Solved && t.From.Length < t.From.Lower):
		return errors.New("its bounds are out of range")
	case p == nil:
		if !fits(t.Alike.Shape, t.Alike.Tiles) || !t.Alike.Sound() {
			return errors.New("its board does not fit its goal")
		}
	case !fits(p.Shape, p.Tiles) || !slices.Equal(slices.Sorted(slices.Values(p.Tiles)), grid.Solved(p.Shape, 0).Tiles) ||
		p.Gap < 0 || p.Gap >= len(p.Tiles) || int(p.Tiles[p.Gap]) != p.Home || !p.Solvable():
		return errors.New("its board is not a solvable one")
	case t.From != nil && (t.From.Solved && !p.SolvedBy(t.From.Path) || !t.Multi && t.From.Lower > 0 && (t.From.Lower-p.Manhattan())%2 != 0):
		return errors.New("its bounds are not its board's")
	case t.Kind != Whole && (p.IsLine() || p.Cells() <= idastar.CompleteCells):
		return errors.New("its board needs no search")
	}
	return nil
}

// Do does a task, and tells report, which may be nil, of each improvement. If ctx ends first,
// the Outcome is still true, though it says less. The context must have no Farm.
func (p *Planner) Do(ctx context.Context, t Task, report func(Event)) (o Outcome) {
	began := time.Now()
	err := t.Check()
	if err != nil {
		return Outcome{Fault: fmt.Sprintf("a task was refused: %v", err)}
	}
	terms := Terms{
		Effort: t.Effort, Multi: t.Multi, Optimal: t.Optimal, From: t.From, Track: t.Track || t.Patience > 0 || t.Kind == Subtrees,
		Patience: t.Patience, Waiting: func() int { return t.Waiting }, Report: report,
	}
	if t.Time > 0 && t.Kind == Whole {
		terms.Deadline = began.Add(t.Time)
	}
	switch {
	case t.Alike != nil:
		o.Result, err = p.SolveAlike(ctx, *t.Alike, terms)
	case t.Kind == Whole:
		o.Result, err = p.Solve(ctx, *t.Puzzle, terms)
	default:
		o.Result, err = p.doPart(ctx, t, terms)
	}
	if o.Took, o.Made = time.Since(began), o.Nodes; t.From != nil {
		o.Made -= t.From.Nodes
	}
	if exhausted, ok := errors.AsType[*ExhaustedError](err); ok {
		o.Exhausted = exhausted.Boards
	} else if o.OutOfMemory = errors.Is(err, ErrMemory); err != nil && !o.OutOfMemory {
		o.Fault = err.Error()
	}
	return o
}

// doPart does a task that is part of one iteration.
func (p *Planner) doPart(ctx context.Context, task Task, terms Terms) (Result, error) {
	p.cores.Enter()
	defer p.cores.Leave()
	r, cancel := p.newRun(ctx, terms, newClock(terms))
	defer cancel()
	r.take(*task.Puzzle)
	limit, t := task.From.Lower, &tabled{run: r}
	if r.puzzle.Cells() <= pdb.MaxCells {
		t.ladder = r.enter(r.goal())
		defer r.leave(t.ladder)
		defer func() { t.ladder.nodes.Add(r.Nodes - task.From.Nodes) }()
		t.equipFor(task.Ahead)
	}
	switch {
	case r.Lower > limit || r.over():
	case task.Kind == Subtrees:
		if t.tables == nil {
			t.prover = newProver(idastar.NewConflictSearch(r.puzzle, shortRules()), conflictNode)
		}
		t.prover.serve(r, task.Time)
	case t.tables != nil:
		r.first()
		width := int64(task.Time) * int64(r.cores.Size()) / int64(2*beamNode) / int64(limit)
		if width := t.affordable(int(min(width, maxWidth))); width >= firstWidth && r.Solved && !r.Proven() {
			t.beam(width, t.Path.Len()-2)
		}
	}
	return r.result(), r.err
}

// serve works for a while on the run's subtrees, and leaves in their place what it did
// not get to.
func (p *prover) serve(r *run, slice time.Duration) {
	if p.begin(r); r.err != nil {
		return
	}
	p.run(r, slice, p.search.Run)
	search, tabled := p.search.(*idastar.Search)
	if tabled && p.limit == r.Lower && !r.over() {
		p.run(r, slice, search.Settle)
	}
	if p.limit != r.Lower || r.Proven() || r.err != nil {
		return
	}
	if p.takeStock(r); !tabled {
		r.Left = 2 * slice // for want of an estimate: what outlasts one slice is likely to outlast two
	}
}

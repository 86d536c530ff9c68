package distribute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// SearchVersion rises with any change to what a Task or an Outcome means, and with any
// correction to what a search proves. Workers that differ in it must not share work.
const SearchVersion = 4

// Kind is what a Task asks for.
type Kind int

// The kinds of Task.
const (
	// Whole solves the puzzle, as Solve would.
	Whole Kind = iota
	// Subtrees and Scout are the methods SearchSubtrees and Scout of engines.Solver.
	Subtrees
	Scout
)

// Task is work that any worker can do. It is plain data that survives JSON, and doing
// it twice does no harm.
type Task struct {
	Kind Kind `json:",omitempty"`
	// The Problem is an ordinary puzzle unless the Kind is Whole.
	engines.Problem
	From *engines.Result `json:",omitempty"`
	// Time limits the task from when a worker begins it, and 0 is no limit. The time spent on
	// building tables counts toward it only in a Whole task.
	Time time.Duration `json:",omitempty"`
	// Ahead is how much more searching a worker may expect on this proof, by which it judges what tables to build.
	Ahead time.Duration `json:",omitempty"`

	// These are as in engines.Request.
	Multi, Optimal, Track bool          `json:",omitempty"`
	Effort, Waiting       int           `json:",omitempty"`
	Patience              time.Duration `json:",omitempty"`
}

// Outcome is what came of a Task. It too survives JSON.
type Outcome struct {
	engines.Result
	Took time.Duration
	Made int64 `json:",omitempty"` // the nodes that this task searched, without those in its From
	// At most one of these says why the work failed.
	OutOfMemory bool   `json:",omitempty"`
	Exhausted   int    `json:",omitempty"` // the Boards of an ExhaustedError
	Stalled     bool   `json:",omitempty"` // the error was schedule.ErrDone
	LeastEffort int    `json:",omitempty"` // the Least of an EffortError
	Fault       string `json:",omitempty"`
}

func (o Outcome) err() error {
	switch {
	case o.OutOfMemory:
		return budget.ErrMemory
	case o.Exhausted > 0:
		return &engines.ExhaustedError{Boards: o.Exhausted}
	case o.Stalled:
		return schedule.ErrDone
	case o.LeastEffort > 0:
		return &engines.EffortError{Least: o.LeastEffort}
	case o.Fault != "":
		return errors.New(o.Fault)
	}
	return nil
}

// Check returns an error unless the task is one that a coordinator could have made.
func (t *Task) Check() error {
	fits := func(s grid.Shape, tiles []uint16) bool {
		return s.W > 0 && s.H > 0 && max(s.W, s.H, len(tiles)) <= grid.MaxCells && int64(len(tiles)) == int64(s.W)*int64(s.H)
	}
	p := t.Puzzle
	shareable := p != nil && !t.Multi && t.Effort == 0 && t.From != nil && t.Time > 0
	switch {
	case t.Kind < Whole || t.Kind > Scout || t.Effort < 0 || t.Effort > budget.MaxEffort || min(t.Time, t.Ahead, t.Patience) < 0:
		return errors.New("its limits are out of range")
	case (p == nil) == (t.General == nil):
		return errors.New("it does not have exactly one puzzle")
	case t.Kind != Whole && (!shareable || t.Kind == Subtrees && len(t.From.Subtrees) == 0):
		return errors.New("it does not name a part of a proof")
	case t.From != nil && (t.From.Lower < 0 || t.From.Lower > 1<<30 || t.From.Solved && t.From.Length < t.From.Lower):
		return errors.New("its bounds are out of range")
	case t.From != nil && t.From.Backward && (p == nil || t.Multi):
		return errors.New("its search cannot go backward")
	case p == nil:
		if !fits(t.General.Shape, t.General.Tiles) || !t.General.Sound() {
			return errors.New("its board does not fit its goal")
		}
	case !fits(p.Shape, p.Tiles) || !slices.Equal(slices.Sorted(slices.Values(p.Tiles)), grid.Solved(p.Shape, 0).Tiles) ||
		p.Gap < 0 || p.Gap >= len(p.Tiles) || int(p.Tiles[p.Gap]) != p.Home || !p.Solvable():
		return errors.New("its board is not a solvable one")
	case t.From != nil && t.From.Solved && !p.SolvedBy(t.From.Path),
		t.From != nil && !t.Multi && t.From.Lower > 0 && (t.From.Lower-p.Manhattan())%2 != 0:
		return errors.New("its bounds are not its board's")
	case t.Kind != Whole && (p.IsLine() || p.Cells() <= idastar.CompleteCells):
		return errors.New("its board needs no search")
	}
	return nil
}

// Perform does a task, and tells report, which may be nil, of each improvement. If ctx ends
// first, the Outcome has the solution and the bound that were reached by then.
func Perform(ctx context.Context, s *engines.Solver, t Task, report func(engines.Event)) (o Outcome) {
	began := time.Now()
	err := t.Check()
	if err != nil {
		return Outcome{Fault: fmt.Sprintf("a task was refused: %v", err)}
	}
	switch t.Kind {
	case Whole:
		request := engines.Request{
			Effort:  t.Effort,
			Multi:   t.Multi,
			From:    t.From,
			Track:   t.Track || t.Patience > 0,
			Waiting: func() int { return t.Waiting },
			Report:  report,
		}
		request.Optimal, request.Patience = t.Optimal, t.Patience
		if t.Time > 0 {
			request.Deadline = began.Add(t.Time)
		}
		o.Result, err = s.Solve(ctx, t.Problem, request)
	case Subtrees:
		o.Result, err = s.SearchSubtrees(ctx, t.piece(), report)
	case Scout:
		o.Result, err = s.Scout(ctx, t.piece(), report)
	}
	o.Took, o.Made = time.Since(began), o.Nodes
	if t.From != nil {
		o.Made -= t.From.Nodes
	}
	o.setErr(err)
	return o
}

func (t *Task) piece() engines.Piece {
	return engines.Piece{Puzzle: *t.Puzzle, From: t.From, Time: t.Time, Ahead: t.Ahead}
}

// setErr records an error in the fields that survive JSON, from which err rebuilds it.
func (o *Outcome) setErr(err error) {
	exhausted, _ := errors.AsType[*engines.ExhaustedError](err)
	effort, _ := errors.AsType[*engines.EffortError](err)
	switch {
	case exhausted != nil:
		o.Exhausted = exhausted.Boards
	case effort != nil:
		o.LeastEffort = effort.Least
	case errors.Is(err, budget.ErrMemory):
		o.OutOfMemory = true
	case errors.Is(err, schedule.ErrDone):
		o.Stalled = true
	case err != nil:
		o.Fault = err.Error()
	}
}

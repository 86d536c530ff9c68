package slide

import (
	"context"
	"slices"
	"time"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/course"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/method"
)

// Method is a way in which people solve a board, in stages. Each stage finishes some cells, and
// leaves those of earlier stages alone.
type Method string

// The methods.
const (
	Rows     Method = "rows"     // a row at a time, and the last two together
	Fringe   Method = "fringe"   // a row and a column at a time
	Beginner Method = "beginner" // a tile at a time, with advice for each stage
)

// Methods returns all the methods.
func Methods() []Method { return []Method{Rows, Fringe, Beginner} }

// WithMethod has [Solver.Solve] and a [Coach] follow a method, and [Solver.Verify] split a solution
// into its stages. The stages of Rows and Fringe are as short as can be found in the time, which they
// share. A method needs one gap, no walls, and at most 2,500 cells. The empty Method is none.
func WithMethod(m Method) Option { return func(c *config) { c.method = m } }

// Stage is a part of a solution that follows a [Method].
type Stage struct {
	// Name says what the stage finishes, such as "row 1" or "tiles 3 and 4".
	Name string
	// Advice says how to do the stage. Only the [Beginner] method gives any.
	Advice string
	// Cells are the cells that the stage finishes.
	Cells []int
	// Moves do the stage, and are grouped as the metric counts them.
	Moves []Move
	// Optimal says that no fewer moves would finish the stage from where it begins.
	Optimal bool

	path grid.Path
}

// String returns a letter for each step, as [Solution.String] does.
func (s Stage) String() string { return Solution{steps: general.Moves{Path: s.path}}.String() }

// Split is a stage of somebody's solution, beside the best way that was found to do that stage from the same board.
type Split struct{ Made, Best Stage }

func stageOf(s course.Stage) Stage {
	return Stage{s.Name, s.Advice, s.Cells, convert(s.Moves, moveOf), s.Optimal, s.Path}
}

// course applies the method to a board.
func (m Method) course(b Board, t *board.Target, metric Metric) (*course.Course, error) {
	return course.New(b.inner, t, method.Kind(slices.Index(Methods(), m)), metric == Multi)
}

func (m *machinery) followMethod(ctx context.Context, j job, r request) (Solution, error) {
	if r.Optimal || r.algorithm != nil || r.from != nil {
		return j.Solution, option.Errorf("a method goes its own way, which is seldom the shortest; " +
			"leave out {WithMethod}, or else {WithOptimal}, {WithAlgorithm} and {WithFrom}")
	}
	k, err := r.method.course(j.Start, j.target, j.Metric)
	if err != nil {
		return j.Solution, err
	}
	stages, err := k.Follow(ctx, course.Limits{Backend: m.backend, Deadline: deadline(ctx, j.began, r.time), Effort: r.Effort})
	if err != nil {
		return j.Solution, err
	}
	whole := engines.Result{Solved: true, Lower: j.target.Bound(j.Start.inner, r.Multi)}
	for _, stage := range stages {
		whole.Path.Extend(stage.Path, 0, stage.Path.Len())
	}
	whole.Length = whole.Path.Moves(r.Multi)
	j.record(whole)
	if j.err == nil {
		j.Stages = convert(stages, stageOf)
	}
	return j.Solution, j.err
}

// split divides somebody's legal moves into a method's stages. It leaves half of the time for the board as a whole.
func (q *inquiry) split(b Board, t *board.Target, m Method, moves []board.Move) (splits []Split, err error) {
	if !t.Ordinary() {
		return nil, option.Errorf(
			"a solution can be split only if the tiles all differ, with one gap and no walls; leave out {WithMethod}")
	}
	k, err := m.course(b, t, q.base.options.metric)
	if err != nil {
		return nil, err
	}
	limits := course.Limits{Backend: q.backend, Effort: q.base.Effort}
	if end, timed := q.ctx.Deadline(); timed {
		limits.Deadline = end.Add(-time.Until(end) / 2)
	}
	steps, _ := b.inner.Steps(moves) // they are legal
	err = k.Split(q.ctx, limits, steps.Path, func(made, best course.Stage) {
		splits = append(splits, Split{stageOf(made), stageOf(best)})
	})
	return splits, err
}

// borrowOpening takes the first stage of a verdict's best whole solution as its best first stage, if that is shorter.
func (v *Verdict) borrowOpening(t *board.Target, m Method) {
	if len(v.Stages) == 0 || !v.Best.Found {
		return
	}
	k, _ := m.course(v.Best.Start, t, v.Best.Metric) // it has not failed for the verdict's stages
	if opening := k.Opening(v.Best.steps.Path); len(opening.Moves) < len(v.Stages[0].Best.Moves) {
		v.Stages[0].Best = stageOf(opening)
	}
}

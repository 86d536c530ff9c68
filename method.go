package slide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/schedule"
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

// Methods returns them all.
func Methods() []Method { return []Method{Rows, Fringe, Beginner} }

// WithMethod has [Solver.Solve] and a [Coach] follow a method, and [Solver.Verify] split a solution
// into its stages. The stages of Rows and Fringe are as short as can be found in the time, which they
// share. A method needs one gap, no walls, and at most 2,500 cells. The empty Method is none.
func WithMethod(m Method) Option { return func(c *config) { c.method = m } }

const maxMethodCells = 2500

// Stage is a part of a solution that follows a [Method].
type Stage struct {
	// Name says what it finishes, such as "row 1" or "tiles 3 and 4".
	Name string
	// Advice says how, in the Beginner's method.
	Advice string
	// Cells are those that it finishes.
	Cells []int
	// Moves are in the metric.
	Moves []Move
	// Optimal says that no fewer moves would finish the stage from where it begins.
	Optimal bool

	path grid.Path
}

// String returns a letter for each step, as [Solution.String] does.
func (s Stage) String() string { return Solution{path: s.path}.String() }

// Split is a stage of somebody's solution, beside the best that was found from the same board.
type Split struct{ Made, Best Stage }

// course is a method as it applies to one board.
type course struct {
	grid.Puzzle // as it stands
	board       Board
	method      Method
	metric      Metric
	stages      []method.Stage
	labels      []string // by home
}

func newCourse(b Board, t *target, c *config) (*course, error) {
	k := &course{board: b, method: c.method, metric: c.metric, labels: make([]string, b.Cells())}
	switch {
	case b.Cells() > maxMethodCells:
		return nil, option.Errorf("a method serves boards of up to 2,500 cells; leave out {WithMethod}")
	case t.homes != nil:
		k.Puzzle = t.puzzle(b)
	case len(b.Gaps()) > 1 || slices.Contains(b.Tiles(), Wall):
		return nil, option.Errorf("a method needs one gap and no walls; leave out {WithMethod}")
	default:
		k.Puzzle = t.general(b).Assign()
	}
	k.divide()
	return k, nil
}

func (k *course) divide() {
	for cell, home := range k.Tiles {
		k.labels[home] = k.board.Tile(cell)
	}
	k.stages = method.Stages(k.Shape, k.Home, method.Kind(slices.Index(Methods(), k.method)))
}

// aim gives like tiles the homes that a solution takes them to.
func (k *course) aim(solution grid.Path) {
	end, _ := k.After(solution)
	k.Puzzle = k.Toward(end)
	k.divide()
}

// stage describes a stage that is done by some steps from the board as it stands.
func (k *course) stage(n int, path grid.Path) Stage {
	s := k.stages[n]
	stage := Stage{Name: cmp.Or(s.Lines, "last "+phrase.Count(len(s.Cells), "tile")), Cells: slices.Clone(s.Cells), path: path}
	stage.Moves = slices.Collect(Solution{Start: k.board, Metric: k.metric, path: path}.Moves())
	if k.method == Beginner {
		stage.Name, stage.Advice = k.lesson(s, stage.Name)
	}
	return stage
}

// lesson returns the name of a beginner's stage, and a sentence that teaches it.
func (k *course) lesson(s method.Stage, last string) (name, advice string) {
	switch {
	case k.IsLine():
		return last, "Slide the tiles along until the gap is home."
	case s.Lines == "":
		return last, "Move the last three tiles round their square until they are home."
	}
	a := k.labels[s.Cells[0]]
	if len(s.Cells) == 1 {
		return "tile " + a, fmt.Sprintf("Bring %s to its place in %s: take the gap round to the side where %[1]s should go, slide it, and repeat.", a, s.Lines)
	}
	b, beside := k.labels[s.Cells[1]], [...]string{grid.Up: "above", grid.Down: "below", grid.Left: "left of", grid.Right: "right of"}[s.Inward]
	return "tiles " + a + " and " + b, fmt.Sprintf(
		"Finish %[3]s with both at once: put %[1]s where %[2]s belongs and %[2]s just %[4]s it, moving %[2]s well away first if it gets trapped, then slide %[1]s %[5]v and %[2]s %[6]v.",
		a, b, s.Lines, beside, Direction(s.Along.Opposite()), Direction(s.Inward.Opposite()))
}

func (k *course) play(s Stage) {
	k.Play(s.path)
	k.board, _ = k.board.Apply(s.Moves...) // they are legal
}

// problem returns a stage as a puzzle of its own, on the part of the board that is free.
func (k *course) problem(n int) engines.Problem {
	box := k.stages[n].Box
	p := k.Crop(box)
	if n == len(k.stages)-1 {
		return engines.Problem{Puzzle: &p}
	}
	whole, goal := general.Ordinary(p), slices.Repeat([]uint16{general.Any}, p.Cells())
	for _, s := range k.stages[:n+1] {
		for _, cell := range s.Cells {
			if x, y := k.XY(cell); uint(x-box.X) < uint(box.W) && uint(y-box.Y) < uint(box.H) {
				inner := (y-box.Y)*box.W + x - box.X
				goal[inner] = whole.Goal[inner]
			}
		}
	}
	return engines.Problem{General: new(general.New(p.Shape, whole.Tiles, goal))}
}

// shorten returns the shorter of a known stage and one that the engines find, as they would for any
// goal with wildcards. Of the time until the deadline it takes
// the stage's share, by the tiles to place and the room that they have.
func (s *Solver) shorten(ctx context.Context, k *course, n int, known grid.Path, deadline time.Time, c *config) (Stage, error) {
	length := engines.Length(known, k.metric == Multi)
	best := engines.Result{Solved: true, Path: known, Length: length}
	if !deadline.IsZero() {
		rest := 0
		for _, later := range k.stages[n:] {
			rest += len(later.Cells) * later.Box.Cells()
		}
		share := float64(len(k.stages[n].Cells)*k.stages[n].Box.Cells()) / float64(rest)
		deadline = time.Now().Add(budget.Scale(time.Until(deadline), share))
	}
	if length > 0 {
		found, err := s.backend.Solve(ctx, k.problem(n), engines.Request{Deadline: deadline, Effort: c.effort, Multi: k.metric == Multi})
		if err != nil && !errors.Is(err, budget.ErrMemory) && !errors.Is(err, schedule.ErrDone) {
			return Stage{}, err
		}
		if found.Solved && found.Length <= length {
			best = found
		}
		best.Lower = found.Lower
	}
	if after, legal := k.After(best.Path); !legal || slices.ContainsFunc(k.stages[:n+1], func(s method.Stage) bool { return !s.Done(after) }) {
		return Stage{}, errReplay
	}
	stage := k.stage(n, best.Path)
	stage.Optimal = best.Proven()
	return stage, nil
}

func (s *Solver) followMethod(ctx context.Context, j job, c *config) (Solution, error) {
	if c.optimal || c.algorithm != nil || c.known != nil {
		return j.Solution, option.Errorf("a method goes its own way, which is seldom the shortest; leave out {WithMethod}, or else {WithOptimal}, {WithAlgorithm} and {WithFrom}")
	}
	k, err := newCourse(j.Start, j.target, c)
	if err != nil {
		return j.Solution, err
	}
	whole, deadline := engines.Result{Solved: true, Lower: j.target.bound(j.Start, c.metric)}, c.deadline(ctx, j.began)
	var stages []Stage
	for n := range k.stages {
		stage := k.stage(n, method.ByHand(k.Puzzle, k.stages, n))
		if c.method != Beginner {
			stage, err = s.shorten(ctx, k, n, stage.path, deadline, c)
		}
		if err == nil && errors.Is(ctx.Err(), context.Canceled) {
			err = ctx.Err()
		}
		if err != nil {
			return j.Solution, err
		}
		k.play(stage)
		stages = append(stages, stage)
		whole.Path.Extend(stage.path, 0, stage.path.Len())
	}
	whole.Length = engines.Length(whole.Path, c.metric == Multi)
	if j.record(whole); j.err == nil {
		j.Stages = stages
	}
	return j.Solution, j.err
}

// split divides legal steps into the stages that they finish. A stage ends once its tiles, and all
// earlier ones, have moved for the last time.
func (s *Solver) split(ctx context.Context, b Board, t *target, path grid.Path, deadline time.Time, c *config) (splits []Split, err error) {
	if t.homes == nil {
		return nil, option.Errorf("a solution can be split only if the tiles all differ, with one gap and no walls; leave out {WithMethod}")
	}
	k, err := newCourse(b, t, c)
	if err != nil || !k.Solvable() {
		return nil, err
	}
	for n, part := range k.parts(path) {
		made := k.stage(n, part)
		best, err := s.shorten(ctx, k, n, made.path, deadline, c)
		if err != nil {
			return nil, err
		}
		made.Optimal = best.Optimal && len(made.Moves) == len(best.Moves)
		splits = append(splits, Split{made, best})
		k.play(made)
	}
	return splits, nil
}

// parts returns the steps of each stage that some legal steps finish.
func (k *course) parts(path grid.Path) (parts []grid.Path) {
	end, settled := k.Clone(), make([]int, k.Cells()) // by cell, the steps after which it never changes
	for i := range path.Len() {
		settled[end.Gap] = i + 1
		end.Move(path.At(i))
	}
	for n, from := 0, 0; n < len(k.stages) && k.stages[n].Done(end); n++ {
		to := from
		for _, cell := range k.stages[n].Cells {
			to = max(to, settled[cell])
		}
		parts, from = append(parts, path.Slice(from, to)), to
	}
	return parts
}

// borrowOpening makes the best first stage of a verdict no longer than that of its best whole solution.
func (v *Verdict) borrowOpening(t *target, c *config) {
	if len(v.Stages) == 0 || !v.Best.Found {
		return
	}
	k, _ := newCourse(v.Best.Start, t, c) // the stages came from one
	if opening := k.stage(0, k.parts(v.Best.path)[0]); len(opening.Moves) < len(v.Stages[0].Best.Moves) {
		v.Stages[0].Best = opening
	}
}

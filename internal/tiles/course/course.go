// Package course applies a method, a way in which people solve in stages, to one board. It solves the board
// stage by stage, and splits somebody's solution into the same stages.
package course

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
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/engines"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/method"
)

// MaxCells is the size of the largest board that a method serves.
const MaxCells = 2500

// A Stage is one of a method's, with the moves that do it.
type Stage struct {
	Name, Advice string
	Cells        []int // that it finishes
	Path         grid.Path
	Moves        []board.Move // those of Path, in the metric
	Optimal      bool         // whether no fewer moves would do it
}

// Limits say who searches for short stages, and for how long in all.
type Limits struct {
	Backend  engines.Backend
	Deadline time.Time // or the zero time for none
	Effort   int
}

// A Course is a method as it applies to one board. Follow and Split play moves on it, so each Course serves one call.
type Course struct {
	puzzle grid.Puzzle // with the stages so far done
	labels []string    // of the tiles, indexed by their homes
	start  board.Board
	kind   method.Kind
	multi  bool
	stages []method.Stage
}

// New returns the Course for a board, in the multi-tile metric if multi is set.
func New(b board.Board, t *board.Target, kind method.Kind, multi bool) (*Course, error) {
	c := &Course{start: b, kind: kind, multi: multi, labels: make([]string, b.Cells())}
	switch {
	case b.Cells() > MaxCells:
		return nil, option.Errorf("a method serves boards of up to 2,500 cells; leave out {WithMethod}")
	case t.Ordinary():
		c.puzzle = t.Puzzle(b)
	case len(b.Gaps()) > 1 || slices.Contains(b.Codes(nil), general.Wall):
		return nil, option.Errorf("a method needs one gap and no walls; leave out {WithMethod}")
	default:
		c.puzzle = t.General(b).Assign()
	}
	c.divide()
	return c, nil
}

// Aim gives like tiles the homes that a solution takes them to.
func (c *Course) Aim(solution grid.Path) {
	end, _ := c.puzzle.After(solution) // a solution is legal
	c.puzzle = c.puzzle.Toward(end)
	c.divide()
}

func (c *Course) divide() {
	for cell, home := range c.puzzle.Tiles {
		c.labels[home] = c.start.Tile(cell)
	}
	c.stages = method.Stages(c.puzzle.Shape, c.puzzle.Home, c.kind)
}

// Next returns the first stage that is not done, or else the last, without moves.
func (c *Course) Next() Stage {
	n := 0
	for n < len(c.stages)-1 && c.stages[n].Done(c.puzzle) {
		n++
	}
	return c.stage(n, grid.Path{})
}

// Opening returns the first stage of a solution.
func (c *Course) Opening(solution grid.Path) Stage { return c.stage(0, c.parts(solution)[0]) }

// stage returns the name, advice and moves of stage n. The path begins where the stages so far have left the puzzle.
func (c *Course) stage(n int, path grid.Path) Stage {
	s := c.stages[n]
	stage := Stage{Name: cmp.Or(s.Lines, "last "+phrase.Count(len(s.Cells), "tile")), Cells: slices.Clone(s.Cells), Path: path}
	stage.Moves = slices.Collect(board.Walk(c.puzzle.Shape, c.puzzle.Gap, general.Moves{Path: path}, c.multi))
	switch {
	case c.kind != method.Beginner:
	case c.puzzle.IsLine():
		stage.Advice = "Slide the tiles along until the gap is home."
	case s.Lines == "":
		stage.Advice = "One square of four cells is left. Lead the gap round and round it until its three tiles are home."
	case len(s.Cells) == 1:
		tile := c.labels[s.Cells[0]]
		stage.Name = "tile " + tile
		stage.Advice = fmt.Sprintf("Bring %s to its place in %s, and leave any finished tiles alone. "+
			"Lead the gap round %[1]s to the side where it should go. Slide it into the gap, and repeat.", tile, s.Lines)
	default:
		a, b := c.labels[s.Cells[0]], c.labels[s.Cells[1]]
		beside := [...]string{grid.Up: "above", grid.Down: "below", grid.Left: "left of", grid.Right: "right of"}[s.Inward]
		stage.Name = "tiles " + a + " and " + b
		stage.Advice = fmt.Sprintf("Finish %[3]s with both at once, and leave the finished tiles alone. "+
			"Put %[1]s where %[2]s belongs, and %[2]s just %[4]s it. "+
			"If %[2]s lands where %[1]s belongs, it cannot get out without moving %[1]s. "+
			"If so, take %[2]s two cells away, and start again. "+
			"Last, lead the gap round both to where %[1]s belongs. Slide %[1]s %[5]s and %[2]s %[6]s.",
			a, b, s.Lines, beside, board.Ways[s.Along.Opposite()], board.Ways[s.Inward.Opposite()])
	}
	return stage
}

// Follow solves the board a stage at a time. Except in the beginner's method, the backend makes each stage
// as short as it can, and the stages share the time until the deadline.
func (c *Course) Follow(ctx context.Context, limits Limits) (stages []Stage, err error) {
	for n := range c.stages {
		stage := c.stage(n, method.ByHand(c.puzzle, c.stages, n))
		if c.kind != method.Beginner {
			stage, err = c.shorten(ctx, limits, n, stage.Path)
		}
		if err != nil {
			return nil, err
		} else if errors.Is(ctx.Err(), context.Canceled) {
			return nil, ctx.Err()
		}
		c.puzzle.Play(stage.Path)
		stages = append(stages, stage)
	}
	return stages, nil
}

// Split divides some legal steps into the stages that they finish. It calls visit with each of those, and with the
// best that the backend finds from the same board. An unsolvable board has no stages.
func (c *Course) Split(ctx context.Context, limits Limits, path grid.Path, visit func(made, best Stage)) error {
	if !c.puzzle.Solvable() {
		return nil
	}
	for n, part := range c.parts(path) {
		best, err := c.shorten(ctx, limits, n, part)
		if err != nil {
			return err
		}
		made := c.stage(n, part)
		made.Optimal = best.Optimal && len(made.Moves) == len(best.Moves)
		visit(made, best)
		c.puzzle.Play(part)
	}
	return nil
}

// parts returns the steps of each stage that some legal steps finish. A stage ends once its tiles, and all
// earlier ones, have moved for the last time.
func (c *Course) parts(path grid.Path) (parts []grid.Path) {
	end := c.puzzle.Clone()
	settled := make([]int, end.Cells()) // for each cell, the number of steps after which no tile enters it
	for i := range path.Len() {
		settled[end.Gap] = i + 1
		end.Move(path.At(i))
	}
	for n, from := 0, 0; n < len(c.stages) && c.stages[n].Done(end); n++ {
		to := from
		for _, cell := range c.stages[n].Cells {
			to = max(to, settled[cell])
		}
		parts, from = append(parts, path.Slice(from, to)), to
	}
	return parts
}

// shorten searches for a shorter way to do stage n than the known steps, and returns the best way. It shares the time
// until the deadline with the later stages, in proportion to each one's tiles times its free cells.
func (c *Course) shorten(ctx context.Context, limits Limits, n int, known grid.Path) (Stage, error) {
	best := engines.Result{Solved: true, Path: known, Length: known.Moves(c.multi)}
	r := engines.Request{Effort: limits.Effort, Multi: c.multi}
	if !limits.Deadline.IsZero() {
		rest := 0
		for _, later := range c.stages[n:] {
			rest += len(later.Cells) * later.Box.Cells()
		}
		share := float64(len(c.stages[n].Cells)*c.stages[n].Box.Cells()) / float64(rest)
		r.Deadline = time.Now().Add(budget.Scale(time.Until(limits.Deadline), share))
	}
	if best.Length > 0 {
		found, err := limits.Backend.Solve(ctx, c.problem(n), r)
		if err != nil && !errors.Is(err, budget.ErrMemory) && !errors.Is(err, schedule.ErrDone) {
			return Stage{}, err
		}
		if found.Solved && found.Length <= best.Length {
			best = found
		}
		best.Lower = found.Lower
	}
	after, legal := c.puzzle.After(best.Path)
	if !legal || slices.ContainsFunc(c.stages[:n+1], func(s method.Stage) bool { return !s.Done(after) }) {
		return Stage{}, board.ErrReplay
	}
	stage := c.stage(n, best.Path)
	stage.Optimal = best.Proven()
	return stage, nil
}

// problem returns stage n as a puzzle of its own, on the part of the board that is still free. Its goal has
// a wildcard on each cell that a later stage finishes.
func (c *Course) problem(n int) engines.Problem {
	box := c.stages[n].Box
	p := c.puzzle.Crop(box)
	if n == len(c.stages)-1 {
		return engines.Problem{Puzzle: &p}
	}
	whole, goal := general.Ordinary(p), slices.Repeat([]uint16{general.Any}, p.Cells())
	for _, s := range c.stages[:n+1] {
		for _, cell := range s.Cells {
			if x, y := c.puzzle.XY(cell); uint(x-box.X) < uint(box.W) && uint(y-box.Y) < uint(box.H) {
				inner := (y-box.Y)*box.W + x - box.X
				goal[inner] = whole.Goal[inner]
			}
		}
	}
	return engines.Problem{General: new(general.New(p.Shape, whole.Tiles, goal))}
}

package puzzle

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

// Tiles is a Puzzle of tiles.
type Tiles struct {
	Board slide.Board

	// These point to the board's own goal and metric if it has them, and otherwise to the kind's.
	goal   *slide.Goal
	metric *slide.Metric
	kind   *TileKind
	ids    []int // the ID of the tile on each cell, or nil until a move has been made
}

// Goal returns the goal as it was given: by its name, or as a board.
func (t *Tiles) Goal() slide.Goal { return *t.goal }

// HasOwnGoal reports whether the goal came in the text of the board.
func (t *Tiles) HasOwnGoal() bool { return t.goal != &t.kind.Goal }

// HasUsualGoal reports whether the goal is one of those that have a name. Parity then decides whether it can be reached.
func (t *Tiles) HasUsualGoal() bool { return slices.Contains(usualGoals, *t.goal) }

// target returns the goal as a board, or the zero Board if the goal does not fit.
func (t *Tiles) target() slide.Board {
	target, _ := t.goal.For(t.Board)
	return target
}

// at returns the same puzzle in another position.
func (t *Tiles) at(b slide.Board) Puzzle {
	return &Tiles{Board: b, goal: t.goal, metric: t.metric, kind: t.kind}
}

// Header implements [Puzzle].
func (t *Tiles) Header() Header {
	return Header{
		Width: t.Board.Width(), Height: t.Board.Height(),
		Board: t.Text(), Goal: Text{tiles: t.target()}, Metric: t.metric.String(),
	}
}

// Text implements [Puzzle].
func (t *Tiles) Text() Text { return Text{tiles: t.Board} }

// Symbols implements [Puzzle].
func (t *Tiles) Symbols() (board, goal []string) {
	return TileSymbols(t.Board), TileSymbols(t.target())
}

// TileSymbols returns the label on each cell of a board, with _ for a gap.
func TileSymbols(b slide.Board) []string {
	symbols := b.Tiles()
	for cell := range symbols {
		symbols[cell] = cmp.Or(symbols[cell], "_")
	}
	return symbols
}

// options returns the library's options for an Ask about this board.
func (t *Tiles) options(ask Ask) []slide.Option {
	return append(t.kind.Options(ask), slide.WithGoal(*t.goal), slide.WithMetric(*t.metric))
}

// optionsFrom is options with ask.From added.
func (t *Tiles) optionsFrom(ask Ask) ([]slide.Option, error) {
	if ask.From == nil {
		return t.options(ask), nil
	}
	moves, err := t.parseMoves(*ask.From, ask.Spelling == slide.GapDirections.String())
	if err != nil {
		return nil, option.Errorf("{WithFrom}: %w", err)
	}
	return append(t.options(ask), slide.WithFrom(moves)), nil
}

func tileAnswer(e Entry, s *slide.Solution, err error) Answer {
	return Answer{
		Entry: e, Err: err, Tiles: s,
		Found: s.Found, Optimal: s.Optimal, Length: s.Length, LowerBound: s.LowerBound, Nodes: s.Nodes, Elapsed: s.Elapsed,
	}
}

// Check implements [Puzzle]. The Answer's Tiles is nil unless it holds an estimate.
func (t *Tiles) Check(ctx context.Context, ask Ask) Answer {
	e := Entry{tiles: *t}
	err := t.kind.Solver.Check(ctx, t.Board, t.options(ask)...)
	if err != nil || !ask.Estimate {
		return Answer{Entry: e, Err: err}
	}
	estimate, err := t.kind.Solver.Estimate(ctx, t.Board, t.options(ask)...)
	return tileAnswer(e, &estimate, err)
}

// Solve implements [Puzzle].
func (t *Tiles) Solve(ctx context.Context, ask Ask) Answer {
	e := Entry{tiles: *t}
	options, err := t.optionsFrom(ask)
	if err != nil {
		return Answer{Entry: e, Err: err}
	}
	if !ask.BestMoves {
		solution, err := t.kind.Solver.Solve(ctx, t.Board, options...)
		return tileAnswer(e, &solution, err)
	}
	choices, solution, err := t.kind.Solver.BestMoves(ctx, t.Board, options...)
	a := tileAnswer(e, &solution, err)
	a.Choices = tileChoices(t.Board, choices, ask.Spelling, err)
	return a
}

// tileChoices returns nil if the choices came with an error.
func tileChoices(b slide.Board, choices []slide.Choice, spelling string, err error) []Choice {
	if err != nil {
		return nil
	}
	all := []Choice{}
	for _, c := range choices {
		for word := range TileWords(b, slices.Values([]slide.Move{c.Move}), spelling) {
			all = append(all, Choice{word, c.Distance, c.Best})
		}
	}
	return all
}

// Shortest yields every shortest solution. If it cannot finish, the last Answer has the error.
func (t *Tiles) Shortest(ctx context.Context, ask Ask) iter.Seq[Answer] {
	return func(yield func(Answer) bool) {
		t.kind.Solver.Shortest(ctx, t.Board, t.options(ask)...)(func(s slide.Solution, err error) bool {
			return yield(tileAnswer(Entry{tiles: *t}, &s, err))
		})
	}
}

// Verify implements [Puzzle].
func (t *Tiles) Verify(ctx context.Context, moves string, ask Ask) Verdict {
	v, err := t.kind.Solver.Verify(ctx, t.Board, moves, append(t.options(ask), spellingOption(ask.Spelling))...)
	return tileVerdict(ctx, Entry{tiles: *t}, &v, err)
}

func tileVerdict(ctx context.Context, e Entry, v *slide.Verdict, err error) Verdict {
	verdict := Verdict{
		Best: tileAnswer(e, &v.Best, nil), Err: err, Tiles: v,
		Correct: v.Correct, NotSet: v.NotSet, Solves: v.Solves, Illegal: v.Illegal, Fault: v.FaultErr,
		Length: v.Length, Claimed: v.Spelling == slide.LengthOnly, MovesMissing: v.MovesMissing,
		FirstWaste: v.FirstWaste, Left: v.Left, LeftProven: v.LeftProven,
	}
	if v.End.Cells() == 0 {
		return verdict
	}
	verdict.End = e.tiles.at(v.End)
	if v.Unsolvable != nil {
		verdict.Best.Err = v.Unsolvable
	} else if !v.Best.Found && !v.Solves && !v.NotSet { // then only a rule can say that there is a solution
		verdict.Best.Err = e.tiles.Check(ctx, Ask{Time: time.Nanosecond}).Err
	}
	return verdict
}

// Coach implements [Puzzle].
func (t *Tiles) Coach(ask Ask) (Coach, error) {
	options, err := t.optionsFrom(ask)
	if err != nil {
		return nil, err
	}
	coach, err := t.kind.Solver.NewCoach(t.Board, options...)
	return tileCoach{coach, t.kind}, err
}

type tileCoach struct {
	*slide.Coach
	kind *TileKind
}

func (c tileCoach) Play(m Move) error { return c.Coach.Play(m.tile()) }

func (c tileCoach) Think(ctx context.Context) error {
	_, err := c.Hint(ctx)
	return err
}

func (c tileCoach) Ready() (Hint, bool) {
	h, ready := c.Coach.Ready()
	return Hint{fromTile(h.Move), h.Left, h.LowerBound, h.Optimal, h.Stage.Name, h.Stage.Advice}, ready
}

func (c tileCoach) Plan() Answer { return *c.kind.answerSoFar(c.Coach.Plan()) }

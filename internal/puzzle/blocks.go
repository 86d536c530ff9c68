package puzzle

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/option"
)

// Blocks is a Puzzle of blocks.
type Blocks struct {
	Board blocks.Puzzle
	// Level has its grades if it was generated, and is otherwise nil.
	Level  *blocks.Level
	metric blocks.Metric
	kind   *blockKind
}

// at returns the same puzzle in another position.
func (b *Blocks) at(p blocks.Puzzle) Puzzle { return &Blocks{Board: p, metric: b.metric, kind: b.kind} }

// Header implements [Puzzle].
func (b *Blocks) Header() Header {
	p := b.Board
	h := Header{
		Width: p.Width(), Height: p.Height(), Board: b.Text(), Goal: Text{blocks: p.GoalString()},
		Metric: string(b.metric), Rules: string(p.Rules()), Along: p.AlongString(), Gates: p.GatesString(),
	}
	if p.GoalMeans() != blocks.Named {
		h.GoalMeans = string(p.GoalMeans())
	}
	return h
}

// Text implements [Puzzle].
func (b *Blocks) Text() Text { return Text{blocks: b.Board.String()} }

// Symbols implements [Puzzle].
func (b *Blocks) Symbols() (board, goal []string) {
	symbols := func(grid string) []string {
		return slices.Concat(convertAll(strings.Split(grid, "/"), b.Board.Split)...)
	}
	return symbols(b.Board.String()), symbols(b.Board.GoalString())
}

// solverFrom returns the library's solver for an Ask, starting from ask.From if there is one.
func (b *Blocks) solverFrom(ask Ask) (*blocks.Solver, error) {
	switch {
	case ask.Method != "" || ask.Iterations:
		return nil, errors.New("method and iterations are only for tiles; leave them out")
	case ask.From == nil:
		return b.kind.solver(ask), nil
	}
	moves, err := b.parseMoves(*ask.From)
	if err != nil {
		return nil, option.Errorf("{WithFrom}: %w", err)
	}
	return b.kind.solver(ask).From(moves), nil
}

func blockAnswer(e Entry, s blocks.Solution, err error) Answer {
	return Answer{
		Entry: e, Err: err, blocks: &s,
		Found: s.Found, Optimal: s.Optimal, Length: len(s.Moves), LowerBound: s.LowerBound, Nodes: s.Positions, Elapsed: s.Elapsed,
	}
}

// Check implements [Puzzle].
func (b *Blocks) Check(ctx context.Context, ask Ask) Answer {
	return Answer{Entry: Entry{blocks: b}, Err: b.kind.solver(ask).Check(ctx, b.Board)}
}

// Solve implements [Puzzle].
func (b *Blocks) Solve(ctx context.Context, ask Ask) Answer {
	e := Entry{blocks: b}
	solver, err := b.solverFrom(ask)
	if err != nil {
		return Answer{Entry: e, Err: err}
	}
	if !ask.BestMoves {
		solution, err := solver.Solve(ctx, b.Board, b.metric)
		return blockAnswer(e, solution, err)
	}
	choices, solution, err := solver.BestMoves(ctx, b.Board, b.metric)
	a := blockAnswer(e, solution, err)
	a.Choices = blockChoices(b.Board, choices, ask.Spelling, err)
	return a
}

// blockChoices returns nil if the choices came with an error.
func blockChoices(p blocks.Puzzle, choices []blocks.Choice, spelling string, err error) []Choice {
	if err != nil {
		return nil
	}
	all := []Choice{}
	for _, c := range choices {
		all = append(all, Choice{blockWord(p, c.Move, spelling), c.Distance, c.Best})
	}
	return all
}

// Signed names the notation in which a block's move along its length is B+2 or B-1.
const Signed = "signed"

func blockWord(p blocks.Puzzle, m blocks.Move, spelling string) string {
	if spelling == Signed {
		return p.Signed(m)
	}
	return m.String()
}

func blockWords(s *blocks.Solution, spelling string) iter.Seq[string] {
	return convert(slices.Values(s.Moves), func(m blocks.Move) string { return blockWord(s.Start, m, spelling) })
}

// Verify implements [Puzzle].
func (b *Blocks) Verify(ctx context.Context, moves string, ask Ask) Verdict {
	if ask.Method != "" || ask.Spelling != "" {
		return Verdict{Err: errors.New("read_as and method are only for tiles; leave them out")}
	}
	for v := range b.kind.VerifyList(ctx, slices.Values([]Entry{{Moves: moves, blocks: b}}), ask) {
		return *v
	}
	return Verdict{Err: ctx.Err()}
}

// Census counts the positions that can be reached. If there is a goal among them, it also returns one that is furthest from it.
func (b *Blocks) Census(ctx context.Context, ask Ask) (c blocks.Census, hardest Puzzle, err error) {
	c, err = b.kind.solver(ask).Census(ctx, b.Board, b.metric)
	return c, b.at(c.Hardest), err
}

// Coach implements [Puzzle].
func (b *Blocks) Coach(ask Ask) (Coach, error) {
	solver, err := b.solverFrom(ask)
	if err != nil {
		return nil, err
	}
	coach, err := solver.NewCoach(b.Board, b.metric)
	return blockCoach{coach, b.kind}, err
}

type blockCoach struct {
	*blocks.Coach
	kind *blockKind
}

func (c blockCoach) Play(m Move) error { return c.Coach.Play(m.ofBlock()) }

func (c blockCoach) Think(ctx context.Context) error {
	_, err := c.Hint(ctx)
	return err
}

func (c blockCoach) Ready() (Hint, bool) {
	h, ready := c.Coach.Ready()
	return Hint{Move: fromBlock(h.Move), Left: h.Left, LowerBound: h.LowerBound, Optimal: h.Optimal}, ready
}

func (c blockCoach) Plan() Answer { return c.kind.answerSoFar(c.Coach.Plan()) }

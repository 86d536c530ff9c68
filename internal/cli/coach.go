package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/report"
)

func (f *flags) addMethod(usage string) {
	names := []string{noMethod}
	for _, m := range slide.Methods() {
		names = append(names, string(m))
	}
	f.choice(&f.method, "method", usage, names)
}

const noMethod = "none"

// coaching is the flags of solve that start from a solution, or weigh each first move.
type coaching struct {
	from      string
	bestMoves bool
}

func addCoaching(f *flags) *coaching {
	c := new(coaching)
	f.cmd.Flags().StringVar(&c.from, "from", "", "start from a known solution, in `MOVES` or a file, and never give a longer one")
	f.cmd.Flags().BoolVar(&c.bestMoves, "best-moves", false, "find every first move of a shortest solution, and each move's distance")
	f.checks = append(f.checks, func() error {
		if c.bestMoves && f.format == "boards" {
			return errors.New("--format boards has no place for the best moves; use text, json, csv or moves")
		}
		return nil
	})
	return c
}

func (l *list) bestMoves(ctx context.Context) {
	for a := range l.solver.BestMovesList(ctx, l.entries(ctx)) {
		l.app.emit(func() { l.writer.Advised(&a) })
		l.answered(&a.Entry, outcomeOf(&a.Solution), a.Err)
	}
}

// solveFrom answers the one board, starting from some moves.
func (l *list) solveFrom(ctx context.Context, arg string) error {
	e, err := l.only(ctx)
	if err != nil {
		return err
	}
	text, err := readMoves([]string{arg}, l.memory, textCost)
	if err != nil {
		return err
	}
	options := l.optionsOf(&e)
	if l.writer.Spelling == slide.GapDirections.String() {
		options = append(options, slide.WithSpelling(slide.GapDirections))
	}
	moves, err := slide.ParseMoves(e.Board, text, options...)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	a := slide.Answer{Entry: e}
	if a.Solution, a.Err = l.solver.Solve(ctx, e.Board, l.optionsOf(&e, slide.WithFrom(moves))...); report.ExitCode(a.Err) == report.ExitBadInput {
		return a.Err
	}
	l.app.emit(func() { l.writer.Answer(&a) })
	l.answered(&e, outcomeOf(&a.Solution), a.Err)
	return nil
}

func (l *blockList) bestMoves(ctx context.Context) {
	for a := range l.solver.BestMovesList(ctx, l.entries(ctx), l.metric) {
		l.app.emit(func() { l.writer.BlocksAdvised(&a) })
		l.answered(report.Origin(&a.Entry), "proven shortest", a.Err)
	}
}

// from returns the one puzzle, and a solver that starts from some moves on it.
func (l *blockList) from(ctx context.Context, solver *blocks.Solver, arg string) (iter.Seq[blocks.Entry], *blocks.Solver, error) {
	e, err := l.only(ctx)
	if err != nil {
		return nil, nil, err
	}
	text, err := readMoves([]string{arg}, l.memory, blockMovesCost)
	if err != nil {
		return nil, nil, err
	}
	moves, err := e.Puzzle.ParseMoves(text)
	if err != nil {
		return nil, nil, fmt.Errorf("--from: %w", err)
	}
	return slices.Values([]blocks.Entry{e}), solver.From(moves), nil
}

// readList returns all the entries of a flag's file, or an error at the first that is unreadable.
func readList[E any](flag, path string, read func(io.Reader) iter.Seq[E], fault func(*E) (line int, err error)) ([]E, error) {
	return readFlagFile(flag, path, func(r io.Reader) (entries []E, err error) {
		for e := range read(r) {
			if line, err := fault(&e); err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
			entries = append(entries, e)
		}
		return entries, nil
	})
}

// readBoards is readList for tiles.
func readBoards(flag, path string, options []slide.Option) ([]slide.Entry, error) {
	return readList(flag, path, func(r io.Reader) iter.Seq[slide.Entry] { return slide.Read(r, options...) },
		func(e *slide.Entry) (int, error) { return max(1, e.Line), e.Err })
}

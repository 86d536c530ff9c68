package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

func (a *app) solveCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "solve [BOARD|FILE|-]...",
		Short: "Find a solution, and prove it shortest if time allows",
		Long: `Solve prints the best solution it finds in the time allowed, a length that no
solution can beat, and whether the two meet. It stops as soon as they do.

A board may be written in nearly any form. A file may hold one board, a list,
or a screenshot. With no argument, boards are read from standard input.`,
		Example: `  slide solve "8 6 7/2 5 4/3 0 1"
  slide solve --goal first --moves gap 7,2,4,5,0,6,8,3,1
  slide solve --optimal --format json boards.txt
  slide solve screenshot.png`,
	})
	f.addSolveFlags("name the tile's direction, the gap's, or the tile", report.TileSpellings)
	set := f.cmd.Flags()
	all := set.Bool("all", false, "list every shortest solution")
	set.BoolVar(&f.ask.Count, "count-solutions", false, "count the shortest solutions")
	set.BoolVar(&f.ask.Iterations, "iterations", false, "list the nodes and time of the search at each bound")
	f.addMethod("solve in stages, as people do")
	set.StringVar(&f.ask.Checkpoint, "checkpoint", "", "keep the work in `FILE`, and go on from what it holds")
	search := addSearchFlags(f, false)
	f.require(func() error { return f.checkTileSolve(*all) })
	f.require(func() error { return search.chooseOne(*all || f.ask.Count) })
	return a.onList(f, func(ctx context.Context, l *list) error {
		l.respelt = f.isSet("moves")
		if *all {
			l.solveAll(ctx)
			return nil
		}
		return search.traced(ctx, l, func() error { return l.solve(ctx, search.trace != "") })
	})
}

const recordsOrMoves = "--format text, json, csv or moves"

// checkTileSolve refuses the flags of "slide solve" that cannot go together.
func (f *flags) checkTileSolve(all bool) error {
	if f.cmd.Flags().Changed("checkpoint") && f.ask.Checkpoint == "" {
		return errors.New("--checkpoint needs the name of a file")
	}
	listing := "count-solutions"
	if all {
		listing = "all"
	}
	spelt := f.format == "text" || f.format == "moves" && (!f.ask.Count || all)
	return cmp.Or(
		f.onlyOne("from", "best-moves", "method", "checkpoint", listing),
		f.onlyOne("trace", "checkpoint"),
		f.onlyOne("method", "optimal"),
		f.onlyFor(!f.ask.Iterations, "a run without --iterations",
			"from", "best-moves", "method", "checkpoint", "algorithm", "heuristic", listing),
		f.onlyFor(slices.Contains(report.RecordFormats, f.format), "--format text, json or csv", "iterations"),
		f.onlyFor(spelt, "moves in --format text or moves: a record has the tiles and their directions", "moves"),
		f.onlyFor(f.format != "boards", recordsOrMoves, "count-solutions"),
		f.onlyFor(!all || f.format == "text", "--format text when it goes with --all", "count-solutions"),
	)
}

func (a *app) blocksSolve() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:   "solve [PUZZLE|NAME|FILE|-]...",
		Short: "Find a shortest solution",
		Example: `  slide blocks solve huarong-dao
  slide blocks solve screenshot.png
  slide blocks solve --metric step GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo
  slide blocks solve --goal "A 1 1" AAB/AC./...
  slide blocks solve --moves signed --format moves rush-hour-hardest`,
	})
	f.addSolveFlags("write a move as B:DD, or along a piece's length as B+2", report.BlockSpellings)
	f.cmd.Flags().BoolVar(&f.ask.Anytime, "anytime", false, "accept a solution that is not proven shortest, with exit 0")
	f.require(func() error {
		return cmp.Or(f.onlyOne("from", "best-moves"), f.onlyOne("anytime", "best-moves"), f.onlyOne("anytime", "optimal"),
			f.onlyFor(f.format != "boards", "formats that show moves", "moves"))
	})
	return a.onList(f, func(ctx context.Context, l *list) error { return l.solve(ctx, false) })
}

// addSolveFlags adds the flags that solving tiles and solving blocks share.
func (f *flags) addSolveFlags(movesUsage string, spellings []string) {
	f.addReading()
	f.addSolving()
	f.addFormat(report.Formats)
	f.choice(&f.ask.Spelling, "moves", movesUsage, spellings)
	set := f.cmd.Flags()
	set.String("from", "", "start from a known solution, in `MOVES` or a file, and never give a longer one")
	set.BoolVar(&f.ask.BestMoves, "best-moves", false, "find every first move of a shortest solution, and each move's distance")
	f.require(func() error { return f.onlyFor(f.format != "boards", recordsOrMoves, "best-moves") })
	f.addImageFlags()
}

// solve answers the puzzles of a list: side by side, or in turn if their searches are being traced.
func (l *list) solve(ctx context.Context, inTurn bool) error {
	if l.cmd.Flags().Changed("from") {
		return l.solveFrom(ctx)
	}
	if inTurn {
		for e := range l.entries(ctx) {
			l.solved(l.solveEntry(ctx, e))
		}
		return nil
	}
	for answer, err := range l.puzzles.SolveList(ctx, l.entries(ctx), l.ask) {
		if err != nil && ctx.Err() != nil { // Main prints no error after an interrupt, and this one matters
			l.complain("%v", err)
		}
		if err != nil {
			return err
		}
		l.solved(answer)
	}
	return nil
}

func (l *list) solveEntry(ctx context.Context, e puzzle.Entry) *puzzle.Answer {
	answer := puzzle.Answer{Err: e.Err}
	if e.Err == nil {
		answer = e.Puzzle().Solve(ctx, l.ask)
	}
	answer.Entry = e
	return &answer
}

// solveFrom answers the one puzzle, starting from the moves of --from.
func (l *list) solveFrom(ctx context.Context) error {
	e, err := l.only(ctx)
	if err != nil {
		return err
	}
	moves, err := l.readMoves(given(l.cmd, "from"))
	if err != nil {
		return err
	}
	l.ask.From = &moves
	answer := l.solveEntry(ctx, e)
	if report.ExitCode(answer.Err) == report.ExitBadInput {
		return answer.Err
	}
	l.solved(answer)
	return nil
}

const unproven = "solved without a proof"

// solved writes one answer, and accounts for it.
func (l *list) solved(a *puzzle.Answer) {
	l.emit(func() { l.writer.Answer(a) })
	outcome := unproven
	switch {
	case a.Count != nil:
		outcome = "counted"
	case l.ask.Method != "":
		outcome = "solved in stages"
	case a.Optimal:
		outcome = "proven shortest"
	}
	l.answered(&a.Entry, outcome, a.Err)
}

// solveAll takes the boards one at a time, since each may have more solutions than memory could hold.
func (l *list) solveAll(ctx context.Context) {
	for e := range l.entries(ctx) {
		answers, listed := slices.Values([]puzzle.Answer{{Err: e.Err}}), 0
		if e.Err == nil {
			answers = e.Puzzle().(*puzzle.Tiles).Shortest(ctx, l.ask)
		}
		var answer puzzle.Answer
		for answer = range answers {
			answer.Entry = e
			l.emit(func() { l.writer.Another(&answer, listed) })
			listed++
		}
		if answer.Err == nil {
			l.emit(func() { l.writer.NoMore(listed) })
		}
		l.answered(&e, "listed", answer.Err)
	}
}

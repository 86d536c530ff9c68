package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
)

func (a *app) solveCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:   "solve [BOARD|FILE|-]...",
		Short: "Find a solution, and prove it shortest if time allows",
		Long: `Solve prints the best solution it finds in the time allowed, a length that no
solution can beat, and whether the two meet. It stops as soon as they do.

A board may be written in nearly any form. A file may hold one board or a list.
With no argument, boards are read from standard input.`,
		Example: `  slide solve "8 6 7/2 5 4/3 0 1"
  slide solve --goal first --moves gap 7,2,4,5,0,6,8,3,1
  slide solve --optimal --format json boards.txt`,
	}}
	f.addReading()
	f.addSolving()
	f.addFormat(report.Formats)
	f.addMoves("name the tile's direction, the gap's, or the tile")
	all := f.cmd.Flags().Bool("all", false, "list every shortest solution")
	count := f.cmd.Flags().Bool("count-solutions", false, "count the shortest solutions")
	iterations := f.cmd.Flags().Bool("iterations", false, "list the nodes and time of the search at each bound")
	coach := addCoaching(f)
	f.addMethod("solve in stages, as people do")
	checkpoint := f.cmd.Flags().String("checkpoint", "", "keep the work in `FILE`, and go on from what it holds")
	search := addSearchFlags(f, false)
	f.cmd.Flags().SortFlags = false
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *count && !*all && f.format == "boards" {
			return errors.New("--format boards has no place for a count; use text, json, csv or moves")
		}
		if cmd.Flags().Changed("checkpoint") && *checkpoint == "" {
			return errors.New("--checkpoint needs the name of a file")
		}
		if *checkpoint != "" && (*all || *count) {
			return errors.New("--all and --count-solutions cannot be saved; leave them out, or --checkpoint")
		}
		listing := map[bool]string{true: "all", false: "count-solutions"}[*all]
		spelt := f.format == "text" || f.format == "moves" && (!*count || *all)
		if err := cmp.Or(
			f.onlyOne("from", "best-moves", "method", listing), f.onlyOne("from", "best-moves", "method", "checkpoint"), f.onlyOne("method", "optimal"),
			f.onlyFor(!*iterations, "a run without --iterations", "from", "best-moves", "method", "checkpoint", "algorithm", "heuristic", listing),
			f.onlyFor(slices.Contains(report.RecordFormats, f.format), "--format text, json or csv", "iterations"),
			f.onlyFor(spelt, "moves in --format text or moves: a record has the tiles and their directions", "moves"),
			f.onlyFor(!*all || f.format == "text", "--format text when it goes with --all", "count-solutions"),
		); err != nil {
			return err
		}
		algorithm, err := search.one(*all || *count)
		if err == nil && algorithm != nil && (coach.from != "" || coach.bestMoves || f.method != noMethod) {
			err = errors.New("--from, --best-moves and --method need slide's own search; leave out --algorithm")
		}
		if err != nil {
			return err
		}
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		l.respelt, l.writer.Iterations = f.isSet("moves"), *iterations
		switch ctx := cmd.Context(); {
		case *checkpoint != "":
			return l.solveSaving(ctx, *checkpoint, algorithm)
		case cmd.Flags().Changed("from"):
			return l.solveFrom(ctx, coach.from)
		case coach.bestMoves:
			l.bestMoves(ctx)
		case *all:
			l.solveAll(ctx)
		case *count:
			l.countSolutions(ctx)
		default:
			return search.traced(ctx, l, func() { l.solve(ctx, algorithm, search.trace != "") })
		}
		return nil
	}
	a.addImageFlags(f)
	return f.cmd
}

const unproven = "solved without a proof"

func outcomeOf(s *slide.Solution) string {
	if s.Stages != nil {
		return "solved in stages"
	} else if s.Optimal {
		return "proven shortest"
	}
	return unproven
}

// solve answers the boards side by side, unless they are to be traced in turn.
func (l *list) solve(ctx context.Context, algorithm slide.Algorithm, inTurn bool) {
	options := []slide.Option{slide.WithAlgorithm(algorithm)}
	if l.writer.Iterations {
		options = append(options, slide.WithIterations())
	}
	answers := l.solver.SolveList(ctx, l.entries(ctx), options...)
	if inTurn {
		answers = func(yield func(slide.Answer) bool) {
			l.entries(ctx)(func(e slide.Entry) bool { return yield(l.answer(ctx, e, algorithm)) })
		}
	}
	var answer slide.Answer
	write := func() { l.writer.Answer(&answer) }
	for answer = range answers {
		l.app.emit(write)
		l.answered(&answer.Entry, outcomeOf(&answer.Solution), answer.Err)
	}
}

// solveSaving is solve with a checkpoint.
func (l *list) solveSaving(ctx context.Context, file string, algorithm slide.Algorithm) error {
	for answer, err := range l.solver.SolveCheckpointed(ctx, file, l.entries(ctx), slide.WithAlgorithm(algorithm)) {
		if err != nil && ctx.Err() != nil { // an interrupted command would not print it
			l.app.complain("%v", err)
		}
		if err != nil {
			return err
		}
		l.app.emit(func() { l.writer.Answer(&answer) })
		l.answered(&answer.Entry, outcomeOf(&answer.Solution), answer.Err)
	}
	return nil
}

func (l *list) answer(ctx context.Context, e slide.Entry, algorithm slide.Algorithm) slide.Answer {
	answer := slide.Answer{Entry: e, Err: e.Err}
	if e.Err == nil {
		answer.Solution, answer.Err = l.solver.Solve(ctx, e.Board, l.optionsOf(&e, slide.WithAlgorithm(algorithm))...)
	}
	return answer
}

func (l *list) countSolutions(ctx context.Context) {
	for c := range l.solver.CountList(ctx, l.entries(ctx)) {
		l.app.emit(func() { l.writer.Counted(&c.Answer, c.Count) })
		l.answered(&c.Entry, "counted", c.Err)
	}
}

// solveAll takes the boards one at a time, since each may have more solutions than
// memory could hold.
func (l *list) solveAll(ctx context.Context) {
	for e := range l.entries(ctx) {
		answer, n := slide.Answer{Entry: e, Err: e.Err}, 0
		if e.Err == nil {
			for answer.Solution, answer.Err = range l.solver.Shortest(ctx, e.Board, l.optionsOf(&e)...) {
				l.app.emit(func() { l.writer.Another(&answer, n) })
				n++
			}
		} else {
			l.app.emit(func() { l.writer.Answer(&answer) })
		}
		if answer.Err == nil {
			l.app.emit(func() { l.writer.NoMore(n) })
		}
		l.answered(&e, "listed", answer.Err)
	}
}

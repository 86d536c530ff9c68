package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

func (a *app) verifyCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "verify BOARD MOVES | verify [FILE|-]",
		Short: "Check somebody's solution",
		Long: `Verify replays a solution. It says whether the moves are legal, whether they reach
the goal, how many more they are than the fewest, and which is the first to waste
anything. The board and the moves may each be a file.

The moves may be letters, words, arrows, tiles, offsets of the gap or a list of
boards, and may be marked among other words. Directions are the tile's unless
--moves gap is given or the text names the blank. A length alone is wrong, unless
--moves length asks for one.

Given one file, or standard input, it checks a board and its moves on each line,
or a table with columns named board and moves, and id, name or student.`,
		Example: `  slide verify "1 2 3/0 5 6/4 7 8" ULL
  slide verify --moves gap "1 2 3/0 5 6/4 7 8" "down right right"
  slide verify --optimal --format csv class.csv`,
	})
	a.verify(f, `"1 2/0 3" L`)
	f.choice(&f.ask.Spelling, "moves", "how the moves are written", puzzle.Notations())
	f.addMethod("split the solution into stages, and set each beside the best")
	f.require(func() error {
		return f.onlyFor(f.ask.Spelling != slide.LengthOnly.String(), "answers with moves", "method")
	})
	return f.cmd
}

func (a *app) blocksVerify() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:   "verify PUZZLE MOVES | verify [FILE|-]",
		Short: "Check somebody's solution",
		Long: `Verify replays moves such as B:DDR, BD2, "B down 2" or B+2, given as text or in a file.

Given one file, or standard input, it checks a puzzle and its moves on each line,
or a table with columns named board and moves, and id, name or student.`,
		Example: `  slide blocks verify --goal "A 1 1" AB./... "A:DR"
  slide blocks verify --format csv class.csv`,
	})
	a.verify(f, `huarong-dao "G:D H:D"`)
	return f.cmd
}

// verify gives a command the flags and the work of verifying solutions. The example is a puzzle and its moves.
func (a *app) verify(f *flags, example string) {
	f.addReading()
	f.addSolving()
	f.cmd.Flags().Lookup("optimal").Usage = "count a solution as wrong unless it is a shortest one"
	f.addFormat(report.RecordFormats)
	key := f.cmd.Flags().String("key", "", "a `FILE` of the puzzles that were set; an answer to any other is wrong")
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && f.kind.isPuzzle(args[0]) {
			return fmt.Errorf("verify needs the moves too, as in: %s verify %s", f.kind.command, example)
		}
		l, err := a.newList(f, args[:min(1, len(args))])
		if err != nil {
			return err
		}
		defer l.finish()
		ctx, class := cmd.Context(), len(args) < 2
		entries := l.input.entries(ctx, l.puzzles.ReadAttempts)
		if !class {
			entries, err = l.attempt(ctx, strings.Join(args[1:], " "))
		}
		if err == nil && cmd.Flags().Changed("key") {
			l.ask.Key, err = readAll(l.puzzles, "--key", *key)
		}
		if err != nil {
			return err
		}
		for v := range l.puzzles.VerifyList(ctx, entries, l.ask) {
			a.emit(func() { l.writer.Verdict(v, class) })
			outcome := "correct"
			if v.Err == nil && !v.Correct {
				outcome = "wrong"
				a.raise(report.ExitUnsolvable)
			}
			l.answered(&v.Best.Entry, outcome, v.Err)
		}
		return nil
	}
}

// isPuzzle reports whether an argument is a puzzle or the name of one, and not a class file.
func (k *kind) isPuzzle(arg string) bool {
	return arg != "-" && !exists(arg) && (!looksLikeFile(arg) || slices.Contains(k.builtIn, arg))
}

// attempt returns a list of the one puzzle, with the moves that an argument gives. An unreadable puzzle gets a verdict too.
func (l *list) attempt(ctx context.Context, moves string) (iter.Seq[puzzle.Entry], error) {
	e, err := l.only(ctx)
	if err != nil && e.Err == nil {
		return nil, err
	}
	if e.Err == nil { // the puzzle was read, so a complaint can only be about the moves
		e.Source, e.Line = "the moves", 0
	}
	e.Moves, err = l.readMoves(moves)
	return slices.Values([]puzzle.Entry{e}), err
}

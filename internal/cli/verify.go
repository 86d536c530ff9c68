package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/report"
)

func (a *app) verifyCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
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
	}}
	spellings := report.Notations()
	f.addReading()
	f.addSolving()
	f.cmd.Flags().Lookup("optimal").Usage = "count a solution as wrong unless it is a shortest one"
	f.addFormat(report.RecordFormats)
	f.choice(&f.moves, "moves", "how the moves are written", spellings)
	f.addMethod("split the solution into stages, and set each beside the best")
	key := f.cmd.Flags().String("key", "", keyUsage)
	f.cmd.Flags().SortFlags = false
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if lacksMoves(args) {
			return errors.New("verify needs the moves too, as in: slide verify \"1 2/0 3\" L")
		}
		if err := f.onlyFor(f.moves != slide.LengthOnly.String(), "answers with moves", "method"); err != nil {
			return err
		}
		l, err := a.newList(f, args[:min(1, len(args))])
		if err != nil {
			return err
		}
		defer l.finish()
		ctx, bulk := cmd.Context(), len(args) < 2
		entries := l.input.entries(ctx, func(r io.Reader) iter.Seq[slide.Entry] { return slide.ReadAttempts(r, l.options...) })
		if !bulk {
			e, err := only(l.entries(ctx))
			if err != nil && e.Err == nil {
				return err
			}
			e.Moves, err = readMoves(args[1:], l.memory, textCost)
			if err != nil {
				return err
			}
			if e.Err == nil {
				e.Source, e.Line = movesSource, 0
			}
			entries = slices.Values([]slide.Entry{e})
		}
		options := []slide.Option{slide.WithSpelling(slide.Spelling(slices.Index(spellings, f.moves)))}
		if cmd.Flags().Changed("key") {
			set, err := readBoards("--key", *key, l.options)
			if err != nil {
				return err
			}
			options = append(options, slide.WithKey(set))
		}
		for g := range l.solver.VerifyList(ctx, entries, options...) {
			a.emit(func() { l.writer.Verdict(&g, bulk) })
			l.graded(&g.Entry, g.Verdict.Correct, g.Err)
		}
		return nil
	}
	return f.cmd
}

func (a *app) blocksVerify() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:   "verify PUZZLE MOVES | verify [FILE|-]",
		Short: "Check somebody's solution",
		Long: `Verify replays moves such as B:DDR, BD2, "B down 2" or B+2, given as text or in a file.

Given one file, or standard input, it checks a puzzle and its moves on each line,
or a table with columns named board and moves, and id, name or student.`,
		Example: `  slide blocks verify --goal "A 1 1" AB./... "A:DR"
  slide blocks verify --format csv class.csv`,
	}, report.RecordFormats).addReading()
	key := f.cmd.Flags().String("key", "", keyUsage)
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if lacksMoves(args) || len(args) == 1 && !exists(args[0]) && slices.Contains(blocks.Names(), args[0]) {
			return errors.New("verify needs the moves too, as in: slide blocks verify huarong-dao \"G:D H:D\"")
		}
		l, err := a.newBlockList(f, args[:min(1, len(args))])
		if err != nil {
			return err
		}
		defer l.finish()
		ctx, bulk := cmd.Context(), len(args) < 2
		entries := readAll(ctx, l.input, func(r io.Reader) iter.Seq[blocks.Entry] { return blocks.ReadAttempts(r, l.reading) },
			func(e *blocks.Entry) (*string, *error) { return &e.Source, &e.Err })
		if !bulk {
			e, err := l.only(ctx)
			if err != nil {
				return err
			}
			e.Moves, err = readMoves(args[1:], l.memory, blockMovesCost)
			if err != nil {
				return err
			}
			e.Source, e.Line = movesSource, 0
			entries = slices.Values([]blocks.Entry{e})
		}
		if cmd.Flags().Changed("key") {
			set, err := readList("--key", *key, func(r io.Reader) iter.Seq[blocks.Entry] { return blocks.Read(r, l.reading) },
				func(e *blocks.Entry) (int, error) { return max(1, e.Line), e.Err })
			if err != nil {
				return err
			}
			l.solver = l.solver.WithKey(set)
		}
		for g := range l.solver.VerifyList(ctx, entries, l.metric) {
			a.emit(func() { l.writer.BlocksVerdict(&g, bulk) })
			l.graded(report.Origin(&g.Entry), g.Verdict.Correct, g.Err)
		}
		return nil
	}
	return f.cmd
}

const keyUsage = "a `FILE` of the puzzles that were set; an answer to any other is wrong"

// movesSource is where a fault lies once the board beside the moves has been read.
const movesSource = "the moves"

// lacksMoves reports whether the only argument is a board, rather than a class file.
func lacksMoves(args []string) bool {
	return len(args) == 1 && args[0] != "-" && !exists(args[0]) && !looksLikeFile(args[0])
}

// readMoves returns the moves that some arguments give, as text or in a file.
func readMoves(args []string, memory, cost int64) (string, error) {
	arg := strings.TrimSpace(strings.Join(args, " "))
	if len(filepath.Ext(arg)) > 2 && looksLikeFile(arg) && !strings.Contains(arg, " ") && !exists(arg) {
		return "", fmt.Errorf("%s: %w", arg, errNoFile)
	}
	return readArgument(arg, memory, cost)
}

// graded accounts for one verdict.
func (l *list) graded(e *slide.Entry, correct bool, err error) {
	outcome := "correct"
	if !correct {
		outcome = "wrong"
	}
	l.raise(report.VerdictCode(correct, err))
	l.answered(e, outcome, err)
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

func (a *app) checkCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "check [BOARD|FILE|-]...",
		Short: "Say whether a board can be solved, without solving it",
		Long: `Check says at once whether a board can reach its goal. If it cannot, check says
why, which two tiles to swap, and which of the usual goals it can reach. It also
shows the working: inversions, cycles, and the value of each heuristic. With
--estimate it takes about two seconds to forecast how long a proof would take.`,
		Example: `  slide check "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"`,
	})
	a.check(f, "`LIMIT` for a board that no rule decides, as among walls (default 10s)")
	f.cmd.Flags().BoolVar(&f.ask.Estimate, "estimate", false, "forecast the nodes and time of each further bound")
	f.addMetric()
	f.require(func() error { return f.onlyFor(f.ask.Estimate, "--estimate", "metric", "threads", "memory") })
	return f.cmd
}

func (a *app) blocksCheck() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:   "check [PUZZLE|NAME|FILE|-]...",
		Short: "Say whether a puzzle can be solved, without showing how",
		Long: `Check says whether a puzzle can reach its goal. No rule decides that for blocks,
so it searches, but it stops at the first solution and does not show it.`,
		Example: "  slide blocks check huarong-dao",
	})
	return a.check(f, "")
}

// check gives a command the flags and the work of checking puzzles.
func (a *app) check(f *flags, timeUsage string) *cobra.Command {
	f.addReading()
	f.addTime(timeUsage)
	f.addResources()
	f.addFormat(report.RecordFormats)
	return a.onList(f, func(ctx context.Context, l *list) error {
		if l.ask.Estimate {
			l.writer.Extra = []string{"length", "lower_bound", "iterations"}
		}
		for e := range l.entries(ctx) {
			answer := puzzle.Answer{Err: e.Err}
			var working *report.Working
			if e.Err == nil {
				answer, working = e.Puzzle().Check(ctx, l.ask), report.WorkingOf(e.Puzzle())
			}
			answer.Entry = e
			a.emit(func() { l.writer.Check(&answer, working) })
			l.answered(&e, "solvable", answer.Err)
		}
		return nil
	})
}

package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

func (a *app) compareCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "compare [BOARD|FILE|-]...",
		Short: "Set the textbook searches side by side",
		Long: `Compare solves each board with each algorithm, and each informed algorithm with each
heuristic, and prints their counts as one table. A search that runs out of time or
memory is a row like any other.`,
		Example: `  slide compare --goal first 7,2,4,5,0,6,8,3,1
  slide compare --algorithm astar,idastar --heuristic misplaced,manhattan --format csv boards.txt`,
	})
	f.addReading()
	f.addMetric()
	f.addTime("`LIMIT` for each search (default 2s)")
	f.addResources()
	f.addFormat(report.RecordFormats)
	s := addSearchFlags(f, true)
	summarise := f.cmd.Flags().Bool("summary", false, "give only the means, by the length of the boards' shortest solutions")
	f.time = "2s"
	f.require(s.chooseSeveral)
	return a.onList(f, func(ctx context.Context, l *list) error {
		return s.traced(ctx, l, func() error {
			var summary *report.Summary
			if *summarise {
				summary = new(report.Summary)
				defer a.emit(func() { l.writer.Summary(summary) })
			}
			for e := range l.entries(ctx) {
				l.answered(&e, "compared", l.compare(ctx, &e, s.searches, summary))
			}
			return nil
		})
	})
}

// compare writes the rows for one board, or adds them to a summary if there is one. An error is about the
// board, and not about one of its searches.
func (l *list) compare(ctx context.Context, e *puzzle.Entry, searches []textbook.Search, summary *report.Summary) error {
	if tiles := e.Puzzle().(*puzzle.Tiles); e.Err == nil {
		_, e.Err = tiles.Goal().For(tiles.Board)
	}
	var trials []report.Trial
	for i, search := range searches {
		t := report.Trial{Answer: puzzle.Answer{Err: e.Err}}
		if e.Err == nil {
			t = report.Try(ctx, e.Puzzle(), search, l.ask)
		}
		t.Entry = *e
		trials = append(trials, t)
		if summary == nil {
			l.emit(func() { l.writer.Trial(&t, i == 0) })
		}
		if e.Err != nil || report.ExitCode(t.Err) == report.ExitUnsolvable || ctx.Err() != nil {
			return t.Err
		}
	}
	if summary == nil {
		return nil
	}
	var shortest puzzle.Answer
	if i := slices.IndexFunc(trials, func(t report.Trial) bool { return t.Optimal }); i >= 0 {
		shortest = trials[i].Answer
	} else {
		shortest = e.Puzzle().Solve(ctx, puzzle.Ask{Time: l.ask.Time, Optimal: true, Progress: l.ask.Progress})
	}
	if shortest.Err == nil {
		summary.Add(shortest.Length, trials)
	} else if report.ExitCode(shortest.Err) == report.ExitLimit {
		l.note("%s is left out: %v", report.Place(e), shortest.Err)
	}
	return shortest.Err
}

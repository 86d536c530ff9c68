package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

func (a *app) compareCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:   "compare [BOARD|FILE|-]...",
		Short: "Set the textbook searches side by side",
		Long: `Compare solves each board with each algorithm, and each informed algorithm with each
heuristic, and prints their counts as one table. A search that runs out of time or
memory is a row like any other.`,
		Example: `  slide compare --goal first 7,2,4,5,0,6,8,3,1
  slide compare --algorithm astar,idastar --heuristic misplaced,manhattan --format csv boards.txt`,
	}}
	f.addReading()
	f.addMetric()
	f.addTime()
	f.cmd.Flags().Lookup("time").Usage = "`LIMIT` for each search (default 2s)"
	f.addResources()
	f.addFormat(report.RecordFormats)
	s := addSearchFlags(f, true)
	summarise := f.cmd.Flags().Bool("summary", false, "give only the means, by the length of the boards' shortest solutions")
	f.cmd.Flags().SortFlags = false
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s.standardiseNames()
		algorithms, heuristics := searchNames()
		if len(s.algorithms) == 0 {
			s.algorithms = algorithms
		}
		if len(s.heuristics) == 0 {
			s.heuristics = heuristics[1:]
		}
		if f.time == "" {
			f.time = "2s"
		}
		searches, err := s.searches()
		if err != nil {
			return err
		}
		informed := !cmd.Flags().Changed("heuristic") || slices.ContainsFunc(searches, func(s textbook.Search) bool { return s.Method.Informed() })
		if err := cmp.Or(
			f.onlyFor(len(searches) > 0, "the textbook searches", details...),
			f.onlyFor(informed, "astar, idastar, rbfs, greedy and weighted", "heuristic"),
			f.onlyFor(slices.Contains(s.algorithms, string(textbook.Weighted)), "--algorithm weighted", "weight"),
		); err != nil {
			return err
		}
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		return s.traced(cmd.Context(), l, func() {
			var summary *report.Summary
			if *summarise {
				summary = new(report.Summary)
				defer a.emit(func() { l.writer.Summary(summary) })
			}
			for e := range l.entries(cmd.Context()) {
				l.compare(cmd, e, searches, slices.Contains(s.algorithms, report.OwnSearch), summary)
			}
		})
	}
	return f.cmd
}

// compare writes the rows for one board, or adds them to a summary if there is one.
func (l *list) compare(cmd *cobra.Command, e slide.Entry, searches []textbook.Search, own bool, summary *report.Summary) {
	if e.Err == nil {
		_, e.Err = l.goalOf(&e).For(e.Board)
	}
	verdict := e.Err
	var trials []report.Trial
	for i := 0; i < len(searches) || own && i == len(searches); i++ {
		t := report.Trial{Algorithm: report.OwnSearch}
		var algorithm slide.Algorithm
		if i < len(searches) {
			algorithm, t.Algorithm, t.Heuristic = searches[i], string(searches[i].Method), searches[i].Heuristic.Name
		}
		t.Answer = l.answer(cmd.Context(), e, algorithm)
		if trials = append(trials, t); summary == nil {
			l.app.emit(func() { l.writer.Trial(&t, i == 0) })
		}
		if code := report.ExitCode(t.Err); e.Err != nil || code == report.ExitUnsolvable || cmd.Context().Err() != nil {
			verdict = t.Err
			break
		}
	}
	if summary != nil && verdict == nil && cmd.Context().Err() == nil {
		var shortest slide.Solution
		if i := slices.IndexFunc(trials, func(t report.Trial) bool { return t.Solution.Optimal }); i >= 0 {
			shortest = trials[i].Solution
		} else {
			shortest, verdict = l.solver.Solve(cmd.Context(), e.Board, l.optionsOf(&e, slide.WithOptimal())...)
		}
		if verdict == nil {
			summary.Add(shortest.Length, trials)
		}
	}
	if summary != nil && report.ExitCode(verdict) == report.ExitLimit {
		l.app.note("%s is left out: %v", report.Place(&e), verdict)
	}
	l.answered(&e, "compared", verdict)
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

func (a *app) checkCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:   "check [BOARD|FILE|-]...",
		Short: "Say whether a board can be solved, without solving it",
		Long: `Check says at once whether a board can reach its goal. If it cannot, check says
why, which two tiles to swap, and which of the usual goals it can reach. It also
shows the working: inversions, cycles, and the value of each heuristic. With
--estimate it takes about two seconds to forecast how long a proof would take.`,
		Example: `  slide check "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"`,
	}}
	f.addReading()
	f.addTime()
	f.cmd.Flags().Lookup("time").Usage = "`LIMIT` for a board that no rule decides, as among walls (default 10s)"
	f.addFormat(report.RecordFormats)
	estimating := f.cmd.Flags().Bool("estimate", false, "forecast the nodes and time of each further bound")
	f.addMetric()
	f.addResources()
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.onlyFor(*estimating, "--estimate", "metric", "threads", "memory"); err != nil {
			return err
		}
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		l.writer.Iterations = *estimating
		for e := range l.entries(cmd.Context()) {
			goal, err := slide.Board{}, e.Err
			if err == nil {
				goal, err = l.goalOf(&e).For(e.Board)
			}
			if err == nil {
				err = slide.Check(cmd.Context(), e.Board, append(l.options, slide.WithGoal(l.goalOf(&e)))...)
			}
			var estimate *slide.Solution
			if err == nil && *estimating {
				estimate = new(slide.Solution)
				*estimate, err = l.solver.Estimate(cmd.Context(), e.Board, l.optionsOf(&e)...)
			}
			working := workingOf(e.Board, l.goalOf(&e))
			a.emit(func() { l.writer.Check(&e, goal, err, working, estimate) })
			l.answered(&e, "solvable", err)
		}
		return nil
	}
	return f.cmd
}

// workingOf returns the working for a board, or nil if it is not a plain permutation.
func workingOf(b slide.Board, goal slide.Goal) *report.Working {
	parity, err := textbook.ParityOf(b, goal)
	if err != nil {
		return nil
	}
	w := &report.Working{Parity: parity}
	for _, h := range textbook.Heuristics() {
		if estimate, err := h.For(b, goal); err == nil { // some suit only small boards
			w.Estimates = append(w.Estimates, report.Estimate{Name: h.Name, Value: estimate(b)})
		}
	}
	return w
}

package cli

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

func (a *app) censusCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "census WxH",
		Short: "Count the boards at each distance from the goal",
		Long: `Census searches back from the goal through every board, and prints how many lie at
each distance, the mean, and the hardest. It needs two bits a board, or three in
the multi-tile metric. With --depth it counts the first layers of any size.`,
		Example: "  slide census 3x3\n  slide census --depth 20 --metric multi 4x3",
		Args:    cobra.MaximumNArgs(1),
	})
	f.addGoal()
	f.cmd.Flags().StringVar(&f.size, "size", "", "`WxH`, in place of the argument")
	f.addMetric()
	depth := f.cmd.Flags().Int("depth", 0, "stop at `N` moves from the goal (default no limit)")
	f.addResources()
	f.addFormat(report.RecordFormats)
	f.require(func() error { return f.sizeArgument(f.cmd.Flags().Args()) })
	f.cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		j, err := a.newJob(f)
		if err != nil {
			return err
		}
		k := j.tiles()
		if _, err := k.Goal.Board(0, 0); err != nil && f.size == "" {
			return errors.New(`which size? Give one, as in "slide census 3x3"`)
		}
		var latest atomic.Pointer[slide.Progress]
		latest.Store(new(slide.Progress))
		options := append(k.Options(j.ask), slide.WithProgress(func(p slide.Progress) { latest.Store(&p) }))
		if *depth < 0 {
			return fmt.Errorf("--depth cannot be %d; use 0 or more", *depth)
		} else if cmd.Flags().Changed("depth") {
			options = append(options, slide.WithDepth(*depth))
		}
		stop := a.showStatus(func() string {
			p := latest.Load()
			return bar(p.Built) + " " + phrase.Count(p.Best.Nodes, "board")
		})
		census, err := k.Solver.Census(cmd.Context(), k.Width, k.Height, options...)
		stop()
		if len(census.Counts) > 0 {
			a.emit(func() { j.newWriter().Census(&census) })
		}
		return err
	}
	return f.cmd
}

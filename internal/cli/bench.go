package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/bench"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

func (a *app) benchCommand() *cobra.Command {
	var about strings.Builder
	var names []string
	for _, s := range bench.Suites {
		names = append(names, s.Name)
		fmt.Fprintf(&about, "\n  %-9s%s", s.Name, s.About)
	}
	f := tileKind.flags(&cobra.Command{
		Use:   "bench [SUITE|WxH|FILE]...",
		Short: "Measure the solver",
		Long: `Bench solves seeded random boards, or those in a file, and reports the time for the
tables apart from the time for solving. Without --time it asks for proofs. If a
file has a column of known lengths named moves, they are checked.

The suites, of which the first three run by default:` + about.String(),
		Example:   "  slide bench --threads 1\n  slide bench --time 1s --count 10 7x7",
		ValidArgs: names,
	})
	f.addGoal()
	f.addMetric()
	f.addTime("`LIMIT` for each board of a size or file (default a proof)")
	f.addResources()
	f.addFormat(report.RecordFormats)
	count := f.cmd.Flags().Int("count", 0, "solve `N` boards in each case (default the suite's own, or 10)")
	seed := f.cmd.Flags().Uint64("seed", 1, "the `NUMBER` that the boards come from")
	cold := f.cmd.Flags().Bool("cold", false, "leave the tables to be loaded or built while solving")
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = names[:bench.Quick]
		}
		f.time = cmp.Or(f.time, "0")
		j, err := a.newJob(f)
		if err != nil {
			return err
		}
		var cases []bench.Case
		for _, arg := range args {
			more, err := j.benchCases(cmd.Context(), arg)
			if err != nil {
				return fmt.Errorf("%s: %w", arg, err)
			}
			cases = append(cases, more...)
		}
		defer a.showStatus(j.progress.text)()
		writer := j.newWriter()
		for _, c := range cases {
			c.Goal = j.tiles().Goal
			if *count > 0 {
				c.Boards, c.Entries = *count, c.Entries[:min(*count, len(c.Entries))]
			}
			result, err := bench.Run(cmd.Context(), j.tiles().Solver, c, *seed, *cold, j.tiles().Options(j.ask)...)
			if errors.Is(err, bench.ErrWrong) {
				a.complain("%v", err)
				a.raise(report.ExitUnsolvable)
				continue
			} else if err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			}
			a.emit(func() { writer.Bench(&result) })
		}
		return nil
	}
	return f.cmd
}

// benchCases returns the cases that an argument names.
func (j *job) benchCases(ctx context.Context, arg string) ([]bench.Case, error) {
	k, limit := j.tiles(), j.ask.Time
	i := slices.IndexFunc(bench.Suites, func(s bench.Suite) bool { return s.Name == arg })
	w, h, notSize := slide.ParseSize(arg)
	if i >= 0 && (notSize != nil || limit == 0 && k.Metric == slide.Single) {
		return bench.Suites[i].Cases, nil
	}
	c := bench.Case{Name: filepath.Base(arg), Width: w, Height: h, Boards: 10, Time: limit, Metric: k.Metric}
	if limit > 0 {
		c.Name += " in " + limit.String()
	}
	if notSize == nil {
		return []bench.Case{c}, nil
	}
	if !exists(arg) {
		return nil, errors.New(`it is not a suite, a size or a file; see "slide bench --help"`)
	}
	for e := range j.newInput([]string{arg}).entries(ctx, k.Read) {
		if e.Err != nil {
			return nil, fmt.Errorf("line %d: %w", e.Line, e.Err)
		}
		c.Entries = append(c.Entries, puzzle.TileEntry(e))
	}
	c.List = limit == 0
	return []bench.Case{c}, ctx.Err()
}

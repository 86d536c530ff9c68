package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

func (a *app) tablesCommand() *cobra.Command {
	return group("tables", "Manage the cache of tables",
		`Solving builds tables by itself as they pay off, and keeps them in $SLIDE_CACHE or
the user's cache folder. These commands are for building the best ones ahead of
time, and for looking after the folder.`,
		a.tablesList(), a.tablesBuild(), a.tablesVerify(), a.tablesClean())
}

// sizeFilter returns a test for the names of the tables for some sizes, or for all
// names if there are none.
func sizeFilter(sizes []string) (func(name string) bool, error) {
	var prefixes []string
	for _, size := range sizes {
		w, h, err := slide.ParseSize(size)
		if err != nil {
			return nil, err
		}
		prefixes = append(prefixes, fmt.Sprintf("%dx%d-", min(w, h), max(w, h)))
	}
	return func(name string) bool {
		return prefixes == nil || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
	}, nil
}

// cached returns a solver and its cached tables for some sizes.
func cached(sizes []string) (*slide.Solver, []slide.Table, error) {
	match, err := sizeFilter(sizes)
	if err != nil {
		return nil, nil, err
	}
	solver, err := slide.NewSolver()
	if err != nil {
		return nil, nil, err
	}
	tables, err := solver.Tables()
	return solver, slices.DeleteFunc(tables, func(t slide.Table) bool { return !match(t.Name) }), err
}

func totalOf(tables []slide.Table) string {
	var bytes int64
	for _, t := range tables {
		bytes += t.Bytes
	}
	return phrase.Count(len(tables), "table") + ", " + mem.Format(float64(bytes))
}

func (a *app) tablesList() *cobra.Command {
	f := tileKind.flags(&cobra.Command{Use: "list [WxH]...", Short: "List the cached tables"})
	f.addFormat(report.RecordFormats)
	f.cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := f.check(); err != nil {
			return err
		}
		solver, tables, err := cached(args)
		if err != nil {
			return err
		}
		a.emit(func() {
			if f.format != "text" {
				fields := report.Fields{Out: a.out, CSV: f.format == "csv"}
				for _, t := range tables {
					fields.Begin([]string{"name", "bytes", "contents"})
					fields.String("name", t.Name)
					fields.Int("bytes", t.Bytes)
					fields.String("contents", t.Contents)
					fields.End()
				}
				return
			}
			aligned := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
			for _, t := range tables {
				fmt.Fprintf(aligned, "%s\t%8s\t%s\n", phrase.Printable(t.Name), mem.Format(float64(t.Bytes)), t.Contents)
			}
			_ = aligned.Flush() // the console has the error
			fmt.Fprintf(a.out, "%s, in %s\n", totalOf(tables), phrase.Printable(solver.CacheDir()))
		})
		return nil
	}
	return f.cmd
}

func (a *app) tablesBuild() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "build WxH...",
		Short: "Build the best tables that fit in memory",
		Long: `Build makes every table for a size and goal that fits in --memory. The goals first
and last share their tables, as do a size and its transpose. Boards of more than
25 cells use none.`,
		Example: "  slide tables build 4x4 5x5",
	})
	f.addGoal()
	f.cmd.Flags().StringVar(&f.size, "size", "", "`WxH`, in place of an argument")
	f.addMetric()
	f.addResources()
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		j, err := a.newJob(f)
		if err := cmp.Or(err, f.onlyFor(len(args) == 0, "when no argument gives a size", "size")); err != nil {
			return err
		}
		k := j.tiles()
		if goal, err := k.Goal.Board(k.Width, k.Height); err == nil && len(args) == 0 {
			args = []string{report.Size(goal.Width(), goal.Height())}
		} else if len(args) == 0 {
			return errors.New("which size? Give one, as in \"slide tables build 4x4\"")
		}
		defer a.showStatus(j.progress.text)()
		for _, size := range args {
			w, h, err := slide.ParseSize(size)
			if err != nil {
				return err
			}
			began := time.Now()
			switch err := k.Solver.BuildTables(cmd.Context(), w, h, k.Options(j.ask)...); {
			case errors.Is(err, slide.ErrNoTables):
				a.printf("%dx%d: %v\n", w, h, err)
			case err != nil:
				return fmt.Errorf("%dx%d: %w", w, h, err)
			default:
				a.printf("%dx%d: ready in %s\n", w, h, report.Time(time.Since(began)))
			}
		}
		return nil
	}
	return f.cmd
}

func (a *app) tablesVerify() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [WxH]...",
		Short: "Check the cached tables; exit 1 if any is damaged",
		RunE: func(cmd *cobra.Command, args []string) error {
			solver, tables, err := cached(args)
			if err != nil {
				return err
			}
			damaged := 0
			for _, t := range tables {
				switch err := solver.VerifyTable(cmd.Context(), t.Name); {
				case cmd.Context().Err() != nil:
					return cmd.Context().Err()
				case err != nil:
					damaged++
					a.raise(report.ExitUnsolvable)
					a.printf("%s: %v; it will be rebuilt when next needed\n", phrase.Printable(t.Name), err)
				default:
					a.printf("%s: ok\n", phrase.Printable(t.Name))
				}
			}
			a.printf("%s, %d damaged\n", totalOf(tables), damaged)
			return nil
		},
	}
}

func (a *app) tablesClean() *cobra.Command {
	return &cobra.Command{
		Use:   "clean [WxH]...",
		Short: "Remove the cached tables, or those for some sizes",
		RunE: func(_ *cobra.Command, args []string) error {
			match, err := sizeFilter(args)
			if err != nil {
				return err
			}
			solver, err := slide.NewSolver()
			if err != nil {
				return err
			}
			removed, err := solver.CleanTables(match)
			a.printf("removed %s, from %s\n", totalOf(removed), phrase.Printable(solver.CacheDir()))
			return err
		},
	}
}

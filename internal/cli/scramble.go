package cli

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

func (a *app) scrambleCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:   "scramble [WxH]",
		Short: "Make random boards",
		Long: `Scramble prints random boards, one a line, ready for slide solve. By default every
solvable board is as likely as any other. The formats json and csv carry the goal
along with each board, and any --metric.`,
		Example: `  slide scramble --size 4x4 --count 1000 --seed 1 | slide solve --format csv
  slide scramble --size 3x3 --distance 31`,
		Args: cobra.MaximumNArgs(1),
	}}
	set := f.cmd.Flags()
	set.StringVar(&f.size, "size", "", "`WxH` of the boards (default 4x4, or the goal's)")
	f.addGoal()
	count := set.Int("count", 1, "make `N` boards")
	seed := set.Uint64("seed", 0, "a `NUMBER` that gives the same boards every time (default random)")
	walk := set.Int("walk", 0, "make `N` random moves from the goal")
	var distance distances
	set.Var(&distance, "distance", "make boards whose shortest solution has exactly `D` moves, or each of a range such as 10-20")
	unsolvable := set.Bool("unsolvable", false, "make boards that cannot reach the goal")
	var d dealing
	set.BoolVar(&d.unique, "unique", false, "make no board twice")
	set.BoolVar(&d.all, "all", false, "list every board at the --distance")
	set.StringArrayVar(&d.exclude, "exclude", nil, "make none of the boards in `FILE`, which may be given again")
	f.addMetric()
	f.addTime()
	f.addResources()
	f.addFormat([]string{"text", "grid", "json", "csv"})
	set.SortFlags = false
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var options []slide.Option
		for name, option := range map[string]slide.Option{"walk": slide.WithWalk(*walk), "distance": slide.WithDistances(distance.least, distance.most)} {
			if set.Changed(name) {
				options = append(options, option)
			}
		}
		if *unsolvable {
			options = append(options, slide.WithUnsolvable())
		}
		if len(options) > 1 {
			return errors.New("--walk, --distance and --unsolvable each make a different kind of board; give only one")
		}
		if set.Changed("seed") {
			options = append(options, slide.WithSeed(*seed))
		}
		if *count < 0 {
			return fmt.Errorf("--count cannot be %d; use 0 or more", *count)
		}
		if err := f.sizeArgument(args); err != nil {
			return err
		}
		if d.all && (!set.Changed("distance") || set.Changed("count")) {
			return errors.New("--all lists every board at a distance; give --distance, and no --count")
		}
		recorded := f.format == "json" || f.format == "csv"
		if err := cmp.Or(f.onlyOne("all", "seed"), f.onlyFor(recorded || set.Changed("distance"), "--distance, or the formats json and csv", "metric")); err != nil {
			return err
		}
		d.count = *count
		return a.scramble(cmd, f, d, options)
	}
	return f.cmd
}

// goalBoard returns the goal as a board of the size given, or its own, or else 4x4.
func (s *settings) goalBoard() (slide.Board, error) {
	goal, err := s.goal.Board(s.width, s.height)
	if err != nil && s.width == 0 {
		return s.goal.Board(4, 4)
	}
	return goal, err
}

func (a *app) scramble(cmd *cobra.Command, f *flags, d dealing, options []slide.Option) error {
	solver, s, p, err := a.newSolver(f)
	if err != nil {
		return err
	}
	goal, err := s.goalBoard()
	if err != nil {
		return err
	}
	boards, err := d.boards(cmd.Context(), solver, goal, options)
	if err != nil {
		return err
	} else if !d.all {
		p.total = func() int64 { return int64(d.count) }
	}
	repeated := &repeats{seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
	defer a.showStatus(p.text)()
	fields := report.Fields{Out: a.out, CSV: f.format == "csv"}
	columns, hasMetric := []string{"id", "size", "board", "goal"}, cmd.Flags().Changed("metric")
	if hasMetric {
		columns = append(columns, "metric")
	}
	for b, err := range boards {
		if err != nil {
			return err
		}
		repeated.see(b)
		n := p.done.Add(1)
		a.emit(func() {
			switch f.format {
			case "text":
				line, _ := b.AppendText(a.out.AvailableBuffer()) // it never fails
				a.out.Write(append(line, '\n'))
			case "grid":
				a.out.WriteString("\n"[:min(1, n-1)] + strings.Join(report.Draw(b), "\n") + "\n")
			default:
				fields.Begin(columns)
				fields.String("id", fmt.Sprint(n))
				fields.String("size", report.Size(b))
				fields.Board("board", b)
				fields.Board("goal", goal)
				if hasMetric {
					fields.String("metric", s.metric.String())
				}
				fields.End()
			}
		})
	}
	if a.flush(); repeated.count > 0 {
		a.note("the list repeats itself, in %v of %s; --unique makes none twice", repeated, phrase.Number(d.count))
	}
	return nil
}

package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/report"
)

func (a *app) blocksCommand() *cobra.Command {
	return group("blocks", "Solve Klotski, Rush Hour and other sliding-block puzzles",
		`Draw a puzzle with a letter for each piece, . for an empty cell and # for a wall,
or give a Rush Hour string, a file, or one of these names:

  `+strings.Join(blocks.Names(), "  "),
		a.blocksSolve(), a.blocksVerify(), a.blocksCensus(), a.blocksGenerate(), a.blocksDraw(), a.blocksPlay())
}

// blockFlags are the flags of the commands for block puzzles.
type blockFlags struct {
	*flags
	rules, goal, means, gates, input, metric string
}

func newBlockFlags(cmd *cobra.Command, formats []string) *blockFlags {
	f := &blockFlags{flags: &flags{cmd: cmd}}
	f.choice(&f.metric, "metric", "a move is one piece along any path, in a line, or one cell", []string{"piece", "straight", "step"})
	f.addTime()
	f.cmd.Flags().Lookup("time").Usage = "`LIMIT` for each puzzle, such as 500ms or 2m; 0 is none (default 10s)"
	if f.addResources(); formats != nil {
		f.addFormat(formats)
	}
	return f
}

func (f *blockFlags) addReading() *blockFlags {
	f.choice(&f.rules, "rules", "how pieces move, and the usual goal", []string{"auto", "klotski", "rush-hour", "free"})
	f.cmd.Flags().StringVar(&f.goal, "goal", "", "a `GOAL` such as \"A 3 1\" (piece, row, column, from 0), the piece to get out, a grid, or a file")
	f.choice(&f.means, "goal-means", "which pieces may fill the goal's places", []string{"auto", string(blocks.Named), string(blocks.AnyLikePiece)})
	f.cmd.Flags().StringVar(&f.gates, "gates", "", "the `PIECES` that may cross the cells drawn as -, or a list such as \"A 6 2, A 6 3\"")
	f.choice(&f.input, "input", "each symbol is one piece, digits stand for shapes, a goal follows each board, or none does",
		[]string{"auto", "letters", "codes", "pair", "list"})
	f.cmd.ValidArgsFunction = cobra.FixedCompletions(blocks.Names(), cobra.ShellCompDirectiveDefault)
	return f
}

// blockList is a list of block puzzles.
type blockList struct {
	*list
	solver  *blocks.Solver
	metric  blocks.Metric
	reading blocks.Reading
}

// newBlockList starts on the puzzles that the arguments name. The caller must finish it.
func (a *app) newBlockList(f *blockFlags, args []string) (*blockList, error) {
	goal, err := readArgument(f.goal, 0, textCost)
	if err != nil {
		return nil, fmt.Errorf("--goal: %w", err)
	}
	l, err := a.newList(f.flags, args)
	if err != nil {
		return nil, err
	}
	l.input.names, l.input.otherKind = blocks.Names(), nil
	if f.goal == "" {
		l.input.otherKind = tilesHint
	}
	return &blockList{
		l, blocks.NewSolver(blocks.Limits{Threads: f.threads, Memory: l.memory, Time: l.time}), blocks.Metric(f.metric),
		blocks.Reading{
			Rules: blocks.Rules(strings.TrimPrefix(f.rules, "auto")), Goal: goal, GoalMeans: blocks.Meaning(strings.TrimPrefix(f.means, "auto")),
			Gates: f.gates, Input: f.input, Metric: blocks.Metric(given(f.cmd, "metric")), Memory: l.memory,
		},
	}, nil
}

func (l *blockList) entries(ctx context.Context) iter.Seq[blocks.Entry] {
	return readAll(ctx, l.input, func(r io.Reader) iter.Seq[blocks.Entry] { return blocks.Read(r, l.reading) },
		func(e *blocks.Entry) (*string, *error) { return &e.Source, &e.Err })
}

// metricOf returns an entry's metric.
func (l *blockList) metricOf(e *blocks.Entry) blocks.Metric { return cmp.Or(e.Metric, l.metric) }

// only returns the one puzzle of the list.
func (l *blockList) only(ctx context.Context) (blocks.Entry, error) {
	e, err := only(l.entries(ctx))
	if e.Err != nil {
		return e, fmt.Errorf("%s: %w", report.Place(report.Origin(&e)), e.Err)
	}
	return e, err
}

func (a *app) blocksSolve() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:   "solve [PUZZLE|NAME|FILE|-]...",
		Short: "Find a shortest solution",
		Example: `  slide blocks solve huarong-dao
  slide blocks solve --metric step GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo
  slide blocks solve --goal "A 1 1" AAB/AC./...
  slide blocks solve --moves signed --format moves rush-hour-hardest`,
	}, report.Formats).addReading()
	f.choice(&f.moves, "moves", "write a move as B:DD, or along a piece's length as B+2", report.BlockSpellings)
	anytime := f.cmd.Flags().Bool("anytime", false, "accept a solution that is not proven shortest, with exit 0")
	coach := addCoaching(f.flags)
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(f.onlyOne("from", "best-moves"), f.onlyOne("anytime", "best-moves"),
			f.onlyFor(f.format != "boards", "formats that show moves", "moves")); err != nil {
			return err
		}
		l, err := a.newBlockList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		solver := l.solver.WithProgress(l.hearBlocks)
		if *anytime {
			solver = solver.Anytime()
		}
		entries := l.entries(cmd.Context())
		if coach.bestMoves {
			l.bestMoves(cmd.Context())
			return nil
		} else if cmd.Flags().Changed("from") {
			if entries, solver, err = l.from(cmd.Context(), solver, coach.from); err != nil {
				return err
			}
		}
		for answer := range solver.SolveList(cmd.Context(), entries, l.metric) {
			a.emit(func() { l.writer.Blocks(&answer) })
			outcome := "proven shortest"
			if !answer.Solution.Optimal {
				outcome = unproven
			}
			l.answered(report.Origin(&answer.Entry), outcome, answer.Err)
			l.finishBlocks(answer.Entry.Puzzle)
		}
		return nil
	}
	return f.cmd
}

func (a *app) blocksCensus() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:     "census [PUZZLE|NAME|FILE|-]...",
		Short:   "Count the positions that can be reached, and find the hardest",
		Example: "  slide blocks census huarong-dao",
	}, []string{"text", "json"}).addReading()
	f.cmd.Flags().Lookup("time").Usage = "`LIMIT` for each puzzle (default none)"
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.time == "" {
			f.time = "0"
		}
		l, err := a.newBlockList(f, args)
		if err != nil {
			return err
		}
		defer l.finish()
		for e := range l.entries(cmd.Context()) {
			census, err := blocks.Census{}, e.Err
			if err == nil {
				census, err = l.solver.Census(cmd.Context(), e.Puzzle, l.metricOf(&e))
			}
			a.emit(func() { l.writer.BlocksCensus(&e, &census, err) })
			l.answered(report.Origin(&e), "counted", err)
		}
		return nil
	}
	return f.cmd
}

func (a *app) blocksGenerate() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:     "generate",
		Short:   "Make puzzles that take a given number of moves",
		Long:    "Generate prints random puzzles, one a line, in which no piece is needless.",
		Example: "  slide blocks generate --rules rush-hour --moves 25 --count 10 --seed 1\n  slide blocks generate --size 8x8 --walls 3 --pieces 16 --moves 15",
		Args:    cobra.NoArgs,
	}, report.RecordFormats)
	f.choice(&f.rules, "rules", "the game", []string{"rush-hour", "klotski"})
	moves := f.cmd.Flags().Int("moves", 20, "the shortest solution has exactly `N` moves")
	f.cmd.Flags().StringVar(&f.size, "size", "", "`WxH` of the board, with sides of 4 to 12 (default 6x6, or 4x5 for klotski)")
	walls := f.cmd.Flags().Int("walls", 0, "`N` cells are walls")
	pieces := f.cmd.Flags().Int("pieces", 0, "exactly `N` pieces, even if some are needless (default as many as matter)")
	count := f.cmd.Flags().Int("count", 1, "make `N` puzzles")
	seed := f.cmd.Flags().Uint64("seed", 0, "a `NUMBER` that gives the same puzzles every time (default random)")
	f.cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *count < 0 {
			return fmt.Errorf("--count cannot be %d; use 0 or more", *count)
		}
		if !cmd.Flags().Changed("seed") {
			*seed = rand.Uint64()
		}
		var width, height int
		if f.size != "" {
			var err error
			if width, height, err = slide.ParseSize(f.size); err != nil {
				return err
			}
		}
		l, err := a.newBlockList(f, []string{""})
		if err != nil {
			return err
		}
		defer l.stop()
		l.input.boards.Store(int64(*count)) // for the progress bar
		l.input.ended.Store(true)
		for e := range (ordered.Mapper[int, blocks.Entry]{
			Workers: cmp.Or(f.threads, runtime.GOMAXPROCS(0)), Capacity: 1024, Weight: func(int) int { return 1 },
			Do: func(ctx context.Context, i int, _ func() int) blocks.Entry {
				p, err := l.solver.Generate(ctx, blocks.Recipe{
					Rules: l.reading.Rules, Moves: *moves, Metric: l.metric, Seed: *seed, Number: i,
					Width: width, Height: height, Walls: *walls, Pieces: *pieces,
				})
				return blocks.Entry{Puzzle: p, ID: fmt.Sprint(i + 1), Err: err}
			},
		}).Map(cmd.Context(), ordered.Count(*count)) {
			if e.Err != nil {
				return e.Err
			}
			l.progress.finish(slide.Board{})
			a.emit(func() { l.writer.Generated(&e, l.metric, *moves) })
		}
		return nil
	}
	return f.cmd
}

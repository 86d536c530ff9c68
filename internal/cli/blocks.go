package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/puzzle"
)

func (a *app) blocksCommand() *cobra.Command {
	return group("blocks", "Solve Klotski, Rush Hour and other sliding-block puzzles",
		`Draw a puzzle with a letter for each piece, . for an empty cell and # for a wall,
or give a Rush Hour string, a file, or one of these names:

  `+strings.Join(blocks.Names(), "  "),
		a.blocksSolve(), a.blocksCheck(), a.blocksVerify(), a.blocksCensus(), a.blocksGenerate(), a.blocksDraw(), a.blocksPlay())
}

// addBlockReading is addReading for blocks.
func (f *flags) addBlockReading() {
	set := f.cmd.Flags()
	f.choice(new(string), "rules", "how pieces move, and the usual goal", []string{auto, "klotski", "rush-hour", "free"})
	set.String("goal", "", "a `GOAL` such as \"A 3 1\" (piece, row, column, from 0), the piece to get out, a grid, or a file")
	set.String("goal-means", auto, "which `PIECES` may fill the goal's places: named, any-like-piece, or \"any-of CD, EF\"")
	f.complete("goal-means", []string{auto, string(blocks.Named), string(blocks.AnyLikePiece)}, cobra.ShellCompDirectiveNoFileComp)
	set.String("along", "", "the `PIECES` that keep to their length, or to an axis as in \"BC, I:horizontal\"")
	set.String("gates", "", "the `PIECES` that may cross the cells drawn as -, or a list such as \"A 6 2, A 6 3\"")
	f.choice(new(string), "input", "each symbol is one piece, digits stand for shapes, a goal follows each board, or none does",
		[]string{auto, "letters", "codes", "pair", "list"})
	f.cmd.ValidArgsFunction = cobra.FixedCompletions(blocks.Names(), cobra.ShellCompDirectiveDefault)
}

func (a *app) blocksCensus() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:     "census [PUZZLE|NAME|FILE|-]...",
		Short:   "Count the positions that can be reached, and find the hardest",
		Example: "  slide blocks census huarong-dao",
	})
	f.addReading()
	f.addMetric()
	f.addTime("`LIMIT` for each puzzle (default none)")
	f.addResources()
	f.addFormat([]string{"text", "json"})
	f.time = "0"
	return a.onList(f, func(ctx context.Context, l *list) error {
		for e := range l.entries(ctx) {
			var census blocks.Census
			var hardest puzzle.Puzzle
			err := e.Err
			if err == nil {
				census, hardest, err = e.Puzzle().(*puzzle.Blocks).Census(ctx, l.ask)
			}
			a.emit(func() { l.writer.BlocksCensus(&e, &census, hardest, err) })
			l.answered(&e, "counted", err)
		}
		return nil
	})
}

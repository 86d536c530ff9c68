package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/tui"
)

const playKeys = `Move with the arrow keys, WASD or the mouse. The key u undoes and r redoes, h gives
a hint, n makes the next move of a solution, space watches or pauses it, 0 starts
again and q leaves.`

func (a *app) playCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:     "play [BOARD|FILE]",
		Short:   "Play in the terminal",
		Long:    "Play takes a board, or scrambles one of --size (default 4x4).\n\n" + playKeys,
		Example: "  slide play\n  slide play --size 3x3 --goal snail",
	})
	a.play(f, "2s", "")
	f.addMethod("hints follow a method, and name its stages")
	f.choice(new(string), "moves", "the keys move a tile, or the gap", []string{"tile", "gap"})
	f.require(func() error { return f.onlyFor(f.cmd.Flags().NArg() == 1, "a board that is given", "gap", "input") })
	return f.cmd
}

func (a *app) blocksPlay() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:     "play [PUZZLE|NAME|FILE]",
		Short:   "Play in the terminal",
		Long:    "Play takes a puzzle, by default huarong-dao. Tab chooses a piece.\n\n" + playKeys,
		Example: "  slide blocks play rush-hour-hardest",
	})
	a.play(f, "10s", "huarong-dao")
	return f.cmd
}

// play gives a command the flags and the work of playing. With no argument it plays the usual puzzle, or if that is
// empty, a random one.
func (a *app) play(f *flags, hintTime, usual string) {
	f.addReading()
	f.addMetric()
	f.addTime("`LIMIT` for finding a hint (default " + hintTime + ")")
	f.addResources()
	f.cmd.Args = cobra.MaximumNArgs(1)
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if columns(os.Stdin) == 0 || columns(os.Stdout) == 0 || a.dumbTerminal() {
			return fmt.Errorf("playing needs a terminal, and this is not one; run it in one, or try %q", f.kind.command+" solve")
		}
		f.time, a.quiet = cmp.Or(f.time, hintTime), true // a note would tear the screen
		l, err := a.newList(f, append(args, usual)[:1])
		if err != nil {
			return err
		}
		defer l.finish()
		var e puzzle.Entry
		if len(args) == 0 && usual == "" {
			e, _ = puzzle.Only(l.puzzles.Generate(cmd.Context(), puzzle.Order{Count: 1, Seed: rand.Uint64()}, l.ask))
			err = e.Err
		} else {
			e, err = l.only(cmd.Context())
		}
		if err != nil {
			return err
		}
		tiles, isTiles := e.Puzzle().(*puzzle.Tiles)
		return tui.Run(cmd.Context(), e.Puzzle(), tui.Options{
			Select: !isTiles || len(tiles.Board.Gaps()) > 1, Inverted: given(cmd, "moves") == "gap", Colour: a.style().Colour, Ask: l.ask,
		})
	}
}

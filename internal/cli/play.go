package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/game"
	"github.com/slide/slide/internal/tui"
)

const playKeys = `Move with the arrow keys, WASD or the mouse. The key u undoes and r redoes, h gives
a hint, n makes the next move of a solution, space watches or pauses it, 0 starts
again and q leaves.`

// playTime is how long a hint may take by default.
const playTime = "2s"

func (a *app) needTerminal(instead string) error {
	if columns(os.Stdin) == 0 || columns(os.Stdout) == 0 || a.dumbTerminal() {
		return fmt.Errorf("playing needs a terminal, and this is not one; run it in one, or try %q", instead)
	}
	return nil
}

func (a *app) playCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:     "play [BOARD|FILE]",
		Short:   "Play in the terminal",
		Long:    "Play takes a board, or scrambles one of --size (default 4x4).\n\n" + playKeys,
		Example: "  slide play\n  slide play --size 3x3 --goal snail",
		Args:    cobra.MaximumNArgs(1),
	}}
	f.addReading()
	f.addMetric()
	f.addTime()
	f.cmd.Flags().Lookup("time").Usage = "`LIMIT` for finding a hint (default " + playTime + ")"
	f.addResources()
	f.addMethod("hints follow a method, and name its stages")
	f.choice(&f.moves, "moves", "the keys move a tile, or the gap", []string{"tile", "gap"})
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.needTerminal("slide solve"); err != nil {
			return err
		}
		if err := f.onlyFor(len(args) == 1, "a board that is given", "gap", "input"); err != nil {
			return err
		}
		f.time, a.quiet = cmp.Or(f.time, playTime), true // a note would tear the screen
		l, err := a.newList(f, append(args, "")[:1])
		if err != nil {
			return err
		}
		defer l.finish()
		var e slide.Entry
		if len(args) == 1 {
			e, err = l.only(cmd.Context())
		} else if e.Board, err = l.goalBoard(); err == nil {
			e.Board, err = slide.Scramble(cmd.Context(), e.Board.Width(), e.Board.Height(), slide.WithGoal(l.goal))
		}
		if err != nil {
			return err
		}
		p, err := game.Tiles(l.solver, e.Board, l.goalOf(&e), l.metricOf(&e))
		if err != nil {
			return err
		}
		return tui.Run(cmd.Context(), p, tui.Options{Select: len(e.Board.Gaps()) > 1, Inverted: f.moves == "gap", Colour: a.style().Colour})
	}
	return f.cmd
}

func (a *app) blocksPlay() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:     "play [PUZZLE|NAME|FILE]",
		Short:   "Play in the terminal",
		Long:    "Play takes a puzzle, by default huarong-dao. Tab chooses a piece.\n\n" + playKeys,
		Example: "  slide blocks play rush-hour-hardest",
		Args:    cobra.MaximumNArgs(1),
	}, nil).addReading()
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.needTerminal("slide blocks solve"); err != nil {
			return err
		}
		a.quiet = true
		l, err := a.newBlockList(f, append(args, "huarong-dao")[:1])
		if err != nil {
			return err
		}
		defer l.finish()
		e, err := l.only(cmd.Context())
		if err != nil {
			return err
		}
		return tui.Run(cmd.Context(), game.Blocks(l.solver, e.Puzzle, l.metricOf(&e)), tui.Options{Select: true, Colour: a.style().Colour})
	}
	return f.cmd
}

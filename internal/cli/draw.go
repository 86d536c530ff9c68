package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/picture"
)

const drawHelp = `The name given to -o chooses the format: .svg, .png or .gif. A GIF shows the solution,
and the others the board, unless --show says otherwise:

  board      the board as it stands
  solution   an animation, as GIF or SVG
  steps      a sheet to print with a board for each move, as SVG or PNG`

var pictureFormats = []string{"svg", "png", "gif"}

// drawing is the flags that say what to draw, how, and where.
type drawing struct {
	flags                *flags
	output, format, show string
	image, font          string
	style                picture.Style
}

func addDrawFlags(f *flags) *drawing {
	d, set := &drawing{flags: f}, f.cmd.Flags()
	set.StringVarP(&d.output, "output", "o", "-", "write to `FILE`; - is standard output")
	f.choice(&d.format, "format", "by default the file's extension, or svg", append([]string{"auto"}, pictureFormats...))
	f.choice(&d.show, "show", "what to draw", []string{"auto", "board", "solution", "steps"})
	set.IntVar(&d.style.Cell, "cell", 0, "a cell's side in `PIXELS` (default 96, less for big boards and steps)")
	set.DurationVar(&d.style.Pace, "pace", 0, "the `TIME` that a move takes (default 300ms)")
	set.BoolVar(&d.style.Dark, "dark", false, "use colours for a dark page")
	set.SortFlags = false
	return d
}

// settle finds every fault that it can before time is spent on solving.
func (d *drawing) settle() (err error) {
	switch ext := strings.ToLower(strings.TrimPrefix(filepath.Ext(d.output), ".")); {
	case d.output == "":
		return errors.New("-o has no name; give a file, or - for standard output")
	case slices.Contains(pictureFormats, ext) && d.format != "auto" && d.format != ext:
		return fmt.Errorf("--format is %s but the file is named .%s; change one of them", d.format, ext)
	case slices.Contains(pictureFormats, ext):
		d.format = ext
	case d.format == "auto" && d.output == "-":
		d.format = "svg"
	case d.format == "auto":
		return fmt.Errorf("the name %s gives no format that can be drawn; end it with .svg, .png or .gif, or add --format", d.output)
	}
	switch {
	case d.show == "auto" && d.format == "gif":
		d.show = "solution"
	case d.show == "auto":
		d.show = "board"
	case d.show == "solution" && d.format == "png":
		return errors.New("a PNG cannot move; draw a GIF or an SVG, or use --show steps")
	case d.show == "steps" && d.format == "gif":
		return errors.New("a sheet of steps cannot be a GIF; draw an SVG or a PNG, or use --show solution")
	}
	if err := cmp.Or(
		d.flags.onlyFor(d.show != "board", "--show solution or steps", "metric", "method", "optimal", "effort"),
		d.flags.onlyFor(d.show == "solution", "--show solution", "pace"),
		d.flags.onlyFor(d.image != "", "--image", "labels"),
		checkOutput(d.output, d.format != "svg"),
	); err != nil {
		return err
	}
	if d.image != "" {
		if d.style.Image, err = readPicture("--image", d.image); err != nil {
			return err
		}
	}
	if d.font != "" {
		if d.style.Font, err = readFont(d.font); err != nil {
			return err
		}
	}
	return d.style.Validate()
}

// run draws the scene that stage makes of a list, which has moves only if they are to be shown.
func (d *drawing) run(ctx context.Context, l *list, stage func(context.Context, *drawing) (picture.Scene, error)) error {
	var scene picture.Scene
	err := d.settle()
	if err == nil {
		scene, err = stage(ctx, d)
	}
	if l.stop(); err != nil {
		return err
	}
	draw := map[string]func(io.Writer, picture.Style) error{"svg": scene.SVG, "png": scene.PNG, "gif": scene.GIF}[d.format]
	if d.show == "steps" {
		if draw = scene.SheetSVG; d.format == "png" {
			draw = scene.SheetPNG
		}
	}
	return l.save(ctx, d.output, func(w io.Writer) error { return draw(w, d.style) })
}

func (a *app) drawCommand() *cobra.Command {
	f := &flags{cmd: &cobra.Command{
		Use:   "draw [BOARD|FILE|-]",
		Short: "Draw a board or its solution as SVG, PNG or GIF",
		Long:  drawHelp,
		Example: `  slide draw "8 6 7/2 5 4/3 0 1" -o solution.gif
  slide draw "8 6 7/2 5 4/3 0 1" --show steps -o steps.svg
  slide scramble 4x4 | slide draw --image photo.jpg -o scrambled.png`,
	}}
	d := addDrawFlags(f)
	f.cmd.Flags().StringVar(&d.image, "image", "", "cut the picture in `FILE` into the tiles")
	f.cmd.Flags().BoolVar(&d.style.Labels, "labels", false, "show the tiles' labels on the picture")
	f.cmd.Flags().StringVar(&d.font, "font", "", "a font `FILE` for labels that are not Latin, Greek or Cyrillic")
	f.addReading()
	f.addSolving()
	f.addMethod("solve in stages, which a sheet of steps shows")
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		return d.run(cmd.Context(), l, l.scene)
	}
	return f.cmd
}

// scene reads the one board, and solves it if the drawing needs that.
func (l *list) scene(ctx context.Context, d *drawing) (picture.Scene, error) {
	e, err := l.only(ctx)
	if err != nil {
		return picture.Scene{}, err
	}
	scene, err := picture.Tiles(e.Board, l.goalOf(&e))
	if err != nil || d.show == "board" {
		return scene, err
	}
	if least, err := e.Board.Manhattan(l.goalOf(&e)); err == nil && l.metricOf(&e) == slide.Single && least > picture.MaxMoves {
		return scene, fmt.Errorf("every solution has at least %d moves, and a picture takes up to %d; use --show board", least, picture.MaxMoves)
	}
	sol, err := l.solver.Solve(ctx, e.Board, l.optionsOf(&e)...)
	if err == nil {
		scene, err = picture.Solution(sol)
	}
	if err == nil && !sol.Optimal && sol.Stages == nil {
		l.noteUnproven(sol.Length, sol.LowerBound)
	}
	return scene, err
}

func (l *list) noteUnproven(length, bound int) {
	l.app.note("this solution of %d moves is not proven shortest: the bound is %d; --time gives the search longer", length, bound)
}

func (a *app) blocksDraw() *cobra.Command {
	f := newBlockFlags(&cobra.Command{
		Use:     "draw [PUZZLE|NAME|FILE|-]",
		Short:   "Draw a puzzle or its solution as SVG, PNG or GIF",
		Long:    drawHelp,
		Example: "  slide blocks draw huarong-dao -o klotski.gif\n  slide blocks draw rush-hour-hardest --show steps -o steps.svg",
		Args:    cobra.MaximumNArgs(1),
	}, nil).addReading()
	d := addDrawFlags(f.flags)
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.newBlockList(f, args)
		if err != nil {
			return err
		}
		return d.run(cmd.Context(), l.list, l.scene)
	}
	return f.cmd
}

// scene reads the one puzzle, and solves it if the drawing needs that.
func (l *blockList) scene(ctx context.Context, d *drawing) (picture.Scene, error) {
	e, err := l.only(ctx)
	var sol blocks.Solution
	if err == nil && d.show != "board" {
		sol, err = l.solver.Anytime().WithProgress(l.hearBlocks).Solve(ctx, e.Puzzle, l.metricOf(&e))
	}
	if err != nil {
		return picture.Scene{}, err
	}
	if sol.Found && !sol.Optimal {
		l.noteUnproven(len(sol.Moves), sol.LowerBound)
	}
	return picture.Blocks(e.Puzzle, sol.Moves...)
}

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
	"github.com/slide/slide/internal/puzzle"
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

// drawing gives a command the flags and the work of drawing.
func (a *app) drawing(f *flags) *drawing {
	d, set := &drawing{flags: f}, f.cmd.Flags()
	set.StringVarP(&d.output, "output", "o", "-", "write to `FILE`; - is standard output")
	f.choice(&d.format, "format", "by default the file's extension, or svg", append([]string{"auto"}, pictureFormats...))
	f.choice(&d.show, "show", "what to draw", []string{"auto", "board", "solution", "steps"})
	set.IntVar(&d.style.Cell, "cell", 0, "a cell's side in `PIXELS` (default 96, less for big boards and steps)")
	set.DurationVar(&d.style.Pace, "pace", 0, "the `TIME` that a move takes (default 300ms)")
	set.BoolVar(&d.style.Dark, "dark", false, "use colours for a dark page")
	set.StringVar(&d.font, "font", "", "a font `FILE` for labels that are not Latin, Greek or Cyrillic")
	f.addReading()
	f.addSolving()
	f.cmd.Long = drawHelp
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.newList(f, args)
		if err != nil {
			return err
		}
		scene, err := d.scene(cmd.Context(), l)
		l.stop()
		if err != nil {
			return err
		}
		return a.save(cmd.Context(), d.output, func(w io.Writer) error { return d.write(w, scene) })
	}
	return d
}

// settle works out the format and what to show, and finds any fault in the flags before time is spent on solving.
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
		d.style.Image, err = readFlagFile("--image", d.image, picture.Decode)
		if err != nil {
			return err
		}
	}
	if d.font != "" {
		d.style.Font, err = readFont(d.font)
		if err != nil {
			return err
		}
	}
	return d.style.Validate()
}

// scene reads the one puzzle, and solves it if the drawing needs that.
func (d *drawing) scene(ctx context.Context, l *list) (picture.Scene, error) {
	if err := d.settle(); err != nil {
		return picture.Scene{}, err
	}
	e, err := l.only(ctx)
	if err != nil {
		return picture.Scene{}, err
	}
	p := e.Puzzle()
	scene, err := p.Scene(nil)
	if err != nil || d.show == "board" {
		return scene, err
	}
	if tiles, ok := p.(*puzzle.Tiles); ok && p.Header().Metric == slide.Single.String() {
		if least, _ := tiles.Board.Manhattan(tiles.Goal()); least > picture.MaxMoves { // Scene has checked that the goal fits
			return scene, fmt.Errorf("every solution has at least %d moves, and a picture takes up to %d; use --show board",
				least, picture.MaxMoves)
		}
	}
	l.ask.Anytime = !l.ask.Optimal
	answer := p.Solve(ctx, l.ask)
	if answer.Err != nil {
		return scene, answer.Err
	}
	scene, err = answer.Scene()
	if err == nil && !answer.Optimal && l.ask.Method == "" {
		l.note("this solution of %d moves is not proven shortest: the bound is %d; --time gives the search longer",
			answer.Length, answer.LowerBound)
	}
	return scene, err
}

// maxFontFile has room for a collection of Chinese, Japanese and Korean fonts.
const maxFontFile = 128 << 20

func readFont(path string) ([]byte, error) {
	return readFlagFile("--font", path, func(r io.Reader) ([]byte, error) {
		file, err := io.ReadAll(io.LimitReader(r, maxFontFile+1))
		if len(file) > maxFontFile {
			err = errors.New("it is too long to be a font; use a .ttf, .otf or .ttc file")
		}
		return file, err
	})
}

// write writes a scene in the format that was asked for.
func (d *drawing) write(w io.Writer, scene picture.Scene) error {
	switch {
	case d.show == "steps" && d.format == "png":
		return scene.SheetPNG(w, d.style)
	case d.show == "steps":
		return scene.SheetSVG(w, d.style)
	case d.format == "png":
		return scene.PNG(w, d.style)
	case d.format == "gif":
		return scene.GIF(w, d.style)
	}
	return scene.SVG(w, d.style)
}

func (a *app) drawCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "draw [BOARD|FILE|-]",
		Short: "Draw a board or its solution as SVG, PNG or GIF",
		Example: `  slide draw "8 6 7/2 5 4/3 0 1" -o solution.gif
  slide draw "8 6 7/2 5 4/3 0 1" --show steps -o steps.svg
  slide scramble 4x4 | slide draw --image photo.jpg -o scrambled.png`,
	})
	d := a.drawing(f)
	f.cmd.Flags().StringVar(&d.image, "image", "", "cut the picture in `FILE` into the tiles")
	f.cmd.Flags().BoolVar(&d.style.Labels, "labels", false, "show the tiles' labels on the picture")
	f.addMethod("solve in stages, which a sheet of steps shows")
	return f.cmd
}

func (a *app) blocksDraw() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:     "draw [PUZZLE|NAME|FILE|-]",
		Short:   "Draw a puzzle or its solution as SVG, PNG or GIF",
		Example: "  slide blocks draw huarong-dao -o klotski.gif\n  slide blocks draw rush-hour-hardest --show steps -o steps.svg",
		Args:    cobra.MaximumNArgs(1),
	})
	a.drawing(f)
	return f.cmd
}

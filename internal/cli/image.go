package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/picture"
)

// maxFontFile has room for a collection of Chinese, Japanese and Korean fonts.
const maxFontFile = 128 << 20

func readPicture(flag, path string) (image.Image, error) {
	return readFlagFile(flag, path, picture.Decode)
}

func readFont(path string) ([]byte, error) {
	return readFlagFile("--font", path, func(r io.Reader) ([]byte, error) {
		file, err := io.ReadAll(io.LimitReader(r, maxFontFile+1))
		if len(file) > maxFontFile {
			err = errors.New("it is too long to be a font; use a .ttf, .otf or .ttc file")
		}
		return file, err
	})
}

// addImageFlags lets a command take its board from a picture. The board that is read stands
// in for the arguments, and the goal that goes with it for --goal.
func (a *app) addImageFlags(f *flags) {
	scrambled := f.cmd.Flags().String("image", "", "read the board from the screenshot in `FILE`")
	reference := f.cmd.Flags().String("reference", "", "the whole picture, in `FILE`, that --image was cut from")
	run := f.cmd.RunE
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *scrambled == "" && *reference == "":
			return run(cmd, args)
		case *reference == "":
			return errors.New("--image needs the whole picture to compare with; add --reference FILE")
		case *scrambled == "":
			return errors.New("--reference needs the scrambled picture; add --image FILE")
		case len(args) > 0:
			return errors.New("there is both a board and --image; give only one")
		}
		j, err := a.newJob(f)
		if err := cmp.Or(err, f.onlyFor(false, "boards in text", "gap", "input")); err != nil {
			return err
		}
		k := j.tiles()
		match, err := readImage(k, *scrambled, *reference)
		if err != nil {
			return err
		}
		f.size = report.Size(match.Board.Width(), match.Board.Height())
		if k.Width == 0 {
			a.note("the board is %s, at %v in the screenshot", f.size, match.Bounds)
		}
		if match.Goal != k.Goal {
			a.note("pieces that look alike share a label, and may end in each other's places")
		}
		if err := cmd.Flags().Set("goal", match.Goal.String()); err != nil {
			return err
		}
		return run(cmd, []string{match.Board.String()})
	}
}

func readImage(k *puzzle.TileKind, scrambledPath, referencePath string) (match picture.Match, err error) {
	scrambled, err := readPicture("--image", scrambledPath)
	if err != nil {
		return match, err
	}
	reference, err := readPicture("--reference", referencePath)
	if err != nil {
		return match, err
	}
	match, err = picture.Read(scrambled, reference, k.Width, k.Height, k.Goal)
	if len(match.Unsure) > 0 {
		command := "slide solve"
		if match.Goal != slide.GapLast() {
			command += fmt.Sprintf(" --goal %q", match.Goal)
		}
		err = fmt.Errorf("%w\nThe best guess, to correct and run: %s %q", err, command, match.Board)
	}
	return match, err
}

package cli

import (
	"bytes"
	"fmt"
	"image"
	"io"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/picture"
)

// addImageFlags lets a command be told that its input is a picture, and for tiles what to compare that with.
func (f *flags) addImageFlags() {
	f.cmd.Flags().StringVar(&f.screenshot, "image", "", "read the "+f.kind.noun+" from the picture in `FILE`, as for an argument")
	if f.kind == tileKind {
		f.cmd.Flags().String("reference", "", "the whole picture, in `FILE`, that the tiles were cut from")
	}
}

// isPicture reports whether an input is that of --image, or is a file or a pipe that begins as a picture does.
func (f *flags) isPicture(r io.Reader) bool {
	file, ok := r.(interface{ peek() []byte })
	if !ok {
		return false
	}
	_, format, _ := image.DecodeConfig(bytes.NewReader(file.peek()))
	return format != "" || f.screenshot != ""
}

// decodePicture refuses a picture that is too big to look for a board in, within --memory.
func (j *job) decodePicture(r io.Reader) (image.Image, error) {
	var start bytes.Buffer
	header, _, _ := image.DecodeConfig(io.TeeReader(r, &start)) // Decode explains a header that cannot be read
	need := puzzle.PixelCost*int64(header.Width)*int64(header.Height) + puzzle.SeeCost(image.Pt(header.Width, header.Height))
	if j.memory > 0 && need > j.memory {
		return nil, fmt.Errorf("a picture of %dx%d may take %s of memory; scale it down, or raise --memory",
			header.Width, header.Height, mem.Format(float64(need)))
	}
	return picture.Decode(io.MultiReader(&start, r))
}

// see returns the puzzle in a picture, and says what was read.
func (j *job) see(name string, r io.Reader) puzzle.Entry {
	if err := j.onlyFor(false, "boards in text", "gap", "input"); err != nil {
		return puzzle.Entry{Err: err}
	}
	var reference image.Image
	screenshot, err := j.decodePicture(r)
	if err == nil && j.isSet("reference") {
		reference, err = readFlagFile("--reference", given(j.cmd, "reference"), j.decodePicture)
	}
	if err != nil {
		return puzzle.Entry{Err: err}
	}
	s := j.solver.SeeEither(j.puzzles, screenshot, reference, false)
	switch {
	case s.Kind != j.kind.name:
		return puzzle.Entry{Err: j.kind.otherKind}
	case len(s.Unsure) > 0:
		return puzzle.Entry{Err: fmt.Errorf("%w\nThe best guess, to correct and run: %s", s.Err, j.solveCommandFor(s.Puzzle()))}
	case s.Err != nil:
		return puzzle.Entry{Err: s.Err}
	}
	h := s.Puzzle().Header()
	j.note("%s: the board is %s, at %v: %s", name, report.Size(h.Width, h.Height), s.Bounds, h.Board)
	if s.Alike {
		j.note("pieces that look alike share a label, and may end in each other's places")
	}
	return s.Entry
}

// solveCommandFor returns the command line that solves a puzzle.
func (j *job) solveCommandFor(p puzzle.Puzzle) string {
	h, command := p.Header(), j.kind.command+" solve"
	goal := h.Goal.String()
	if t, ok := p.(*puzzle.Tiles); ok {
		goal = t.Goal().String()
	}
	for _, flag := range [][2]string{{"rules", h.Rules}, {"goal", goal}, {"along", h.Along}, {"goal-means", h.GoalMeans}} {
		if flag[1] != "" && flag[1] != "last" {
			command += fmt.Sprintf(" --%s %q", flag[0], flag[1])
		}
	}
	return fmt.Sprintf("%s %q", command, h.Board)
}

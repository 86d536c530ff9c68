package picture

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

// maxReadCells bounds the matching, whose time grows with the cube of the cells.
const maxReadCells = 400

// Match is a board that was read from a picture.
type Match struct {
	// Board labels each piece as the goal labels its place in the reference.
	Board slide.Board
	// Goal is the goal that was given, unless some pieces are alike: no part of them differs
	// in the reference. Those then share a label, here and in Board, and are interchangeable.
	Goal slide.Goal
	// Unsure lists, in order, the cells that may have been misread.
	Unsure []int
	// Bounds is where the board's cells are in the scrambled picture.
	Bounds image.Rectangle
	// Stretched says that the pieces were cut from all of the reference, and not from the middle
	// that has the board's shape.
	Stretched bool
}

// Read finds the board that a screenshot shows, given the whole picture as a reference. The
// board may lie anywhere in it, seen straight on, and its gap must be of a plain colour. The two may
// differ in scale, brightness and compression, and there may be lines between the pieces. The goal
// says which piece is missing. The width and height are the board's, in cells; if both are 0 they
// are the goal's, or else worked out, up to 12 each.
//
// If any cell is in doubt, Read returns its best Match together with an error that names
// those cells. With any other error the Match is zero.
func Read(scrambled, reference image.Image, width, height int, goal slide.Goal) (Match, error) {
	if scrambled == nil || reference == nil {
		return Match{}, errors.New("a picture is missing; give both the scrambled one and the whole one")
	}
	whole, err := goal.Board(width, height)
	if err == nil {
		width, height, err = whole.Width(), whole.Height(), readable(scrambled, reference, whole)
	} else if width == 0 && height == 0 {
		smallest, _ := goal.Board(2, 2) // cannot fail, since this goal has no size of its own
		err = readable(scrambled, reference, smallest)
	}
	if err != nil {
		return Match{}, err
	}
	var best *fit
	consider := func(size image.Point, crop image.Rectangle, starts []layout) {
		whole, _ := goal.Board(size.X, size.Y) // a goal with a size of its own is only tried at that size
		if readable(scrambled, reference, whole) != nil {
			return
		}
		if f := newFit(scrambled, reference, whole, crop, starts); best == nil || f.misfit() < best.misfit() {
			best = f
		}
	}
	if width > 0 {
		consider(image.Pt(width, height), scrambled.Bounds(), layouts)
	}
	if best == nil || !best.convincing() {
		for _, s := range locate(scrambled, reference, width, height) {
			crop, starts := s.surroundings(scrambled.Bounds())
			consider(s.size, crop, starts)
			if best != nil && best.convincing() {
				break
			}
		}
	}
	if best == nil || width == 0 && 2*len(best.strangers()) > len(best.open) {
		return Match{}, option.Errorf("no grid of the reference's pieces was found; " +
			"check that it is the same picture, crop the screenshot to the board, and give {WithSize}")
	}
	return best.read(reference, goal)
}

// read labels the cells, and says which are in doubt.
func (m *fit) read(reference image.Image, goal slide.Goal) (match Match, err error) {
	whole, cells := m.whole, m.open
	labels := make([]string, len(cells))
	for i, cell := range cells {
		labels[i] = whole.Tile(cell)
	}
	pixels := sync.OnceValue(func() *fullSize { return newFullSize(reference, m.part, whole.Width(), whole.Height()) })
	merged := m.merge(labels, func(p, q int) bool { return pixels().alike(cells[p], cells[q]) })
	contested := m.settle(cells, merged)

	start, end := whole.Tiles(), whole.Tiles()
	for i, cell := range cells {
		start[cell], end[cell] = merged[m.pieceOn[i]], merged[i]
	}
	match = Match{Goal: goal, Bounds: m.bounds(), Stretched: m.part != centre(reference.Bounds(), whole.Width(), whole.Height())}
	match.Board, err = slide.NewLabelled(slices.Collect(slices.Chunk(start, whole.Width())))
	if err != nil {
		return Match{}, err
	}
	if !slices.Equal(merged, labels) {
		whole, err = slide.NewLabelled(slices.Collect(slices.Chunk(end, whole.Width())))
		if err != nil {
			return Match{}, err
		}
		match.Goal = slide.GoalOf(whole)
	}

	strangers := m.strangers()
	for _, i := range slices.Compact(slices.Sorted(slices.Values(append(contested, strangers...)))) {
		match.Unsure = append(match.Unsure, cells[i])
	}
	if len(match.Unsure) == 0 {
		return match, nil
	}
	doubt := errors.New("the pieces are too much alike; use a larger or sharper picture, or type the board")
	if len(strangers) > 0 {
		doubt = errors.New("not every piece is in the reference; check the size and the goal, and crop both pictures to the board")
	}
	err = fmt.Errorf("the match is unsure at %s: %w", places(match.Unsure, whole.Width()), doubt)
	return match, err
}

func readable(scrambled, reference image.Image, whole slide.Board) error {
	switch {
	case whole.Cells() == 0:
		return errors.New("the goal has no cells; make it from a board")
	case whole.Cells() > maxReadCells:
		return fmt.Errorf("a board of %d cells is too big to read from a picture; the most is %d", whole.Cells(), maxReadCells)
	case slices.Contains(whole.Tiles(), slide.Wildcard):
		return errors.New("a goal with wildcards does not say where each piece belongs; give every tile a label")
	}
	least := image.Pt(whole.Width(), whole.Height()).Mul(patchSide)
	for _, img := range []image.Image{scrambled, reference} {
		if size := img.Bounds().Size(); size.X < least.X || size.Y < least.Y {
			return fmt.Errorf("a picture of %dx%d pixels is too small for a %dx%d board; use one of at least %dx%d",
				size.X, size.Y, whole.Width(), whole.Height(), least.X, least.Y)
		}
	}
	return nil
}

// places names the first few of some cells, counting from 1.
func places(cells []int, width int) string {
	const most = 6
	var names []string
	for _, cell := range cells[:min(len(cells), most)] {
		names = append(names, fmt.Sprintf("row %d column %d", cell/width+1, cell%width+1))
	}
	if len(cells) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(cells)-most)
	}
	return strings.Join(names, ", ")
}

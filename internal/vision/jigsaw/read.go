// Package jigsaw reads a board whose tiles are the pieces of a picture, by comparing a screenshot of it with
// a reference that shows the picture whole.
//
// Straight edges propose where the board lies and how many cells it has (edges.go), and a rough comparison with
// the reference ranks the proposals (locate.go). At the best few, the pieces are assigned to the cells (match.go)
// and the grid is fitted to that assignment (fit.go). Pieces that do not differ share a label (alike.go), and
// those that differ little are compared in close-up (closeup.go).
package jigsaw

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

// maxCells bounds the matching, whose time grows with the cube of the cells.
const maxCells = 400

// A Reading is a board that was read, and how sure that is.
type Reading struct {
	// Board and Goal give pieces that are alike the same label.
	Board slide.Board
	Goal  slide.Goal
	// Bounds is where the cells are in the scrambled picture, and Part is where the pieces are in the reference.
	Bounds, Part image.Rectangle
	// Unsure lists, in order, the cells that may have been misread. If there are any, Doubt says why.
	Unsure []int
	Doubt  error
}

// Read finds the board in a screenshot. If the width and height are 0 they are the goal's, or else worked out.
func Read(scrambled, reference image.Image, width, height int, goal slide.Goal) (Reading, error) {
	whole, err := goal.Board(width, height)
	if err == nil {
		width, height, err = whole.Width(), whole.Height(), readable(scrambled, reference, whole)
	} else if width == 0 && height == 0 {
		smallest, _ := goal.Board(2, 2) // cannot fail, since this goal has no size of its own
		err = readable(scrambled, reference, smallest)
	}
	if err != nil {
		return Reading{}, err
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
		return Reading{}, option.Errorf("no grid of the reference's pieces was found; " +
			"check that it is the same picture, crop the screenshot to the board, and give {WithSize}")
	}
	return best.read(reference, goal)
}

// read labels the cells, and says which are in doubt.
func (m *fit) read(reference image.Image, goal slide.Goal) (match Reading, err error) {
	whole, cells := m.whole, m.open
	labels := make([]string, len(cells))
	for i, cell := range cells {
		labels[i] = whole.Tile(cell)
	}
	pixels := sync.OnceValue(func() *fullSize { return newFullSize(reference, m.wanted.bounds(), whole.Width(), whole.Height()) })
	merged := m.merge(labels, func(p, q int) bool { return pixels().alike(cells[p], cells[q]) })
	contested := m.settle(merged)

	start, end := whole.Tiles(), whole.Tiles()
	for i, cell := range cells {
		start[cell], end[cell] = merged[m.pieceOn[i]], merged[i]
	}
	match = Reading{Goal: goal, Bounds: m.seen.bounds(), Part: m.wanted.bounds()}
	match.Board, err = slide.NewLabelled(slices.Collect(slices.Chunk(start, whole.Width())))
	if err != nil {
		return Reading{}, err
	}
	if !slices.Equal(merged, labels) {
		whole, err = slide.NewLabelled(slices.Collect(slices.Chunk(end, whole.Width())))
		if err != nil {
			return Reading{}, err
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
	match.Doubt = errors.New("the pieces are too much alike; use a larger or sharper picture, or type the board")
	if len(strangers) > 0 {
		match.Doubt = errors.New("not every piece is in the reference; check the size and the goal, and crop both pictures to the board")
	}
	return match, nil
}

func readable(scrambled, reference image.Image, whole slide.Board) error {
	switch {
	case whole.Cells() == 0:
		return errors.New("the goal has no cells; make it from a board")
	case whole.Cells() > maxCells:
		return fmt.Errorf("a board of %d cells is too big to read from a picture; the most is %d", whole.Cells(), maxCells)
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

// Package jigsaw reads a board whose tiles are the pieces of a picture, by comparing a screenshot of it with
// a reference that shows the picture whole.
//
// Straight edges propose where the board lies and how many cells it has (edges.go), and a rough comparison with
// the reference ranks the proposals (locate.go). At the best few, the pieces are assigned to the cells (match.go)
// and the grid is fitted to that assignment (fit.go), which leaves the missing piece over (missing.go). If no fit
// convinces, the picture is looked for within the reference too (frames.go). Pieces that do not differ share a label
// (alike.go), and those that differ little are compared in close-up (closeup.go).
package jigsaw

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

// maxCells bounds the matching, whose time grows with the cube of the cells.
const maxCells = 400

// Read finds the board in a screenshot. If the width and height are 0 they are the goal's, or else worked out.
func Read(scrambled, reference image.Image, width, height int, goal slide.Goal) (Reading, error) {
	whole, err := goal.Board(width, height)
	if err == nil {
		width, height, err = whole.Width(), whole.Height(), readable(whole, scrambled.Bounds(), reference.Bounds())
	} else if width == 0 && height == 0 {
		smallest, _ := goal.Board(2, 2) // cannot fail, since this goal has no size of its own
		err = readable(smallest, scrambled.Bounds(), reference.Bounds())
	}
	if err != nil {
		return Reading{}, err
	}
	s := search{scrambled: scrambled, reference: reference, goal: goal}
	s.run(image.Pt(width, height))
	best := s.best
	if best == nil || width == 0 && 2*len(best.strangers()) > len(best.open) {
		return Reading{}, option.Errorf("no grid of the reference's pieces was found; " +
			"check that it is the same picture, crop the screenshot to the board, and give {WithSize}")
	}
	r, err := best.read(reference, goal)
	if err != nil {
		return r, err
	}
	// Any region that two pictures have in common looks like a solved board that was cut from just that region.
	solved, _ := r.Goal.For(r.Board) // the board was read for this goal
	all := reference.Bounds()
	if r.Doubt == nil && r.Board.String() == solved.String() && r.Part.Dx() < all.Dx()*9/10 && r.Part.Dy() < all.Dy()*9/10 {
		r.Doubt, r.Unsure = errCommon, r.Board.Gaps()
	}
	return r, nil
}

var errCommon = errors.New("a part of the two pictures is the same, but may be no puzzle; " +
	"check that the reference is the solved one")

// readable returns an error if a board with some goal cannot be read from pictures with some bounds.
func readable(whole slide.Board, pictures ...image.Rectangle) error {
	switch {
	case whole.Cells() == 0:
		return errors.New("the goal has no cells; make it from a board")
	case whole.Cells() > maxCells:
		return fmt.Errorf("a board of %d cells is too big to read from a picture; the most is %d", whole.Cells(), maxCells)
	case slices.Contains(whole.Tiles(), slide.Wildcard):
		return errors.New("a goal with wildcards does not say where each piece belongs; give every tile a label")
	}
	least := image.Pt(whole.Width(), whole.Height()).Mul(patchSide)
	for _, bounds := range pictures {
		if size := bounds.Size(); size.X < least.X || size.Y < least.Y {
			return fmt.Errorf("a picture of %dx%d pixels is too small for a %dx%d board; use one of at least %dx%d",
				size.X, size.Y, whole.Width(), whole.Height(), least.X, least.Y)
		}
	}
	return nil
}

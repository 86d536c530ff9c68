package picture

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/slide/slide"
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
}

// Read finds the board that a scrambled picture shows, given the whole picture as a
// reference. The scrambled one must be cropped closely to the board, and its gap must be
// of a plain colour. The two may differ in scale, brightness and compression, and there may be
// lines between the pieces. The width and height are the board's, in cells, and the goal says
// which piece is missing.
//
// If any cell is in doubt, Read returns its best Match together with an error that names
// those cells. With any other error the Match is zero.
func Read(scrambled, reference image.Image, width, height int, goal slide.Goal) (Match, error) {
	whole, err := goal.Board(width, height)
	if err != nil {
		return Match{}, err
	}
	if err := readable(scrambled, reference, whole); err != nil {
		return Match{}, err
	}
	var (
		cells   []int // all but the walls
		labels  []string
		missing []bool
	)
	for cell, label := range whole.Tiles() {
		if label != slide.Wall {
			cells, labels, missing = append(cells, cell), append(labels, label), append(missing, label == slide.Gap)
		}
	}
	m := bestFit(scrambled, reference, whole.Width(), whole.Height(), cells, missing)
	pixels := sync.OnceValue(func() *fullSize { return newFullSize(reference, m.part, whole.Width(), whole.Height()) })
	merged := m.merge(labels, func(p, q int) bool { return pixels().alike(cells[p], cells[q]) })
	contested := m.settle(cells, merged)

	start, end := whole.Tiles(), whole.Tiles()
	for i, cell := range cells {
		start[cell], end[cell] = merged[m.pieceOn[i]], merged[i]
	}
	match := Match{Goal: goal}
	if match.Board, err = slide.NewLabelled(slices.Collect(slices.Chunk(start, whole.Width()))); err != nil {
		return Match{}, err
	}
	if !slices.Equal(merged, labels) {
		if whole, err = slide.NewLabelled(slices.Collect(slices.Chunk(end, whole.Width()))); err != nil {
			return Match{}, err
		}
		match.Goal = slide.GoalOf(whole)
	}

	strangers := m.strangers()
	for _, i := range slices.Compact(slices.Sorted(slices.Values(append(contested, strangers...)))) {
		match.Unsure = append(match.Unsure, cells[i])
	}
	switch {
	case len(strangers) > 0:
		err = fmt.Errorf("the match is unsure at %s: not every piece is in the reference; check the size and the goal, and crop the picture to the board",
			places(match.Unsure, whole.Width()))
	case len(match.Unsure) > 0:
		err = fmt.Errorf("the match is unsure at %s: the pieces are too much alike; use a larger or sharper picture, or type the board",
			places(match.Unsure, whole.Width()))
	}
	return match, err
}

func readable(scrambled, reference image.Image, whole slide.Board) error {
	switch {
	case scrambled == nil || reference == nil:
		return errors.New("a picture is missing; give both the scrambled one and the whole one")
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

// layouts are the ways in which games commonly lay pieces out. The last is a [Scene]'s.
var layouts = []layout{framed(0, 0), framed(0, 0.05), framed(0.05, 0.05), framed(0.08, 0), framed(0.3, 0), framed(rim, 0)}

// fit is a matching, and where in the two pictures its cells and pieces lie.
type fit struct {
	*matching
	seen, wanted *sums           // of the scrambled picture and the reference
	layout       layout          // of the scrambled picture
	part         image.Rectangle // of the reference
}

// bestFit tries each layout, on the reference both stretched and cropped to the
// board's shape, and improves on the best.
func bestFit(scrambled, reference image.Image, w, h int, cells []int, missing []bool) (best fit) {
	seen := newSums(scrambled, scrambled.Bounds(), w, h)
	cut := func(l layout) []patch { return seen.cut(cells, l) }
	for _, part := range slices.Compact([]image.Rectangle{reference.Bounds(), centre(reference.Bounds(), w, h)}) {
		wanted := newSums(reference, part, w, h)
		pieces := wanted.cut(cells, layout{})
		for _, l := range layouts {
			if m := newMatching(cut(l), pieces, missing); best.matching == nil || m.total() < best.total() {
				best = fit{m, seen, wanted, l, part}
			}
		}
	}
	best.layout = best.align(best.align(best.layout, cut), cut) // the first may have mended the assignment
	return best
}

// settle returns the cells that could have a piece with another label, after a closer look
// if there are any. That look may change the assignment.
func (f fit) settle(cells []int, labels []string) []int {
	if len(f.contested(labels, func(_, _ int) bool { return false })) == 0 {
		return nil
	}
	return f.lookCloser(labels, f.seen.sights(cells, f.layout), f.wanted.closeUps(cells, layout{}, 0, f.light))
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

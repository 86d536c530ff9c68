package jigsaw

import (
	"image"

	"github.com/slide/slide"
)

// layouts are the ways in which games commonly lay pieces out, in a picture that is cropped to the
// board. The last is that of slide's own drawings.
var layouts = []layout{framed(0, 0), framed(0, 0.05), framed(0.05, 0.05), framed(0.08, 0), framed(0.3, 0), framed(0.18, 0)}

// surroundings returns a crop that has a site and a little of what is round it, and the likely layouts within
// that crop. A site's edges are those of the outer pieces, which may stop short of their cells.
func (s site) surroundings(frame image.Rectangle) (crop image.Rectangle, starts []layout) {
	w, h := float64(s.bounds.Dx())/float64(s.size.X), float64(s.bounds.Dy())/float64(s.size.Y)
	crop = s.bounds.Inset(-int(0.2 * min(w, h))).Intersect(frame)
	before, after := s.bounds.Min.Sub(crop.Min), crop.Max.Sub(s.bounds.Max)
	for _, l := range [][2]float64{{0, 0}, {0.03, 0}, {0.03, 0.03}, {0, 0.03}} {
		short, gutter := l[0], l[1]
		left, top := float64(before.X)/w-short, float64(before.Y)/h-short
		right, bottom := float64(after.X)/w-short, float64(after.Y)/h-short
		starts = append(starts, layout{left, top, right, bottom, gutter})
	}
	return crop, starts
}

// fit is a matching, and where in the two pictures its cells and pieces lie.
type fit struct {
	*matching
	whole        slide.Board
	open         []int // the cells that are no walls
	seen, wanted grid  // in the scrambled picture, and in the reference
}

// newFit tries each of some layouts with each part of the reference that may have been cut up, and refines the best.
func newFit(scrambled, reference image.Image, whole slide.Board, crop image.Rectangle, starts []layout) *fit {
	f := &fit{whole: whole}
	var missing []bool
	for cell, label := range whole.Tiles() {
		if label != slide.Wall {
			f.open, missing = append(f.open, cell), append(missing, label == slide.Gap)
		}
	}
	size := image.Pt(whole.Width(), whole.Height())
	seen := newGrid(scrambled, crop, size)
	for _, part := range fittings(reference.Bounds(), size) {
		wanted := newGrid(reference, part, size)
		pieces := wanted.cut(f.open)
		for _, l := range starts {
			m := newMatching(seen.with(l).cut(f.open), pieces, missing)
			if f.matching == nil || m.total() < f.total() {
				f.matching, f.seen, f.wanted = m, seen.with(l), wanted
			}
		}
	}
	for range 2 { // the first round may change which piece is on which cell
		f.alignCells()
	}
	return f
}

// alignCells moves the grid in the scrambled picture to make the cells most like the pieces that they were
// given, and then assigns the pieces again.
func (f *fit) alignCells() {
	f.seen = f.seen.aligned(func(g grid) (total float64) {
		cells := g.cut(f.open)
		for c, p := range f.pieceOn {
			total += f.cost(&cells[c], p)
		}
		return total
	})
	f.cells = f.seen.cut(f.open)
	f.refine()
}

// misfit ranks fits, even of different sizes; the lower the better. One with no strangers beats any that has some.
func (f *fit) misfit() float64 {
	return f.total()/float64(len(f.open)) + barred*float64(min(1, len(f.strangers())))
}

// convincing reports whether a fit is so close that no other site need be tried.
func (f *fit) convincing() bool {
	var detail float64
	for p := range f.pieces {
		detail += f.pieces[p].detail()
	}
	return f.misfit() < 4+0.03*detail/float64(len(f.pieces))
}

// settle returns the cells whose piece is in doubt. If the patches leave any such, it first compares
// close-ups, which may change the assignment.
func (f *fit) settle(labels []string) []int {
	if len(f.contested(labels, func(_, _ int) bool { return false })) == 0 {
		return nil
	}
	return f.lookCloser(labels, f.seen.sights(f.open), f.wanted.closeUps(f.open, 0, f.light))
}

package jigsaw

import (
	"image"

	"github.com/slide/slide"
)

// layouts are the ways in which games commonly lay pieces out, in a picture that is cropped to the
// board. The last is that of slide's own drawings.
var layouts = []layout{
	bordered(0, 0), bordered(0, 0.05), bordered(0.05, 0.05), bordered(0.08, 0), bordered(0.3, 0), bordered(0.18, 0),
}

// surroundings returns a crop of a picture that has a board and a little of what is round it, and the likely layouts
// within that crop. The first has the board just where it was given. In the others its edges are taken for those of
// the outer pieces, which stop short of their cells, or there are gutters.
func surroundings(e extent, picture image.Rectangle) (crop image.Rectangle, starts []layout) {
	board, size := e.bounds, e.size
	w, h := float64(board.Dx())/float64(size.X), float64(board.Dy())/float64(size.Y)
	crop = board.Inset(-int(0.2 * min(w, h))).Intersect(picture)
	before, after := board.Min.Sub(crop.Min), crop.Max.Sub(board.Max)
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
	framed       bool  // whether the pieces lie in a frame, and the reference has more in it
}

// newFit tries each of some layouts with each part of a frame of the reference that may have been cut up, and refines the best.
func newFit(scrambled, reference image.Image, whole slide.Board, crop, frame image.Rectangle, starts []layout) *fit {
	f := &fit{whole: whole, framed: frame != reference.Bounds()}
	var missing []bool
	for cell, label := range whole.Tiles() {
		if label != slide.Wall {
			f.open, missing = append(f.open, cell), append(missing, label == slide.Gap)
		}
	}
	size := image.Pt(whole.Width(), whole.Height())
	seen := newGrid(scrambled, crop, size)
	for _, part := range fittings(frame, size) {
		wanted := newGrid(reference, part, size)
		pieces := wanted.cut(f.open)
		for _, l := range starts {
			m := newMatching(seen.with(l).cut(f.open), pieces, missing)
			if f.matching == nil || m.total() < f.total() {
				f.matching, f.seen, f.wanted = m, seen.with(l), wanted
			}
		}
	}
	f.alignCells()
	f.alignCells() // again, since the first may change which piece is on which cell
	// A grid that is out of line could make the wrong piece seem missing, so the goal has been believed until now.
	if f.findMissing() {
		f.alignCells()
	}
	if f.framed {
		f.alignPieces(reference)
	}
	f.findMissing()
	return f
}

// alignPieces moves the grid in the reference, since a frame may take in a border, or leave out half a grid line.
// A frame is often exact, so it stays unless moving it gains much.
func (f *fit) alignPieces(reference image.Image) {
	size, cells := f.wanted.size, float64(len(f.open))
	crop, starts := surroundings(extent{f.wanted.crop, size}, reference.Bounds())
	trial, m := *f, *f.matching
	trial.matching = &m
	trial.wanted = newGrid(reference, crop, size).with(starts[0])
	for range 2 {
		trial.wanted = trial.wanted.aligned(func(g grid) float64 {
			if g.layout.gutter > 0 {
				return barred // the cells' own gutter does the same, and this one would blur where the pieces end
			}
			return m.mismatch(m.cells, m.lighted(g.cut(f.open)))
		})
		m.pieces = trial.wanted.cut(f.open)
		m.refine()
		trial.alignCells()
	}
	if handicapped(trial.total()/cells)+1 < f.total()/cells {
		*f = trial
	}
}

// alignCells moves the grid in the scrambled picture to make the cells most like the pieces that they were
// given, and then assigns the pieces again.
func (f *fit) alignCells() {
	f.seen = f.seen.aligned(func(g grid) float64 { return f.mismatch(g.cut(f.open), f.lit) })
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
	contested := f.contested(labels, func(_, _ int) bool { return false })
	// In a screenshot of the solved puzzle, the edges of a piece show grid lines that do not move with it.
	if len(contested) == 0 || f.referenceShowsGap() {
		return contested
	}
	return f.lookCloser(labels, f.seen.sights(f.open), f.wanted.closeUps(f.open, 0, f.light))
}

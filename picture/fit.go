package picture

import (
	"image"
	"math"

	"github.com/slide/slide"
)

// layouts are the ways in which games commonly lay pieces out, in a picture that is cropped to the
// board. The last is a [Scene]'s.
var layouts = []layout{framed(0, 0), framed(0, 0.05), framed(0.05, 0.05), framed(0.08, 0), framed(0.3, 0), framed(rim, 0)}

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
	open         []int           // the cells that are no walls
	seen, wanted *sums           // the scrambled picture, and the reference
	crop         image.Rectangle // the part of the scrambled picture that is looked at
	layout       layout          // where the cells lie within the crop
	part         image.Rectangle // the part of the reference that was cut into pieces
}

// newFit tries each of some layouts with each part of the reference that may have been cut up, and refines the best.
func newFit(scrambled, reference image.Image, whole slide.Board, crop image.Rectangle, starts []layout) *fit {
	f := &fit{whole: whole, crop: crop, seen: newSums(scrambled, crop, whole.Width(), whole.Height())}
	var missing []bool
	for cell, label := range whole.Tiles() {
		if label != slide.Wall {
			f.open, missing = append(f.open, cell), append(missing, label == slide.Gap)
		}
	}
	cut := func(l layout) []patch { return f.seen.cut(f.open, l) }
	for _, part := range fittings(reference.Bounds(), whole.Width(), whole.Height()) {
		wanted := newSums(reference, part, whole.Width(), whole.Height())
		pieces := wanted.cut(f.open, layout{})
		for _, l := range starts {
			if m := newMatching(cut(l), pieces, missing); f.matching == nil || m.total() < f.total() {
				f.matching, f.wanted, f.layout, f.part = m, wanted, l, part
			}
		}
	}
	f.layout = f.align(f.align(f.layout, cut), cut) // twice, since the first may change which piece is on which cell
	return f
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

// bounds returns where the cells are in the scrambled picture.
func (f *fit) bounds() image.Rectangle {
	l := f.layout
	w := float64(f.crop.Dx()) / (l.left + float64(f.whole.Width()) + l.right)
	h := float64(f.crop.Dy()) / (l.top + float64(f.whole.Height()) + l.bottom)
	pixels := func(x, y float64) image.Point { return image.Pt(int(math.Round(x*w)), int(math.Round(y*h))) }
	cells := image.Rectangle{Min: f.crop.Min.Add(pixels(l.left, l.top)), Max: f.crop.Max.Sub(pixels(l.right, l.bottom))}
	return cells.Intersect(f.crop)
}

// settle returns the cells whose piece is in doubt. If the patches leave any such, it first compares
// close-ups, which may change the assignment.
func (f *fit) settle(cells []int, labels []string) []int {
	if len(f.contested(labels, func(_, _ int) bool { return false })) == 0 {
		return nil
	}
	return f.lookCloser(labels, f.seen.sights(cells, f.layout), f.wanted.closeUps(cells, layout{}, 0, f.light))
}

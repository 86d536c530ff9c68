package jigsaw

import (
	"image"
	"image/draw"
	"math"
	"slices"
)

// grain is the most levels by which a pixel may differ between pieces that are alike. It
// allows for dithering and light compression.
const grain = 12

// fullSize compares the pieces of a whole picture pixel by pixel, out to their edges.
type fullSize struct {
	picture       *image.RGBA
	columns, rows int
	// telltales are the places in a piece where some pair has differed. They are tried
	// first, or many pieces that differ by a speck would be scanned once for each pair.
	telltales []image.Point
}

func newFullSize(img image.Image, part image.Rectangle, columns, rows int) *fullSize {
	onWhite := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(onWhite, onWhite.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(onWhite, onWhite.Rect, img, part.Min, draw.Over)
	return &fullSize{picture: onWhite, columns: columns, rows: rows}
}

// alike reports whether no part of the pieces on two cells differs.
func (f *fullSize) alike(a, b int) bool { return f.repeats(a, b) && f.repeats(b, a) }

// repeats reports whether every pixel of one piece is at the same place in another. Unless
// a cell is a whole number of pixels, that place lies between some of the other's pixels, and
// any colour between theirs will do.
func (f *fullSize) repeats(a, b int) bool {
	size := f.picture.Rect.Size()
	columns := pairPixels(size.X, f.columns, a%f.columns, b%f.columns)
	rows := pairPixels(size.Y, f.rows, a/f.columns, b/f.columns)
	differs := func(at image.Point) bool {
		if at.X >= len(columns) || at.Y >= len(rows) {
			return false
		}
		x, y, pixel := columns[at.X], rows[at.Y], f.picture.PixOffset
		own := pixel(x.own, y.own)
		nw, ne, sw, se := pixel(x.before, y.before), pixel(x.after, y.before), pixel(x.before, y.after), pixel(x.after, y.after)
		for c := range 3 {
			levels := f.picture.Pix[c:]
			least, most := min(levels[nw], levels[ne], levels[sw], levels[se]), max(levels[nw], levels[ne], levels[sw], levels[se])
			if level := int(levels[own]); level < int(least)-grain || level > int(most)+grain {
				return true
			}
		}
		return false
	}
	if slices.ContainsFunc(f.telltales, differs) {
		return false
	}
	for y := range rows {
		for x := range columns {
			if differs(image.Pt(x, y)) {
				f.telltales = append(f.telltales, image.Pt(x, y))
				return false
			}
		}
	}
	return true
}

// pixelPair is a pixel of one piece along an axis, and those of another on either side of
// the same place.
type pixelPair struct{ own, before, after int }

// pairPixels pairs the pixels of parts a and b of a length that is cut into equal parts. A
// pixel belongs to the part that holds its centre.
func pairPixels(length, parts, a, b int) []pixelPair {
	first := func(part int) int { return (2*part*length + parts - 1) / (2 * parts) }
	inB := func(pixel int) int { return max(first(b), min(first(b+1)-1, pixel)) }
	shift := float64((b-a)*length) / float64(parts)
	pairs := make([]pixelPair, first(a+1)-first(a))
	for i := range pairs {
		own := first(a) + i
		pairs[i] = pixelPair{own, inB(own + int(math.Floor(shift))), inB(own + int(math.Ceil(shift)))}
	}
	return pairs
}

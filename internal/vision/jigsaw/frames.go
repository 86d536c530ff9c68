package jigsaw

// A reference may have more in it than the picture: a margin, a title bar, or the window round a solved puzzle.
// The picture then shows itself as a rectangle with an edge along each side. This file proposes such frames.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/plane"
)

// frames returns the largest rectangles of a picture whose sides lie on edges, the largest first. The whole
// picture is not among them.
func (s *survey) frames() (all []image.Rectangle) {
	const most = 150
	xs, ys := s.upright.peaks(), s.level.peaks()
	least := 0.0 // once there are enough frames, the area of the smallest
	for i, top := range ys {
		for _, bottom := range slices.Backward(ys[i+1:]) {
			all = append(all, s.framesBetween(top, bottom, xs, least)...)
			if len(all) > 2*most {
				all = largest(all, most)
			}
			if len(all) == most {
				least = area(slices.MinFunc(all, byArea))
			}
		}
	}
	all = largest(all, most)
	for i := range all {
		all[i] = s.original(all[i])
	}
	return slices.DeleteFunc(all, func(r image.Rectangle) bool { return r == s.bounds })
}

// framesBetween returns the frames of more than some area that have a given top and bottom, and sides at any of some places.
func (s *survey) framesBetween(top, bottom int, xs []int, least float64) (all []image.Rectangle) {
	// A side need not be all edge, since a gap or a piece may have the colour of what lies beside it.
	const leastShare, leastMeanShare = 0.55, 0.8
	upright := func(x int) float64 { return s.upright.share(float64(x), 0, top, bottom) }
	xs = slices.DeleteFunc(slices.Clone(xs), func(x int) bool { return upright(x) < leastShare })
	for i, left := range xs {
		for _, right := range xs[i+1:] {
			frame := image.Rect(left, top, right, bottom)
			if area(frame) <= least || min(frame.Dx(), frame.Dy()) < 2*leastCell {
				continue
			}
			above, below := s.level.share(float64(top), 0, left, right), s.level.share(float64(bottom), 0, left, right)
			if min(above, below) >= leastShare && (above+below+upright(left)+upright(right))/4 >= leastMeanShare {
				all = append(all, frame)
			}
		}
	}
	return all
}

// largest returns so many of the largest frames, and only one of any that are nearly the same.
func largest(frames []image.Rectangle, most int) []image.Rectangle {
	slices.SortStableFunc(frames, func(a, b image.Rectangle) int { return byArea(b, a) })
	return distinct(frames, most, func(a, b image.Rectangle) bool { return within(a, b, a.Dx()/100) })
}

func byArea(a, b image.Rectangle) int { return cmp.Compare(area(a), area(b)) }

func area(r image.Rectangle) float64 { return float64(r.Dx()) * float64(r.Dy()) }

// within reports whether no side of one rectangle is more than some pixels from that of another.
func within(a, b image.Rectangle, pixels int) bool {
	return a.In(b.Inset(-pixels)) && b.In(a.Inset(-pixels))
}

// snapped moves each side of a frame to the sharpest step in colour that is near it. A survey may be a pixel or more
// out, and one line of the margin would make the outer pieces differ from their like.
func snapped(img image.Image, frame image.Rectangle) image.Rectangle {
	bounds := img.Bounds()
	reach := 1 + max(bounds.Dx(), bounds.Dy())/surveyedSide
	// snap returns how far to move a side, which is given as a rectangle of no thickness, along a unit step.
	snap := func(from, to, step image.Point) (best int) {
		var sharpest float64
		for by := -reach; by <= reach; by++ {
			after := image.Rectangle{Min: from, Max: to.Add(step)}.Add(step.Mul(by))
			before := after.Sub(step)
			if !before.In(bounds) || !after.In(bounds) {
				return 0
			}
			if contrast := contrast(img, before, after); contrast > sharpest {
				best, sharpest = by, contrast
			}
		}
		return best
	}
	right, down := image.Pt(1, 0), image.Pt(0, 1)
	topRight, bottomLeft := image.Pt(frame.Max.X, frame.Min.Y), image.Pt(frame.Min.X, frame.Max.Y)
	return image.Rectangle{
		Min: frame.Min.Add(image.Pt(snap(frame.Min, bottomLeft, right), snap(frame.Min, topRight, down))),
		Max: frame.Max.Add(image.Pt(snap(topRight, frame.Max, right), snap(bottomLeft, frame.Max, down))),
	}
}

// contrast returns the total difference in colour between two lines of pixels, over some stretches of them.
func contrast(img image.Image, a, b image.Rectangle) (total float64) {
	stretches := image.Pt(32, 32)
	p, q := pixelsOf(plane.Reduce(img, a, stretches)), pixelsOf(plane.Reduce(img, b, stretches))
	for i := range p.Pix {
		total += math.Abs(float64(p.Pix[i]) - float64(q.Pix[i]))
	}
	return total
}

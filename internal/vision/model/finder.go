package model

import (
	"math"

	"github.com/slide/slide/internal/vision/network"
	"github.com/slide/slide/internal/vision/plane"
)

// A finder's outputs, for each square of FinderStride pixels.
const (
	Nearness = iota // to the middle of a thing, which falls off as a bell curve does
	OffsetX         // from the square's middle to the thing's, over a range of OffsetRange pixels
	OffsetY
	Size // of the thing, over a range in which it doubles twice
	FinderOutputs

	FinderStride = 4
	OffsetRange  = 16
)

// A Finder finds things of one kind, if their size in pixels is within its range.
type Finder struct {
	Least, Most float64
	network     func() network.Network
}

var (
	// Numbers finds numbers of one or two digits. Their size is their height.
	Numbers = Finder{7, 16, embedded("number-finder")}
	// Cells finds the cells of a block puzzle, empty or not. Their size is their side.
	Cells = Finder{10, 17, embedded("cell-finder")}
)

// Middling returns the size at the middle of the range.
func (f *Finder) Middling() float64 { return math.Sqrt(f.Least * f.Most) }

// A Spot is a thing that was found.
type Spot struct {
	At             plane.Point
	Size, Nearness float64
}

// Find returns the things in a picture that are of the right size when so many of its pixels are taken for one.
func (f *Finder) Find(p *plane.Picture, shrink float64) (spots []Spot) {
	// A tall view is taken in bands, to save memory. Each has a margin, so that what is near its edge is seen whole.
	const band, margin = 640, 32
	squares := func(pixels int) int { return int(math.Ceil(float64(pixels)/shrink/FinderStride)) * FinderStride }
	width, height := squares(p.Width), squares(p.Height)
	for from := 0; from < height; from += band {
		top, bottom := max(0, from-margin), min(height, from+band+margin)
		toPicture := plane.Scaling(plane.Point{Y: float64(top) * shrink}, shrink, shrink)
		out := f.network().Run(p.Rectify(toPicture, width, bottom-top))
		for y := (from - top) / FinderStride; y < min(out.Height, (from+band-top)/FinderStride); y++ {
			for x := range out.Width {
				if !peak(out, x, y) {
					continue
				}
				measure := func(output int) float64 { return Probability(out.At(x, y, output)) - 0.5 }
				middle := plane.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Mul(FinderStride)
				offset := plane.Point{X: measure(OffsetX), Y: measure(OffsetY)}.Mul(OffsetRange)
				size := shrink * f.Middling() * math.Pow(4, measure(Size))
				spots = append(spots, Spot{toPicture.Map(middle.Add(offset)), size, Probability(out.At(x, y, Nearness))})
			}
		}
	}
	return spots
}

// peak reports whether a square is fairly near a thing, and nearer than its neighbours. Of equals, the first wins.
func peak(out *network.Tensor, x, y int) bool {
	const faintest = -1.5
	own := out.At(x, y, Nearness)
	if own < faintest {
		return false
	}
	for i := range 9 {
		u, v := x+i%3-1, y+i/3-1
		if u < 0 || v < 0 || u == out.Width || v == out.Height {
			continue
		}
		if other := out.At(u, v, Nearness); other > own || other == own && i < 4 {
			return false
		}
	}
	return true
}

package jigsaw

import (
	"image"
	"math"

	"github.com/slide/slide/internal/vision/plane"
)

// surveyedSide is the longest side to which a picture is reduced while a board is looked for in it.
const surveyedSide = 1400

// A survey is a reduced picture and its straight edges.
type survey struct {
	picture        *plane.Picture
	bounds         image.Rectangle // of the original picture
	upright, level *ruling
}

func newSurvey(img image.Image) *survey {
	size := img.Bounds().Size()
	longest := max(size.X, size.Y, surveyedSide)
	w, h := max(1, size.X*surveyedSide/longest), max(1, size.Y*surveyedSide/longest)
	s := &survey{picture: plane.Reduce(img, img.Bounds(), image.Pt(w, h)), bounds: img.Bounds()}
	small := pixelsOf(s.picture)
	s.upright = newRuling(w, h, func(x, y int) []uint8 { return small.Pix[y*small.Stride+4*x:] })
	s.level = newRuling(h, w, func(y, x int) []uint8 { return small.Pix[y*small.Stride+4*x:] })
	return s
}

func pixelsOf(p *plane.Picture) *image.RGBA {
	return p.Rectify(plane.Scaling(plane.Point{}, 1, 1), p.Width, p.Height)
}

// small returns the bounds of the reduced picture.
func (s *survey) small() image.Rectangle { return image.Rect(0, 0, s.picture.Width, s.picture.Height) }

// original returns where a rectangle of the reduced picture is in the original.
func (s *survey) original(r image.Rectangle) image.Rectangle { return rescaled(r, s.small(), s.bounds) }

// reduced returns where a rectangle of the original picture is in the reduced one, less any of it that is outside.
func (s *survey) reduced(r image.Rectangle) image.Rectangle {
	return rescaled(r, s.bounds, s.small()).Intersect(s.small())
}

// rescaled returns where a rectangle goes when its picture is moved and scaled from one place to another.
func rescaled(r, from, to image.Rectangle) image.Rectangle {
	r = r.Sub(from.Min)
	x := func(at int) int { return int(math.Round(float64(at) * float64(to.Dx()) / float64(from.Dx()))) }
	y := func(at int) int { return int(math.Round(float64(at) * float64(to.Dy()) / float64(from.Dy()))) }
	return image.Rect(x(r.Min.X), y(r.Min.Y), x(r.Max.X), y(r.Max.Y)).Add(to.Min)
}

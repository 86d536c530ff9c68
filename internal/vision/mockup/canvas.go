package mockup

import (
	"math"

	"github.com/slide/slide/internal/vision/plane"
)

// A box is an upright rectangle, in pixels.
type box struct{ x, y, w, h float64 }

func around(middle plane.Point, w, h float64) box { return box{middle.X - w/2, middle.Y - h/2, w, h} }

func (b box) middle() plane.Point { return plane.Point{X: b.x + b.w/2, Y: b.y + b.h/2} }

func (b box) side() float64 { return min(b.w, b.h) }

func (b box) inset(by float64) box { return box{b.x + by, b.y + by, b.w - 2*by, b.h - 2*by} }

func (b box) moved(dx, dy float64) box { return box{b.x + dx, b.y + dy, b.w, b.h} }

// part returns the box between some shares of the width and of the height.
func (b box) part(left, top, right, bottom float64) box {
	return box{b.x + left*b.w, b.y + top*b.h, (right - left) * b.w, (bottom - top) * b.h}
}

func (b box) union(c box) box {
	x, y := min(b.x, c.x), min(b.y, c.y)
	return box{x, y, max(b.x+b.w, c.x+c.w) - x, max(b.y+b.h, c.y+c.h) - y}
}

// A shape is known by how deep each point is within it, in pixels. The depth outside is negative.
type shape struct {
	bounds box
	depth  func(x, y float64) float64
}

// rounded returns a box with round corners.
func rounded(b box, radius float64) shape {
	radius = min(radius, b.side()/2)
	middle, reachX, reachY := b.middle(), b.w/2-radius, b.h/2-radius
	return shape{b, func(x, y float64) float64 {
		dx, dy := math.Abs(x-middle.X)-reachX, math.Abs(y-middle.Y)-reachY
		switch {
		case dx > 0 && dy > 0:
			return radius - math.Sqrt(dx*dx+dy*dy)
		case dx > dy:
			return radius - dx
		}
		return radius - dy
	}}
}

func ellipse(b box) shape {
	middle, radius := b.middle(), b.side()/2
	return shape{b, func(x, y float64) float64 {
		dx, dy := 2*(x-middle.X)/b.w, 2*(y-middle.Y)/b.h
		return radius * (1 - math.Sqrt(dx*dx+dy*dy))
	}}
}

// arrow returns a triangle that points along a step of 1 across or down.
func arrow(middle plane.Point, size, dx, dy float64) shape {
	return shape{around(middle, size, size), func(x, y float64) float64 {
		x, y = x-middle.X, y-middle.Y
		along, across := x*dx+y*dy, math.Abs(x*dy-y*dx)
		return min(along+size/3, 0.7*(size/4-along-across))
	}}
}

func (s shape) union(t shape) shape {
	return shape{s.bounds.union(t.bounds), func(x, y float64) float64 { return max(s.depth(x, y), t.depth(x, y)) }}
}

func (s shape) moved(dx, dy float64) shape {
	return shape{s.bounds.moved(dx, dy), func(x, y float64) float64 { return s.depth(x-dx, y-dy) }}
}

// outline returns a line just within a shape's edge.
func (s shape) outline(width float64) shape {
	return shape{s.bounds, func(x, y float64) float64 { return width/2 - math.Abs(s.depth(x, y)-width/2) }}
}

// A paint gives the colour at a point, which is at some depth in the shape that is being filled.
type paint func(x, y, depth float64) colour

func plain(c colour) paint { return func(_, _, _ float64) colour { return c } }

// A canvas is a picture that is being drawn.
type canvas struct {
	width, height int
	pixels        []colour
}

func newCanvas(w, h float64) *canvas {
	width, height := max(1, int(w)), max(1, int(h))
	return &canvas{width, height, make([]colour, width*height)}
}

func (c *canvas) bounds() box { return box{0, 0, float64(c.width), float64(c.height)} }

func (c *canvas) fill(s shape, p paint) { c.blend(s, p, 1, 1) }

func (c *canvas) rect(b box, ink colour) { c.fill(rounded(b, 0), plain(ink)) }

// blend paints a shape with some opacity. Its edge fades over so many pixels.
func (c *canvas) blend(s shape, p paint, opacity, fade float64) {
	b := s.bounds.inset(-fade)
	left, right := max(0, int(b.x)), min(c.width, int(b.x+b.w)+1)
	for row := max(0, int(b.y)); row < min(c.height, int(b.y+b.h)+1); row++ {
		y := float64(row) + 0.5
		for column := left; column < right; column++ {
			x := float64(column) + 0.5
			depth := s.depth(x, y)
			if cover := depth/fade + 0.5; cover > 0 {
				pixel := &c.pixels[row*c.width+column]
				*pixel = pixel.mix(p(x, y, depth), clamp(cover)*opacity)
			}
		}
	}
}

// at returns a paint that shows the canvas with its top left corner at a point.
func (c *canvas) at(left, top float64) paint {
	return func(x, y, _ float64) colour {
		return c.pixels[max(0, min(c.height-1, int(y-top)))*c.width+max(0, min(c.width-1, int(x-left)))]
	}
}

func clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

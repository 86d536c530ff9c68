package plane

import (
	"image"
	"math"
)

// A Point is a place in a plane, or a step from one to another.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p times k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// A Homography maps one plane to another, as a camera does, and keeps lines straight. It is a 3×3 matrix, row by
// row, that multiplies the column (x, y, 1).
type Homography [9]float64

// Affine returns the homography that takes (0, 0) to an origin, and steps of 1 along the axes to across and down.
func Affine(origin, across, down Point) Homography {
	return Homography{across.X, down.X, origin.X, across.Y, down.Y, origin.Y, 0, 0, 1}
}

// Scaling returns the homography that multiplies each coordinate by a factor, and then adds an origin.
func Scaling(origin Point, x, y float64) Homography { return Affine(origin, Point{x, 0}, Point{0, y}) }

// Map returns where a point goes.
func (h *Homography) Map(p Point) Point {
	scale := 1 / (h[6]*p.X + h[7]*p.Y + h[8])
	return Point{(h[0]*p.X + h[1]*p.Y + h[2]) * scale, (h[3]*p.X + h[4]*p.Y + h[5]) * scale}
}

// Steps returns where steps of 1 across and down go, around a point.
func (h *Homography) Steps(at Point) (across, down Point) {
	across = h.Map(Point{at.X + 0.5, at.Y}).Sub(h.Map(Point{at.X - 0.5, at.Y}))
	down = h.Map(Point{at.X, at.Y + 0.5}).Sub(h.Map(Point{at.X, at.Y - 0.5}))
	return across, down
}

// Then returns the homography that applies h, and then g.
func (h Homography) Then(g Homography) (both Homography) {
	for i := range both {
		row, column := i/3*3, i%3
		both[i] = g[row]*h[column] + g[row+1]*h[column+3] + g[row+2]*h[column+6]
	}
	return both
}

// Inverse returns the homography that undoes h. It is the adjugate, since a multiple of a matrix maps alike.
func (h Homography) Inverse() (inverse Homography) {
	at := func(row, column int) float64 { return h[row%3*3+column%3] }
	for i := range inverse {
		row, column := i%3, i/3
		inverse[i] = at(row+1, column+1)*at(row+2, column+2) - at(row+1, column+2)*at(row+2, column+1)
	}
	return inverse
}

// Shift returns the homography that adds a step to every point.
func Shift(step Point) Homography { return Scaling(step, 1, 1) }

// Pt returns a point of an image as a Point.
func Pt(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Floor returns the pixel or the cell that holds a point.
func (p Point) Floor() image.Point { return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))) }

package picture

import (
	"image"
	"math"
	"slices"

	"github.com/slide/slide"
)

// point is measured in cells, rightwards and downwards.
type point struct{ x, y float64 }

func (p point) add(q point) point     { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{k * p.x, k * p.y} }
func (p point) least(q point) point   { return point{min(p.x, q.x), min(p.y, q.y)} }
func (p point) most(q point) point    { return point{max(p.x, q.x), max(p.y, q.y)} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) unit() point           { return p.times(1 / p.length()) }

// right returns the vector a quarter turn clockwise.
func (p point) right() point { return point{-p.y, p.x} }

func (p point) pixel(cell int) image.Point {
	return image.Pt(int(math.Round(p.x*float64(cell))), int(math.Round(p.y*float64(cell))))
}

func heading(d slide.Direction) point {
	return [4]point{slide.Up: {0, -1}, slide.Down: {0, 1}, slide.Left: {-1, 0}, slide.Right: {1, 0}}[d]
}

// shape is some closed loops, filled by the non-zero winding rule.
type shape []segment

// segment is one of SVG's commands M, L and C. Only a curve has control points.
type segment struct {
	verb       byte
	c1, c2, to point
}

// rounded returns a polygon with its corners cut by curves, which are arcs at right angles.
// Right turns and left turns each have a radius.
func rounded(corners []point, right, left float64) shape {
	const pull = 0.5523 // of a cubic's control points, to make a quarter circle
	s, n := make(shape, 0, 2*len(corners)), len(corners)
	for i, c := range corners {
		back, on, radius := corners[(i+n-1)%n].sub(c).unit(), corners[(i+1)%n].sub(c).unit(), right
		if on.right().dot(back) < 0 {
			radius = left
		}
		back, on = back.times(radius), on.times(radius)
		curve := segment{'C', c.add(back.times(1 - pull)), c.add(on.times(1 - pull)), c.add(on)}
		s = append(s, segment{verb: 'L', to: c.add(back)}, curve)
	}
	s[0].verb = 'M'
	return s
}

// box returns the rounded rectangle that reaches a margin beyond two opposite corners.
func box(a, b point, margin, radius float64) shape {
	a, b = a.least(b).sub(point{margin, margin}), a.most(b).add(point{margin, margin})
	return rounded([]point{a, {b.x, a.y}, b, {a.x, b.y}}, radius, radius)
}

// arrowhead returns a triangle whose tip is at a point.
func arrowhead(tip, towards point, length, width float64) shape {
	base, side := tip.sub(towards.times(length)), towards.right().times(width/2)
	return rounded([]point{tip, base.add(side), base.sub(side)}, length/5, length/5)
}

// bounds returns the pixels that a shape may touch.
func (s shape) bounds(cell int) image.Rectangle {
	if len(s) == 0 {
		return image.Rectangle{}
	}
	from, to := s[0].to, s[0].to
	for _, g := range s {
		from, to = from.least(g.to), to.most(g.to)
		if g.verb == 'C' {
			from, to = from.least(g.c1).least(g.c2), to.most(g.c1).most(g.c2)
		}
	}
	return image.Rectangle{Min: from.pixel(cell), Max: to.pixel(cell)}.Inset(-1)
}

// border is the corners of a polyomino, in loops that keep it on their right: clockwise
// round the outside, and the other way round holes.
type border [][]point

// trace returns the border of the cells with the given top left corners. Turning right
// wherever it can, it keeps apart cells that touch only at a corner.
func trace(cells []point) (loops border) {
	type edge struct{ from, along point }
	inside := make(map[point]bool, len(cells))
	for _, c := range cells {
		inside[c] = true
	}
	var edges []edge
	walked := map[edge]bool{}
	for _, c := range cells {
		for e, i := (edge{c, point{1, 0}}), 0; i < 4; e, i = (edge{e.from.add(e.along), e.along.right()}), i+1 {
			if !inside[c.sub(e.along.right())] {
				edges, walked[e] = append(edges, e), false
			}
		}
	}
	for _, e := range edges {
		var loop []point
		for !walked[e] {
			walked[e] = true
			end := e.from.add(e.along)
			for _, turn := range []point{e.along.right(), e.along, e.along.right().times(-1)} {
				if _, ok := walked[edge{end, turn}]; ok {
					if turn != e.along {
						loop = append(loop, end)
					}
					e = edge{end, turn}
					break
				}
			}
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}

// inset moves every side inwards, and those that face down by a further lip.
func (b border) inset(by, lip float64) (loops border) {
	for _, loop := range b {
		moved, n := make([]point, len(loop)), len(loop)
		for i, c := range loop {
			inwards := c.sub(loop[(i+n-1)%n]).unit().add(loop[(i+1)%n].sub(c).unit()).right()
			moved[i] = c.add(inwards.times(by)).add(point{0, min(0, inwards.y) * lip})
		}
		loops = append(loops, moved)
	}
	return loops
}

func (b border) filled(radius float64) (s shape) {
	for _, loop := range b {
		s = append(s, rounded(loop, radius, radius)...)
	}
	return s
}

// line returns a band of some width just inside the border.
func (b border) line(width, radius float64) shape {
	s := b.filled(radius)
	for _, loop := range b.inset(width, 0) {
		slices.Reverse(loop)
		s = append(s, rounded(loop, radius+width, radius-width)...)
	}
	return s
}

package jigsaw

// A row that has not been moved looks the same in both pictures, and so does the window beside the board. So a fit
// may match perfectly although it leaves out a solved row, or takes in a strip of the window. Edges tell the two
// apart: the board's sides, and any grid lines, run on through its own rows and stop at the window.

import (
	"image"
	"slices"
)

// A side is one of the four of a rectangle, as the unit steps by which its two corners move when that side moves out.
type side struct{ min, max image.Point }

var sides = []side{{min: image.Pt(-1, 0)}, {min: image.Pt(0, -1)}, {max: image.Pt(1, 0)}, {max: image.Pt(0, 1)}}

func (s side) opposite() side { return side{s.max.Mul(-1), s.min.Mul(-1)} }

// An extent is a rectangle that is cut into cells.
type extent struct {
	bounds image.Rectangle
	size   image.Point
}

// grown returns an extent with so many more rows or columns on one side.
func (e extent) grown(s side, by int) extent {
	pixels := func(step image.Point) image.Point {
		return image.Pt(step.X*by*e.bounds.Dx()/e.size.X, step.Y*by*e.bounds.Dy()/e.size.Y)
	}
	bounds := image.Rectangle{Min: e.bounds.Min.Add(pixels(s.min)), Max: e.bounds.Max.Add(pixels(s.max))}
	return extent{bounds, e.size.Add(s.max.Sub(s.min).Mul(by))}
}

// along returns the cells on one side, in order.
func (e extent) along(s side) (cells []int) {
	rest := image.Rectangle{Min: s.min.Mul(-1), Max: e.size.Sub(s.max)}
	for cell := range e.size.X * e.size.Y {
		if !image.Pt(cell%e.size.X, cell/e.size.X).In(rest) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// exceeds reports whether an extent holds another, and more cells of the same size.
func (e extent) exceeds(other extent) bool {
	inner := other.bounds.Inset(other.bounds.Dx() / other.size.X / 4)
	cells, fewer := float64(e.size.X*e.size.Y), float64(other.size.X*other.size.Y)
	ratio := area(e.bounds) / cells / (area(other.bounds) / fewer)
	return inner.In(e.bounds) && cells > fewer && ratio > 0.8 && ratio < 1.25
}

// continues reports whether all the lines of an extent run on beyond one side of it.
func (s *survey) continues(e extent, beyond side) bool {
	outer, inner := s.runsOn(e, beyond)
	return outer && inner
}

// runsOn reports whether the lines of an extent run on through the row or column beyond one side of it: first the
// outer two, and then those between the cells. An extent that has no such lines has none to stop.
func (s *survey) runsOn(e extent, beyond side) (outer, inner bool) {
	own, more := s.reduced(e.bounds), s.reduced(e.grown(beyond, 1).bounds)
	r, lines := s.upright, e.size.X
	if beyond.min.X != 0 || beyond.max.X != 0 {
		r, lines, own, more = s.level, e.size.Y, transposed(own), transposed(more)
	}
	from, to := own.Max.Y, more.Max.Y
	if beyond.min != (image.Point{}) {
		from, to = more.Min.Y, own.Min.Y
	}
	pitch := float64(own.Dx()) / float64(lines)
	var inside, past [2]float64 // the mean share of the outer lines that lies on edges, and of the inner ones
	for i := range lines + 1 {
		kind, count := 1, float64(lines-1)
		if i == 0 || i == lines {
			kind, count = 0, 2
		}
		at := float64(own.Min.X) + float64(i)*pitch
		inside[kind] += r.share(at, lineTolerance*pitch, own.Min.Y, own.Max.Y) / count
		past[kind] += r.share(at, lineTolerance*pitch, from, to) / count
	}
	// One outer line that stops is enough. Grid lines fade where the picture has their colour, so nearly all must stop.
	const fading, trace = 0.4, 0.25
	return inside[0]-past[0] < fading, inside[1]-past[1] < fading || past[1] > trace*inside[1]
}

func transposed(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

// resized returns the sites that the edges prefer to a fit's own, each of which has a row or column more or less.
// What is beside the board in one picture may match what is on its other side in the other.
func (l *locator) resized(f *fit) (sites []site) {
	board, part := f.seen.extent(), f.wanted.extent()
	propose := func(b, p extent) {
		spare := b.bounds.Dx() / b.size.X / 8 // how far a crop may have cut into the outer cells
		if b.bounds.Inset(spare).In(l.screenshot.bounds) && p.bounds.Inset(spare).In(l.reference.bounds) {
			b.bounds = b.bounds.Intersect(l.screenshot.bounds)
			sites = append(sites, site{extent: b, frame: p.bounds.Intersect(l.reference.bounds)})
		}
	}
	for _, s := range sides {
		less := part.grown(s, -1)
		stray := (f.framed || f.referenceShowsGap()) && min(less.size.X, less.size.Y) >= 2 && !l.reference.continues(less, s)
		more := l.reference.continues(part, s)
		for _, t := range []side{s, s.opposite()} {
			// A screenshot's inner lines say nothing, since scrambled pieces have edges between them and solved ones need not.
			outer, _ := l.screenshot.runsOn(board, t)
			if stray && f.shows(board.along(t), part.along(s)) {
				propose(board.grown(t, -1), less)
			} else if more && outer {
				propose(board.grown(t, 1), part.grown(s, 1))
			}
		}
	}
	return sites
}

// shows reports whether some cells show some pieces: each has been given one of them, or looks like the one in its place.
func (m *matching) shows(cells, pieces []int) bool {
	noise := m.noise()
	for i, c := range cells {
		own := m.pieceOn[c]
		if !slices.Contains(pieces, own) && m.distances[c][pieces[i]] > plainlyAbove(m.cost(c, own), noise) {
			return false
		}
	}
	return true
}

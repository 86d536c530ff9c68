package mockup

import (
	"image"

	"github.com/slide/slide/internal/vision/plane"
)

// Blocks returns a scene with a Rush Hour, whose exit is on the right, or a Klotski, whose exit is at the bottom.
// Either may be unsolvable.
func (a *Artist) Blocks() Scene {
	l := a.rushHour()
	if a.chance(0.42) {
		l = a.klotski()
	}
	cell := a.Zoom * a.spread(17, 42)
	stretch := 1.0
	if a.chance(0.12) {
		stretch = a.spread(0.75, 1.35)
	}
	s := a.stage(l.columns, l.rows, cell*stretch, cell, 3*cell)
	s.scene.Blocks = l.cells
	floor := s.tray(l)
	s.pieces(l, floor)
	return s.capture()
}

func (s *stage) boxOf(r image.Rectangle) box {
	return s.cellBox(r.Min.X, r.Min.Y).union(s.cellBox(r.Max.X-1, r.Max.Y-1))
}

// tray draws everything but the pieces, and returns the colour of the floor.
func (s *stage) tray(l *layout) (floor colour) {
	floor = oneOf(s.Artist, s.neutral(), s.neutral(), s.colour())
	if s.chance(0.2) {
		floor = s.ground
	}
	frame := oneOf(s.Artist, s.ground, floor, floor.lit(s.signed(s.between(0.15, 0.5))), s.colour(), s.colour())
	padding, thickness := s.cell*s.sometimes(0.45, 0.02, 0.15), s.cell*s.sometimes(0.75, 0.02, 0.7)
	f := s.finish(s.cell, 1)
	f.bevel = min(f.bevel, s.cell/4)
	if s.chance(0.1) { // a wall one cell thick
		padding, thickness, frame = 0, s.cell, s.against(0.1, floor)
	}
	s.clutter(padding+thickness, s.cell*s.spread(0.15, 0.45))
	inner := s.board.inset(-padding)
	switch {
	case thickness == s.cell && s.chance(0.4):
		gutter := s.cell * s.sometimes(0.6, 0.02, 0.08)
		for i := range (l.columns + 2) * (l.rows + 2) {
			f.draw(s.canvas, rounded(s.cellBox(i%(l.columns+2)-1, i/(l.columns+2)-1).inset(gutter), f.radius/2), frame)
		}
	case thickness > 0:
		f.draw(s.canvas, rounded(inner.inset(-thickness), f.radius), frame)
	}
	s.floor(l, inner, floor)
	if s.chance(0.3) {
		s.fill(rounded(inner.inset(-1), f.radius/2).outline(1+s.cell*s.spread(0.005, 0.05)), plain(s.against(0.15, floor)))
	}
	if s.chance(0.55) {
		s.exit(l, padding, thickness, floor, frame)
	}
	return floor
}

func (s *stage) floor(l *layout, inner box, floor colour) {
	if s.chance(0.07 * s.ornament) {
		s.fill(rounded(inner, 0), s.collage(inner, floor, 2*s.cell).at(inner.x, inner.y))
		s.blend(rounded(inner, 0), plain(floor), s.between(0.55, 0.85), 1)
	} else {
		s.surface(inner, floor, 0.25*s.ornament)
	}
	shade := floor.lit(s.signed(s.between(0.04, 0.25)))
	f, gutter, pattern := s.finish(s.cell, s.ornament), s.cell*s.between(0.02, 0.14), s.weighted(9, 5, 4, 1, 1)
	if !l.cars && s.chance(0.5) {
		pattern = 0
	}
	f.bevel, f.relief, f.texture = min(f.bevel, s.cell/10), f.relief/1.5, nil
	if pattern == 1 {
		s.rule(s.cell*s.spread(0.01, 0.07), oneOf(s.Artist, shade, black, white, s.colour()))
	}
	for i := range l.cells {
		b := s.cellBox(i%l.columns, i/l.columns)
		switch {
		case pattern == 2 && (l.cars || l.cells[i] == Empty): // a pad on each cell
			f.draw(s.canvas, rounded(b.inset(gutter), f.radius), shade)
		case pattern == 3 && (i%l.columns+i/l.columns)%2 == 0:
			s.rect(b, shade)
		case pattern == 4: // a dot
			s.fill(ellipse(around(b.middle(), 2*gutter, 2*gutter)), plain(shade.lit(-0.2)))
		}
	}
	if s.chance(0.2) { // the place that the target must reach
		goal := l.exit.Sub(image.Pt(0, 1)).Union(l.exit.Sub(image.Pt(0, 2)))
		if l.cars {
			goal = sized(l.columns-oneOf(s.Artist, 1, 2, l.columns), l.exit.Min.Y, l.columns, 1).Intersect(l.bounds())
		}
		mark, ink := rounded(s.boxOf(goal).inset(gutter/2), f.radius), oneOf(s.Artist, s.red(), s.colour())
		if s.chance(0.5) {
			s.blend(mark, plain(ink), s.between(0.08, 0.3), 1)
		} else {
			s.blend(mark.outline(1+gutter/3), plain(ink), s.between(0.4, 1), 1)
		}
	}
}

// exit draws the way out: as a gap in the frame, a bar, an arrow or a word.
func (s *stage) exit(l *layout, padding, thickness float64, floor, frame colour) {
	b, dx, dy := s.boxOf(l.exit).moved(0, padding), 0.0, 1.0
	depth := max(thickness, s.cell*s.spread(0.08, 0.5))
	if l.cars {
		b, dx, dy = s.boxOf(l.exit).moved(padding, 0), 1, 0
		b.x, b.w = b.x-1, depth+2
	} else {
		b.y, b.h = b.y-1, depth+2
	}
	if b.x+3 > s.bounds().w || b.y+3 > s.bounds().h {
		return
	}
	ink := apart(func() colour { return oneOf(s.Artist, s.red(), s.colour()) }, 0.2, []colour{frame, s.ground})
	opening := oneOf(s.Artist, floor, floor, s.ground)
	gap := thickness > 0 && opening.contrast(frame) > 0.06 && s.chance(0.8)
	if gap {
		s.rect(b, opening)
	}
	switch mark := s.weighted(3, 3, 1); {
	case gap && s.chance(0.7):
	case mark == 0:
		s.rect(b.moved(dx*s.sometimes(0.3, 1, depth), dy*s.sometimes(0.3, 1, depth)), ink)
	case mark == 1:
		size := max(depth, s.cell*0.3) * s.between(1, 1.6)
		s.fill(arrow(b.middle().Add(plane.Point{X: dx, Y: dy}.Mul(size/5)), size, dx, dy), plain(ink))
	default:
		p := s.pen()
		at := b.middle().Add(plane.Point{X: dx * 0.3, Y: dy * 0.1}.Mul(s.cell))
		s.write(&p, oneOf(s.Artist, "EXIT", "Exit", "OUT"), at, s.cell*s.between(0.15, 0.28), ink)
	}
	s.scene.Exit = []image.Point{l.exit.Min, l.exit.Max.Sub(image.Pt(1, 1))}
}

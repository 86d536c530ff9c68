package mockup

// A carPark is what the vehicles of a scene have in common. Its measures are shares of a cell.
type carPark struct {
	ends, sides, radius float64 // the room that is left round a vehicle, and the rounding of its corners
	glass               colour
	moulded             bool // every part has the body's colour, as on a toy
	wheels, lamps       bool
	profile             bool // vehicles are seen from the side
}

func (s *stage) carPark() carPark {
	return carPark{
		ends: s.between(0.01, 0.14), sides: s.between(0.03, 0.2), radius: s.between(0.08, 0.36),
		glass:   oneOf(s.Artist, black.lit(s.between(0, 0.3)), hsv(205, s.between(0.1, 0.6), s.between(0.3, 1))),
		moulded: s.chance(0.4), wheels: s.chance(0.4), lamps: s.chance(0.5), profile: s.chance(0.12),
	}
}

// draw draws a car or a truck on some cells, facing either way.
func (p carPark) draw(s *stage, f *finish, cells box, body colour) {
	upright, reversed, long := cells.h > cells.w, s.chance(0.5), max(cells.w, cells.h) > 2.5*cells.side()
	// part returns the box between two shares of the length, from the front, and two of the breadth.
	part := func(front, back, near, far float64) box {
		if reversed {
			front, back = 1-back, 1-front
		}
		ends, sides := p.ends*s.cell, p.sides*s.cell
		if upright {
			return box{cells.x + sides, cells.y + ends, cells.w - 2*sides, cells.h - 2*ends}.part(near, front, far, back)
		}
		return box{cells.x + ends, cells.y + sides, cells.w - 2*ends, cells.h - 2*sides}.part(front, near, back, far)
	}
	radius, glass := p.radius*s.cell, p.glass
	if p.moulded {
		glass = body.lit(s.signed(s.between(0.15, 0.5)))
	}
	if p.profile {
		f.draw(s.canvas, rounded(part(0.25, s.between(0.75, 1), 0, 0.6), radius), body)
		f.draw(s.canvas, rounded(part(0, 1, 0.35, 0.85), radius/2), body)
		s.fill(rounded(part(0.32, 0.7, 0.1, 0.38), radius/2), plain(glass))
		for _, axle := range []float64{0.12, 0.7} {
			s.fill(ellipse(part(axle, axle+0.18, 0.62, 1.05)), plain(black.lit(0.1)))
		}
		return
	}
	for _, axle := range []float64{0.13, 0.7} {
		if p.wheels {
			s.fill(rounded(part(axle, axle+0.17, -0.08, 1.08), radius/4), plain(black.lit(0.1)))
		}
	}
	if long && s.chance(0.75) {
		cab := s.between(0.2, 0.33)
		s.rect(part(0.1, 0.9, 0.25, 0.75), body.lit(-0.5))
		f.draw(s.canvas, rounded(part(0, cab, 0.03, 0.97), radius), body)
		s.fill(rounded(part(0.3*cab, 0.55*cab, 0.15, 0.85), radius/3), plain(glass))
		load := body
		if !p.moulded {
			load = oneOf(s.Artist, body, body, body.lit(s.between(0.2, 0.9)))
		}
		f.draw(s.canvas, rounded(part(cab+s.between(0, 0.03), 1, 0, 1), radius/3), load)
		for at, step := cab+0.08, s.spread(0.06, 0.8); at < 0.95; at += step {
			s.blend(rounded(part(at, at+0.02, 0.1, 0.9), 0), plain(load.lit(-0.5)), 0.6, 1)
		}
	} else {
		front, back := s.between(0.18, 0.35), s.between(0.72, 0.92)
		f.draw(s.canvas, rounded(part(0, 1, 0, 1), radius), body)
		s.fill(rounded(part(front, back, 0.1, 0.9), radius*0.8), plain(glass))
		roof := part(front+s.between(0.08, 0.17), back-s.between(0.04, 0.12), s.between(0.1, 0.22), s.between(0.78, 0.9))
		s.fill(rounded(roof, radius/2), plain(body.lit(s.between(-0.1, 0.25))))
		if s.chance(0.15) { // a racing stripe
			s.blend(rounded(part(0, 1, 0.4, 0.6), 0), plain(oneOf(s.Artist, black, white)), 0.7, 1)
		}
	}
	for _, side := range []float64{0.1, 0.68} {
		if p.lamps {
			s.fill(ellipse(part(0.01, 0.07, side, side+0.22)), plain(hsv(55, 0.4, 1)))
		}
	}
}

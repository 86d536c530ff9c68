package mockup

import (
	"fmt"
	"image"
	"slices"

	"github.com/slide/slide/internal/vision/plane"
)

// The ways in which pieces are decorated.
const (
	bare      = iota
	lettered  // with a letter or a number
	captioned // with symbols or a name
	portrait  // with a picture all over
	vehicle
	cellwise // each cell is drawn alone, so that only colour joins them
)

// A pieceStyle is what all the pieces of a scene have in common.
type pieceStyle struct {
	*finish
	decoration   int
	gutter       float64
	inlay, studs float64 // the inset of an inner panel, and the size of a stud on each cell
	plate        float64 // the height of a name plate under a portrait
	pen          pen
	size         float64 // of lettering, as a share of a cell
	everyCell    bool    // a piece's letter is on each of its cells
	dark         bool    // lettering and inlays are darker than the piece, where they can be
}

// pieces draws the pieces and the walls.
func (s *stage) pieces(l *layout, floor colour) {
	st := pieceStyle{
		finish: s.finish(s.cell, s.ornament), pen: s.pen(), size: s.spread(0.18, 0.6), everyCell: s.chance(0.2), dark: s.chance(0.5),
		gutter: s.cell * s.sometimes(0.72, 0.01, 0.13), inlay: s.cell * s.sometimes(0.15*s.ornament, 0.06, 0.22),
		plate: s.cell * s.sometimes(0.25, 0.2, 0.6),
		studs: s.cell * s.sometimes(0.04, 0.15, 0.5), decoration: s.weighted(14, 6, 9, 12, 0, 1),
	}
	if l.cars {
		st.decoration = s.weighted(11, 4, 1, 1, 7, 2)
	}
	if s.photo {
		st.sideX, st.sideY = s.cell*s.between(-0.1, 0.1), s.cell*s.between(-0.05, 0.2)
		st.shadow, st.shadowFade = s.between(0.2, 0.6), s.cell*s.between(0.1, 0.3)
	}
	if s.HeldOut {
		s.holdOut(st.finish, s.cell)
	}
	colours, unique := s.pieceColours(l, floor, st.decoration)
	faint := slices.ContainsFunc(colours, func(c colour) bool { return c.contrast(floor) < 0.06 })
	if st.outline == 0 && (faint || !unique && st.gutter == 0) {
		s.giveOutline(st.finish, s.cell)
	}
	if st.gutter == 0 && s.chance(0.7) {
		st.radius = 0
	}
	shapes := make([]shape, len(l.pieces))
	for i, parts := range l.pieces {
		first, last := s.boxOf(parts[0]).inset(st.gutter), s.boxOf(parts[len(parts)-1]).inset(st.gutter)
		shapes[i] = rounded(first, st.radius)
		if last != first {
			shapes[i] = shapes[i].union(rounded(last, st.radius))
		}
		if st.decoration != cellwise && st.decoration != vehicle {
			st.raise(s.canvas, shapes[i], colours[i])
		}
	}
	s.walls(l, &st, floor, colours[len(colours)-1])
	lot := s.carPark()
	for i, parts := range l.pieces {
		switch st.decoration {
		case vehicle:
			lot.draw(s, st.finish, s.boxOf(parts[0]), colours[i])
		case cellwise:
			for cell, piece := range l.cells {
				if piece == Target+i {
					st.draw(s.canvas, rounded(s.cellBox(cell%l.columns, cell/l.columns).inset(st.gutter/2), st.radius/2), colours[i])
				}
			}
		default:
			s.block(&st, shapes[i], s.boxOf(parts[0]).inset(st.gutter), colours[i])
		}
		if st.decoration == lettered || (st.decoration == cellwise || st.decoration == vehicle) && st.everyCell {
			s.letter(&st, i, parts[0], colours[i])
		}
	}
	if s.chance(0.12) { // a piece that the player has selected
		s.fill(oneOf(s.Artist, shapes...).outline(1+s.cell*s.spread(0.01, 0.06)), plain(s.colour()))
	}
	if unique && l.cars && s.chance(0.35) {
		s.rule(s.cell*s.spread(0.01, 0.04), oneOf(s.Artist, black, white, floor))
	}
}

// pieceColours returns the colour of each piece, and whether it differs from all that it touches. The target is usually red,
// and in a Rush Hour it is otherwise the odd one out.
func (s *stage) pieceColours(l *layout, floor colour, decoration int) (colours []colour, unique bool) {
	const same, byShape, mixed, distinct = 0, 1, 2, 3
	scheme := s.weighted(4, 4, 3, 3)
	if decoration == cellwise {
		scheme = distinct
	}
	target, least := s.red(), s.spread(0.04, 0.25)
	if scheme == same && s.chance(0.3) || scheme == byShape && s.chance(0.1) || !l.cars && s.chance(0.4) {
		target = s.against(0.12, floor)
	}
	source := oneOf(s.Artist, s.colour, s.colour, s.vivid, s.vivid)
	if scheme < mixed && s.chance(0.25) {
		source = s.wood
	}
	notRed := func() colour {
		for {
			if c := source(); !l.cars || !c.reddish() && c.contrast(target) > 0.08 || s.chance(0.03) {
				return c
			}
		}
	}
	colours = []colour{target}
	chosen := map[image.Point]colour{}
	jitter := s.sometimes(0.2, 0.03, 0.12)
	for i, parts := range l.pieces[1:] {
		key := [...]image.Point{same: {}, byShape: parts[0].Size(), mixed: {s.Random.IntN(9), 0}, distinct: {i, 0}}[scheme]
		if _, known := chosen[key]; !known && scheme == distinct {
			chosen[key] = apart(notRed, 0.11, append(l.touching(i+1, colours), floor))
		} else if !known {
			chosen[key] = apart(notRed, least, []colour{floor})
		}
		colours = append(colours, chosen[key].lit(s.between(-jitter, jitter)))
	}
	if !l.cars && scheme == same && s.chance(0.5) {
		colours[0] = colours[1]
	}
	return colours, scheme == distinct
}

// ink returns the colour of what is printed on a piece.
func (st *pieceStyle) ink(face colour) colour {
	if face.luma() > 0.75 || st.dark && face.luma() > 0.3 {
		return face.lit(-0.85)
	}
	return face.lit(0.9)
}

// block draws a piece that is no vehicle. Its decoration goes in a box.
func (s *stage) block(st *pieceStyle, outline shape, b box, face colour) {
	st.cover(s.canvas, outline, plain(face))
	switch {
	case st.decoration == portrait && st.inlay > 0:
		s.fill(rounded(b.inset(st.inlay/2), st.radius/2), s.collage(b, oneOf(s.Artist, face, s.colour()), b.side()).at(b.x, b.y))
	case st.decoration == portrait:
		ground := oneOf(s.Artist, face, face, face.lit(-0.8), s.colour())
		st.cover(s.canvas, outline, s.collage(outline.bounds, ground, b.side()).at(outline.bounds.x, outline.bounds.y))
	case st.inlay > 0 && st.everyCell:
		s.blend(rounded(b.inset(st.inlay), st.radius/2), plain(st.ink(face)), st.size, 1)
	case st.inlay > 0:
		s.blend(rounded(b.inset(st.inlay), st.radius/2).outline(1+st.inlay/5), plain(st.ink(face)), 0.3+st.size, 1)
	}
	columns, rows := int(b.w/s.cellBox(0, 0).w+0.7), int(b.h/s.cellBox(0, 0).h+0.7)
	for i := 0; i < columns*rows && st.studs > 0; i++ {
		at := plane.Point{X: b.x + b.w*(float64(i%columns)+0.5)/float64(columns), Y: b.y + b.h*(float64(i/columns)+0.5)/float64(rows)}
		s.blend(ellipse(around(at, st.studs, st.studs)), plain(st.ink(face)), 0.3, 1)
	}
	switch {
	case st.decoration == portrait && st.plate > 0:
		plate := box{b.x, b.y + b.h - st.plate, b.w, st.plate}
		s.fill(rounded(plate, st.radius/2), plain(face))
		s.write(&st.pen, s.word(), plate.middle(), min(0.45*st.plate, 0.16*s.cell), st.ink(face))
	case st.decoration == captioned || st.decoration == portrait && st.dark:
		s.name(st, b, st.ink(face))
	}
}

// name writes a word on a piece, or a symbol or two.
func (s *stage) name(st *pieceStyle, b box, ink colour) {
	height := min(1.4*st.size*s.cell, 0.85*b.side())
	switch {
	case st.size < 0.24:
		s.write(&st.pen, s.word(), b.middle(), st.size*s.cell*0.7, ink)
	case st.everyCell:
		s.symbol(s.canvas, b.middle(), height*b.side()/s.cell, ink)
	case b.w < 1.3*s.cell && b.h < 1.3*s.cell:
		s.symbol(s.canvas, b.middle(), height, ink)
	default:
		step := plane.Point{X: 0.6 * height}
		if b.h > 1.3*b.w {
			step = plane.Point{Y: 0.6 * height}
		}
		s.symbol(s.canvas, b.middle().Sub(step), height, ink)
		s.symbol(s.canvas, b.middle().Add(step), height, ink)
	}
}

// letter writes the letter or the number of a piece, in its middle or on each of its cells.
func (s *stage) letter(st *pieceStyle, index int, r image.Rectangle, face colour) {
	text := string(rune('A' + index))
	if st.dark {
		text = fmt.Sprint(index)
	}
	if !st.everyCell {
		s.write(&st.pen, text, s.boxOf(r).middle(), st.size*s.cell, st.ink(face))
		return
	}
	for i := range r.Dx() * r.Dy() {
		s.write(&st.pen, text, s.cellBox(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()).middle(), st.size*s.cell, st.ink(face))
	}
}

// walls draws the fixed cells: in a dull colour, or in that of the pieces but bolted down.
func (s *stage) walls(l *layout, st *pieceStyle, floor, piece colour) {
	face := apart(func() colour { return hsv(s.between(0, 360), s.between(0, 0.3), s.between(0, 0.6)) }, 0.15, []colour{floor})
	mark := s.weighted(4, 3, 1, 1)
	size := s.between(0.05, 0.22)
	if mark == 1 && s.chance(0.5) {
		face, size = piece.lit(s.between(-0.2, 0.3)), s.between(0.12, 0.22)
	}
	f := oneOf(s.Artist, st.finish, st.finish, s.finish(s.cell, 1))
	for cell, content := range l.cells {
		if content != Wall {
			continue
		}
		b := s.cellBox(cell%l.columns, cell/l.columns).inset(st.gutter)
		f.draw(s.canvas, rounded(b, f.radius), face)
		switch mark {
		case 1:
			for i := range 4 {
				bolt := b.part(0.08, 0.08, 0.08+size, 0.08+size).moved((0.84-size)*b.w*float64(i%2), (0.84-size)*b.h*float64(i/2))
				s.blend(ellipse(bolt), plain(st.ink(face)), 0.6, 1)
			}
		case 2:
			s.write(&st.pen, oneOf(s.Artist, "X", "#"), b.middle(), 0.6*b.h, st.ink(face))
		case 3:
			s.symbol(s.canvas, b.middle(), 0.7*b.h, s.against(0.2, face))
		}
	}
}

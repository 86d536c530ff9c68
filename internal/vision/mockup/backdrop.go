package mockup

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/vision/plane"
)

// A stage is a scene while it is being drawn.
type stage struct {
	*Artist
	*canvas
	scene  Scene
	board  box     // round the cells
	cell   float64 // the shorter side of a cell
	ground colour  // of the backdrop
	photo  bool
	// ornament is as for [Artist.finish]. Many games are drawn quite flat.
	ornament float64
}

// stage returns a backdrop, with room for a board whose cells have some width and height. Its margins are up to
// so many pixels.
func (a *Artist) stage(columns, rows int, cellWidth, cellHeight, margin float64) *stage {
	s := &stage{Artist: a, cell: min(cellWidth, cellHeight), ground: oneOf(a, a.colour(), a.neutral()), photo: a.chance(a.Photos)}
	s.ornament = oneOf(a, 0.1, 1, 1.5)
	var margins [4]float64
	tight := a.weighted(5, 2, 3) // no, at the sides as on a phone, or all round
	narrow := s.cell * a.sometimes(0.65, 0.02, 0.5)
	for i := range margins {
		margins[i] = margin * a.between(0.05, 1)
		if !s.photo && (tight == 2 || tight == 1 && i%2 == 0) {
			margins[i] = narrow
		}
	}
	s.board = box{margins[0], margins[1], float64(columns) * cellWidth, float64(rows) * cellHeight}
	s.canvas = newCanvas(s.board.x+s.board.w+margins[2], s.board.y+s.board.h+margins[3])
	grid := plane.Scaling(plane.Point{X: s.board.x, Y: s.board.y}, cellWidth, cellHeight)
	s.scene = Scene{Columns: columns, Rows: rows, Grid: grid}
	if a.chance(0.1) {
		s.canvas = a.collage(s.bounds(), s.ground, 2*s.cell)
	} else {
		s.surface(s.bounds().inset(-1), s.ground, 0.3)
	}
	return s
}

// cellBox returns the box of a cell, which may be outside the board.
func (s *stage) cellBox(column, row int) box {
	w, h := s.board.w/float64(s.scene.Columns), s.board.h/float64(s.scene.Rows)
	return box{s.board.x + float64(column)*w, s.board.y + float64(row)*h, w, h}
}

// surface fills a box with a colour that has some chance of a texture, and of a gradient.
func (s *stage) surface(b box, ground colour, chance float64) {
	f := finish{gradient: s.signed(s.sometimes(chance/2, 0.03, 0.3))}
	if s.chance(chance) {
		f.texture = s.texture(s.cell)
	}
	f.draw(s.canvas, rounded(b, 0), ground)
}

// collage returns a picture of the size of a box, made of shapes and symbols of up to some size. It stands in
// for a portrait or a wallpaper.
func (a *Artist) collage(b box, ground colour, size float64) *canvas {
	c := newCanvas(b.w, b.h)
	(&finish{gradient: a.between(-0.3, 0.3)}).draw(c, rounded(c.bounds().inset(-1), 0), ground)
	palette := []colour{a.colour(), a.colour(), a.vivid(), hsv(25, 0.35, 0.95), black, ground.lit(a.between(-0.6, 0.6))}
	f := a.finish(size/2, 1)
	opacity := oneOf(a, 1, 1, a.between(0.2, 1))
	count := min(60, int(a.spread(3, 14)*b.w*b.h/(size*size)))
	for i := range count {
		// The big shapes come first, and keep nearer to the middle.
		big := 1 - float64(i)/float64(count)
		at := plane.Point{X: b.w * (0.5 + a.between(-0.5, 0.5)*(1-big/2)), Y: b.h * (0.5 + a.between(-0.5, 0.5)*(1-big/2))}
		part := around(at, size*a.between(0.1, 0.3+0.6*big), size*a.between(0.1, 0.3+0.6*big))
		ink := ground.mix(oneOf(a, palette...), opacity)
		switch a.weighted(3, 2, 1, 3) {
		case 0:
			f.draw(c, ellipse(part), ink)
		case 1:
			c.blend(ellipse(part), plain(ink), 1, 1+part.side()/3)
		case 2:
			f.draw(c, rounded(part, f.radius), ink)
		default:
			a.symbol(c, at, 1.3*part.h, ink)
		}
	}
	return c
}

// caption writes a line of words, and perhaps figures, that is no wider than some width unless it is one word.
func (s *stage) caption(p *pen, middle plane.Point, height, width float64, ink colour) {
	var text string
	for text == "" || s.chance(0.8) {
		word := s.word()
		if s.chance(0.2) {
			word = oneOf(s.Artist, fmt.Sprint(int(s.spread(1, 900))), fmt.Sprintf("%d:%02d", s.Random.IntN(20), s.Random.IntN(60)))
		}
		longer := strings.TrimSpace(text + " " + word)
		if text != "" && p.width(longer, height) > width {
			break
		}
		text = longer
	}
	s.label(p, text, middle, height, ink)
}

// label writes a text that is no part of the puzzle, and records where its digits are.
func (s *stage) label(p *pen, text string, middle plane.Point, height float64, ink colour) {
	s.write(p, text, middle, height, ink)
	left := middle.X - p.width(text, height)/2
	for i, r := range text {
		if unicode.IsDigit(r) {
			s.scene.Figures = append(s.scene.Figures, plane.Point{X: left + p.width(text[:i], height) + height/3, Y: middle.Y})
		}
	}
}

// clutter surrounds the board with panels, buttons, keypads and text. It keeps some distance from the cells.
func (s *stage) clutter(distance, textHeight float64) {
	if s.chance(0.2) || s.photo && s.chance(0.6) {
		return
	}
	b, all := s.board.inset(-distance-s.cell*s.spread(0.02, 0.6)), s.bounds()
	for _, down := range []float64{-1, 1} {
		edge := b.y + b.h*(1+down)/2
		for edge > 0 && edge < all.h {
			band := oneOf(s.Artist, s.board, s.board, all)
			band.h = textHeight * s.spread(1.3, 5)
			band.y = edge + band.h*(down-1)/2
			s.widgets(band, 1+s.weighted(4, 3, 3, 2, 1), 1)
			edge += down * (band.h + s.cell*s.spread(0.05, 1.5))
		}
	}
	w := s.cell * s.between(1, 4)
	for _, x := range []float64{b.x - w, b.x + b.w} {
		if s.chance(0.5) {
			s.widgets(box{x, s.board.y, w, s.board.h * s.between(0.4, 1)}, 1+s.weighted(4, 1, 1), 2+s.Random.IntN(6))
		}
	}
}

// widgets fills an area with buttons or captions, in rows and columns.
func (s *stage) widgets(area box, columns, rows int) {
	ground, p, f := s.ground, s.pen(), s.finish(s.cell, 1)
	if s.chance(0.25) {
		ground = s.colour()
		s.finish(s.cell, 1).draw(s.canvas, rounded(area, f.radius), ground)
	}
	buttons, round, content := s.chance(0.5), s.chance(0.25), s.weighted(6, 3, 1)
	if buttons {
		ground = s.colour()
	}
	ink, margin, size := s.ink(ground), s.between(0, 0.15), s.between(0.3, 0.6)
	for i := range columns * rows {
		w, h := area.w/float64(columns), area.h/float64(rows)
		b := box{area.x + float64(i%columns)*w, area.y + float64(i/columns)*h, w, h}.inset(margin * min(w, h))
		switch {
		case buttons && round:
			f.draw(s.canvas, ellipse(around(b.middle(), b.side(), b.side())), ground)
		case buttons:
			f.draw(s.canvas, rounded(b, f.radius), ground)
		}
		switch content {
		case 0:
			s.caption(&p, b.middle(), size*min(b.h, b.w/3), b.w, ink)
		case 1:
			s.symbol(s.canvas, b.middle(), size*b.side(), ink)
		default:
			s.label(&p, fmt.Sprint((i+1)%10), b.middle(), size*b.side(), ink)
		}
	}
}

// rule draws lines between the cells, and round them.
func (s *stage) rule(width float64, ink colour) {
	line := func(b box) { s.blend(rounded(b, 0), plain(ink), min(1, width), 1) }
	thick := max(1, width)
	for i := range s.scene.Columns + 1 {
		line(box{s.cellBox(i, 0).x - thick/2, s.board.y, thick, s.board.h})
	}
	for i := range s.scene.Rows + 1 {
		line(box{s.board.x, s.cellBox(0, i).y - thick/2, s.board.w, thick})
	}
}

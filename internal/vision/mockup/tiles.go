package mockup

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/vision/plane"
)

// Tiles returns a scene with a board of numbered tiles, which may be unsolvable.
func (a *Artist) Tiles() Scene {
	columns := 3 + a.weighted(7, 10, 4, 2, 1, 1, 1, 3)
	rows := columns
	if a.chance(0.15) {
		rows = 3 + a.Random.IntN(8)
	}
	tiles := a.Random.Perm(columns * rows)
	if a.chance(0.24) {
		return a.terminal(columns, rows, tiles)
	}
	return a.app(columns, rows, tiles)
}

// Clutter returns a scene that has no puzzle.
func (a *Artist) Clutter() Scene {
	cell := a.Zoom * a.spread(20, 45)
	s := a.stage(4, 4, cell, cell, 3*cell)
	s.clutter(0, cell*a.spread(0.15, 0.5))
	s.widgets(s.board, 1+a.Random.IntN(4), 4+a.Random.IntN(3))
	s.scene.Columns, s.scene.Rows = 0, 0
	return s.capture()
}

// spelling returns a way to print each tile's number, and the gap.
func (a *Artist) spelling() func(tile int) string {
	mark := oneOf(a, "_", "__", "*", "X", "x", ".", "-", "--", "#", "[]", "B")
	format, gap := "%d", [...]string{"", "0", mark}[a.weighted(15, 3, 2)]
	if a.chance(0.08) {
		format = "%02d"
	}
	return func(tile int) string {
		if tile == 0 && gap != "0" {
			return gap
		}
		return fmt.Sprintf(format, tile)
	}
}

// print writes what is on a cell, and records it if it is a number.
func (s *stage) print(p *pen, cell int, text string, middle plane.Point, height float64, ink colour) {
	s.write(p, text, middle, height, ink)
	if _, err := strconv.Atoi(text); err == nil {
		s.scene.Numbers = append(s.scene.Numbers, Number{cell, middle, height})
	}
}

// app draws tiles as a game with graphics does.
func (a *Artist) app(columns, rows int, tiles []int) Scene {
	p, spell := a.fancyPen(), a.spelling()
	height := a.Zoom * a.spread(6.5, 26)
	share := max(a.between(0.08, 0.85)*a.between(0.55, 1), height*float64(max(columns, rows))/(560*a.Zoom)) // of a cell's height
	if share < 0.25 && a.chance(0.2) {
		p.spacing = a.between(0.3, 0.9)
	}
	widest := p.width(spell(len(tiles)-1), height)
	cellHeight := max(height/share, 1.15*widest)
	cellWidth := cellHeight
	if a.chance(0.2) {
		cellWidth = max(1.15*widest, cellHeight*a.spread(0.6, 2.2))
	}
	s := a.stage(columns, rows, cellWidth, cellHeight, min(2.5*cellHeight, 130*a.Zoom))
	s.scene.Tiles = tiles
	frame := s.cell * a.sometimes(0.6, 0.02, 0.4)
	s.clutter(frame, height*a.spread(0.4, 1.3))
	floor := oneOf(a, s.ground, a.colour(), a.colour())
	tray := a.finish(s.cell, 0.7)
	tray.draw(s.canvas, rounded(s.board.inset(-frame), tray.radius), floor)

	faces, inks := s.tileColours(len(tiles), floor)
	f, gutter := a.finish(s.cell, s.ornament), min(s.cell*a.sometimes(0.75, 0.005, 0.09), (cellWidth-widest)/2)
	if a.chance(0.05) && widest < 0.7*s.cell {
		f.radius = s.cell
	}
	if a.HeldOut {
		a.holdOut(f, s.cell)
	}
	var mural *canvas
	if a.chance(0.07) {
		mural = a.collage(s.board, faces[0], 1.5*s.cell)
		p.outline, p.edge = a.between(0.05, 0.1), a.against(0.5, inks[0])
	}
	inlay, blankGap, underlined := s.cell*a.sometimes(0.12, 0.04, 0.12), a.chance(0.3), a.chance(0.05)
	// Numbers keep to the middle, or line up at a side or in a corner.
	alignX, alignY := float64(a.weighted(2, 12, 1)-1), a.between(-0.2, 0.2)
	if a.chance(0.12) {
		alignY = a.signed(a.between(0.3, 0.9))
	}
	shiftX := alignX * a.between(0, 0.9) * max(0, cellWidth-widest-2*gutter) / 2
	for cell, tile := range tiles {
		b := s.cellBox(cell%columns, cell/columns).inset(gutter)
		text := spell(tile)
		switch {
		case tile == 0 && text == "" && !blankGap:
			continue
		case mural != nil:
			home := s.cellBox(tile%columns, tile/columns)
			f.cover(s.canvas, rounded(b, f.radius), mural.at(b.x-home.x+s.board.x, b.y-home.y+s.board.y))
		default:
			f.draw(s.canvas, rounded(b, f.radius), faces[tile])
		}
		if inlay > 0 {
			s.blend(rounded(b.inset(inlay), f.radius).outline(1+inlay/5), plain(inks[tile]), 0.7, 1)
		}
		middle := b.middle().Add(plane.Point{X: shiftX + alignX*(widest-p.width(text, height))/2, Y: alignY * (b.h - height) / 2})
		s.print(&p, cell, text, middle, height, inks[tile])
		if underlined && (tile == 6 || tile == 9) {
			s.rect(box{middle.X - height/3, middle.Y + 0.6*height, height / 1.5, height / 10}, inks[tile])
		}
	}
	if a.chance(0.25) {
		s.rule(s.cell*a.spread(0.01, 0.05), oneOf(a, inks[0], a.colour()))
	}
	return s.capture()
}

// tileColours returns the colour of each tile, and of its number.
func (s *stage) tileColours(count int, floor colour) (faces, inks []colour) {
	palette := []colour{oneOf(s.Artist, floor, s.colour(), s.colour(), s.colour(), s.colour())}
	for range [...]int{0, 1, 3, 15}[s.weighted(11, 5, 2, 2)] {
		palette = append(palette, oneOf(s.Artist, s.colour(), palette[0].lit(s.between(-0.4, 0.4))))
	}
	shared, own := s.ink(palette...), make([]colour, len(palette))
	eachOwn := s.chance(0.25)
	for i, face := range palette {
		own[i] = shared
		if eachOwn || shared.contrast(face) < 0.11 {
			own[i] = s.ink(face)
		}
	}
	other := oneOf(s.Artist, 0, 0, 0, 0, 0.3) // the share of numbers in a second colour
	second := s.ink(palette[0])
	for range count {
		i := s.Random.IntN(len(palette))
		ink := own[i]
		if i == 0 && s.chance(other) {
			ink = second
		}
		faces, inks = append(faces, palette[i]), append(inks, ink)
	}
	return faces, inks
}

// terminal draws tiles as text, with every character in a box of one size.
func (a *Artist) terminal(columns, rows int, tiles []int) Scene {
	p, spell := a.pen(), a.spelling()
	p.spacing, p.jagged = 0, a.chance(0.15)
	height := a.Zoom * a.spread(7, 16)
	charWidth, lineHeight := p.width("0", height), height*a.between(1.35, 2.1)
	digits := len(spell(len(tiles) - 1))
	bars := oneOf(a, "", "", "|", "|", "[", ",", "box", "box")
	chars, lines := digits+1+a.weighted(3, 3, 3, 1, 1, 1), 1+a.weighted(4, 4, 1, 1)
	if bars == "[" || bars == "," {
		chars = max(chars, digits+2)
	}
	s := a.stage(columns, rows, float64(chars)*charWidth, float64(lines)*lineHeight, 12*height)
	s.scene.Tiles, s.photo = tiles, false
	s.ground = oneOf(a, black, black.lit(a.between(0.05, 0.2)), white, a.colour())
	s.rect(s.bounds().inset(-1), s.ground)
	ink := a.ink(s.ground)
	if lines == 1 && a.chance(0.2) { // a title is underlined
		s.rect(box{s.board.x, s.board.y - lineHeight/8, s.board.w * a.between(0.5, 3), height / 10}, ink)
	}
	for y := s.board.y - 6.5*lineHeight; y < s.bounds().h; y += lineHeight {
		if (y < s.board.y || y > s.board.y+s.board.h+lineHeight/2) && a.chance(0.5) {
			s.caption(&p, plane.Point{X: s.board.x + a.between(0, 8*height), Y: y}, height, 30*height, ink)
		}
	}
	coloured, shaded, align := a.chance(0.25), a.chance(0.15), float64(a.weighted(2, 1, 4)-1)
	for cell, tile := range tiles {
		b, text, own := s.cellBox(cell%columns, cell/columns), spell(tile), ink
		if coloured {
			own = a.against(0.25, s.ground)
		}
		if shaded && tile > 0 {
			s.rect(b, own)
			own = s.ground
		}
		middle := b.middle().Add(plane.Point{X: align * float64(digits-len(text)) * charWidth / 2})
		s.print(&p, cell, text, middle, height, own)
		s.punctuate(&p, bars, b, plane.Point{X: charWidth, Y: lineHeight}, height, ink)
	}
	if bars == "box" && lines > 1 {
		s.rule(height*a.between(0.06, 0.2), ink)
	}
	return s.capture()
}

// punctuate writes the characters that set off one cell of a board in a terminal. Each character has a box of
// some size.
func (s *stage) punctuate(p *pen, bars string, b box, char plane.Point, height float64, ink colour) {
	put := func(text string, x, y float64) { s.write(p, text, plane.Point{X: x, Y: y}, height, ink) }
	middle := b.middle()
	switch bars {
	case "[":
		put("[", b.x+char.X/2, middle.Y)
		put("]", b.x+b.w-char.X/2, middle.Y)
	case ",":
		put(",", b.x+b.w-char.X/2, middle.Y)
	case "|":
		put("|", b.x, middle.Y)
		put("|", b.x+b.w, middle.Y)
		if b.h > 1.5*char.Y {
			dashes := "+" + strings.Repeat("-", int(b.w/char.X)) + "+"
			put(dashes, middle.X, b.y)
			put(dashes, middle.X, b.y+b.h)
		}
	}
}

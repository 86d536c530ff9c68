package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"time"
)

// Style says how a [Scene] looks. The zero Style suits any.
type Style struct {
	// Cell is the side of a cell in pixels, from 8 to 1024. The default is 96 for a small
	// board, and less for a big one or a sheet.
	Cell int
	// Dark draws the tray, the paper and the captions in colours that suit a dark page.
	Dark bool
	// Pace is how long a move of one cell takes, from 50 ms to 10 s. The default is 300 ms.
	Pace time.Duration
	// Image, cropped to the board's shape, is cut into the tiles. The missing piece
	// appears once the board is solved. Blocks cannot have one.
	Image image.Image
	// Labels shows each tile's label in a corner of its part of the Image, as a sheet
	// always does.
	Labels bool
	// Font is a TrueType or OpenType file with the letters, for PNG and GIF, that the
	// built-in Latin, Greek and Cyrillic font lacks.
	Font []byte
}

const (
	minCell, maxCell = 8, 1024
	minPace, maxPace = 50 * time.Millisecond, 10 * time.Second
	defaultPace      = 300 * time.Millisecond
)

// Validate returns an error if no Scene can be drawn in the Style. Drawing makes the same
// check; this lets a program make it before it spends time on solving.
func (st Style) Validate() error {
	switch {
	case st.Cell != 0 && (st.Cell < minCell || st.Cell > maxCell):
		return fmt.Errorf("a cell cannot be %d pixels; use %d to %d", st.Cell, minCell, maxCell)
	case st.Pace != 0 && (st.Pace < minPace || st.Pace > maxPace):
		return fmt.Errorf("the pace cannot be %v a move; use %v to %v", st.Pace, minPace, maxPace)
	case st.Image != nil && st.Image.Bounds().Empty():
		return errors.New("the picture for the tiles has no pixels; use another")
	}
	_, err := newLettering(st.Font)
	return err
}

// SVG writes the board, and animates the moves if there are any. The animation loops, and
// needs no script.
func (s Scene) SVG(w io.Writer, style Style) error {
	if len(s.moves) == 0 {
		return s.draw(w, style, (*painter).still, writeSVG)
	}
	return s.draw(w, style, (*painter).animation, writeSVG)
}

// PNG writes the board as it is before any moves.
func (s Scene) PNG(w io.Writer, style Style) error {
	return s.draw(w, style, (*painter).still, writePNG)
}

// GIF writes the moves as an animation that loops, or just the board if there are none.
func (s Scene) GIF(w io.Writer, style Style) error {
	return s.draw(w, style, (*painter).animation, writeGIF)
}

// SheetSVG writes a small board for each move, with an arrow, and one for the end, in the
// proportions of a printed page.
func (s Scene) SheetSVG(w io.Writer, style Style) error {
	return s.draw(w, style, (*painter).sheet, writeSVG)
}

// SheetPNG is [Scene.SheetSVG] as a PNG.
func (s Scene) SheetPNG(w io.Writer, style Style) error {
	return s.draw(w, style, (*painter).sheet, writePNG)
}

// draw lays out a page and writes it. Every refusal comes before the first byte.
func (s *Scene) draw(w io.Writer, style Style, layOut func(*painter) (*page, error), write func(io.Writer, *page) error) error {
	p, err := newPainter(s, style)
	if err != nil {
		return err
	}
	laid, err := layOut(p)
	if err != nil {
		return err
	}
	return write(w, laid)
}

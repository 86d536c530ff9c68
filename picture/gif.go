package picture

// A GIF is written a frame at a time, which image/gif cannot do, so its length costs no
// memory. All frames share one palette. Each repaints only the items that changed, and holds
// only the rectangle round them, in which colour 0, transparent, stands for the pixels that
// lie between them.

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"
	"math/bits"
	"slices"
)

// maxFilmPixels bounds the pixels of all a GIF's frames together, and so its time.
const maxFilmPixels = 1_000_000_000

// film is a page being played.
type film struct {
	*raster
	backdrop, screen *image.RGBA
	// The items before the first that changes are in the backdrop.
	first int
	poses []pose // the pose of each item
}

// pose is where an item is in the present frame, and how opaque.
type pose struct {
	bounds  image.Rectangle // its pixels when its origin is at (0, 0)
	origin  image.Point
	opacity float64
}

func (p *pose) area() image.Rectangle {
	if p.opacity == 0 {
		return image.Rectangle{}
	}
	return p.bounds.Add(p.origin)
}

// move sets an item's pose for a time, and returns the area that must be repainted.
func (f *film) move(i int, t moment) image.Rectangle {
	p := &f.poses[i]
	before := p.area()
	at, opacity := f.items[i].state(t)
	p.origin, p.opacity = at.pixel(f.cell), opacity
	return before.Union(p.area())
}

// seek brings every item to a time.
func (f *film) seek(t moment) {
	for i := range f.items {
		f.move(i, t)
	}
}

// advance plays a beat, and returns the areas that must be repainted and the rectangle round them.
func (f *film) advance(b beat) (areas []image.Rectangle, all image.Rectangle) {
	for _, i := range b.changed {
		area := f.move(i, b.at).Intersect(image.Rectangle{Max: f.size.pixel(f.cell)})
		areas, all = append(areas, area), all.Union(area)
		if f.poses[i].opacity == 0 {
			delete(f.sprites, f.items[i].figure)
		}
	}
	return areas, all
}

// repaint brings an area of the screen up to date.
func (f *film) repaint(area image.Rectangle) {
	draw.Draw(f.screen, area, f.backdrop, area.Min, draw.Src)
	window := f.screen.SubImage(area).(*image.RGBA)
	for i := f.first; i < len(f.poses); i++ {
		if p := &f.poses[i]; p.opacity > 0 && p.area().Overlaps(area) {
			f.stamp(window, f.items[i].figure, p.origin, p.opacity)
		}
	}
}

// newFilm fails if the GIF would take too long to make.
func newFilm(p *page) (*film, error) {
	r, err := newRaster(p)
	if err != nil {
		return nil, err
	}
	if size := p.size.pixel(p.cell); max(size.X, size.Y) > math.MaxUint16 {
		return nil, fmt.Errorf("a GIF cannot be %dx%d; make the cells smaller than %d pixels, or draw an SVG", size.X, size.Y, p.cell)
	}
	f := &film{raster: r, poses: make([]pose, len(p.items))}
	for f.first < len(p.items) && p.items[f.first].fixed() {
		f.first++
	}
	for i := f.first; i < len(p.items); i++ {
		f.poses[i].bounds = r.bounds(p.items[i].figure)
	}
	f.seek(0)
	var pixels int64
	for _, b := range p.beats {
		_, all := f.advance(b)
		pixels += int64(all.Dx() * all.Dy())
		if pixels > maxFilmPixels {
			return nil, fmt.Errorf("the GIF's frames would have more than %d megapixels in all; "+
				"make the cells smaller than %d pixels, or draw an SVG", maxFilmPixels/1_000_000, p.cell)
		}
	}
	f.backdrop, f.screen = r.blank(), r.blank()
	for _, it := range p.items[:f.first] {
		r.paint(f.backdrop, it.figure, it.at.pixel(p.cell))
	}
	return f, nil
}

// rewind chooses colours from the backdrop and the last and first frames, and leaves the
// first on the screen.
func (f *film) rewind() *palette {
	h := histogram{}
	h.add(f.backdrop)
	for _, t := range []moment{f.duration, 0} {
		f.seek(t)
		f.repaint(f.screen.Rect)
		h.add(f.screen)
	}
	if f.photo != nil || len(h) > 1000 {
		return h.palette(255)
	}
	return h.palette(127)
}

func writeGIF(w io.Writer, p *page) error {
	f, err := newFilm(p)
	if err != nil {
		return err
	}
	e := &gifEncoder{out: bufio.NewWriter(w), palette: f.rewind()}
	e.header(f.screen.Rect.Max, len(p.beats) > 0)
	areas, all, now := []image.Rectangle{f.screen.Rect}, f.screen.Rect, moment(0)
	for _, b := range p.beats {
		if err := e.frame(f.screen, areas, all, b.at-now); err != nil {
			return err
		}
		now = b.at
		areas, all = f.advance(b)
		for _, area := range areas {
			f.repaint(area)
		}
	}
	if err := e.frame(f.screen, areas, all, p.duration-now); err != nil {
		return err
	}
	e.out.WriteByte(';')
	return e.out.Flush()
}

// gifEncoder writes the GIF89a format.
type gifEncoder struct {
	out     *bufio.Writer
	palette *palette
	depth   int // bits in a colour's index
	indices []uint8
	lzw     lzw.Writer
	packed  bytes.Buffer
}

func (e *gifEncoder) words(values ...int) {
	for _, v := range values {
		e.out.Write(binary.LittleEndian.AppendUint16(e.out.AvailableBuffer(), uint16(v)))
	}
}

func (e *gifEncoder) header(size image.Point, loop bool) {
	const globalTable = 0xf0 // the flags for one table of colours, with 8 bits a channel
	e.depth = max(2, bits.Len(uint(len(e.palette.colours))))
	e.out.WriteString("GIF89a")
	e.words(size.X, size.Y)
	e.out.Write([]byte{globalTable | byte(e.depth-1), 0, 0})
	table := make([]byte, 3<<e.depth)
	for i, c := range e.palette.colours {
		copy(table[3*(i+1):], c[:])
	}
	e.out.Write(table)
	if loop {
		e.out.WriteString("!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")
	}
}

// frame writes some areas of the screen, which lie within all.
func (e *gifEncoder) frame(screen *image.RGBA, areas []image.Rectangle, all image.Rectangle, delay moment) error {
	e.indices = slices.Grow(e.indices[:0], all.Dx()*all.Dy())[:all.Dx()*all.Dy()]
	clear(e.indices)
	for _, area := range areas {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			pix, row := screen.Pix[screen.PixOffset(area.Min.X, y):], e.indices[(y-all.Min.Y)*all.Dx()+area.Min.X-all.Min.X:]
			for x := range area.Dx() {
				row[x] = e.palette.index(pix[4*x], pix[4*x+1], pix[4*x+2])
			}
		}
	}
	e.packed.Reset()
	e.lzw.Reset(&e.packed, lzw.LSB, e.depth)
	if _, err := e.lzw.Write(e.indices); err != nil {
		return err
	}
	if err := e.lzw.Close(); err != nil {
		return err
	}

	e.out.WriteString("!\xf9\x04\x05") // the frame stays under the next, and has a transparent colour
	e.words(int(delay), 0)
	e.out.WriteByte(',')
	e.words(all.Min.X, all.Min.Y, all.Dx(), all.Dy())
	e.out.Write([]byte{0, byte(e.depth)})
	for chunk := range slices.Chunk(e.packed.Bytes(), 255) {
		e.out.WriteByte(byte(len(chunk)))
		e.out.Write(chunk)
	}
	return e.out.WriteByte(0)
}

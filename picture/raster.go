package picture

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"

	"github.com/slide/slide/internal/vision/plane"
)

// raster turns a page's figures into pixels.
type raster struct {
	*page
	scaled  *image.RGBA // the photo, at the page's scale
	sprites map[*figure]*image.RGBA
	pen     vector.Rasterizer
	mask    []uint8
}

// newRaster fails if the page is too big, or has text that the fonts lack.
func newRaster(p *page) (*raster, error) {
	if size := p.size.pixel(p.cell); int64(size.X)*int64(size.Y) > maxPixels {
		return nil, fmt.Errorf("the picture would be %dx%d, which is more than 50 megapixels; "+
			"make the cells smaller than %d pixels, or draw an SVG", size.X, size.Y, p.cell)
	}
	for _, it := range p.items {
		for _, m := range it.marks {
			if err := p.letters.check(m.text); err != nil {
				return nil, err
			}
		}
	}
	r := &raster{page: p, sprites: map[*figure]*image.RGBA{}}
	if p.photo != nil {
		r.scaled = p.scalePhoto(p.cell)
	}
	return r, nil
}

// scalePhoto crops the photo to the board, with so many pixels a cell, on white.
func (p *page) scalePhoto(cell int) *image.RGBA {
	part, out := plane.Middle(p.photo.Bounds(), p.board.X, p.board.Y), image.NewRGBA(image.Rectangle{Max: p.board.Mul(cell)})
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	// The better filter needs 32 bytes for each column of the result times each row of the photo.
	var scaler draw.Scaler = draw.CatmullRom
	if out.Rect.Dx()*part.Dy() > 8<<20 {
		scaler = draw.ApproxBiLinear
	}
	scaler.Scale(out, out.Rect, p.photo, part, draw.Over, nil)
	return out
}

// blank returns the bare paper.
func (r *raster) blank() *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: r.size.pixel(r.cell)})
	draw.Draw(out, out.Rect, image.NewUniform(r.paper), image.Point{}, draw.Src)
	return out
}

func (r *raster) shapeOf(m *mark) shape {
	if m.text != "" {
		return r.letters.outline(m)
	}
	return m.shape
}

// bounds returns the pixels that a figure at the origin may touch.
func (r *raster) bounds(f *figure) (all image.Rectangle) {
	for i := range f.marks {
		all = all.Union(r.shapeOf(&f.marks[i]).bounds(r.cell))
	}
	return all
}

// paint draws a figure with its origin at a pixel.
func (r *raster) paint(dst *image.RGBA, f *figure, origin image.Point) {
	const band = 256 // rows at a time, to keep the mask of a huge tray small
	for i := range f.marks {
		m := &f.marks[i]
		s := r.shapeOf(m)
		src, shift := image.Image(image.NewUniform(m.colour)), image.Point{}
		if m.photo != nil {
			src, shift = r.scaled, m.photo.pixel(r.cell).Sub(origin)
		}
		for rest := s.bounds(r.cell).Add(origin).Intersect(dst.Rect); !rest.Empty(); rest.Min.Y += band {
			part := rest
			part.Max.Y = min(rest.Max.Y, rest.Min.Y+band)
			draw.DrawMask(dst, part, src, part.Min.Add(shift), r.cover(s, part.Sub(origin)), image.Point{}, draw.Over)
		}
	}
}

// cover returns how much of each pixel of a rectangle lies in a shape. The next call reuses
// the mask.
func (r *raster) cover(s shape, part image.Rectangle) *image.Alpha {
	w, h := part.Dx(), part.Dy()
	r.pen.Reset(w, h)
	r.pen.DrawOp = draw.Src
	at := func(p point) (x, y float32) {
		return float32(p.x*float64(r.cell) - float64(part.Min.X)), float32(p.y*float64(r.cell) - float64(part.Min.Y))
	}
	for _, g := range s {
		switch x, y := at(g.to); g.verb {
		case 'M':
			r.pen.ClosePath()
			r.pen.MoveTo(x, y)
		case 'L':
			r.pen.LineTo(x, y)
		default:
			x1, y1 := at(g.c1)
			x2, y2 := at(g.c2)
			r.pen.CubeTo(x1, y1, x2, y2, x, y)
		}
	}
	r.pen.ClosePath()
	r.mask = slices.Grow(r.mask[:0], w*h)[:w*h]
	mask := &image.Alpha{Pix: r.mask, Stride: w, Rect: image.Rect(0, 0, w, h)}
	r.pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// stamp is like paint, but keeps the figure's pixels, for one that is drawn many times.
func (r *raster) stamp(dst *image.RGBA, f *figure, origin image.Point, opacity float64) {
	sprite := r.sprites[f]
	if sprite == nil {
		sprite = image.NewRGBA(r.bounds(f))
		r.paint(sprite, f, image.Point{})
		r.sprites[f] = sprite
	}
	var mask image.Image
	if opacity < 1 {
		mask = image.NewUniform(faint(white, opacity))
	}
	draw.DrawMask(dst, sprite.Rect.Add(origin), sprite, sprite.Rect.Min, mask, image.Point{}, draw.Over)
}

func writePNG(w io.Writer, p *page) error {
	r, err := newRaster(p)
	if err != nil {
		return err
	}
	out, seen := r.blank(), map[*figure]bool{}
	for _, it := range p.items {
		if seen[it.figure] {
			r.stamp(out, it.figure, it.at.pixel(p.cell), 1)
		} else {
			r.paint(out, it.figure, it.at.pixel(p.cell))
		}
		seen[it.figure] = true
	}
	var encoder png.Encoder
	if len(out.Pix) > 32<<20 {
		encoder.CompressionLevel = png.BestSpeed
	}
	return encoder.Encode(w, out)
}

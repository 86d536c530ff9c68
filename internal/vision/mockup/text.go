package mockup

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/slide/slide/internal/vision/plane"
)

// em is the size at which glyphs are loaded.
const em = fixed.Int26_6(256 << 6)

// A Font is one face of a typeface. It is not safe for concurrent use.
type Font struct {
	outlines *sfnt.Font
	height   float64 // of the digit 8
	loaded   map[rune]glyph
}

type glyph struct {
	segments sfnt.Segments
	advance  float64
}

// NewFont reads a TrueType or OpenType font, or the first of a collection.
func NewFont(file []byte) (*Font, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f := &Font{outlines: outlines, loaded: map[rune]glyph{}}
	for _, digit := range "0123456789" {
		if segments, _ := f.glyph(digit); len(segments) == 0 {
			return nil, errors.New("the font lacks a digit")
		}
	}
	eight, _ := f.glyph('8')
	f.height = float64(-eight.Bounds().Min.Y)
	return f, nil
}

// glyph returns a character's outline, which is empty if the font lacks it, and its advance.
func (f *Font) glyph(r rune) (sfnt.Segments, float64) {
	if g, ok := f.loaded[r]; ok {
		return g.segments, g.advance
	}
	index, err := f.outlines.GlyphIndex(nil, r)
	if err != nil || index == 0 {
		return nil, f.height / 2
	}
	segments, _ := f.outlines.LoadGlyph(nil, index, em, nil)
	advance, _ := f.outlines.GlyphAdvance(nil, index, em, font.HintingNone)
	f.loaded[r] = glyph{segments, float64(advance)}
	return segments, float64(advance)
}

// A pen is a way to write. Its measures are shares of the height of a digit.
type pen struct {
	font                    *Font
	stretch, slant, spacing float64
	outline                 float64
	shadow                  plane.Point
	engraved                bool // the shadow has a highlight opposite to it
	jagged                  bool // there is no anti-aliasing
	edge                    colour
	sheen                   float64 // how much the ink's brightness varies, as on metal
}

func (a *Artist) pen() pen {
	p := pen{font: oneOf(a, oneOf(a, a.Families...)...), stretch: 1}
	if a.chance(0.3) {
		p.stretch, p.slant, p.spacing = a.spread(0.75, 1.3), a.sometimes(0.15, 0.05, 0.2), a.between(-0.08, 0.15)
	}
	return p
}

// fancyPen returns a pen that may have an outline or a shadow.
func (a *Artist) fancyPen() pen {
	p := a.pen()
	p.outline, p.jagged = a.sometimes(0.12, 0.02, 0.09), a.chance(0.05)
	if reach := a.sometimes(0.22, 0.02, 0.09); reach > 0 {
		p.shadow, p.engraved = plane.Point{X: reach * a.between(-1, 1), Y: a.signed(reach)}, a.chance(0.4)
	}
	p.edge, p.sheen = oneOf(a, black, black, white, a.colour()), a.sometimes(0.1, 0.25, 0.7)
	return p
}

// width returns the width of a text whose digits have some height.
func (p *pen) width(text string, height float64) (width float64) {
	for _, r := range text {
		_, advance := p.font.glyph(r)
		width += height * (advance/p.font.height*p.stretch + p.spacing)
	}
	return width - height*p.spacing
}

// mask returns how much of each pixel a text covers.
func (p *pen) mask(text string, middle plane.Point, height float64) *image.Alpha {
	width := p.width(text, height)
	b := around(middle, width+height, 2*height)
	bounds := image.Rect(int(b.x)-1, int(b.y)-1, int(b.x+b.w)+1, int(b.y+b.h)+1)
	z := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	z.DrawOp = draw.Src
	left, baseline := middle.X-width/2-float64(bounds.Min.X), middle.Y+height/2-float64(bounds.Min.Y)
	scale := height / p.font.height
	for _, r := range text {
		segments, advance := p.font.glyph(r)
		for _, s := range segments {
			var x, y [3]float32
			for i, arg := range s.Args {
				down := float64(arg.Y) * scale
				x[i], y[i] = float32(left+float64(arg.X)*scale*p.stretch-p.slant*(down+height/2)), float32(baseline+down)
			}
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				z.MoveTo(x[0], y[0])
			case sfnt.SegmentOpLineTo:
				z.LineTo(x[0], y[0])
			case sfnt.SegmentOpQuadTo:
				z.QuadTo(x[0], y[0], x[1], y[1])
			case sfnt.SegmentOpCubeTo:
				z.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
			}
		}
		left += advance*scale*p.stretch + height*p.spacing
	}
	mask := image.NewAlpha(z.Bounds())
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

// write draws a text with its middle at a point.
func (c *canvas) write(p *pen, text string, middle plane.Point, height float64, ink colour) {
	mask := p.mask(text, middle, height)
	stamp := func(dx, dy float64, ink colour, opacity float64) {
		shift := image.Pt(int(math.Round(dx*height)), int(math.Round(dy*height)))
		r := mask.Rect.Add(shift).Intersect(image.Rect(0, 0, c.width, c.height))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				cover := float64(mask.Pix[mask.PixOffset(x-shift.X, y-shift.Y)]) / 255
				if p.jagged {
					cover = math.Round(clamp(1.5 * cover))
				}
				if cover > 0 {
					shine := p.sheen * noise(2*float64(x)/height, 4*float64(y)/height)
					c.pixels[y*c.width+x] = c.pixels[y*c.width+x].mix(ink.lit(shine), cover*opacity)
				}
			}
		}
	}
	if p.engraved {
		stamp(p.shadow.X, p.shadow.Y, black, 0.7)
		stamp(-p.shadow.X, -p.shadow.Y, white, 0.7)
	} else if p.shadow != (plane.Point{}) {
		stamp(p.shadow.X, p.shadow.Y, p.edge, 0.6)
	}
	for i := 0; i < 8 && p.outline > 0; i++ {
		dy, dx := math.Sincos(float64(i) * math.Pi / 4)
		stamp(dx*p.outline, dy*p.outline, p.edge, 1)
	}
	stamp(0, 0, ink, 1)
}

// symbol draws an icon or a Chinese character.
func (a *Artist) symbol(c *canvas, middle plane.Point, height float64, ink colour) {
	p := pen{font: oneOf(a, a.Symbols...), stretch: 1}
	for range 30 {
		// Chinese characters, pictographs, dingbats, arrows, shapes, and Greek for a font with none of those.
		first := oneOf[rune](a, 0x5300, 0x5f00, 0x6600, 0x8d00, 0x1f300, 0x1f400, 0x1f600, 0x2600, 0x2190, 0x25a0, 0x391)
		r := first + a.Random.Int32N(0x100)
		if segments, _ := p.font.glyph(r); len(segments) > 0 {
			c.write(&p, string(r), middle, 0.8*height, ink)
			return
		}
	}
}

var vocabulary = strings.Fields(`New Game Moves Time Score Level Solve Shuffle Reset Undo Hint Best Puzzle Start Menu Options
	Help Exit Steps Next Back Restart Play Pause Easy Hard Size Goal board the to of is a in use arrow keys tiles File Edit
	View OK Go Load Save Random Stop - | > : = ( ) [ ] $ # ...`)

// word returns a word, in some mixture of cases.
func (a *Artist) word() string {
	word := oneOf(a, vocabulary...)
	return oneOf(a, word, word, strings.ToUpper(word), strings.ToLower(word))
}

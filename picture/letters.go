package picture

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// captionLabel is the most characters of a label that a caption shows.
const captionLabel = 12

// abridge ends a text with an ellipsis if it has too many characters.
func abridge(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*s…", most-1, text)
	}
	return text
}

// lettering turns text into shapes, a character at a time from left to right.
type lettering struct {
	fonts  []*sfnt.Font
	glyphs map[rune]glyph
	buffer sfnt.Buffer
}

// glyph is the outline of one character, measured in ems.
type glyph struct {
	shape   shape
	advance float64
	missing bool
}

// newLettering uses the built-in font, and then the font in file, if that is not nil, for the characters that it lacks.
func newLettering(file []byte) (*lettering, error) {
	// The font is parsed here and not in a global, so that a program which only reads pictures need not link it.
	f, err := sfnt.Parse(gobold.TTF)
	l := &lettering{fonts: []*sfnt.Font{f}, glyphs: map[rune]glyph{}}
	if err != nil || file == nil {
		return l, err
	}
	collection, err := sfnt.ParseCollection(file)
	if err == nil {
		f, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("the font cannot be read (%w); use a .ttf, .otf or .ttc file", err)
	}
	l.fonts = append(l.fonts, f)
	return l, nil
}

func (l *lettering) glyph(r rune) glyph {
	g, known := l.glyphs[r]
	if known || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
		return g
	}
	for _, f := range l.fonts {
		g = l.load(f, r)
		if !g.missing {
			break
		}
	}
	l.glyphs[r] = g
	return g
}

func (l *lettering) load(f *sfnt.Font, r rune) glyph {
	const em = fixed.Int26_6(2048)
	// Most of what the built-in font lacks, such as ideographs and emoji, is about square.
	missing := glyph{advance: 1.1, missing: true}
	index, err := f.GlyphIndex(&l.buffer, r)
	if err != nil || index == 0 {
		return missing
	}
	advance, noAdvance := f.GlyphAdvance(&l.buffer, index, em, font.HintingNone)
	segments, noOutline := f.LoadGlyph(&l.buffer, index, em, nil)
	if noAdvance != nil || noOutline != nil {
		return missing
	}
	g, pen := glyph{advance: float64(advance) / float64(em)}, point{}
	for _, s := range segments {
		var p [3]point
		for i, arg := range s.Args {
			p[i] = point{float64(arg.X), float64(arg.Y)}.times(1 / float64(em))
		}
		next := segment{verb: 'L', to: p[0]}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			next.verb = 'M'
		case sfnt.SegmentOpQuadTo:
			next = segment{'C', pen.add(p[0].times(2)).times(1.0 / 3), p[1].add(p[0].times(2)).times(1.0 / 3), p[1]}
		case sfnt.SegmentOpCubeTo:
			next = segment{'C', p[0], p[1], p[2]}
		}
		g.shape, pen = append(g.shape, next), next.to
	}
	return g
}

// width returns the width of a text in ems.
func (l *lettering) width(text string) (width float64) {
	for _, r := range text {
		width += l.glyph(r).advance
	}
	return width
}

// fit returns the size of an em, reduced if that is needed for a text to fit in some room.
func (l *lettering) fit(text string, size, room float64) float64 {
	if width := l.width(text); width*size > room {
		return room / width
	}
	return size
}

// check returns an error unless the fonts have all of a text.
func (l *lettering) check(text string) error {
	for _, r := range text {
		if l.glyph(r).missing {
			return fmt.Errorf("the font has no %q; draw an SVG, which leaves that to its viewer, or give a font that has it", r)
		}
	}
	return nil
}

// outline returns a mark's text as a shape.
func (l *lettering) outline(m *mark) (s shape) {
	pen := m.at.sub(point{m.align * m.size * l.width(m.text), 0})
	place := func(p point) point { return pen.add(p.times(m.size)) }
	for _, r := range m.text {
		g := l.glyph(r)
		for _, part := range g.shape {
			s = append(s, segment{part.verb, place(part.c1), place(part.c2), place(part.to)})
		}
		pen.x += g.advance * m.size
	}
	return s
}

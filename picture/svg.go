package picture

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"hash/fnv"
	"image/jpeg"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/vision/plane"
)

const (
	// svgCell is the side of a cell in the SVG's own units.
	svgCell = 100
	// svgFonts have about the widths of the built-in font, by which labels are fitted.
	svgFonts = "'Helvetica Neue',Helvetica,Arial,'Liberation Sans',sans-serif"
	// maxSVGPhoto bounds the pixels of an embedded photo.
	maxSVGPhoto = 16_000_000
)

// svgWriter writes a page as SVG, animated by SMIL.
type svgWriter struct {
	*page
	out     *bufio.Writer
	defined map[string]bool
	photoID string
}

func writeSVG(w io.Writer, p *page) error {
	s := &svgWriter{page: p, out: bufio.NewWriter(w), defined: map[string]bool{}}
	size := p.size.pixel(p.cell)
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %s" `+
		`role="img" font-family="%s" font-weight="700">`+"\n", size.X, size.Y, pair(p.size), svgFonts)
	s.printf("<title>%s</title>\n", escape(p.title))
	s.printf("<style>@media print{svg:root{width:100vw;height:100vh}}</style>\n") // so that it prints on one page
	if p.paper.A > 0 {
		s.printf(`<rect width="100%%" height="100%%" %s/>`+"\n", fill(p.paper))
	}
	if p.photo != nil {
		if err := s.embedPhoto(); err != nil {
			return err
		}
	}
	for i := range p.items {
		s.item(&p.items[i])
	}
	s.printf("</svg>\n")
	return s.out.Flush()
}

func (s *svgWriter) printf(format string, args ...any) { fmt.Fprintf(s.out, format, args...) }

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

func number(length float64) string {
	return strconv.FormatFloat(math.Round(length*svgCell*10)/10, 'f', -1, 64)
}

func pair(p point) string { return number(p.x) + " " + number(p.y) }

func fill(c colour) string {
	attributes := fmt.Sprintf(`fill="#%02x%02x%02x"`, c.R, c.G, c.B)
	if c.A < 255 {
		attributes += fmt.Sprintf(` fill-opacity="%.2f"`, float64(c.A)/255)
	}
	return attributes
}

// identify names something by its content, so that several pictures can be set in one HTML page.
func identify(content []byte) string {
	h := fnv.New64a()
	_, _ = h.Write(content) // a hash never fails
	return "s" + strconv.FormatUint(h.Sum64(), 36)
}

// embedPhoto defines the photo once, at up to twice the page's scale for dense screens.
func (s *svgWriter) embedPhoto() error {
	own := plane.Middle(s.photo.Bounds(), s.board.X, s.board.Y).Dx() / s.board.X
	most := min(int(math.Sqrt(maxSVGPhoto/float64(s.board.X*s.board.Y))), math.MaxUint16/max(s.board.X, s.board.Y))
	var file bytes.Buffer
	if err := jpeg.Encode(&file, s.scalePhoto(max(minCell, min(2*s.cell, own, most))), &jpeg.Options{Quality: 88}); err != nil {
		return err
	}
	s.photoID = identify(file.Bytes())
	s.printf(`<defs><image id="%s" width="%d" height="%d" href="data:image/jpeg;base64,%s"/></defs>`+"\n",
		s.photoID, s.board.X*svgCell, s.board.Y*svgCell, base64.StdEncoding.EncodeToString(file.Bytes()))
	return nil
}

// define returns the name of a shape, which it writes only the first time. With "c" after
// it, the name is that of a clip path.
func (s *svgWriter) define(outline shape) string {
	var d []byte
	for _, g := range outline {
		d = append(d, g.verb)
		if g.verb == 'C' {
			d = append(d, pair(g.c1)+" "+pair(g.c2)+" "...)
		}
		d = append(d, pair(g.to)...)
	}
	id := identify(d)
	if !s.defined[id] {
		s.defined[id] = true
		s.printf(`<defs><path id="%s" d="%s"/>`, id, d)
		if s.photo != nil {
			s.printf(`<clipPath id="%sc"><use href="#%[1]s"/></clipPath>`, id)
		}
		s.printf("</defs>")
	}
	return id
}

func (s *svgWriter) item(it *item) {
	if len(it.marks) == 0 {
		return
	}
	s.printf(`<g transform="translate(%s)"`, pair(it.at))
	if it.whole > 0 {
		s.printf(` opacity="0"`) // for viewers that do not animate
	}
	s.printf(">")
	for _, m := range it.marks {
		switch {
		case m.text != "":
			anchor := [...]string{"start", "middle", "end"}[int(2*m.align)]
			s.printf(`<text x="%s" y="%s" font-size="%s" text-anchor="%s" %s>%s</text>`,
				number(m.at.x), number(m.at.y), number(m.size), anchor, fill(m.colour), escape(m.text))
		case len(m.shape) == 0:
		case m.photo != nil:
			s.printf(`<g clip-path="url(#%sc)"><use href="#%s" x="%s" y="%s"/></g>`,
				s.define(m.shape), s.photoID, number(-m.photo.x), number(-m.photo.y))
		default:
			s.printf(`<use href="#%s" %s/>`, s.define(m.shape), fill(m.colour))
		}
	}
	s.glides(it)
	s.fades(it)
	s.printf("</g>\n")
}

// animate writes an SVG animation element, which gives an attribute each of the values at the matching time.
// opening is the element's name and its first attributes.
func (s *svgWriter) animate(opening string, times []moment, values []string) {
	shares := make([]string, len(times))
	for i, t := range times {
		shares[i] = strconv.FormatFloat(float64(t)/float64(s.duration), 'f', -1, 32)
	}
	s.printf(`<%s dur="%d0ms" repeatCount="indefinite" keyTimes="%s" values="%s"/>`,
		opening, s.duration, strings.Join(shares, ";"), strings.Join(values, ";"))
}

func (s *svgWriter) glides(it *item) {
	if it.glides == nil {
		return
	}
	times, values := []moment{0}, []string{pair(it.at)}
	for _, g := range it.glides {
		if g.from > times[len(times)-1] {
			times, values = append(times, g.from), append(values, values[len(values)-1])
		}
		times, values = append(times, g.until), append(values, pair(g.to))
	}
	times, values = append(times, s.duration), append(values, values[len(values)-1])
	splines := strings.Repeat(";.33 0 .67 1", len(times)-1)[1:] // eases in and out as item.state does
	const element = `animateTransform attributeName="transform" type="translate" calcMode="spline"`
	s.animate(element+` keySplines="`+splines+`"`, times, values)
}

func (s *svgWriter) fades(it *item) {
	const element = `animate attributeName="opacity"`
	if it.whole > it.from {
		s.animate(element, []moment{0, it.from, it.whole, s.duration}, []string{"0", "0", "1", "1"})
		return
	}
	times, values := []moment{0}, []string{"1"}
	if it.whole > 0 {
		times, values = []moment{0, it.whole}, []string{"0", "1"}
	}
	if it.until > 0 {
		times, values = append(times, it.until), append(values, "0")
	}
	if len(times) > 1 {
		s.animate(element+` calcMode="discrete"`, times, values)
	}
}

package picture

// Drawing has two halves. A painter lays a scene out as a page: figures, each at a place,
// and perhaps moving or appearing. The writers for SVG, PNG and GIF know only pages, so all
// formats show the same thing.

import (
	"image"
	"slices"
)

// mark is a shape in a colour, a shape cut from the page's photo, or a line of text.
type mark struct {
	shape  shape
	colour colour

	// photo is the point of the photo that lies at the figure's origin.
	photo *point

	text string
	at   point   // where the text is anchored, on its baseline
	size float64 // the size of the font: one em
	// align is the share of the text that lies left of at: 0, 0.5 or 1.
	align float64
}

// figure is marks that move together, from back to front.
type figure struct{ marks []mark }

func (f *figure) fill(s shape, c colour) *figure {
	f.marks = append(f.marks, mark{shape: s, colour: c})
	return f
}

// write adds text whose capitals are centred on the height of a point.
func (f *figure) write(text string, at point, size, align float64, c colour) *figure {
	const capital = 0.72 // the height of a capital letter, in ems
	f.marks = append(f.marks, mark{text: text, at: at.add(point{0, size * capital / 2}), size: size, align: align, colour: c})
	return f
}

// moment is a time in hundredths of a second, which is what GIF counts in.
type moment int

// glide takes an item to a place in a straight line, starting and stopping gently.
type glide struct {
	from, until moment
	to          point
}

// item is a figure on a page.
type item struct {
	*figure
	at     point
	glides []glide
	// The item starts to fade in at the time from, and is opaque at whole. It vanishes at until, unless that is 0.
	from, whole, until moment
}

func (it *item) fixed() bool { return it.glides == nil && it.whole == 0 && it.until == 0 }

// state returns where an item is at some time, and how opaque.
func (it *item) state(t moment) (at point, opacity float64) {
	switch {
	case it.until > 0 && t >= it.until:
	case t >= it.whole:
		opacity = 1
	case t > it.from:
		opacity = float64(t-it.from) / float64(it.whole-it.from)
	}
	done, _ := slices.BinarySearchFunc(it.glides, t, func(g glide, t moment) int { return int(g.until - t) })
	at = it.at
	if done > 0 {
		at = it.glides[done-1].to
	}
	if done < len(it.glides) && t > it.glides[done].from {
		g := it.glides[done]
		u := float64(t-g.from) / float64(g.until-g.from)
		at = at.add(g.to.sub(at).times(u * u * (3 - 2*u)))
	}
	return at, opacity
}

// beat is a time at which a GIF needs a frame, and the items that have changed by then.
type beat struct {
	at      moment
	changed []int
}

// page is everything that a writer needs.
type page struct {
	title string
	size  point
	cell  int    // the side of a cell in pixels
	paper colour // transparent for a bare board
	items []item // from back to front

	beats    []beat
	duration moment

	letters *lettering
	photo   image.Image // to be cropped and stretched over board
	board   image.Point // the board's width and height in cells
}

// add returns the index of the new item.
func (p *page) add(it item) int {
	p.items = append(p.items, it)
	return len(p.items) - 1
}

func (p *page) place(f *figure, at point) int { return p.add(item{figure: f, at: at}) }

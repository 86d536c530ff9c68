package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/slide/slide/internal/phrase"
)

// Measures in cells.
const (
	rim    = 0.18  // the width of the tray round the cells
	gutter = 0.035 // the space on each side of a piece
	lip    = 0.05  // the darker lower edge of a piece
	radius = 0.13
)

// painter makes the figures of a scene.
type painter struct {
	*Scene
	Style
	theme
	letters *lettering
}

func newPainter(s *Scene, style Style) (*painter, error) {
	if err := style.Validate(); err != nil {
		return nil, err
	}
	switch {
	case s.width == 0:
		return nil, errors.New("the scene has no board; make it with Tiles, Solution or Blocks")
	case s.blocks && style.Image != nil:
		return nil, errors.New("only tiles can be cut from a picture; draw blocks without one")
	}
	p := &painter{Scene: s, Style: style, theme: light}
	if style.Dark {
		p.theme = dark
	}
	var err error
	p.letters, err = newLettering(style.Font)
	return p, err
}

// newPage settles the size of a cell, so that the board is about so many pixels across.
func (p *painter) newPage(across int) *page {
	p.Cell = cmp.Or(p.Cell, max(24, min(across/5, across/max(p.width, p.height))))
	kind := "tile"
	if p.blocks {
		kind = "block"
	}
	return &page{
		title: fmt.Sprintf("A %dx%d sliding-%s puzzle", p.width, p.height, kind),
		cell:  p.Cell, letters: p.letters, photo: p.Image, board: image.Pt(p.width, p.height),
	}
}

// snap rounds a length to whole pixels.
func (p *painter) snap(length float64) float64 {
	return math.Round(length*float64(p.Cell)) / float64(p.Cell)
}

// margin returns the offset of the first cell in the tray, and the size of the tray.
func (p *painter) margin() (offset, size point) {
	offset = point{p.snap(rim), p.snap(rim)}
	return offset, p.far().add(offset.times(2))
}

func (p *painter) far() point { return point{float64(p.width), float64(p.height)} }

func (s *Scene) relative(cells []int, origin point) []point {
	corners := make([]point, len(cells))
	for i, cell := range cells {
		corners[i] = s.corner(cell).sub(origin)
	}
	return corners
}

// still lays out the bare board at the start.
func (p *painter) still() (*page, error) {
	pg := p.newPage(480)
	var origin point
	origin, pg.size = p.margin()
	pg.place(p.trayFigure(), origin)
	starts := p.starts()
	for i, f := range p.pieceFigures() {
		pg.place(f, origin.add(starts[i]))
	}
	pg.place(p.goalFigure(), origin)
	if p.solved && len(p.moves) == 0 {
		pg.place(p.missingFigure(), origin)
	}
	return pg, nil
}

// trayFigure is all that lies under the pieces.
func (p *painter) trayFigure() *figure {
	f := new(figure).fill(box(point{}, p.far(), p.snap(rim), radius+rim), p.tray)
	f.fill(box(point{}, p.far(), gutter, radius+2*gutter), p.well)
	for cell := 0; p.blocks && cell < p.width*p.height; cell++ {
		middle := p.corner(cell).add(point{0.5, 0.5})
		f.fill(box(middle, middle, 0.04, 0.04), mix(p.well, p.wall, 0.3))
	}
	f.fill(trace(p.relative(p.walls, point{})).inset(gutter, 0).filled(radius/2), p.wall)
	for _, g := range p.gates {
		// A grating, whose bars take in turn the colours of the pieces that may cross.
		for bar := range 4 {
			top := p.corner(g.cell).add(point{0.125 + 0.25*float64(bar), 0.14})
			f.fill(box(top, top.add(point{0, 0.72}), 0.045, 0.045), p.pieces[g.pieces[bar%len(g.pieces)]].colour)
		}
	}
	for _, key := range p.pieces {
		if !p.blocks || key.goal == nil {
			continue
		}
		f.fill(trace(p.relative(key.goal, point{})).inset(gutter, 0).filled(radius), faint(key.colour, 0.3))
		if p.exit != nil {
			// The exit is a door in the tray, along the right or bottom side of the piece's place in the goal.
			from, to := p.extent(key.goal)
			out := heading(*p.exit)
			from = point{from.x + out.x*(to.x-from.x), from.y + out.y*(to.y-from.y)}
			f.fill(box(from, to.add(out.times(p.snap(rim)+gutter)), -gutter, gutter), key.colour)
			f.fill(arrowhead(from.add(to).times(0.5).add(out.times(0.165)), out, 0.105, 0.24), ink)
		}
	}
	return f
}

// goalFigure outlines and names the places that blocks must reach, and is drawn over the pieces.
// It is empty if the tray has an exit, which shows the goal by itself.
func (p *painter) goalFigure() *figure {
	f := new(figure)
	for _, key := range p.pieces {
		if p.blocks && key.goal != nil && p.exit == nil {
			deep, tag := mix(key.colour, ink, 0.4), p.corner(key.goal[0]).add(point{0.15, 0.15})
			f.fill(trace(p.relative(key.goal, point{})).line(gutter, radius+gutter), deep)
			longer := point{0.06 * float64(max(0, utf8.RuneCountInString(key.label)-1)), 0} // half of what a longer name adds
			middle := tag.add(longer)
			f.fill(box(tag, middle.add(longer), 0.135, radius), deep).write(key.label, middle, 0.18, 0.5, white)
		}
	}
	return f
}

// cutting returns the shape of a tile that shows part of a photo. It has a narrower gutter than a plain tile.
func cutting(corner point) shape { return box(corner, corner.add(point{1, 1}), -gutter/2, radius/2) }

// missingFigure is the parts of the photo that no tile carries.
func (p *painter) missingFigure() *figure {
	f := new(figure)
	if p.Image == nil {
		return f
	}
	for _, cell := range p.goalGaps {
		f.marks = append(f.marks, mark{shape: cutting(p.corner(cell)), photo: &point{}})
	}
	return f
}

// pieceFigures draws each piece with its first cell at the origin.
func (p *painter) pieceFigures() []*figure {
	// Labels share a size, but for those so long that they would make the rest tiny.
	const largest, smallest, room = 0.42, 0.22, 0.74
	common := largest
	for _, piece := range p.pieces {
		common = max(smallest, p.letters.fit(piece.label, common, room))
	}
	var body, face shape
	figures := make([]*figure, len(p.pieces))
	for i, piece := range p.pieces {
		f, label := new(figure), piece.label
		figures[i] = f
		if p.Image != nil {
			f.marks = []mark{{shape: cutting(point{}), photo: new(p.corner(piece.goal[0]))}}
			if p.Labels {
				size := p.letters.fit(label, 0.22, room)
				start, end := point{0.07, 0.07}, point{0.19 + max(0.16, p.letters.width(label)*size), 0.35}
				f.fill(box(start, end, 0, 0.08), faint(ink, 0.75))
				f.write(label, start.add(end).times(0.5), size, 0.5, white)
			}
			continue
		}
		cells := p.relative(piece.cells, p.corner(piece.cells[0]))
		if p.blocks || body == nil { // all tiles have one shape
			edge := trace(cells)
			body, face = edge.inset(gutter, 0).filled(radius), edge.inset(gutter, lip).filled(radius)
		}
		f.fill(body, mix(piece.colour, ink, 0.22)).fill(face, piece.colour)
		f.write(label, heart(cells).sub(point{0, lip / 2}), p.letters.fit(label, common, room), 0.5, ink)
	}
	return figures
}

// heart returns where a piece's label goes: its centre if it is a rectangle, and otherwise
// the middle of the cell nearest to that.
func heart(cells []point) point {
	var mean point
	from, to := cells[0], cells[0]
	for _, c := range cells {
		mean, from, to = mean.add(c.times(1/float64(len(cells)))), from.least(c), to.most(c)
	}
	if int((to.x-from.x+1)*(to.y-from.y+1)) != len(cells) {
		mean = slices.MinFunc(cells, func(a, b point) int { return cmp.Compare(a.sub(mean).length(), b.sub(mean).length()) })
	}
	return mean.add(point{0.5, 0.5})
}

// length describes the moves in a few words.
func (s *Scene) length() string {
	if s.solved {
		return "Solved in " + phrase.Count(len(s.moves), "move")
	}
	return "After " + phrase.Count(len(s.moves), "move")
}

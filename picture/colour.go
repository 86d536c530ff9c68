package picture

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/slide/slide"
)

type colour = color.NRGBA

func rgb(hex uint32) colour {
	return colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func mix(a, b colour, share float64) colour {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return colour{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 255}
}

func faint(c colour, opacity float64) colour {
	c.A = uint8(255 * opacity)
	return c
}

// theme has the colours of everything but the pieces. Those are light enough for dark labels in either theme.
type theme struct{ paper, tray, well, wall, text, quiet colour }

var (
	light = theme{rgb(0xffffff), rgb(0xe9ecf2), rgb(0xd3d8e3), rgb(0x566074), rgb(0x1d2433), rgb(0x667085)}
	dark  = theme{rgb(0x0d1117), rgb(0x2a3242), rgb(0x171c27), rgb(0x566074), rgb(0xe9ecf2), rgb(0x98a2b5)}

	ink, white   = rgb(0x1d2433), rgb(0xffffff)
	red, neutral = rgb(0xff7a6b), rgb(0xf4f1ea)
	accent       = rgb(0x3fae9c)
	// rainbow runs through a board's rows, and kinds tells apart things that have no order.
	rainbow = []colour{rgb(0xff9585), rgb(0xffcd6b), rgb(0x7fd8b5), rgb(0x85b8ff)}
	kinds   = []colour{
		red, rgb(0x85b8ff), rgb(0xffcd6b), rgb(0x7fd8b5), rgb(0xc3a6ff), rgb(0xffa8cf), rgb(0xc5dd77), rgb(0x7ddbea), rgb(0xdcb98f),
	}
)

// colourTiles colours each tile by its row in the goal, so that order is easy to see, or by its label
// if the goal repeats some. A tile that the goal does not name is neutral.
func (s *Scene) colourTiles(target []string) {
	kind, repeats := map[string]int{}, false
	for _, label := range target {
		if _, seen := kind[label]; seen {
			repeats = true
		} else if label != slide.Gap && label != slide.Wall && label != slide.Wildcard {
			kind[label] = len(kind)
		}
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		switch k, named := kind[p.label]; {
		case !named:
			p.colour = neutral
		case repeats:
			p.colour = kinds[k%len(kinds)]
		case s.height == 1:
			p.colour = along(p.goal[0], s.width)
		default:
			p.colour = along(p.goal[0]/s.width, s.height)
		}
	}
}

// along returns the i-th of n colours that span the rainbow.
func along(i, n int) colour {
	if n <= len(rainbow) {
		return rainbow[i]
	}
	at := float64(i*(len(rainbow)-1)) / float64(n-1)
	from := min(int(at), len(rainbow)-2)
	return mix(rainbow[from], rainbow[from+1], at-float64(from))
}

// colourBlocks gives each piece that the goal names a colour, the first red. If there is
// only one, the others are coloured by shape.
func (s *Scene) colourBlocks() {
	keys := 0
	for i := range s.pieces {
		if p := &s.pieces[i]; p.goal != nil {
			p.colour = kinds[keys%len(kinds)]
			keys++
		}
	}
	var shapes []string
	for i := range s.pieces {
		if p := &s.pieces[i]; p.goal == nil && keys > 1 {
			p.colour = neutral
		} else if p.goal == nil {
			form := fmt.Sprint(s.relative(p.cells, s.corner(p.cells[0])))
			if !slices.Contains(shapes, form) {
				shapes = append(shapes, form)
			}
			p.colour = kinds[1+slices.Index(shapes, form)%(len(kinds)-1)]
		}
	}
}

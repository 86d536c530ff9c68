package jigsaw

import (
	"image"
	"math"

	"github.com/slide/slide/internal/vision/plane"
)

// pixelsPerCell is the most pixels across a cell to which a picture is reduced.
const pixelsPerCell = 64

// A grid is a part of a picture that is cut into the cells of a board.
type grid struct {
	picture *plane.Picture  // the crop, reduced
	crop    image.Rectangle // in the original picture
	size    image.Point     // in cells
	layout  layout          // where the cells lie within the crop
}

func newGrid(img image.Image, crop image.Rectangle, size image.Point) grid {
	return grid{picture: plane.Reduce(img, crop, size.Mul(pixelsPerCell)), crop: crop, size: size}
}

// with returns the same grid in another layout.
func (g grid) with(l layout) grid {
	g.layout = l
	return g
}

// place returns where the piece on a cell lies in the reduced picture, less a share of it on each side.
func (g grid) place(cell int, margin float64) (left, top, width, height float64) {
	l := g.layout
	cellWidth := float64(g.picture.Width) / (l.left + float64(g.size.X) + l.right)
	cellHeight := float64(g.picture.Height) / (l.top + float64(g.size.Y) + l.bottom)
	inset := l.gutter + margin*(1-2*l.gutter)
	left = (l.left + float64(cell%g.size.X) + inset) * cellWidth
	top = (l.top + float64(cell/g.size.X) + inset) * cellHeight
	return left, top, (1 - 2*inset) * cellWidth, (1 - 2*inset) * cellHeight
}

// bounds returns where the cells are in the original picture.
func (g grid) bounds() image.Rectangle {
	l := g.layout
	w := float64(g.crop.Dx()) / (l.left + float64(g.size.X) + l.right)
	h := float64(g.crop.Dy()) / (l.top + float64(g.size.Y) + l.bottom)
	pixels := func(x, y float64) image.Point { return image.Pt(int(math.Round(x*w)), int(math.Round(y*h))) }
	cells := image.Rectangle{Min: g.crop.Min.Add(pixels(l.left, l.top)), Max: g.crop.Max.Sub(pixels(l.right, l.bottom))}
	return cells.Intersect(g.crop)
}

func (g grid) extent() extent { return extent{g.bounds(), g.size} }

// layout says where the pieces lie in a picture, in cells: there may be a border on each
// side of the board, or a little cropped off it, and each piece may be shrunk to leave a
// gutter on every side.
type layout struct{ left, top, right, bottom, gutter float64 }

func bordered(border, gutter float64) layout { return layout{border, border, border, border, gutter} }

// neighbours returns the layouts that differ by a step in one measure, or in the whole border,
// and keep every sample inside the picture.
func (l layout) neighbours(step float64) (near []layout) {
	const widestBorder, widestGutter = 0.5, 0.15
	for _, d := range []float64{step, -step} {
		for _, by := range []layout{{left: d}, {top: d}, {right: d}, {bottom: d}, {gutter: d / 2}, bordered(d, 0)} {
			n := layout{l.left + by.left, l.top + by.top, l.right + by.right, l.bottom + by.bottom, l.gutter + by.gutter}
			if min(n.left, n.top, n.right, n.bottom) > -patchMargin && max(n.left, n.top, n.right, n.bottom) <= widestBorder &&
				n.gutter >= 0 && n.gutter <= widestGutter {
				near = append(near, n)
			}
		}
	}
	return near
}

// aligned adjusts a grid's layout in ever smaller steps, for as long as that lowers a cost.
func (g grid) aligned(cost func(grid) float64) grid {
	const coarsest, finest, mostSteps = 0.04, 0.005, 8
	least := cost(g)
	for step := coarsest; step >= finest; step /= 2 {
		for range mostSteps {
			from := g.layout
			for _, l := range from.neighbours(step) {
				if total := cost(g.with(l)); total < least {
					g, least = g.with(l), total
				}
			}
			if g.layout == from {
				break
			}
		}
	}
	return g
}

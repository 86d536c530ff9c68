// Package plane samples a picture through a change of scale or of perspective.
package plane

import (
	"image"
	"image/draw"
	"math"
)

// A Picture is a summed-area table (Crow, 1984): each entry is the total of the pixels above it and to its
// left, so the mean of any rectangle takes four look-ups. A pixel (x, y) covers the square up to (x+1, y+1).
type Picture struct {
	Width, Height int
	table         [][3]uint32 // (Width+1) × (Height+1), which holds the totals of up to 16 megapixels
}

// Reduce returns a part of an image in at most so many pixels each way, each the mean of those that it
// replaces. What is transparent counts as white.
func Reduce(img image.Image, part image.Rectangle, most image.Point) *Picture {
	w, h := min(part.Dx(), most.X), min(part.Dy(), most.Y)
	p := &Picture{Width: w, Height: h, table: make([][3]uint32, (w+1)*(h+1))}
	columnOf := make([]int32, part.Dx())
	for x := range columnOf {
		columnOf[x] = int32((2*int64(x) + 1) * int64(w) / (2 * int64(part.Dx())))
	}
	line := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	totals := make([][4]uint64, w) // red, green, blue, and the number of pixels
	y := 0
	for row := range h {
		clear(totals)
		for ; (2*int64(y)+1)*int64(h) < 2*int64(row+1)*int64(part.Dy()); y++ {
			draw.Draw(line, line.Rect, img, part.Min.Add(image.Pt(0, y)), draw.Src)
			for x, column := range columnOf {
				pixel, total := line.Pix[4*x:4*x+4], &totals[column]
				white := uint64(255 - pixel[3])
				total[0] += uint64(pixel[0]) + white
				total[1] += uint64(pixel[1]) + white
				total[2] += uint64(pixel[2]) + white
				total[3]++
			}
		}
		p.setRow(row, totals)
	}
	return p
}

// setRow fills in a row of the table, once those above it are there.
func (p *Picture) setRow(row int, totals [][4]uint64) {
	above, own := p.table[row*(p.Width+1)+1:], p.table[(row+1)*(p.Width+1)+1:]
	var left [3]uint32
	for x := range totals {
		total := &totals[x]
		share := 1 / float64(total[3])
		for c := range left {
			left[c] += uint32(float64(int64(total[c]))*share + 0.5)
			own[x][c] = above[x][c] + left[c]
		}
	}
}

// total returns the totals above and to the left of any point. Between entries it interpolates, which is exact
// if each pixel is a square of one colour.
func (p *Picture) total(x, y float64) (red, green, blue float64) {
	column, row := min(int(x), p.Width-1), min(int(y), p.Height-1)
	u, v := x-float64(column), y-float64(row)
	above := p.table[row*(p.Width+1)+column:]
	below := above[p.Width+1:]
	a, b, c, d := &above[0], &above[1], &below[0], &below[1]
	wa, wb, wc, wd := (1-u)*(1-v), u*(1-v), (1-u)*v, u*v
	return wa*float64(a[0]) + wb*float64(b[0]) + wc*float64(c[0]) + wd*float64(d[0]),
		wa*float64(a[1]) + wb*float64(b[1]) + wc*float64(c[1]) + wd*float64(d[1]),
		wa*float64(a[2]) + wb*float64(b[2]) + wc*float64(c[2]) + wd*float64(d[2])
}

// Mean returns the mean red, green and blue, from 0 to 255, of a rectangle that lies within the picture.
func (p *Picture) Mean(x, y, w, h float64) [3]float64 {
	r0, g0, b0 := p.total(x, y)
	r1, g1, b1 := p.total(x+w, y)
	r2, g2, b2 := p.total(x, y+h)
	r3, g3, b3 := p.total(x+w, y+h)
	share := 1 / (w * h)
	return [3]float64{(r3 - r2 - r1 + r0) * share, (g3 - g2 - g1 + g0) * share, (b3 - b2 - b1 + b0) * share}
}

// Rectify returns a view of the picture. The homography takes a point of the view to its place in the picture.
// Each pixel is the mean of the area that it covers, and is transparent if its centre is outside the picture.
func (p *Picture) Rectify(toPicture Homography, width, height int) *image.RGBA {
	view := image.NewRGBA(image.Rect(0, 0, width, height))
	// A pixel's reach is half of its side. One that is magnified still covers a whole pixel, which interpolates.
	across, down := toPicture.Steps(Point{float64(width) / 2, float64(height) / 2})
	reachX, reachY := max(1, math.Hypot(across.X, down.X))/2, max(1, math.Hypot(across.Y, down.Y))/2
	right, bottom := float64(p.Width), float64(p.Height)
	for y := range height {
		for x := range width {
			at := toPicture.Map(Point{float64(x) + 0.5, float64(y) + 0.5})
			if !(at.X >= 0 && at.X <= right && at.Y >= 0 && at.Y <= bottom) { // which also holds for NaN
				continue
			}
			x0, y0, x1, y1 := at.X-reachX, at.Y-reachY, at.X+reachX, at.Y+reachY
			if x0 < 0 || y0 < 0 || x1 > right || y1 > bottom {
				x0, y0, x1, y1 = max(0, x0), max(0, y0), min(right, x1), min(bottom, y1)
			}
			colour, pixel := p.Mean(x0, y0, x1-x0, y1-y0), view.Pix[y*view.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(colour[0]+0.5), uint8(colour[1]+0.5), uint8(colour[2]+0.5), 255
		}
	}
	return view
}

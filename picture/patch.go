package picture

import (
	"image"
	"image/draw"
	"math"
)

const (
	// patchSide is the number of samples across a piece. Each is the mean of an area, so
	// most noise cancels and the picture's scale does not matter.
	patchSide = 8
	// patchMargin is the share of a piece, on each side, that is left to grid lines.
	patchMargin = 0.1
	// sumsPerCell is the most points across a cell to which a picture is reduced.
	sumsPerCell = 64
)

// patch is the red, green and blue of a piece's samples, from 0 to 255.
type patch [patchSide * patchSide * 3]float64

// distance returns the mean squared difference between two patches.
func (p *patch) distance(q *patch) (sum float64) {
	for i := range p {
		d := p[i] - q[i]
		sum += d * d
	}
	return sum / float64(len(p))
}

// detail measures how varied a patch is: its distance from a plain patch of its mean colour.
func (p *patch) detail() float64 {
	var mean [3]float64
	for i, v := range p {
		mean[i%3] += v / (patchSide * patchSide)
	}
	var plain patch
	for i := range plain {
		plain[i] = mean[i%3]
	}
	return p.distance(&plain)
}

// looksLike reports whether the eye could not tell two patches apart, overall or at any
// one spot. Their pieces may still differ in a thin detail, or at an edge.
func (p *patch) looksLike(q *patch) bool {
	const overall, spot = 2, 8
	for i := range p {
		if math.Abs(p[i]-q[i]) > spot {
			return false
		}
	}
	return p.distance(q) <= overall*overall
}

// sums is a summed-area table (Crow, 1984) of a reduced picture: each entry is the total
// above and to the left of it, so that any rectangle's mean takes four look-ups.
type sums struct {
	width, height int
	columns, rows int          // the size of the board that the picture is cut into
	table         [][3]float64 // (width+1) × (height+1)
}

// newSums reduces a part of a picture that will be cut into columns × rows.
func newSums(img image.Image, part image.Rectangle, columns, rows int) *sums {
	s := sumsOf(img, part, image.Pt(columns, rows).Mul(sumsPerCell))
	s.columns, s.rows = columns, rows
	return s
}

// sumsOf reduces a part of a picture to at most so many points.
func sumsOf(img image.Image, part image.Rectangle, most image.Point) *sums {
	w, h := min(part.Dx(), most.X), min(part.Dy(), most.Y)
	s := &sums{width: w, height: h, table: make([][3]float64, (w+1)*(h+1))}
	counts := make([]float64, len(s.table))
	row := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	for y := range part.Dy() {
		draw.Draw(row, row.Rect, img, part.Min.Add(image.Pt(0, y)), draw.Src)
		first := ((2*y+1)*h/(2*part.Dy())+1)*(w+1) + 1
		for x := range part.Dx() {
			i, pixel := first+(2*x+1)*w/(2*part.Dx()), row.Pix[4*x:4*x+4]
			counts[i]++
			for c := range 3 {
				s.table[i][c] += float64(pixel[c] + (255 - pixel[3])) // a transparent pixel counts as white
			}
		}
	}
	for i, n := range counts {
		for c := 0; c < 3 && n > 0; c++ {
			s.table[i][c] = s.table[i][c]/n + s.table[i-1][c] + s.table[i-w-1][c] - s.table[i-w-2][c]
		}
	}
	return s
}

// at returns the total above and to the left of any point. Between entries it interpolates, which is exact if
// each pixel is taken for a square of one colour.
func (s *sums) at(x, y float64) (total [3]float64) {
	column, row := min(int(x), s.width-1), min(int(y), s.height-1)
	u, v := x-float64(column), y-float64(row)
	above := s.table[row*(s.width+1)+column:]
	below := above[s.width+1:]
	for c := range total {
		total[c] = (1-v)*((1-u)*above[0][c]+u*above[1][c]) + v*((1-u)*below[0][c]+u*below[1][c])
	}
	return total
}

// mean returns the mean colour of a rectangle.
func (s *sums) mean(x, y, w, h float64) (colour [3]float64) {
	nw, ne, sw, se := s.at(x, y), s.at(x+w, y), s.at(x, y+h), s.at(x+w, y+h)
	for c := range colour {
		colour[c] = (se[c] - ne[c] - sw[c] + nw[c]) / (w * h)
	}
	return colour
}

// layout says where the pieces lie in a picture, in cells: there may be a border on each
// side of the board, or a little cropped off it, and each piece may be shrunk to leave a
// gutter on every side.
type layout struct{ left, top, right, bottom, gutter float64 }

func framed(border, gutter float64) layout { return layout{border, border, border, border, gutter} }

// neighbours returns the layouts that differ by a step in one measure, or in the whole border,
// and keep every sample inside the picture.
func (l layout) neighbours(step float64) (near []layout) {
	const widestBorder, widestGutter = 0.5, 0.15
	for _, d := range []float64{step, -step} {
		for _, by := range []layout{{left: d}, {top: d}, {right: d}, {bottom: d}, {gutter: d / 2}, framed(d, 0)} {
			n := layout{l.left + by.left, l.top + by.top, l.right + by.right, l.bottom + by.bottom, l.gutter + by.gutter}
			if min(n.left, n.top, n.right, n.bottom) > -patchMargin && max(n.left, n.top, n.right, n.bottom) <= widestBorder &&
				n.gutter >= 0 && n.gutter <= widestGutter {
				near = append(near, n)
			}
		}
	}
	return near
}

// place returns where the piece on a cell lies, less a share of it on each side.
func (s *sums) place(cell int, l layout, margin float64) (left, top, width, height float64) {
	cellWidth := float64(s.width) / (l.left + float64(s.columns) + l.right)
	cellHeight := float64(s.height) / (l.top + float64(s.rows) + l.bottom)
	inset := l.gutter + margin*(1-2*l.gutter)
	left = (l.left + float64(cell%s.columns) + inset) * cellWidth
	top = (l.top + float64(cell/s.columns) + inset) * cellHeight
	return left, top, (1 - 2*inset) * cellWidth, (1 - 2*inset) * cellHeight
}

// cut returns the patches of some cells.
func (s *sums) cut(cells []int, l layout) []patch {
	patches := make([]patch, len(cells))
	for i, cell := range cells {
		left, top, w, h := s.place(cell, l, patchMargin)
		w, h = w/patchSide, h/patchSide
		var corners [patchSide + 1][patchSide + 1][3]float64
		for y := range corners {
			for x := range corners[y] {
				corners[y][x] = s.at(left+float64(x)*w, top+float64(y)*h)
			}
		}
		for k := range patchSide * patchSide {
			x, y := k%patchSide, k/patchSide
			nw, ne, sw, se := &corners[y][x], &corners[y][x+1], &corners[y+1][x], &corners[y+1][x+1]
			for c := range 3 {
				patches[i][3*k+c] = (se[c] - ne[c] - sw[c] + nw[c]) / (w * h)
			}
		}
	}
	return patches
}

// centre returns the largest part in the middle of a picture that has a board's shape.
func centre(r image.Rectangle, columns, rows int) image.Rectangle {
	size := image.Pt(max(1, min(r.Dx(), r.Dy()*columns/rows)), max(1, min(r.Dy(), r.Dx()*rows/columns)))
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

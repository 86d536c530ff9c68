package plane

import "image"

// Middle returns the largest part in the middle of a rectangle that has the shape of a board of square cells.
func Middle(r image.Rectangle, columns, rows int) image.Rectangle {
	size := image.Pt(max(1, min(r.Dx(), r.Dy()*columns/rows)), max(1, min(r.Dy(), r.Dx()*rows/columns)))
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

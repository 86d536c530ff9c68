package vision

import (
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

// consult lets each cell that the reader is not sure of follow the others that look just the same. The reader sees
// little of cells that are far apart, and so may take a hole among pieces for a piece of the floor's colour.
func (s subject) consult(v *survey, grid plane.Homography, board image.Rectangle) {
	const side, inset, tolerance = 3, 0.15, 8 // samples across a cell, the edge that is left out, and levels of 255
	cells := points(board)
	looks := make([][]uint8, len(cells))
	for i, cell := range cells {
		corner, step := plane.Pt(cell).Add(plane.Point{X: inset, Y: inset}), (1-2*inset)/side
		looks[i] = s.Rectify(plane.Scaling(corner, step, step).Then(grid), side, side).Pix
	}
	alike := func(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
	before := survey{v.window, slices.Clone(v.outputs)}
	for i, cell := range cells {
		kin := cellsWhere(len(cells), func(j int) bool { return j != i && slices.EqualFunc(looks[i], looks[j], alike) })
		for _, output := range []int{model.Empty, model.Wall, model.Piece} {
			doubt := 1 - math.Abs(before.at(cell)[output])/surest
			for _, j := range kin {
				v.at(cell)[output] += doubt * before.at(cells[j])[output] / float64(len(kin))
			}
		}
	}
}

package model

import (
	"image"
	"math"

	"github.com/slide/slide/internal/vision/plane"
)

// The number reader's outputs.
const (
	Tens          = 0  // and the nine after it: the tens digit, which is 0 if there is none
	Units         = 10 // and the nine after it
	Blank         = 20 // there is no number
	NumberOutputs = 21
)

var numberReader = embedded("number-reader")

// NumberView returns what the number reader is shown of a cell. The grid takes a cell's column and row to the middle
// of its number, whose digits have some height. The view is cut off near the cell's edges, and has a standard contrast.
func NumberView(p *plane.Picture, grid plane.Homography, cell plane.Point, height float64) *image.RGBA {
	const viewWidth, viewHeight = 48, 24
	across, down := grid.Steps(cell)
	across, down = across.Mul(min(1.1, 4*height/across.Length())), down.Mul(min(1.1, 2*height/down.Length()))
	corner := grid.Map(cell).Sub(across.Add(down).Mul(0.5))
	view := p.Rectify(plane.Affine(corner, across.Mul(1.0/viewWidth), down.Mul(1.0/viewHeight)), viewWidth, viewHeight)

	// The contrast is measured in the middle, where no other tile intrudes.
	var sums, squares [3]float64
	count := 1e-9
	for y := viewHeight / 4; y < viewHeight*3/4; y++ {
		for x := viewWidth / 4; x < viewWidth*3/4; x++ {
			pixel := view.Pix[view.PixOffset(x, y):]
			count += float64(pixel[3]) / 255
			for c := range sums {
				sums[c] += float64(pixel[c])
				squares[c] += float64(pixel[c]) * float64(pixel[c])
			}
		}
	}
	variance := 0.0
	for c := range sums {
		variance += (squares[c] - sums[c]*sums[c]/count) / count / 3
	}
	const spread, noise = 40, 5
	gain := spread / math.Sqrt(variance+noise*noise)
	for i := 0; i < len(view.Pix); i += 4 {
		for c := 0; c < 3 && view.Pix[i+3] > 0; c++ {
			view.Pix[i+c] = uint8(max(0, min(255, int(128+gain*(float64(view.Pix[i+c])-sums[c]/count)))))
		}
	}
	return view
}

// ReadNumber returns the number reader's outputs for a [NumberView].
func ReadNumber(view *image.RGBA) (outputs [NumberOutputs]float64) {
	out := numberReader().Run(view)
	for i := range outputs {
		outputs[i] = out.At(0, 0, i)
	}
	return outputs
}

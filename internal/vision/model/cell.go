package model

import (
	"image"

	"github.com/slide/slide/internal/vision/network"
	"github.com/slide/slide/internal/vision/plane"
)

// The cell reader's outputs, for each cell of a grid that is laid over a block puzzle.
const (
	Inside     = iota // it is one of the board's cells; if the grid does not fit, none is
	Empty             // this and the next five assume that it is
	Wall              //
	Piece             //
	JoinsRight        // one piece covers it and the next cell
	JoinsDown         //
	Target            // it is part of the piece to free
	Exit              // it is outside the board, and the way out is drawn there
	ShiftX            // from its middle to that of the true cell, over a range of one cell
	ShiftY            //
	CellOutputs
)

var cellReader = embedded("cell-reader")

// CellView returns what the cell reader is shown of a board. The grid takes a point, in cells from the view's top
// left corner, to its place in the picture.
func CellView(p *plane.Picture, grid plane.Homography, columns, rows int) *image.RGBA {
	const side = 16
	return p.Rectify(plane.Scaling(plane.Point{}, 1.0/side, 1.0/side).Then(grid), columns*side, rows*side)
}

// ReadCells returns the cell reader's outputs for a [CellView].
func ReadCells(view *image.RGBA) *network.Tensor { return cellReader().Run(view) }

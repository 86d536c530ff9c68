package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/vision/plane"
)

// A teacher makes lessons from scenes, by looking at them in ways that it chooses at random.
type teacher struct{ *rand.Rand }

func (t teacher) chance(p float64) bool { return t.Float64() < p }

// within returns a value from -most to most.
func (t teacher) within(most float64) float64 { return most * (2*t.Float64() - 1) }

// factor returns a value from 1/most to most.
func (t teacher) factor(most float64) float64 { return math.Pow(most, t.within(1)) }

func (t teacher) nudge(most float64) plane.Point {
	return plane.Point{X: t.within(most), Y: t.within(most)}
}

// turn returns a rotation about the origin, by up to some angle either way.
func (t teacher) turn(most float64) plane.Homography {
	sin, cos := math.Sincos(t.within(most))
	return plane.Affine(plane.Point{}, plane.Point{X: cos, Y: sin}, plane.Point{X: -sin, Y: cos})
}

// symmetry returns one of the eight symmetries of a square about the origin.
func (t teacher) symmetry() plane.Homography {
	across, down := plane.Point{X: float64(2*t.IntN(2) - 1)}, plane.Point{Y: float64(2*t.IntN(2) - 1)}
	if t.chance(0.5) {
		across, down = down, across
	}
	return plane.Affine(plane.Point{}, across, down)
}

// recolour shuffles a view's red, green and blue, and may make it a negative.
func (t teacher) recolour(view *image.RGBA) {
	order, negative := t.Perm(3), uint8(0)
	if t.chance(0.3) {
		negative = 255
	}
	for i := 0; i < len(view.Pix); i += 4 {
		pixel := view.Pix[i : i+4]
		flip := negative & pixel[3]
		pixel[0], pixel[1], pixel[2] = pixel[order[0]]^flip, pixel[order[1]]^flip, pixel[order[2]]^flip
	}
}

func truth(so bool) float64 {
	if so {
		return 1
	}
	return 0
}

// middle returns the middle of a cell, in cells from the board's corner.
func (s *scene) middle(cell int) plane.Point {
	return plane.Point{X: float64(cell%s.Columns) + 0.5, Y: float64(cell/s.Columns) + 0.5}
}

// cellSize returns the side in pixels of a square as big as the cell at a point of the board.
func (s *scene) cellSize(at plane.Point) float64 {
	across, down := s.Grid.Steps(at)
	return math.Sqrt(across.Length() * down.Length())
}

package jigsaw

import (
	"image"
	"math"
	"slices"
)

// sketchSide is the number of samples across a sketch.
const sketchSide = 3

// A sketch is a cell in a few samples, of red, green and blue.
type sketch [3 * sketchSide * sketchSide]float32

// sketches cuts a part of the original picture into cells. It scales their levels to a standard mean and spread,
// so that pictures of different brightness can be compared.
func (s *survey) sketches(part image.Rectangle, size image.Point) []sketch {
	p, bounds := s.picture, s.bounds
	scaleX, scaleY := float64(p.Width)/float64(bounds.Dx()), float64(p.Height)/float64(bounds.Dy())
	part = part.Sub(bounds.Min)
	w, h := float64(part.Dx())*scaleX/float64(size.X), float64(part.Dy())*scaleY/float64(size.Y)
	all := make([]sketch, size.X*size.Y)
	var sum, squares float64
	for cell := range all {
		left := float64(part.Min.X)*scaleX + (float64(cell%size.X)+patchMargin)*w
		top := float64(part.Min.Y)*scaleY + (float64(cell/size.X)+patchMargin)*h
		var levels [len(sketch{})]float64
		p.Means(levels[:], left, top, w*(1-2*patchMargin), h*(1-2*patchMargin), sketchSide)
		for i, level := range &levels {
			all[cell][i], sum, squares = float32(level), sum+level, squares+level*level
		}
	}
	n := float64(len(all) * len(sketch{}))
	mean, gain := sum/n, 50/math.Sqrt(100+squares/n-sum*sum/n/n)
	for cell := range all {
		for i, level := range &all[cell] {
			all[cell][i] = (level - float32(mean)) * float32(gain)
		}
	}
	return all
}

// misfit is the mean squared distance from each cell to the nearest piece, and from each piece to the nearest cell.
// The worst cell and piece are left out, since one is the gap. runnerUp is the mean from a cell to its second nearest.
func misfit(cells, pieces []sketch) (total, runnerUp float64) {
	toPiece, toCell := slices.Repeat([]float32{math.MaxFloat32}, len(cells)), slices.Repeat([]float32{math.MaxFloat32}, len(cells))
	for c := range cells {
		next := float32(math.MaxFloat32)
		for p := range pieces {
			var sum float32
			for i, level := range &cells[c] {
				sum += (level - pieces[p][i]) * (level - pieces[p][i])
			}
			next, toPiece[c], toCell[p] = min(next, max(toPiece[c], sum)), min(toPiece[c], sum), min(toCell[p], sum)
		}
		runnerUp += float64(next) / float64(len(cells)*len(sketch{}))
	}
	for i := range cells {
		total += float64(toPiece[i] + toCell[i])
	}
	total -= float64(slices.Max(toPiece) + slices.Max(toCell))
	return max(0, total) / float64(2*(len(cells)-1)*len(sketch{})+1), runnerUp
}

// blank reports whether some of the sketches are all of one plain colour, or nearly.
func blank(all []sketch, some []int) bool {
	const faint = 10 // levels, as a root mean square
	var sum, squares [3]float32
	for _, cell := range some {
		for i, level := range &all[cell] {
			sum[i%3] += level
			squares[i%3] += level * level
		}
	}
	var variance float32
	n := float32(len(some) * sketchSide * sketchSide)
	for c := range sum {
		variance += (squares[c] - sum[c]*sum[c]/n) / n / 3
	}
	return variance < faint*faint
}

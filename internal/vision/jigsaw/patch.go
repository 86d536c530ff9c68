package jigsaw

import "math"

const (
	// patchSide is the number of samples across a piece. Each is the mean of an area, so
	// most noise cancels and the picture's scale does not matter.
	patchSide = 8
	// patchMargin is the share of a piece, on each side, that is left to grid lines.
	patchMargin = 0.1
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

// cut returns the patches of some cells.
func (g grid) cut(cells []int) []patch {
	patches := make([]patch, len(cells))
	for i, cell := range cells {
		left, top, w, h := g.place(cell, patchMargin)
		g.picture.Means(patches[i][:], left, top, w, h, patchSide)
	}
	return patches
}

package jigsaw

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/plane"
)

// searchedSide is the longest side to which a screenshot is reduced while its board is looked for.
const searchedSide = 1400

// A site is where a board of some size may lie in a screenshot.
type site struct {
	bounds image.Rectangle
	size   image.Point
	misfit float64
}

// locate returns the likeliest sites, the best first. They are found from the screenshot's straight edges, and
// ranked by a rough comparison of their cells with the reference's pieces.
func locate(screenshot, reference image.Image, columns, rows int) []site {
	const (
		most   = 8
		effort = 4e6  // the most pairs of a cell and a piece to compare
		plain  = 0.15 // an outline with a lower misfit than this is tried before the other sites
		slight = 20   // a misfit that is as good as none
	)
	frame := screenshot.Bounds()
	scale := min(1, searchedSide/float64(max(frame.Dx(), frame.Dy())))
	seen := plane.Reduce(screenshot, frame, image.Pt(max(1, int(scale*float64(frame.Dx()))), max(1, int(scale*float64(frame.Dy())))))
	small := seen.Rectify(plane.Scaling(plane.Point{}, 1, 1), seen.Width, seen.Height)
	whole := plane.Reduce(reference, reference.Bounds(), image.Pt(256, 256))
	pieces := map[image.Point][][]sketch{} // for each size, in each way that the reference may be fitted

	judge := func(l lattice) (s site, runnerUp float64) {
		s = site{size: l.size(), misfit: math.Inf(1)}
		if pieces[s.size] == nil {
			for _, part := range fittings(reference.Bounds(), s.size) {
				pieces[s.size] = append(pieces[s.size], sketches(whole, reference.Bounds(), part, s.size))
			}
		}
		cells := sketches(seen, small.Rect, l.bounds(), s.size)
		for _, wanted := range pieces[s.size] {
			if nearest, next := misfit(cells, wanted); nearest < s.misfit {
				s.misfit, runnerUp = nearest, next
			}
		}
		full := func(at int) int { return int(math.Round(float64(at) / scale)) }
		s.bounds = image.Rect(full(l.x.from), full(l.y.from), full(l.x.to), full(l.y.to)).Add(frame.Min).Intersect(frame)
		return s, runnerUp
	}

	var byEdges, byOutline []site
	proposed, spent := lattices(small, columns, rows), 0
	for _, l := range proposed {
		cells := l.x.cells * l.y.cells
		spent += cells * cells
		if spent > effort && len(byEdges) >= most {
			break
		}
		s, _ := judge(l)
		s.misfit = math.Log(s.misfit+slight) - 3*l.score
		byEdges = append(byEdges, s)
	}
	if columns == 0 {
		for _, l := range outlines(small.Rect, proposed) {
			s, runnerUp := judge(l)
			// A small cell is near some piece by chance, so what counts is how much nearer it is than to the next.
			s.misfit = (s.misfit + slight) / (runnerUp + slight)
			byOutline = append(byOutline, s)
		}
	}
	byEdges, byOutline = bestSites(byEdges, most), bestSites(byOutline, 3)
	if len(byOutline) > 0 && byOutline[0].misfit < plain {
		return append(byOutline, byEdges...)
	}
	return append(byEdges, byOutline...)
}

func bestSites(sites []site, most int) []site {
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.misfit, b.misfit) })
	return distinct(sites, most, site.near)
}

func (s site) near(t site) bool {
	tolerance := s.bounds.Dx() / s.size.X / 8
	return s.size == t.size && t.bounds.In(s.bounds.Inset(-tolerance)) && s.bounds.In(t.bounds.Inset(-tolerance))
}

// fittings returns the parts of a reference that a game may cut up: all of it, or the middle that has
// the board's shape.
func fittings(reference image.Rectangle, size image.Point) []image.Rectangle {
	return slices.Compact([]image.Rectangle{reference, plane.Middle(reference, size.X, size.Y)})
}

// sketchSide is the number of samples across a sketch.
const sketchSide = 3

// A sketch is a cell in a few samples, of red, green and blue.
type sketch [3 * sketchSide * sketchSide]float32

// sketches cuts part of the picture into cells. It scales their levels to a standard mean and spread, so that
// pictures of different brightness can be compared.
func sketches(p *plane.Picture, frame, part image.Rectangle, size image.Point) []sketch {
	scaleX, scaleY := float64(p.Width)/float64(frame.Dx()), float64(p.Height)/float64(frame.Dy())
	part = part.Sub(frame.Min)
	w, h := float64(part.Dx())*scaleX/float64(size.X), float64(part.Dy())*scaleY/float64(size.Y)
	dx, dy := w*(1-2*patchMargin)/sketchSide, h*(1-2*patchMargin)/sketchSide
	all := make([]sketch, size.X*size.Y)
	var sum, squares float64
	for cell := range all {
		left := float64(part.Min.X)*scaleX + (float64(cell%size.X)+patchMargin)*w
		top := float64(part.Min.Y)*scaleY + (float64(cell/size.X)+patchMargin)*h
		for k := range sketchSide * sketchSide {
			x, y := left+float64(k%sketchSide)*dx, top+float64(k/sketchSide)*dy
			for c, level := range p.Mean(x, y, dx, dy) {
				all[cell][3*k+c], sum, squares = float32(level), sum+level, squares+level*level
			}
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

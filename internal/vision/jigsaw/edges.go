package jigsaw

// A scrambled board shows itself by straight edges at even intervals, along both axes: between its
// pieces, whether or not there are lines there, and round its outside. This file proposes such grids.

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	// leastCell is the side in pixels of the smallest cell that is looked for.
	leastCell = 12
	// mostGuessed is the most cells on a side that are tried when the size is not given.
	mostGuessed = 12
	// A line may be off its place in a grid by lineTolerance of a cell, since a gutter has two edges.
	lineTolerance = 0.07
)

// ruling is the straight edges that cross one axis of a picture.
type ruling struct {
	length, breadth int
	// totals[at][n] is how many of the first n pixels of the line at a place along the axis lie on such an
	// edge. The two ends of the picture count as edges.
	totals [][]int32
}

// newRuling finds the straight edges that cross one axis of a picture. pixel returns the colour at a point, given
// its coordinates along that axis and across it.
func newRuling(length, breadth int, pixel func(along, across int) []uint8) *ruling {
	// An edge is a step in colour, two pixels wide to allow for blur, that keeps its direction for a run of pixels.
	const faintest, run = 14, 8
	r := &ruling{length, breadth, make([][]int32, length+1)}
	for at := range r.totals {
		totals, streak := make([]int32, breadth+1), 0
		var last [3]int
		for across := range breadth {
			var step [3]int
			before, after := pixel(max(0, at-1), across), pixel(min(length-1, at+1), across)
			size, agreement := 0, 0
			for c := range step {
				step[c] = int(after[c]) - int(before[c])
				size, agreement = max(size, step[c], -step[c]), agreement+step[c]*last[c]
			}
			last = step
			switch {
			case at == 0 || at == length:
				streak = run + 1
			case size < faintest:
				streak = 0
			case agreement <= 0:
				streak = 1
			default:
				streak++
			}
			totals[across+1] = totals[across]
			if streak == run {
				totals[across+1] += run
			} else if streak > run {
				totals[across+1]++
			}
		}
		r.totals[at] = totals
	}
	return r
}

// covered returns how many pixels, from and to some places across the axis, lie on an edge. It takes the best of
// the lines within a tolerance of a place along the axis.
func (r *ruling) covered(at, tolerance float64, from, to int) (most int32) {
	for _, totals := range r.totals[max(0, int(at-tolerance)):min(r.length+1, int(at+tolerance)+2)] {
		most = max(most, totals[to]-totals[from])
	}
	return most
}

// share is covered as a share of the line's length.
func (r *ruling) share(at, tolerance float64, from, to int) float64 {
	return float64(r.covered(at, tolerance, from, to)) / float64(max(1, to-from))
}

// peaks returns the places of the longest edges, in order.
func (r *ruling) peaks() (places []int) {
	const most = 72
	total := func(at int) int32 { return r.totals[max(0, min(r.length, at))][r.breadth] }
	for at := 1; at < r.length; at++ {
		if total(at) >= leastCell && (at == 1 || total(at) > total(at-1)) && (at == r.length-1 || total(at) >= total(at+1)) {
			places = append(places, at)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(total(b), total(a)) })
	places = append(places[:min(len(places), most)], 0, r.length)
	slices.Sort(places)
	return places
}

// A comb is the lines of a grid along one axis.
type comb struct {
	from, to, cells int
	strength        float64 // what ruling.evenness gives for it
}

func (c comb) pitch() float64 { return float64(c.to-c.from) / float64(c.cells) }

// cover scores, from 0 to 1, how much of a comb's lines lie on edges, between two places across the axis.
// Frames and table borders have strong lines too, so the outer lines count half, and faint ones are boosted.
// Edges through the middles of the cells count against the comb.
func (r *ruling) cover(c comb, from, to int) float64 {
	var lines, middles float64
	for i := range c.cells + 1 {
		at := float64(c.from) + float64(i)*c.pitch()
		share := math.Sqrt(min(1, r.share(at, lineTolerance*c.pitch(), from, to)))
		if i == 0 || i == c.cells {
			share /= 2
		}
		lines += share
		if i < c.cells {
			middles += r.share(at+c.pitch()/2, 0, from, to)
		}
	}
	return (lines - middles/2) / float64(c.cells)
}

// combs returns the likeliest combs that have some number of cells, or any number if that is 0.
func (r *ruling) combs(cells int) (all []comb) {
	least, most, kept := cells, cells, 200
	if cells == 0 {
		least, most, kept = 2, mostGuessed, 40
	}
	peaks := r.peaks()
	for n := least; n <= most; n++ {
		var some []comb
		for i, from := range peaks {
			for _, to := range peaks[i+1:] {
				if c := (comb{from: from, to: to, cells: n}); c.pitch() >= leastCell {
					c.strength = r.evenness(c)
					some = append(some, c)
				}
			}
		}
		slices.SortFunc(some, func(a, b comb) int { return cmp.Compare(b.strength, a.strength) })
		all = append(all, distinct(some, kept, comb.near)...)
	}
	return all
}

// evenness scores a comb by the geometric mean of the lengths of edge along its lines, so that one missing line
// costs much. A length counts only up to a board's likely breadth. Wider combs score a little more.
func (r *ruling) evenness(c comb) (sum float64) {
	for i := range c.cells + 1 {
		length := r.covered(float64(c.from)+float64(i)*c.pitch(), lineTolerance*c.pitch(), 0, r.breadth)
		sum += math.Log(0.1 + min(1, float64(length)/float64(min(r.breadth, c.to-c.from))))
	}
	return sum/float64(c.cells+1) + 0.3*math.Log(float64(c.to-c.from))
}

// near reports whether two combs are so close that fitting them to the pieces would give the same lines.
func (c comb) near(d comb) bool {
	tolerance := 0.05 * c.pitch()
	return c.cells == d.cells && math.Abs(float64(c.from-d.from)) <= tolerance && math.Abs(float64(c.to-d.to)) <= tolerance
}

// distinct returns the first so many items that are not near an earlier one.
func distinct[T any](items []T, most int, near func(a, b T) bool) (kept []T) {
	for i := 0; i < len(items) && len(kept) < most; i++ {
		if !slices.ContainsFunc(kept, func(earlier T) bool { return near(earlier, items[i]) }) {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// A lattice is a place where a board may be.
type lattice struct {
	x, y  comb
	score float64
}

func (l lattice) bounds() image.Rectangle { return image.Rect(l.x.from, l.y.from, l.x.to, l.y.to) }

func (l lattice) size() image.Point { return image.Pt(l.x.cells, l.y.cells) }

// lattices returns the grids of a picture whose lines are best covered by edges, the best first. A
// number of columns or rows that is 0 may be any.
func (s *survey) lattices(columns, rows int) (all []lattice) {
	const most, mostOfASize, behind = 600, 40, 0.4
	upright, level := s.upright, s.level
	best := 0.0
	ys := level.combs(rows)
	for _, x := range upright.combs(columns) {
		for _, y := range ys {
			if !squarish(x, y) {
				continue
			}
			// Part of a grid is a grid too, so more cells are better, and so are square ones.
			cells, area := float64(x.cells*y.cells), float64((x.to-x.from)*(y.to-y.from))
			bonus := 0.03*math.Log(cells) + 0.04*math.Log(area) - 0.1*math.Abs(math.Log(x.pitch()/y.pitch()))
			if across := upright.cover(x, y.from, y.to); across+bonus > best-behind {
				l := lattice{x, y, min(across, level.cover(y, x.from, x.to)) + bonus}
				best = max(best, l.score)
				all = append(all, l)
			}
		}
	}
	all = slices.DeleteFunc(all, func(l lattice) bool { return l.score <= best-behind })
	slices.SortStableFunc(all, func(a, b lattice) int { return cmp.Compare(b.score, a.score) })
	if columns == 0 {
		all = fewOfEachSize(all, mostOfASize)
	}
	return all[:min(len(all), most)]
}

// fewOfEachSize keeps the first so many lattices of each size, so that no one size crowds out the others.
func fewOfEachSize(all []lattice, most int) []lattice {
	ofSize := map[image.Point]int{}
	return slices.DeleteFunc(all, func(l lattice) bool {
		ofSize[l.size()]++
		return ofSize[l.size()] > most
	})
}

// outlines returns lattices of every size that fill the whole picture, or the rectangle round the best of some
// good lattices. They are for pixel art, whose own edges hide those between the pieces.
func outlines(frame image.Rectangle, good []lattice) (all []lattice) {
	const behind = 0.15
	var widest image.Rectangle
	for _, l := range good {
		if l.score > good[0].score-behind {
			widest = widest.Union(l.bounds())
		}
	}
	for _, box := range slices.Compact([]image.Rectangle{frame, widest}) {
		for columns := 2; columns <= min(mostGuessed, box.Dx()/leastCell); columns++ {
			for rows := 2; rows <= min(mostGuessed, box.Dy()/leastCell); rows++ {
				x, y := comb{from: box.Min.X, to: box.Max.X, cells: columns}, comb{from: box.Min.Y, to: box.Max.Y, cells: rows}
				if squarish(x, y) {
					all = append(all, lattice{x: x, y: y})
				}
			}
		}
	}
	return all
}

// squarish reports whether two combs make cells of a shape that a game might have.
func squarish(x, y comb) bool {
	const stretch = 1.9
	return x.pitch() <= stretch*y.pitch() && y.pitch() <= stretch*x.pitch()
}

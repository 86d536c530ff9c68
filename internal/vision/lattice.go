package vision

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

const (
	// tolerance is how far, in cells, a spot may be from the middle of its cell.
	tolerance     = 0.3
	fewestMembers = 5
)

// half is the step from a cell's corner to its middle.
var half = plane.Point{X: 0.5, Y: 0.5}

// A lattice is some spots that lie in even rows and columns, as seen from any angle.
type lattice struct {
	// grid takes a point, measured in cells, to the picture. Each spot is in the middle of its cell.
	grid    plane.Homography
	members []member
	cells   image.Rectangle // round the members
	size    float64         // their mean size
	score   float64
}

type member struct {
	model.Spot
	index int // among all the spots
	cell  image.Point
}

// newLattice fits a lattice to some members. Until they are enough to fix the grid, some hints count too.
func newLattice(members []member, hints ...plane.Pair) lattice {
	const holeCost = 0.4
	l := lattice{members: members}
	var pairs []plane.Pair
	for _, m := range members {
		pairs = append(pairs, plane.Pair{From: plane.Pt(m.cell).Add(half), To: m.At})
		l.cells, l.size = l.cells.Union(square(m.cell)), l.size+m.Size/float64(len(members))
	}
	if len(members) <= max(l.cells.Dx(), l.cells.Dy())+2 {
		pairs = append(pairs, hints...)
	}
	l.grid = plane.Fit(pairs)
	toGrid := l.grid.Inverse()
	for i, m := range members {
		miss := toGrid.Map(m.At).Sub(pairs[i].From).Length() / tolerance
		l.score += m.Nearness * (1 - miss*miss)
	}
	l.score -= holeCost * float64(area(l.cells)-len(members))
	return l
}

// within returns the lattice of just the members in a rectangle, if any are left out and enough remain.
func (l lattice) within(cells image.Rectangle) (part lattice, ok bool) {
	members := slices.DeleteFunc(slices.Clone(l.members), func(m member) bool { return !m.cell.In(cells) })
	if len(members) == len(l.members) || len(members) <= max(cells.Dx(), cells.Dy()) {
		return l, false
	}
	return newLattice(members), true
}

// A spacing is the least and the greatest step between neighbouring spots, as multiples of their size.
type spacing struct{ least, most float64 }

// lattices returns the best few lattices among some spots. Each grows from one spot and two of its neighbours.
func lattices(spots []model.Spot, apart spacing) (found []lattice) {
	const mostSpots, mostSeeds, mostFound, widest = 1500, 120, 5, 14
	slices.SortStableFunc(spots, func(a, b model.Spot) int { return cmp.Compare(b.Nearness, a.Nearness) })
	spots = spots[:min(len(spots), mostSpots)]
	// A spot that is in one lattice may still seed another, in case the first was askew.
	uses, seeds := make([]int, len(spots)), 0
	for seed := 0; seed < len(spots) && seeds < mostSeeds; seed++ {
		if uses[seed] > 1 {
			continue
		}
		seeds++
		var best lattice
		for _, across := range steps(spots, seed, apart, plane.Point{X: 1}) {
			for _, down := range steps(spots, seed, apart, plane.Point{Y: 1}) {
				if math.Abs(across.X*down.X+across.Y*down.Y) > 0.35*across.Length()*down.Length() {
					continue
				}
				if l := grow(spots, seed, across, down); l.score > best.score {
					best = l
				}
			}
		}
		for _, m := range best.members {
			uses[m.index]++
		}
		known := slices.ContainsFunc(found, func(l lattice) bool {
			return slices.EqualFunc(l.members, best.members, func(a, b member) bool { return a.index == b.index })
		})
		w, h := best.cells.Dx(), best.cells.Dy()
		if !known && len(best.members) >= fewestMembers && min(w, h) > 1 && max(w, h) <= widest {
			found = append(found, best)
		}
	}
	// A board is full, unlike the wide lattices that text makes by chance.
	rank := func(l lattice) float64 { return l.score * float64(len(l.members)) / float64(area(l.cells)) }
	slices.SortStableFunc(found, func(a, b lattice) int { return cmp.Compare(rank(b), rank(a)) })
	return found[:min(len(found), mostFound)]
}

func likeInSize(a, b model.Spot) bool {
	const ratio = 1.45
	return a.Size < ratio*b.Size && b.Size < ratio*a.Size
}

// steps returns the shortest few steps between a spot and another that are roughly along an axis.
func steps(spots []model.Spot, seed int, apart spacing, axis plane.Point) (found []plane.Point) {
	const most, straightest = 3, 0.9
	own := spots[seed]
	for _, other := range spots {
		step := other.At.Sub(own.At)
		along, length := step.X*axis.X+step.Y*axis.Y, step.Length()
		if math.Abs(along) > straightest*length && length > apart.least*own.Size && length < apart.most*own.Size &&
			likeInSize(own, other) {
			found = append(found, step.Mul(math.Copysign(1, along)))
		}
	}
	slices.SortFunc(found, func(a, b plane.Point) int { return cmp.Compare(a.Length(), b.Length()) })
	found = slices.CompactFunc(found, func(a, b plane.Point) bool { return a.Sub(b).Length() < 0.1*a.Length() })
	return found[:min(len(found), most)]
}

// grow takes in the spots that are next to those of a lattice and fit it, and fits it to them, until there are no more.
func grow(spots []model.Spot, seed int, across, down plane.Point) lattice {
	const mostRounds = 12
	origin := spots[seed].At
	hints := []plane.Pair{
		{From: plane.Point{X: 1.5, Y: 0.5}, To: origin.Add(across)}, {From: plane.Point{X: 0.5, Y: 1.5}, To: origin.Add(down)},
	}
	l := newLattice([]member{{Spot: spots[seed], index: seed}}, hints...)
	taken := map[image.Point]bool{{}: true}
	for range mostRounds {
		toGrid, reach, members := l.grid.Inverse(), l.cells.Inset(-1), l.members
		for i, spot := range spots {
			at := toGrid.Map(spot.At)
			cell := at.Floor()
			if cell.In(reach) && at.Sub(plane.Pt(cell).Add(half)).Length() < tolerance && !taken[cell] && likeInSize(spot, spots[seed]) {
				taken[cell], members = true, append(members, member{spot, i, cell})
			}
		}
		if len(members) == len(l.members) {
			break
		}
		// Stray spots, as in text beside a board, would skew the grid.
		next := newLattice(members, hints...)
		if next.score < l.score && len(l.members) >= fewestMembers {
			break
		}
		l = next
	}
	slices.SortFunc(l.members, func(a, b member) int { return a.index - b.index })
	return l
}

func square(cell image.Point) image.Rectangle { return image.Rectangle{cell, cell.Add(image.Pt(1, 1))} }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// points returns the cells of a rectangle, row by row.
func points(r image.Rectangle) []image.Point {
	all := make([]image.Point, area(r))
	for i := range all {
		all[i] = r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))
	}
	return all
}

// parts returns every rectangle within another that has at least so many cells on each side.
func parts(whole image.Rectangle, side int) (all []image.Rectangle) {
	for _, first := range points(whole) {
		for y := first.Y + side; y <= whole.Max.Y; y++ {
			for x := first.X + side; x <= whole.Max.X; x++ {
				all = append(all, image.Rectangle{first, image.Pt(x, y)})
			}
		}
	}
	return all
}

package score

import "github.com/slide/slide/internal/tiles/grid"

// A displacement is what the score needs of how far a tile has to go.
type displacement struct {
	terms    int32 // the sum of the tile's terms
	token    tokenOffset
	distance uint16
}

// index returns where the displacement of a tile on a cell is, both by the Layout's numbers.
func (l *Layout) index(tile, cell int) int { return l.origin + tile*l.scale - cell }

// Displacement returns how far a tile on some cell has to go along each axis. Round walls, it is the
// steps along each on a shortest way home, in the direction of the first.
func (l *Layout) Displacement(tile, cell int) (dx, dy int) {
	if l.routes != nil {
		route := l.routes[tile*l.Cells()+cell]
		return int(route[0]), int(route[1])
	}
	x, y := l.XY(cell)
	homeX, homeY := l.XY(tile)
	return homeX - x, homeY - y
}

// measure works out the displacements.
func (l *Layout) measure(p grid.Puzzle) {
	farthest := l.W + l.H
	if mapped(p) {
		farthest = l.Cells()
	}
	var sums [Measures][]int32 // running sums of the terms, by measure and distance
	for measure := range sums {
		sums[measure] = make([]int32, farthest)
		for step := 1; step < farthest; step++ {
			sums[measure][step] = sums[measure][step-1] + int32(l.network.Terms[StepTerm(measure, step)])
		}
	}
	of := func(dx, dy int) displacement {
		token := tokenOf(dx, dy)
		d := displacement{int32(l.network.Terms[token]), tokenOffset(token * tokenWords), uint16(grid.Abs(dx) + grid.Abs(dy))}
		for measure, steps := range measures(dx, dy) {
			d.terms += sums[measure][steps]
		}
		return d
	}
	if mapped(p) {
		l.scale, l.displacements, l.routes = l.Span(), make([]displacement, l.Span()*l.Span()), routes(p.Floor())
		for i, route := range l.routes {
			l.displacements[l.index(l.Number(i/l.Cells()), l.Number(i%l.Cells()))] = of(int(route[0]), int(route[1]))
		}
		return
	}
	l.origin, l.scale, l.displacements = l.H*l.stride, 1, make([]displacement, 2*l.H*l.stride)
	for dy := 1 - l.H; dy < l.H; dy++ {
		for dx := 1 - l.W; dx < l.W; dx++ {
			l.displacements[l.origin+dy*l.stride+dx] = of(dx, dy)
		}
	}
}

// routes returns the Displacement of every tile on every cell of a floor.
func routes(f grid.Floor) [][2]int16 {
	all := make([][2]int16, f.Cells()*f.Cells())
	for home := range f.Cells() {
		distances, cells := f.Distances(home)
		routes := all[home*f.Cells():]
		for _, cell := range cells[1:] {
			route, first := &routes[cell], true
			for d, to := range f.Next[cell] {
				if to == grid.Off || distances[to] > distances[cell] {
					continue
				}
				along, sign := &route[1-d/2], int16(d%2*2-1)
				if first {
					*route = routes[to]
					*along, first = max(*along, -*along)+1, false
				}
				*along = sign * max(*along, -*along)
			}
		}
	}
	return all
}

package blocksearch

import "slices"

// blockers is a lower bound for a puzzle in which every piece is a car, as in Rush Hour.
//
// A car that the goal names must sweep the cells between here and there. Whichever car stands on one of
// those must at some time be clear of it, forward or back, and so sweeps cells of its own; and so on.
// The bound is the least that it costs to meet all those demands, with no thought of their order: a move
// for each way that a car goes, or in the step metric, for each cell. Planners call that the delete
// relaxation.
//
// It serves one goroutine.
type blockers struct {
	cars    []sweeper
	corners []int16 // the first cell of each placing
	short   bool    // whether each step is a move
	owner   [maxCells]uint8
	demands []demand
	effort  int // that the search for the cheapest way has left
	// pinched says that a position has been refused that more moves might have allowed.
	pinched bool
}

// A sweeper is a car. Its places are given by its first cell.
type sweeper struct {
	stride, span int16 // from one of its cells to the next, and from its first to its last
	least, most  int16 // the ends of its lane
	wanted       int16 // or -1
	// It stands here, and has to go at least so far each way.
	here, low, high int16
	// firstDemand is the index of the first on it, unless that has been withdrawn.
	firstDemand int
}

// A demand is that a car leave a cell. One that shares its lane with the car behind can go only one way.
type demand struct {
	car              uint8
	cell             int16
	mayBack, mayGoOn bool
	// prepaid says that a move was counted when it was made, since its car had no other reason to move.
	// That ends a hopeless line of choices sooner.
	prepaid bool
}

// mostEffort is how many choices are tried for a position before it gets the benefit of the doubt.
const mostEffort = 1 << 10

// hasOnlyCars reports whether a model suits blockers.
func (m *model) hasOnlyCars() bool {
	return len(m.classes) == len(m.Pieces) && !slices.ContainsFunc(m.Pieces, func(p Piece) bool { return !m.isCar(p) })
}

func newBlockers(m *model, short bool) blockers {
	b := blockers{short: short}
	for _, c := range m.classes {
		cells := m.sample(&c).Cells
		car := sweeper{stride: int16(cells[1] - cells[0]), span: int16(cells[len(cells)-1] - cells[0]), wanted: -1}
		for _, p := range m.placings[c.first:c.end] {
			b.corners = append(b.corners, int16(p.cells[0]))
		}
		car.least, car.most = slices.Min(b.corners[c.first:]), slices.Max(b.corners[c.first:])
		if c.wanted != nil {
			car.wanted = b.corners[c.wanted[0]]
		}
		b.cars = append(b.cars, car)
	}
	return b
}

// allow reports whether the bound lets a position be solved in so many moves.
func (b *blockers) allow(placings []uint16, moves int) bool {
	clear(b.owner[:])
	for i, at := range placings {
		car, here := &b.cars[i], b.corners[at]
		car.here, car.low, car.high = here, here, here
		for cell := here; cell <= here+car.span; cell += car.stride {
			b.owner[uint8(cell)] = uint8(i + 1)
		}
	}
	b.demands, b.effort = b.demands[:0], mostEffort
	for i := range b.cars {
		if car := &b.cars[i]; car.wanted >= 0 && car.wanted != car.here {
			moves -= b.stretch(car, car.wanted)
		}
	}
	return b.meet(0, moves)
}

// estimate returns the bound for a position, given one that is no greater; or false if no number of
// moves would do.
func (b *blockers) estimate(placings []uint16, least int) (moves int, ok bool) {
	for moves = least; ; moves++ {
		b.pinched = false
		if ok := b.allow(placings, moves); ok || !b.pinched {
			return moves, ok
		}
	}
}

// helps reports whether a move of a car to a placing is part of the way in which the demands were last met.
func (b *blockers) helps(car int, placing uint16) bool {
	c, to := &b.cars[car], b.corners[placing]
	return to < c.here && c.low < c.here || to > c.here && c.high > c.here
}

// stretch makes a car go as far as some place, which is further than it had to, and returns what that costs.
func (b *blockers) stretch(car *sweeper, to int16) (cost int) {
	from, step, nose := &car.high, car.stride, car.span
	if to < car.here {
		from, step, nose = &car.low, -car.stride, 0
	}
	if *from == car.here && !b.short {
		cost = 1
	}
	for *from != to {
		*from += step
		if owner := b.owner[uint8(*from+nose)]; owner != 0 {
			other := &b.cars[owner-1]
			crosses, first := other.stride != car.stride, other.firstDemand
			isNew := other.wanted < 0 && (first >= len(b.demands) || b.demands[first].car != owner-1)
			if isNew {
				other.firstDemand, cost = len(b.demands), cost+1
			}
			b.demands = append(b.demands, demand{owner - 1, *from + nose, crosses || step < 0, crosses || step > 0, isNew})
		}
		if b.short {
			cost++
		}
	}
	return cost
}

// meet reports whether the demands from the i'th on can be met in so many moves.
func (b *blockers) meet(i, moves int) bool {
	for ; moves >= 0 && i < len(b.demands); i++ {
		d := b.demands[i]
		car := &b.cars[d.car]
		back, on := d.cell-car.span-car.stride, d.cell+car.stride
		mayBack, mayGoOn := d.mayBack && back >= car.least, d.mayGoOn && on <= car.most
		if mayBack && car.low <= back || mayGoOn && car.high >= on {
			continue
		}
		if b.effort--; b.effort < 0 {
			return true
		}
		if d.prepaid {
			moves++
		}
		low, high, n := car.low, car.high, len(b.demands)
		if mayBack && b.meet(i+1, moves-b.stretch(car, back)) {
			return true
		}
		car.low, b.demands = low, b.demands[:n]
		if mayGoOn && b.meet(i+1, moves-b.stretch(car, on)) {
			return true
		}
		car.high, b.demands = high, b.demands[:n]
		return false
	}
	b.pinched = b.pinched || moves < 0
	return moves >= 0
}

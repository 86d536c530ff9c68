package blocksearch

import "slices"

// blockers computes a lower bound on the moves left, for a puzzle in which every piece is a car, as in Rush Hour.
//
// A car that the goal names must sweep the cells between where it stands and its target. Any car that stands on one
// of those cells must at some time leave it, forward or back, and so sweeps cells of its own; and so on. The bound
// is the least cost of meeting all those demands, ignoring their order. A car costs one move for each direction in
// which it must go, or in the step metric, one for each cell. Planners call this the delete relaxation.
//
// It serves one goroutine.
type blockers struct {
	cars    []sweeper
	corners []int16         // the first cell of each placing
	byStep  bool            // whether each step is a move
	owner   [maxCells]uint8 // 1 more than the number of the car on each cell, or 0
	demands []demand
	effort  int // how many more choices may be tried for this position
	// pinched says that some position was refused for want of moves, and so might be allowed with more.
	pinched bool
}

// A sweeper is a car as the bound sees it. Each place of the car is given as the number of its first cell.
type sweeper struct {
	stride, span int16 // the differences in number from one of its cells to the next, and from first to last
	least, most  int16 // its places at the two ends of its lane
	wanted       int16 // its place in the goal, or -1
	// The car stands at here. The demands met so far make it go back as far as low, and on as far as high.
	here, low, high int16
	// firstDemand is the index in blockers.demands of the first demand on this car. It is stale if that entry is
	// gone, or is now for another car.
	firstDemand int
}

// A demand says that a car must leave a cell, to let another pass. If the two cross, it may leave back or on. If
// they share a lane, it can only go ahead of the other.
type demand struct {
	car              uint8
	cell             int16
	mayBack, mayGoOn bool
	// prepaid says that one move was charged as soon as the demand was made, since its car had no other reason to
	// move. Charging early cuts off hopeless choices sooner.
	prepaid bool
}

// mostEffort is how many choices are tried for one position. After that it is allowed, which keeps the bound valid.
const mostEffort = 1 << 10

// hasOnlyCars reports whether every piece is a car in a class of its own, as [blockers] and [lanes] need.
func (m *model) hasOnlyCars() bool {
	return len(m.classes) == len(m.Pieces) && !slices.ContainsFunc(m.Pieces, func(p Piece) bool { return !m.isCar(p) })
}

func newBlockers(m *model, byStep bool) blockers {
	b := blockers{byStep: byStep}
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

// estimate returns the bound for a position, trying each number of moves from least upward. It returns false if the
// demands cannot be met in any number of moves.
func (b *blockers) estimate(placings []uint16, least int) (moves int, ok bool) {
	for moves = least; ; moves++ {
		b.pinched = false
		if ok := b.allow(placings, moves); ok || !b.pinched {
			return moves, ok
		}
	}
}

// helps reports whether moving a car to a placing takes it in a direction that it had to go, when the demands were
// last met.
func (b *blockers) helps(car int, placing uint16) bool {
	c, to := &b.cars[car], b.corners[placing]
	return to < c.here && c.low < c.here || to > c.here && c.high > c.here
}

// stretch extends the range that a car must sweep as far as some place, and makes a demand on each car in the way.
// It returns the moves that this adds to the bound.
func (b *blockers) stretch(car *sweeper, to int16) (cost int) {
	from, step, nose := &car.high, car.stride, car.span
	if to < car.here {
		from, step, nose = &car.low, -car.stride, 0
	}
	if *from == car.here && !b.byStep {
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
		if b.byStep {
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
		b.effort--
		if b.effort < 0 {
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

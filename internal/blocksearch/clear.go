package blocksearch

import (
	"math"
	"slices"
)

// A clearer fills the targets in the order of a stageGuide, but with no search of positions. It picks a route to
// the next target, and first sends aside each piece that is on the route, by a route of its own, and so on. A little
// chance in the routes makes each try another. That is far quicker where there are dozens of pieces and room for
// each to step aside, and fails in corridors.
type clearer struct {
	*stageGuide
	*account
	metric Metric

	at      []uint16 // each piece's placing
	waiting []bool   // by piece: its route is being cleared, so it must stay
	line    []hop
}

const (
	// stageTries is how often the next target may be tried for before any further one has been filled.
	stageTries = 40
	// mostWaiting is how many pieces may wait for each other.
	mostWaiting = 6
)

// solve returns a solution, or errGaveUp.
func (g *clearer) solve() ([]hop, error) {
	g.at, g.line = g.start(), []hop{}
	for furthest, tries := 0, 0; ; tries++ {
		g.stage = g.filled(g.at)
		switch {
		case g.stage == len(g.order):
			return g.line, nil
		case g.stage > furthest:
			furthest, tries = g.stage, 0
		case tries == stageTries:
			g.reorder(furthest)
			return nil, errGaveUp
		}
		at, moves := slices.Clone(g.at), len(g.line)
		ok, err := g.send(g.nearest(int(g.order[g.stage])), int(g.order[g.stage]), [maxCells]bool{}, 0)
		if err != nil {
			return nil, err
		}
		if !ok && g.rng.IntN(4) > 0 { // now and then, what it did is left to shake things up
			g.at, g.line = at, g.line[:moves]
		}
	}
}

// tolls returns what each cell costs a piece that crosses it.
func (g *clearer) tolls() *[maxCells]int {
	tolls := new([maxCells]int)
	for piece, at := range g.at {
		toll := 1 + g.rng.IntN(2*inTheWay)
		if g.waiting[piece] {
			toll = math.MaxInt16
		} else if slices.Contains(g.order[:g.stage], at) {
			toll *= undoing / inTheWay
		}
		g.charge(tolls, int(at), toll)
	}
	return tolls
}

// nearest returns the piece that can get to a target most cheaply, of those that fill no earlier one.
func (g *clearer) nearest(target int) (nearest int) {
	g.spread(target, g.tolls())
	least := math.MaxInt
	for _, piece := range g.classes[g.placings[target].class].pieces {
		if at := g.at[piece]; g.costs[at] < least && !slices.Contains(g.order[:g.stage], at) {
			nearest, least = piece, g.costs[at]
		}
	}
	return nearest
}

// anywhere is the target of a piece that only has to get out of the way.
const anywhere = -1

// send takes a piece to a target, or anywhere off some cells, and reports whether it could.
func (g *clearer) send(piece, target int, needed [maxCells]bool, depth int) (bool, error) {
	isNeeded := func(at int) bool {
		return slices.ContainsFunc(g.placings[at].cells, func(cell int) bool { return needed[cell] })
	}
	start, tolls := int(g.at[piece]), g.tolls()
	c := &g.classes[g.placings[start].class]
	g.charge(tolls, start, 0)
	g.spread(start, tolls)
	if err := g.spend(c.end - c.first); err != nil {
		return false, err
	}
	end := target
	for at := c.first; at < c.end && target == anywhere; at++ {
		if (end == anywhere || g.costs[at] < g.costs[end]) && !isNeeded(at) {
			end = at
		}
	}
	if end == anywhere || g.costs[end] >= math.MaxInt16 {
		return false, nil
	}
	route := []int{end}
	for at := end; at != start; at = g.from[at] {
		route = append(route, g.from[at])
	}
	slices.Reverse(route)

	var crossed [maxCells]bool
	for _, at := range route {
		for _, cell := range g.placings[at].cells {
			crossed[cell], needed[cell] = true, true
		}
	}
	g.waiting[piece] = true
	defer func() { g.waiting[piece] = false }()
	for other := range g.at {
		if other == piece || !slices.ContainsFunc(g.placings[g.at[other]].cells, func(cell int) bool { return crossed[cell] }) {
			continue
		}
		if depth == mostWaiting {
			return false, nil
		}
		ok, err := g.send(other, anywhere, needed, depth+1)
		if !ok {
			return false, err
		}
	}
	g.follow(route)
	g.at[piece] = uint16(end)
	return true, nil
}

// follow adds the moves along a route that is clear.
func (g *clearer) follow(route []int) {
	way := func(i int) int { return g.placings[route[i+1]].cells[0] - g.placings[route[i]].cells[0] }
	from := route[0]
	for i := 1; i < len(route); i++ {
		if i == len(route)-1 || g.metric == PerStep || g.metric == PerStraight && way(i) != way(i-1) {
			g.line, from = append(g.line, hop{uint16(from), uint16(route[i])}), route[i]
		}
	}
}

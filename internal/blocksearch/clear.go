package blocksearch

import (
	"math"
	"slices"
)

// A clearer fills the targets in the order of a stageGuide, but with no search of positions. It picks a route to the
// next target. It first sends aside each piece that stands on the route, by a route of its own that is cleared in
// the same way. The tolls are partly random, so each try picks different routes. This is far quicker than a search
// where there are dozens of pieces and room for each to step aside, but it fails in corridors.
type clearer struct {
	*stageGuide
	*account
	metric Metric

	at      []uint16 // each piece's placing
	waiting []bool   // whether each piece's route is being cleared, so that it must stay where it is
	line    []hop
}

const (
	// stageTries is how many routes the clearer may try without reaching a new stage, before it gives up.
	stageTries = 40
	// mostWaiting is the longest chain of pieces in which each waits for the next to step aside.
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
		target := int(g.order[g.stage])
		ok, err := g.send(g.nearest(target, g.at, g.tolls()), target, [maxCells]bool{}, 0)
		if err != nil {
			return nil, err
		}
		if !ok && g.rng.IntN(4) > 0 { // one failed try in four keeps its moves, to shake the board up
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

// send takes a piece to a target, or anywhere off the needed cells, and reports whether it could. Depth is how many
// pieces are waiting for it.
func (g *clearer) send(piece, target int, needed [maxCells]bool, depth int) (bool, error) {
	start := int(g.at[piece])
	route := g.route(start, target, &needed, g.tolls())
	c := &g.classes[g.placings[start].class]
	if err := g.spend(c.end - c.first); err != nil || route == nil {
		return false, err
	}
	route = slices.Insert(route, 0, start)
	var crossed [maxCells]bool
	g.cover(&crossed, route)
	g.cover(&needed, route)
	g.waiting[piece] = true
	defer func() { g.waiting[piece] = false }()
	for other := range g.at {
		if other == piece || !g.touches(int(g.at[other]), &crossed) {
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
	g.at[piece] = uint16(route[len(route)-1])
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

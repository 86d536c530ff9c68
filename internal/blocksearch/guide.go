package blocksearch

import "slices"

// A guide says how far from the goal a position looks, as a number below distances.
//
// In general it goes by the steps that the goal's pieces would need if they were alone. A lot of cars has
// the far better bound of its blockers. That is dear, so a child takes its parent's, and a move is
// doubted unless the bound called for it: the deferred evaluation and preferred operators of Richter and
// Helmert (2009).
type guide struct {
	*model
	goal     []target
	furthest int // the most that it can say before scaling
	cars     blockers
	parent   int // the blockers' bound
}

const distances = 256

func newGuide(m *model) *guide {
	if m.hasOnlyCars() {
		return &guide{model: m, cars: newBlockers(m, false), furthest: distances - 1}
	}
	g := &guide{model: m, goal: m.targets(PerStep)}
	for _, t := range g.goal {
		g.furthest += int(slices.Max(t.moves))
	}
	return g
}

// study prepares for the children of a position, given what it said of that. It reports false if the
// position has no solution.
func (g *guide) study(placings []uint16, said int) (ok bool) {
	if g.cars.cars == nil {
		return true
	}
	g.parent, ok = g.cars.estimate(placings, max(0, said-1))
	return ok
}

// judge returns the distance of a child, in which a piece has moved to some placing, and 1 if it doubts
// the move.
func (g *guide) judge(placings []uint16, moved uint16) (far, doubt int) {
	if g.cars.cars == nil {
		return distance(g.goal, placings) * distances / max(distances, g.furthest+1), 0
	}
	if !g.cars.helps(g.placings[moved].class, moved) {
		doubt = 1
	}
	return min(g.parent, g.furthest), doubt
}

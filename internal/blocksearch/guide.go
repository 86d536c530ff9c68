package blocksearch

import "slices"

// A guide says how far from the goal the positions of a search look.
type guide interface {
	// furthest returns the most that it can say.
	furthest() int
	// study prepares for the children of a position, given what it said of that. It may end the
	// search, with a *Deadlock or errGaveUp.
	study(placings []uint16, said int) error
	// judge returns the distance of a child, in which a piece has moved to some placing, and 1 if it
	// doubts the move.
	judge(placings []uint16, moved uint16) (far, doubt int)
}

// distances is how many the usual guides tell apart.
const distances = 256

// newGuide returns the usual guide for a model. With short, one for cars counts their steps and not their moves.
func newGuide(m *model, short bool) guide {
	if m.hasOnlyCars() {
		return &carGuide{model: m, cars: newBlockers(m, short)}
	}
	g := &stepGuide{goal: m.targets(PerStep)}
	for _, t := range g.goal {
		g.most += int(slices.Max(t.moves))
	}
	return g
}

// A stepGuide goes by the steps that the goal's pieces would need if they were alone.
type stepGuide struct {
	goal []target
	most int // of those steps
}

func (g *stepGuide) furthest() int           { return min(g.most, distances-1) }
func (*stepGuide) study([]uint16, int) error { return nil }

func (g *stepGuide) judge(placings []uint16, _ uint16) (far, doubt int) {
	return distance(g.goal, placings) * distances / max(distances, g.most+1), 0
}

// A carGuide goes by the far better bound of the blockers. That is dear, so a child takes its parent's,
// and a move is doubted unless the bound called for it: the deferred evaluation and preferred operators
// of Richter and Helmert (2009).
type carGuide struct {
	*model
	cars   blockers
	parent int
}

func (*carGuide) furthest() int { return distances - 1 }

func (g *carGuide) study(placings []uint16, said int) error {
	var ok bool
	if g.parent, ok = g.cars.estimate(placings, max(0, said-1)); !ok {
		return &Deadlock{} // every move can be undone, so the start has no solution either
	}
	return nil
}

func (g *carGuide) judge(_ []uint16, moved uint16) (far, doubt int) {
	if !g.cars.helps(g.placings[moved].class, moved) {
		doubt = 1
	}
	return min(g.parent, g.furthest()), doubt
}

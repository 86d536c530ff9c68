package blocksearch

import "slices"

// A guide estimates, for a novelty search, how far each position is from the goal. It need not be a lower bound.
type guide interface {
	// furthest returns the greatest distance that the guide can give.
	furthest() int
	// study is called on a parent before its children are judged. Said is the distance that judge gave the parent.
	// It may end the search, with a *Deadlock or errGaveUp.
	study(placings []uint16, said int) error
	// judge returns the distance of a child, given its placings and the placing that a piece has just moved to.
	// Doubt is 1 if the move looks useless, and otherwise 0.
	judge(placings []uint16, moved uint16) (far, doubt int)
}

// distances is how many different distances a stepGuide or a carGuide can give.
const distances = 256

// newGuide returns a carGuide if every piece is a car, and otherwise a stepGuide. ByStep makes a carGuide count
// steps in place of moves.
func newGuide(m *model, byStep bool) guide {
	if m.hasOnlyCars() {
		return &carGuide{model: m, cars: newBlockers(m, byStep)}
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
	most int // the greatest sum of steps that any position can have
}

func (g *stepGuide) furthest() int           { return min(g.most, distances-1) }
func (*stepGuide) study([]uint16, int) error { return nil }

func (g *stepGuide) judge(placings []uint16, _ uint16) (far, doubt int) {
	return distance(g.goal, placings) * distances / max(distances, g.most+1), 0
}

// A carGuide goes by the [blockers] bound, which is far more accurate than a stepGuide but slow. So it computes the
// bound only for parents, and gives each child its parent's. It doubts any move that the bound did not call for.
// These are the deferred evaluation and preferred operators of Richter and Helmert (2009).
type carGuide struct {
	*model
	cars   blockers
	parent int // the bound of the position last studied
}

func (*carGuide) furthest() int { return distances - 1 }

func (g *carGuide) study(placings []uint16, said int) error {
	var ok bool
	g.parent, ok = g.cars.estimate(placings, max(0, said-1))
	if !ok {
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

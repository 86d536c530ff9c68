package blocksearch

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A stageGuide is for a roomy board with several targets. There the pieces get near their places with ease,
// but in the wrong order, and the search drowns in the ways to rearrange them. So this guide wants the
// targets filled one by one, the most hemmed in first.
//
// For each parent it sketches a plan: a route to the next target, a route aside for each piece on that, and
// so on. A child is nearer by the steps that its move takes along one of those routes.
//
// If a stage takes too long, the search is given up, and the next has that target earlier in its order:
// squeaky wheel optimisation (Joslin and Clements, 1999).
type stageGuide struct {
	*model
	order []uint16 // the goal's placings
	stage int      // the first target that the parent has not filled
	// latest is the furthest stage that this search has reached, and waited the parents since it did.
	latest, waited int
	rng            *rand.Rand
	plan           int // the cost of the parent's
	// gains has, for each placing on a route, how many steps along that it is.
	gains map[uint16]int
	// costs and from are for finding routes, by placing.
	costs, from []int
}

const (
	// inTheWay and undoing are what a cell of a route costs, in steps, if a piece is on it, and if that
	// piece has filled an earlier target.
	inTheWay, undoing = 8, 64
	// patience is how many parents a stage may take.
	patience = 100
	// stageRanks is how many distances a stageGuide tells apart.
	stageRanks = 16 * distances
)

// isRoomy reports whether a model suits a stageGuide: half of its floor is empty.
func (m *model) isRoomy() bool {
	floor, covered := 0, 0
	for _, wall := range m.Walls {
		if !wall {
			floor++
		}
	}
	for _, piece := range m.Pieces {
		covered += len(piece.Cells)
	}
	return len(m.Goal) > 1 && !m.hopeless && 2*covered <= floor
}

// newStageGuide finds the order by taking the goal apart, each time from the piece with most room to move.
func newStageGuide(m *model, rng *rand.Rand, a *account) (*stageGuide, error) {
	g := &stageGuide{model: m, rng: rng, order: m.goal(), gains: map[uint16]int{}, costs: make([]int, len(m.placings)), from: make([]int, len(m.placings))}
	for n := len(g.order); n > 1; n-- {
		var tolls [maxCells]int
		for _, t := range g.order[:n] {
			g.charge(&tolls, int(t), math.MaxInt16)
		}
		loosest, most := 0, 0
		for i, t := range g.order[:n] {
			g.charge(&tolls, int(t), 0)
			if room := g.spread(int(t), &tolls); room > most {
				loosest, most = i, room
			}
			g.charge(&tolls, int(t), math.MaxInt16)
			c := &m.classes[m.placings[t].class]
			if err := a.spend(c.end - c.first); err != nil {
				return nil, err
			}
		}
		g.order[loosest], g.order[n-1] = g.order[n-1], g.order[loosest]
	}
	return g, nil
}

func (g *stageGuide) charge(tolls *[maxCells]int, placing, toll int) {
	for _, cell := range g.placings[placing].cells {
		tolls[cell] = toll
	}
}

// spread finds the cheapest way from a placing to each other of its class, and returns how many have one.
func (g *stageGuide) spread(start int, tolls *[maxCells]int) (reached int) {
	c := &g.classes[g.placings[start].class]
	for at := c.first; at < c.end; at++ {
		g.costs[at] = math.MaxInt16
	}
	g.costs[start] = 0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, to := range g.placings[queue[0]].next {
			if to < 0 {
				continue
			}
			cost := g.costs[queue[0]] + 1
			for _, cell := range g.placings[to].cells {
				cost += tolls[cell]
			}
			if cost < g.costs[to] {
				if g.costs[to] == math.MaxInt16 {
					reached++
				}
				g.costs[to], g.from[to], queue = cost, queue[0], append(queue, to)
			}
		}
	}
	return reached
}

func (*stageGuide) furthest() int { return stageRanks - 1 }

// filled returns how many targets are filled, counting from the first.
func (g *stageGuide) filled(placings []uint16) (n int) {
	for n < len(g.order) && slices.Contains(placings, g.order[n]) {
		n++
	}
	return n
}

// reorder makes a target on which a search was stuck an earlier one. If it is the first, it makes it the second.
func (g *stageGuide) reorder(stage int) {
	stuck, to := g.order[stage], 1
	if stage > 0 {
		to = g.rng.IntN(stage)
	}
	g.order = slices.Insert(slices.Delete(g.order, stage, stage+1), to, stuck)
}

func (g *stageGuide) study(placings []uint16, _ int) error {
	var tolls [maxCells]int
	g.stage, g.plan = g.filled(placings), 0
	if g.waited++; g.stage > g.latest {
		g.latest, g.waited = g.stage, 0
	} else if g.waited > patience {
		g.reorder(g.latest)
		return errGaveUp
	}
	clear(g.gains)
	for _, at := range placings {
		g.charge(&tolls, int(at), inTheWay)
	}
	for _, t := range g.order[:g.stage] {
		g.charge(&tolls, int(t), undoing)
	}
	target, mover := int(g.order[g.stage]), -1
	g.spread(target, &tolls)
	for _, at := range placings {
		if at := int(at); g.placings[at].class == g.placings[target].class && (mover < 0 || g.costs[at] < g.costs[mover]) && tolls[g.placings[at].cells[0]] != undoing {
			mover = at
		}
	}

	var crossed [maxCells]bool
	isCrossed := func(at int) bool {
		return slices.ContainsFunc(g.placings[at].cells, func(cell int) bool { return crossed[cell] })
	}
	for movers, i := []int{mover}, 0; i < len(movers); i++ {
		start, end := movers[i], target
		g.charge(&tolls, start, 0)
		g.spread(start, &tolls)
		g.charge(&tolls, start, undoing) // the others had better not need it to move again
		if c := &g.classes[g.placings[start].class]; i > 0 {
			end = start
			for at := c.first; at < c.end; at++ {
				if (end == start || g.costs[at] < g.costs[end]) && !isCrossed(at) {
					end = at
				}
			}
		}
		var route []int
		for at := end; at != start && g.costs[at] < math.MaxInt16; at = g.from[at] {
			route = append(route, at)
		}
		g.plan += len(route) + inTheWay
		for j, at := range route {
			g.gains[uint16(at)] = len(route) - j
			for _, cell := range g.placings[at].cells {
				crossed[cell] = true
			}
		}
		for _, at := range placings {
			if isCrossed(int(at)) && !slices.Contains(movers, int(at)) {
				movers = append(movers, int(at))
			}
		}
	}
	return nil
}

func (g *stageGuide) judge(placings []uint16, moved uint16) (far, doubt int) {
	width, stage := stageRanks/len(g.order), g.filled(placings)
	if stage > g.stage {
		return (len(g.order) - 1 - stage) * width, 0
	}
	gain, helps := g.gains[moved]
	if !helps {
		doubt = 1
	}
	return (len(g.order)-1-g.stage)*width + max(0, min(g.plan-gain, width-1)), doubt
}

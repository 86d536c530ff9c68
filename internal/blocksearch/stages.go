package blocksearch

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A stageGuide is for a roomy board with several targets. There the pieces get near their places with ease, but in
// the wrong order, and a search is lost among the ways to rearrange them. So this guide wants the targets filled one
// by one, the most hemmed in first. Filling one is a stage.
//
// For each parent it sketches a plan: a route to the next target, a route aside for each piece that stands on that
// route, and so on. A child is nearer to the goal by as many steps as its move takes along one of those routes.
//
// If a stage takes too long, the search is given up, and the next search has that target earlier in its order. That
// is squeaky wheel optimisation (Joslin and Clements, 1999).
type stageGuide struct {
	*model
	order []uint16 // the goal's placings, in the order in which they are to be filled
	stage int      // the index in order of the first target that the parent has not filled
	// latest is the furthest stage that this search has reached, and waited counts the parents studied since then.
	latest, waited int
	rng            *rand.Rand
	plan           int // the total cost of the routes in the parent's plan
	// gains has, for each placing on a route of the plan, how many steps along the route it is.
	gains map[uint16]int
	// costs and from hold what spread found: the cost of reaching each placing, and the placing before it on the
	// way.
	costs, from []int
}

const (
	// A route pays a toll, in steps, for each cell that another piece covers. It is inTheWay for most pieces, and
	// undoing for one that fills an earlier target.
	inTheWay, undoing = 8, 64
	// stageParents is how many parents may be studied in one stage before the search is given up.
	stageParents = 100
	// stageRanks is how many distances a stageGuide tells apart.
	stageRanks = 16 * distances
)

// isRoomy reports whether a model suits a stageGuide: it has several targets, and at least half of its floor is
// empty.
func (m *model) isRoomy() bool {
	floor, empty := m.floor()
	return len(m.Goal) > 1 && !m.hopeless && 2*empty >= floor
}

// newStageGuide orders the targets by taking the solved puzzle apart. It removes the piece with the most room to
// move, again and again, and the target that is emptied first is filled last.
func newStageGuide(m *model, rng *rand.Rand, a *account) (*stageGuide, error) {
	g := &stageGuide{
		model: m,
		rng:   rng,
		order: m.goal(),
		gains: map[uint16]int{},
		costs: make([]int, len(m.placings)),
		from:  make([]int, len(m.placings)),
	}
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

// charge sets the toll for each cell of a placing.
func (g *stageGuide) charge(tolls *[maxCells]int, placing, toll int) {
	for _, cell := range g.placings[placing].cells {
		tolls[cell] = toll
	}
}

// spread finds the cheapest way from a placing to each other placing of its class, and returns how many can be
// reached.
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

// nearest returns the index in placings of the piece that can reach a target most cheaply, of those that fill no
// earlier target.
func (g *stageGuide) nearest(target int, placings []uint16, tolls *[maxCells]int) int {
	g.spread(target, tolls)
	nearest := -1
	for i, at := range placings {
		isFree := g.placings[at].class == g.placings[target].class && !slices.Contains(g.order[:g.stage], at)
		if isFree && (nearest < 0 || g.costs[at] < g.costs[placings[nearest]]) {
			nearest = i
		}
	}
	return nearest
}

// anywhere is the target of a piece that only has to get out of the way.
const anywhere = -1

// route returns the placings after start on the cheapest way to a target, or nil if there is no way. If the target
// is anywhere, the route may end on any placing that is clear of the needed cells.
func (g *stageGuide) route(start, target int, needed *[maxCells]bool, tolls *[maxCells]int) (route []int) {
	g.charge(tolls, start, 0)
	g.spread(start, tolls)
	c, end := &g.classes[g.placings[start].class], target
	for at := c.first; at < c.end && target == anywhere; at++ {
		if (end == anywhere || g.costs[at] < g.costs[end]) && !g.touches(at, needed) {
			end = at
		}
	}
	if end == anywhere || g.costs[end] >= math.MaxInt16 {
		return nil
	}
	for at := end; at != start; at = g.from[at] {
		route = append(route, at)
	}
	slices.Reverse(route)
	return route
}

// touches reports whether a placing covers any of some cells.
func (m *model) touches(placing int, cells *[maxCells]bool) bool {
	return slices.ContainsFunc(m.placings[placing].cells, func(cell int) bool { return cells[cell] })
}

// cover adds to a set the cells of some placings.
func (m *model) cover(cells *[maxCells]bool, placings []int) {
	for _, at := range placings {
		for _, cell := range m.placings[at].cells {
			cells[cell] = true
		}
	}
}

func (*stageGuide) furthest() int { return stageRanks - 1 }

// filled returns how many targets are filled, counting from the first.
func (g *stageGuide) filled(placings []uint16) (n int) {
	for n < len(g.order) && slices.Contains(placings, g.order[n]) {
		n++
	}
	return n
}

// reorder moves a target on which a search was stuck to a random earlier stage. If it is already the first, it
// becomes the second.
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
	g.waited++
	if g.stage > g.latest {
		g.latest, g.waited = g.stage, 0
	} else if g.waited > stageParents {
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
	target := int(g.order[g.stage])
	movers := []int{int(placings[g.nearest(target, placings, &tolls)])}
	var crossed [maxCells]bool
	for i := 0; i < len(movers); i++ {
		route := g.route(movers[i], target, &crossed, &tolls)
		target = anywhere                    // for every mover but the first
		g.charge(&tolls, movers[i], undoing) // so that later routes keep off this piece
		g.cover(&crossed, route)
		g.plan += len(route) + inTheWay
		for step, at := range route {
			g.gains[uint16(at)] = step + 1
		}
		for _, at := range placings {
			if g.touches(int(at), &crossed) && !slices.Contains(movers, int(at)) {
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

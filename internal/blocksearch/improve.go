package blocksearch

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// A way is the method that an improver applies, again and again.
type way int

const (
	// clearing and inStages find solutions on a roomy board with several targets, with a [clearer] and a
	// [stageGuide]. Exploring is novelty search from the start, on any board.
	clearing way = iota
	inStages
	exploring
	// branching is novelty search from a random position along the best solution. Until there is a solution, it
	// searches from the start, and begins again with a larger limit each time, since one search that has gone astray
	// may take very long.
	branching
	// widening looks for shortcuts round the best solution, among twice as many positions each time. It needs a
	// solution.
	widening
)

func (w way) needsRoom() bool { return w == clearing || w == inStages }

// An improver is an engine that finds solutions, or shortens them, by one [way].
type improver[K position, B bitboard] struct {
	*task
	*expander[K, B]
	origin   K // the start
	children []K
	best     []hop
	rounds   int // how many novelty searches it has begun
	rng      *rand.Rand
}

func (size[K, B]) improve(t *task, m *model, metric Metric, w way) error {
	p, err := newPacking[K, B](m, metric, false, &t.account)
	if err != nil {
		return err
	}
	im := &improver[K, B]{task: t, origin: p.canonical(m.start()), rng: rand.New(rand.NewPCG(1, uint64(w)))}
	im.expander, err = newExpander(p, &t.account)
	if err != nil {
		return err
	}
	im.children, err = alloc[K](&t.account, p.mostChildren)
	var stages *stageGuide
	if w.needsRoom() && err == nil {
		stages, err = newStageGuide(m, im.rng, &im.account)
	}
	for width := firstWidth; err == nil || errors.Is(err, errGaveUp); {
		im.catchUp()
		switch w {
		case clearing:
			err = im.clear(&clearer{stageGuide: stages, account: &im.account, metric: metric, waiting: make([]bool, len(m.Pieces))})
		case inStages:
			stages.latest, stages.waited = 0, 0
			err = im.search(nil, tactic{guide: stages, perStale: inTheWay, perFar: 1, most: math.MaxInt})
		case exploring:
			err = im.search(nil, im.nextTactic(im.best == nil && !m.isRoomy()))
		case widening:
			width *= 2
			err = im.shorten(slices.Clone(im.best), width)
		case branching:
			err = im.search(im.best[:im.rng.IntN(max(1, len(im.best)))], im.nextTactic(false))
		}
	}
	return err
}

// firstWidth is how many positions round a solution are searched at first.
const firstWidth = 1 << 12

// width returns how many positions the next search may store. It grows with the work done so far, so that the
// searches get longer, but none takes more than a small part of the time.
func (im *improver[K, B]) width() int { return max(firstWidth, int(im.workDone/1024)/len(im.origin)) }

// search runs a novelty search from the position after some opening hops, and shortens the solution that it finds.
func (im *improver[K, B]) search(head []hop, t tactic) error {
	rest, err := im.explore(im.afterAll(im.origin, head), t)
	if err != nil {
		return err
	}
	return im.shorten(slices.Concat(head, rest), im.width())
}

// clear makes a solution by clearing routes, and shortens it if it is not much longer than the best.
func (im *improver[K, B]) clear(c *clearer) error {
	line, err := c.solve()
	if err != nil || im.best != nil && len(line) > len(im.best)*5/4 {
		return err
	}
	im.offer(line)
	_, err = im.eliminate(line)
	return err
}

// catchUp takes on the run's solution, if another engine has found a better one.
func (im *improver[K, B]) catchUp() {
	if im.run.Solved && (im.best == nil || im.run.Length < len(im.best)) {
		im.best = im.hops(im.run.Solution)
	}
}

// offer keeps a solution if it is the best so far.
func (im *improver[K, B]) offer(line []hop) {
	im.run.Offer(im.moves(line), len(line))
	im.catchUp()
}

// expand returns the neighbours of a position, which last until the next call, and accounts for the work.
func (im *improver[K, B]) expand(k K) ([]K, error) {
	children := im.neighbours(im.children[:0], k)
	return children, im.spend((2*len(children) + 1) * len(k))
}

// A link is what a search stores with each position in its table.
type link struct {
	parent int32 // the entry from which the search reached this one
	next   int32 // the entry behind this one in its queue
	// Only novelty search uses these: the moves from its first position, and the guide's distance to the goal.
	moves, far int32
}

// lineTo returns the hops from the first entry of a table to another.
func (im *improver[K, B]) lineTo(t *table[K, link], i int) []hop {
	line := []hop{}
	for ; i > 0; i = int(t.items[i].value.parent) {
		line = append(line, im.hopBetween(t.items[t.items[i].value.parent].key, t.items[i].key))
	}
	slices.Reverse(line)
	return line
}

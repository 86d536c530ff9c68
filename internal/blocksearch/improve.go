package blocksearch

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// A way is what one improver does, again and again.
type way int

const (
	// clearing and inStages find solutions for a roomy board with several targets, and exploring for any.
	clearing way = iota
	inStages
	exploring
	// branching explores from some position along the best solution. Until there is one it explores from the
	// start, in ever longer searches, since one that has gone astray may take very long.
	branching
	// The rest need a solution. Widening searches ever more widely round all of it, and confining solves
	// stretches of it with few pieces.
	widening
	confining
)

func (w way) needsRoom() bool { return w == clearing || w == inStages }

// An improver finds solutions or shortens them, in one way.
type improver[K position, B bitboard] struct {
	*task
	*expander[K, B]
	origin   K
	children []K
	best     []hop
	rounds   int // of exploring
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
			err = im.search(nil, tactic{stages, inTheWay, 1, 0, math.MaxInt})
		case exploring:
			err = im.search(nil, im.nextTactic(im.best == nil && !m.isRoomy()))
		case widening:
			width *= 2
			err = im.shorten(slices.Clone(im.best), width)
		case confining:
			err = im.confine()
		case branching:
			err = im.search(im.best[:im.rng.IntN(max(1, len(im.best)))], im.nextTactic(false))
		}
	}
	return err
}

// firstWidth is how many positions round a solution are searched at first.
const firstWidth = 1 << 12

// width returns how many positions a search may have that is to take a small part of the work so far.
func (im *improver[K, B]) width() int { return max(firstWidth, int(im.workDone/1024)/len(im.origin)) }

// search explores from the end of some hops, and shortens the solution that it finds.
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

// expand returns the neighbours of a position by some expander's moves, which last until the next call.
func (im *improver[K, B]) expand(by *expander[K, B], k K) ([]K, error) {
	children := by.neighbours(im.children[:0], k)
	return children, im.spend((2*len(children) + 1) * len(k))
}

// A link is where a search came from to a position, and which position waits behind it in its queue.
type link struct {
	parent, next int32
	moves, far   int32 // from the start, and by the guide from the goal; only for exploring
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

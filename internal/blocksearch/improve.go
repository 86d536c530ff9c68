package blocksearch

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// An improver finds a solution and shortens it. From then on it shares its work between finding and
// shortening others, and searching ever more widely round the best.
type improver[K position, B bitboard] struct {
	*task
	*expander[K, B]
	origin   K
	children []K
	best     []hop
	rounds   int // of exploring
	rng      *rand.Rand
}

func (size[K, B]) improve(t *task, m *model, metric Metric) error {
	p, err := newPacking[K, B](m, metric, false, &t.account)
	if err != nil {
		return err
	}
	im := &improver[K, B]{task: t, origin: p.canonical(m.start()), rng: rand.New(rand.NewPCG(1, 2))}
	im.expander, err = newExpander(p, &t.account)
	if err != nil {
		return err
	}
	im.children, err = alloc[K](&t.account, p.mostChildren)
	if err != nil {
		return err
	}
	return im.improve()
}

// improve gives equal work to each way of going on.
func (im *improver[K, B]) improve() error {
	width := firstWidth
	search := func(t tactic) error {
		line, err := im.explore(t)
		if err != nil {
			return err
		}
		return im.shorten(line, max(firstWidth, width/8))
	}
	type way struct {
		try  func() error
		work int64
	}
	ways := []*way{
		{try: func() error { return search(im.usualTactic(16 * width)) }},
		{try: func() error {
			if width *= 2; im.best == nil {
				return errGaveUp
			}
			return im.shorten(slices.Clone(im.best), width)
		}},
	}
	if im.isRoomy() {
		stages, err := newStageGuide(im.model, im.rng, &im.account)
		if err != nil {
			return err
		}
		ways = slices.Insert(ways, 0, &way{try: func() error {
			stages.latest, stages.waited = 0, 0
			return search(tactic{stages, inTheWay, 1, 0, math.MaxInt})
		}})
	}
	for usual, widening := ways[len(ways)-2], ways[len(ways)-1]; ; {
		w, began := slices.MinFunc(ways, func(a, b *way) int { return cmp.Compare(a.work, b.work) }), im.words
		if err := w.try(); err != nil && !errors.Is(err, errGaveUp) {
			return err
		}
		if w.work += im.words - began + 1; w == widening && im.best == nil {
			w.work = usual.work + 1 // there is nothing to search round, so it only lets the next search be bigger
		}
	}
}

// firstWidth is how many positions round a solution are searched at first.
const firstWidth = 1 << 12

// offer keeps a solution if it is the best so far.
func (im *improver[K, B]) offer(line []hop) {
	if im.best == nil || len(line) < len(im.best) {
		im.best = slices.Clone(line)
		im.run.Offer(im.moves(line), len(line))
	}
}

// expand returns the neighbours of a position, which last until the next call.
func (im *improver[K, B]) expand(k K) ([]K, error) {
	children := im.neighbours(im.children[:0], k)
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

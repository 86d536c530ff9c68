package blocksearch

import (
	"math/rand/v2"
	"slices"
)

// An improver finds a solution and shortens it. From then on it gives half of its work to finding and
// shortening others, and half to searching ever more widely round the best.
type improver[K position, B bitboard] struct {
	*task
	*expander[K, B]
	origin   K
	children []K
	best     []hop
	rounds   int // of exploring, since the first solution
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
	var exploring, widening int64 // the work that each has had
	for width := firstWidth; err == nil; {
		began := t.words
		if exploring <= widening {
			var line []hop
			if line, err = im.explore(16 * width); line != nil {
				err = im.shorten(line, max(firstWidth, width/8))
			}
			exploring += t.words - began + 1
		} else {
			width *= 2
			err = im.shorten(slices.Clone(im.best), width)
			widening += t.words - began + 1
		}
	}
	return err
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

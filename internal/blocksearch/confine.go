package blocksearch

import (
	"slices"
	"unsafe"
)

// Most of the positions round a solution differ from it in pieces that have nothing to do with it. So a stretch
// of it is solved again with the pieces confined to the cells that it uses, and a few more. That leaves so few
// positions that a search can get far from the stretch.

// confine does that for a random stretch of the best solution.
func (im *improver[K, B]) confine() error {
	length := min(len(im.best), 8<<im.rng.IntN(5))
	first := im.rng.IntN(len(im.best) - length + 1)
	from, stretch := im.afterAll(im.origin, im.best[:first]), im.best[first:first+length]

	var area B
	placings := slices.Clone(im.unpack(from))
	taken := im.taken(placings)
	for _, h := range stretch {
		others := xor(taken, im.stands[h.from].covers)
		crossed, _ := im.sweep(h, others) // it is part of a solution
		area, taken = union(area, union(crossed, im.stands[h.from].covers)), xor(others, im.stands[h.to].covers)
	}
	for range im.rng.IntN(len(placings)/2 + 1) { // let some other pieces go a step
		s := &im.stands[placings[im.rng.IntN(len(placings))]]
		if d := im.rng.IntN(4); overlap(&s.enters[d], &im.spare) == 0 {
			area = union(area, union(s.covers, s.enters[d]))
		}
	}

	memory := im.part()
	defer memory.release()
	confined, err := im.within(area, &memory)
	if err != nil {
		return err
	}
	before := len(im.best)
	line, err := im.shortcut(confined, 2*im.width(), from, stretch)
	if err == nil && len(line) == len(im.best) { // an equal one may lead somewhere new
		im.best = line
	}
	if err != nil || len(line) >= before {
		return err
	}
	return im.shorten(line, firstWidth)
}

// within returns an expander whose pieces move only inside an area.
func (e *expander[K, B]) within(area B, a *account) (*expander[K, B], error) {
	if err := a.reserve(len(e.stands) * int(unsafe.Sizeof(e.stands[0]))); err != nil {
		return nil, err
	}
	p, m := e.packing, *e.model
	p.model, m.lanes, p.stands = &m, nil, slices.Clone(e.stands)
	for i := range p.stands {
		s := &p.stands[i]
		for d := range s.enters {
			if union(area, union(s.covers, s.enters[d])) != area {
				s.enters[d] = p.spare
			}
		}
	}
	if err := a.spend(4 * len(p.stands)); err != nil {
		return nil, err
	}
	return newExpander(&p, a)
}

package levels

import (
	"cmp"
	"slices"
)

const (
	// poolSize is how many candidates a pool keeps when it is thinned.
	poolSize = 1024
	// patience is how many changes are tried on a candidate before one that is a move easier gets its turn.
	patience = 32
	// firstStall is how many rounds without a harder candidate lead to the first restart.
	firstStall = 8
)

// A pool holds the candidates that are most worth changing. Its methods take top, the greatest length that is still wanted.
type pool struct {
	candidates []*candidate
	// spares has the hardest few candidates that have not become levels, hardest first.
	spares []*candidate
	// record is the greatest hardness since the last restart, and stalled counts the rounds since that was reached.
	record, stalled, restarts int
}

// promise says how likely a change to the candidate is to give a level.
func (c *candidate) promise(top int) int { return min(c.hardness(), top)*patience - c.tries }

// choose returns the candidate to change next, or nil if it is better to start afresh. Of equals it takes the newest.
func (p *pool) choose(top int) (best *candidate) {
	most := 1
	for _, c := range p.candidates {
		if promise := c.promise(top); promise >= most {
			best, most = c, promise
		}
	}
	if best != nil {
		best.tries++
	}
	return best
}

// add takes the new candidates of a round.
func (p *pool) add(fresh []*candidate, top int) {
	p.stalled++
	for _, c := range fresh {
		if c.hardness() > p.record {
			p.record, p.stalled = c.hardness(), 0
		}
	}
	p.candidates = append(p.candidates, fresh...)
	if len(p.candidates) > 2*poolSize {
		slices.SortStableFunc(p.candidates, func(a, b *candidate) int { return cmp.Compare(b.promise(top), a.promise(top)) })
		p.candidates = slices.Delete(p.candidates, poolSize, len(p.candidates))
	}
	p.spares = slices.DeleteFunc(append(p.spares, fresh...), func(c *candidate) bool { return c.offered || c.hardness() == 0 })
	slices.SortStableFunc(p.spares, func(a, b *candidate) int { return cmp.Compare(b.hardness(), a.hardness()) })
	p.spares = p.spares[:min(len(p.spares), roundSize)]
}

// restartIfStalled empties the pool if it has long had no harder candidate, and waits longer each time. Where families
// cannot be listed, one line of changes soon fills the pool, and may lead nowhere.
func (p *pool) restartIfStalled(top int) {
	if p.stalled > firstStall+2*p.restarts && p.record < top {
		p.candidates, p.record, p.stalled, p.restarts = nil, 0, 0, p.restarts+1
	}
}

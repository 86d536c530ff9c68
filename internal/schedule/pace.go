package schedule

import (
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
)

// A pace records how a prover's time has grown with the bound, so that the scheduler can tell whether a proof is
// in reach. It needs no iterations, so it serves any prover.
type pace struct {
	// latest is the latest rise of the bound. recent and old are two rises, recent after at least four times as
	// much work as old, so that growth is measured over a long enough span.
	latest, recent, old mark
}

// A mark is a bound, and the time that the prover had used when it reached that.
type mark struct {
	bound int
	used  time.Duration
}

// TypicalGrowth is about how many times dearer each iteration is than the one before.
const TypicalGrowth = 6

// overhead is a time below which a search's costs say nothing of its growth.
const overhead = 100 * time.Microsecond

func newPace(bound int) pace {
	start := mark{bound, overhead}
	return pace{start, start, start}
}

func (p *pace) record(bound int, used time.Duration) {
	p.latest = mark{bound, used + overhead}
	if p.latest.used >= 4*p.recent.used {
		p.old, p.recent = p.recent, p.latest
	}
}

// timeTo returns how much longer the prover may take to reach a bound, given the time that it has used.
func (p *pace) timeTo(bound int, used time.Duration) time.Duration {
	used += overhead
	// Time grows by some factor for each move of the bound. Take the factor seen so far, or more if the next rise
	// of the bound is already overdue.
	past := math.Log(float64(p.latest.used)/float64(p.old.used)) / float64(max(1, p.latest.bound-p.old.bound))
	rate := max(past, math.Log(float64(used)/float64(p.latest.used))/2)
	return max(0, budget.Scale(p.latest.used, math.Exp(rate*float64(bound-p.latest.bound)))-used)
}

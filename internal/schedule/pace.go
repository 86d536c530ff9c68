package schedule

import (
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
)

// A pace says how a prover's time has grown with the bound. For most provers it grows geometrically.
type pace struct {
	// The latest rise of the bound, and two earlier ones that are far enough apart to measure by.
	latest, recent, old mark
}

// A mark is a bound, and the time that the prover had used when it reached that.
type mark struct {
	bound int
	used  time.Duration
}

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
	// The growth for each move has been this, and is at least what the wait for the next rise shows.
	past := math.Log(float64(p.latest.used)/float64(p.old.used)) / float64(max(1, p.latest.bound-p.old.bound))
	rate := max(past, math.Log(float64(used)/float64(p.latest.used))/2)
	return max(0, budget.Scale(p.latest.used, math.Exp(rate*float64(bound-p.latest.bound)))-used)
}

package plan

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

const (
	// A quick audition saves about two fifths of what is to come, and may take shareQuick of
	// that. A thorough one saves a little more.
	quickSample, thoroughSample = 6_000, 300_000
	shareQuick, shareThorough   = 0.25, 0.01
	trialNode                   = 25 * time.Nanosecond
	// minCandidates is the fewest layers that are worth choosing among.
	minCandidates = 8
	// maxTailored is how many puzzles a ladder remembers the auditions of.
	maxTailored = 256
)

// tailored is the heuristic that an audition picked for one puzzle from some tables.
type tailored struct {
	from      *tables
	heuristic *kernel.Heuristic
	sample    int64
}

// tailor changes to the layers that suit the puzzle best, if the search that is ahead
// makes that worth finding out. The choice is kept for other runs on the puzzle, since a
// farm hands out a proof in many pieces.
func (t *tabled) tailor(ahead time.Duration) {
	if t.tables == nil || len(t.tables.candidates) < minCandidates || t.counted() || t.over() {
		return
	}
	var key [pdb.MaxCells]uint16
	copy(key[:], t.puzzle.Tiles)
	t.mu.Lock()
	best := t.ladder.tailored[key]
	t.mu.Unlock()
	if best.from != t.tables {
		best = tailored{t.tables, t.tables.Heuristic, 0}
	}
	nodes := float64(min(ahead, t.left())/trialNode) * float64(t.cores.Size())
	affordable, sample := nodes/float64(idastar.SelectionTrials(len(t.tables.candidates))), int64(0)
	if affordable*shareThorough >= thoroughSample {
		sample = thoroughSample
	} else if affordable*shareQuick >= quickSample {
		sample = quickSample
	}
	if sample > best.sample {
		if h := t.audition(sample); h != nil {
			best.heuristic, best.sample = h, sample
			t.mu.Lock()
			if len(t.ladder.tailored) >= maxTailored {
				clear(t.ladder.tailored)
			}
			t.ladder.tailored[key] = best
			t.mu.Unlock()
		}
	}
	if best.heuristic != t.search.Heuristic {
		t.use(idastar.Tables{Heuristic: best.heuristic, Rules: t.tables.Rules})
	}
}

// audition returns nil if it is interrupted.
func (t *tabled) audition(sample int64) (h *kernel.Heuristic) {
	a := &idastar.Selection{Puzzle: t.puzzle, Candidates: t.tables.candidates, Rules: t.tables.Rules, Sample: sample, Limit: t.Lower}
	t.spend(t.left(), trialNode, a.Nodes, func(cores *budget.Pool, stop func() bool) {
		if layers := a.Run(cores, stop); layers != nil {
			h = kernel.Combine(t.puzzle.Shape, t.puzzle.Home, layers)
		}
	})
	return h
}

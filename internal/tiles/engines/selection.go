package engines

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// This file selects, for one hard board, the layers of the heuristic that suit it best.

const (
	// A quick selection saves about two fifths of what is to come, and may take shareQuick of
	// that. A thorough one saves a little more.
	quickSample, thoroughSample = 6_000, 300_000
	shareQuick, shareThorough   = 0.25, 0.01
	// minCandidates is the fewest layers that are worth choosing among.
	minCandidates = 8
	// remembered is how many boards' selections are kept, since a cluster hands out one proof
	// in many pieces.
	remembered = 256
)

// A selection is the heuristic that was picked for one board from some tables.
type selection struct {
	board     [pdb.MaxCells]uint16
	from      *tables.Set
	heuristic *kernel.Heuristic
	sample    int64
}

// selectLayers changes to the layers that suit the puzzle, if the search that is ahead makes
// that worth finding out.
func (t *tabled) selectLayers(ahead time.Duration) error {
	if len(t.set.Candidates) < minCandidates || t.Counted() || t.Over() {
		return nil
	}
	best, slot := selection{from: t.set, heuristic: t.set.Heuristic}, 0
	for cell, tile := range t.puzzle.Tiles {
		best.board[cell], slot = tile, (slot*31+int(tile))%(remembered+1)
	}
	if known, ok := t.tiers.Selections.Load(slot); ok && known.(selection).board == best.board {
		if known := known.(selection); known.from == t.set {
			best = known
		} else if t.set.Extends(known.from) { // it holds until a choice among more is due
			best.heuristic = known.heuristic
		}
	}
	nodes := float64(ahead/trialNode) * float64(t.Cores.Size())
	affordable, sample := nodes/float64(idastar.SelectionTrials(len(t.set.Candidates))), int64(0)
	if affordable*shareThorough >= thoroughSample {
		sample = thoroughSample
	} else if affordable*shareQuick >= quickSample {
		sample = quickSample
	}
	if sample > best.sample {
		s := &idastar.Selection{Puzzle: t.puzzle, Candidates: t.set.Candidates, Rules: t.set.Rules, Sample: sample, Limit: t.Lower}
		t.Spend(t.Left(), trialNode, s.Nodes, func(cores *budget.Pool, stop func() bool) {
			if layers := s.Run(cores, stop); layers != nil {
				best.heuristic, best.sample = kernel.Combine(t.puzzle.Shape, t.puzzle.Home, layers), sample
				t.tiers.Selections.Store(slot, best)
			}
		})
	}
	if best.heuristic == t.ida.Heuristic {
		return nil
	}
	return t.use(idastar.Tables{Heuristic: best.heuristic, Rules: t.set.Rules})
}

package engines

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// This file selects, for one hard board, the layers of the heuristic that suit it best.

const (
	// The samples are the nodes in each trial of a selection. A quick selection saves about two fifths of the
	// coming search, and may cost shareQuick of that search. A thorough one saves a little more, and may cost
	// shareThorough.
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

// useSelected changes to the layers that suit the puzzle.
func (t *tabled) useSelected(ahead time.Duration) error {
	if len(t.set.Candidates) < minCandidates || t.Counted() || t.Over() {
		return nil
	}
	heuristic := t.selectLayers(t.facing(t.backward), t.set, ahead)
	if heuristic == t.ida.Heuristic {
		return nil
	}
	return t.use(idastar.Tables{Heuristic: heuristic, Automaton: t.set.Automaton})
}

// selectLayers returns a heuristic made of the layers of a Set that suit a puzzle. It spends more on choosing them
// the longer the search ahead, and for a short search it returns the Set's own heuristic.
func (t *tabled) selectLayers(p grid.Puzzle, set *tables.Set, ahead time.Duration) *kernel.Heuristic {
	best, slot := selection{from: set, heuristic: set.Heuristic}, 0
	for cell, tile := range p.Tiles {
		best.board[cell], slot = tile, (slot*31+int(tile))%(remembered+1)
	}
	if known, ok := t.tiers.Selections.Load(slot); ok && known.(selection).board == best.board {
		if known := known.(selection); known.from == set {
			best = known
			// The new Set only adds candidates, so the old choice serves until a new one is worth making.
		} else if set.Extends(known.from) {
			best.heuristic = known.heuristic
		}
	}
	nodes := float64(ahead/trialNode) * float64(t.Cores.Size())
	affordable, sample := nodes/float64(idastar.SelectionTrials(len(set.Candidates))), int64(0)
	if affordable*shareThorough >= thoroughSample {
		sample = thoroughSample
	} else if affordable*shareQuick >= quickSample {
		sample = quickSample
	}
	if sample > best.sample && len(set.Candidates) >= minCandidates {
		s := &idastar.Selection{Puzzle: p, Candidates: set.Candidates, Automaton: set.Automaton, Sample: sample, Limit: t.Lower}
		t.Spend(t.Left(), trialNode, s.Nodes, func(cores *budget.Pool, stop func() bool) {
			if layers := s.Run(cores, stop); layers != nil {
				best.heuristic, best.sample = kernel.Combine(p.Shape, p.Home, layers), sample
				t.tiers.Selections.Store(slot, best)
			}
		})
	}
	return best.heuristic
}

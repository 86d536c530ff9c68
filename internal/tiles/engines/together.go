package engines

import (
	"context"
	"time"

	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
)

// togetherTime is the longest that puzzles are worked on together. What is unproven by then is
// hard enough to be worth a run of its own.
const togetherTime = 50 * time.Millisecond

// Tabled reports whether open boards with a number of cells are proven with pattern tables.
func Tabled(cells int) bool { return cells > idastar.CompleteCells && cells <= pdb.MaxCells }

// ProveTogether spends up to togetherTime proving solvable puzzles in the single-tile metric. It calls proven for
// each that it finishes, with that puzzle's share of the time. It works only on puzzles with the same shape and
// goal as the first, and on none unless their tables are in memory and no better ones are due. The argument
// waiting is how many more puzzles are known to be coming.
func (s *Solver) ProveTogether(ctx context.Context, puzzles []grid.Puzzle, deadline time.Time, waiting int,
	proven func(i int, result Result, took time.Duration),
) {
	if len(puzzles) < 2 || puzzles[0].IsLine() {
		return
	}
	b, end := s.Begin(ctx, deadline, 0)
	defer end()
	first := puzzles[0]
	upright := grid.Canonical(first.Shape, first.Home)
	tiers := s.Tables.Open(tables.Goal{Shape: upright.Shape(first.Shape), Home: upright.Cell(first.Shape, first.Home)})
	defer tiers.Close()
	set := tiers.Best()
	quiet := tables.Watcher{Note: func(string) {}}
	if set == nil || tiers.Due(b, 0, waiting, quiet) >= 0 || !s.Memory.Reserve(idastar.TogetherBytes) {
		return
	}
	defer s.Memory.Release(idastar.TogetherBytes)

	var places []int
	var alike []grid.Puzzle
	for i, p := range puzzles {
		if p.Shape == first.Shape && p.Home == first.Home && p.Walls == nil {
			places, alike = append(places, i), append(alike, p.Map(upright))
		}
	}
	proofs, nodes := idastar.Together(set.Tables, alike, b.Within(min(togetherTime, b.Left()/10)).Interrupted)
	tiers.Searched(nodes)
	tiers.Begun(len(proofs) - 1)
	perNode := float64(b.Now()) / float64(max(1, nodes))
	for _, proof := range proofs {
		length := proof.Path.Len()
		result := Result{Solved: true, Path: proof.Path.Map(upright.Inverse()), Length: length, Lower: length, Nodes: proof.Nodes}
		proven(places[proof.Puzzle], result, time.Duration(perNode*float64(proof.Nodes)))
	}
}

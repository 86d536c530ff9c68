package engines

import (
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/pdb"
)

// solveLarge solves a puzzle that has no pattern tables: it is too big, or there is no room for
// them, or the metric is multi-tile.
func (r *run) solveLarge() error {
	beams := r.newBeams()
	e := schedule.Engines{Improvers: []schedule.Improver{schedule.ImproverFunc(r.construct), beams}, Opening: glance}
	if box := beams.box; min(box.W, box.H) <= sweptWidth && box.Cells() > sweptCells {
		if min(r.puzzle.W, r.puzzle.H) == 2 && box.Cells() > 2*sweptCells && !r.terms.Multi { // where beams never win
			e.Improvers = e.Improvers[:1]
		}
		e.Improvers = append(e.Improvers, &sweeps{run: r, box: box})
	}
	switch {
	case !r.terms.Multi:
		e.Provers = append(e.Provers, r.withConflicts())
	case r.puzzle.Cells() <= maxSearchedCells:
		best := r.newAStar(general.Ordinary(r.puzzle))
		defer best.close()
		e.Provers = append(e.Provers, best)
		if r.puzzle.Cells() <= pdb.MaxMultiCells {
			p := &pushProver{deepening: deepening{run: r, price: pushNode}, tiers: r.openTables(), fallback: best}
			defer p.tiers.Close()
			e.Provers[0] = p
		}
	}
	return r.Work(e)
}

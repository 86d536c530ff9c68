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
	// A beam over the whole board cannot see its way if the disorder is long and narrow, or is a few
	// tiles that are far apart.
	switch box, sweeps := beams.box, (&sweeps{run: r, box: beams.box}); {
	case box.Cells() <= sweptCells:
	case min(r.puzzle.W, r.puzzle.H) == 2 && box.Cells() > 2*sweptCells && !r.terms.Multi:
		e.Improvers = append(e.Improvers[:1], sweeps, &mending{run: r}) // beams never win there
	case min(box.W, box.H) <= sweptWidth:
		e.Improvers = append(e.Improvers, sweeps)
	case r.puzzle.Astray() < box.Cells()/4:
		e.Improvers = append(e.Improvers, sweeps, &mending{run: r})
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
			if p.tiers.Best() != nil {
				e.Opening = longOpening
			}
		}
	}
	return r.work(e)
}

package engines

import (
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/idastar"
)

// pushProver is IDA* over the tables of the multi-tile metric, and A* for as long as there
// is no time or memory for any.
type pushProver struct {
	deepening
	tiers    *tables.Tiers
	set      *tables.Set
	fallback *astar
}

// Prove implements schedule.Prover.
func (p *pushProver) Prove(slice time.Duration) error {
	best, err := p.bestTables(p.tiers, p.Predict(p.Lower+1))
	switch {
	case err != nil:
		return err
	case best == nil:
		return p.fallback.Prove(slice)
	case best != p.set:
		search := idastar.NewPushSearch(best.Pushes, p.puzzle)
		p.fallback.close()
		p.replace(search)
		p.set, p.forecast = best, schedule.Forecast{}
		p.Raise(search.Bound())
	}
	if p.Over() {
		return nil
	}
	before := p.Nodes
	err = p.deepening.Prove(slice)
	p.tiers.Searched((p.Nodes - before) * int64(pushNode/tableNode))
	return err
}

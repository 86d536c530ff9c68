package engines

import (
	"cmp"
	"time"

	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/idastar"
)

// leastPushSlice is the shortest slice for the multi-tile search. Each pause loses some work, so pauses must be
// rare.
const leastPushSlice = 16 * time.Millisecond

// pushProver is IDA* over the tables of the multi-tile metric, and A* for as long as there
// is no time or memory for any.
type pushProver struct {
	deepening
	set      *tables.Set
	fallback *astar
}

func (r *run) pushProver() engine {
	p := &pushProver{deepening: deepening{run: r, price: pushNode}, fallback: r.newAStar(general.Ordinary(r.puzzle))}
	return engine{Work: p.Prove, Proves: true}
}

// Prove changes to better tables if they are due, and goes on with the search.
func (p *pushProver) Prove(slice time.Duration) error {
	best, err := p.bestTables(p.Predict(p.Lower + 1))
	switch {
	case err != nil:
		return err
	case best == nil:
		return p.fallback.Prove(slice)
	case best != p.set:
		search := idastar.NewPushSearch(best.Pushes, p.puzzle)
		p.fallback.close()
		p.replace(search)
		p.set, p.done, p.last, p.growth = best, 0, 0, 0
		p.Raise(search.Bound())
	}
	if p.Over() {
		return nil
	}
	before := p.Nodes
	err = p.deepening.Prove(max(slice, min(leastPushSlice, cmp.Or(p.Patience, leastPushSlice))))
	p.tiers.Searched((p.Nodes - before) * int64(pushNode/tableNode))
	return err
}

package tables

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

// This file makes the tables for a search from the goal to a board. In that inverse puzzle the gap's home is
// wherever the board has its gap, so it would seem to need a whole set of tables of its own. But an existing
// partition serves, turned or reflected in any way, once the part that holds the new home gives up that cell and
// takes the old home instead. So only one table of each partition is new, and many partitions share it.

// maxExchanged is the most new tables that are built for one cell of the gap.
const maxExchanged = 4

// An inversion is the key of a cached inverse Set: the Set that it was made from, and the cell of the board's gap.
type inversion struct {
	of  *Set
	gap int
}

// use is a partition in one frame.
type use struct {
	frame     grid.Symmetry
	partition []pdb.Pattern
	exchanged pdb.Pattern // the part that changed, if any
}

// uses returns every way in which a tier's partitions serve a goal with another home.
func (g Goal) uses(of tier, home int) (uses []use) {
	for _, partition := range of.all() {
		for frame := range grid.Symmetry(grid.Symmetries) {
			if frame.Shape(g.Shape) != g.Shape {
				continue
			}
			u, seen := use{frame: frame}, frame.Cell(g.Shape, home)
			for _, p := range partition {
				part := pdb.New(g.Shape, p.Tiles, seen)
				if p.Tiles>>seen&1 != 0 {
					part = pdb.New(g.Shape, p.Tiles^(1<<seen|1<<g.Home), seen)
					u.exchanged = part
				}
				u.partition = append(u.partition, part)
			}
			uses = append(uses, u)
		}
	}
	return uses
}

// inverse adapts a tier to a goal with its gap on another home, choosing the uses that need the fewest new tables.
func (g Goal) inverse(of tier, home int) tier {
	uses, known := g.uses(of, home), of.patterns()
	// flaws ranks a use. Needing a second new table counts most. After that comes the distance from the old home
	// to the rest of the part that takes it, since only neighbouring tiles make a strong table.
	flaws := func(u use) (flaws int) {
		for _, p := range u.partition {
			if p != u.exchanged && !slices.Contains(known, p) {
				flaws += g.Cells()
			}
		}
		nearest := g.Cells()
		for cell := range g.Cells() {
			if cell != g.Home && u.exchanged.Tiles>>cell&1 != 0 {
				nearest = min(nearest, g.Distance(cell, g.Home))
			}
		}
		return flaws + nearest%g.Cells()
	}
	least := flaws(slices.MinFunc(uses, func(a, b use) int { return cmp.Compare(flaws(a), flaws(b)) }))
	uses = slices.DeleteFunc(uses, func(u use) bool { return flaws(u) > least })

	var exchanged []pdb.Pattern
	served := map[pdb.Pattern]int{}
	for _, u := range uses {
		served[u.exchanged]++
		if served[u.exchanged] == 1 {
			exchanged = append(exchanged, u.exchanged)
		}
	}
	slices.SortStableFunc(exchanged, func(a, b pdb.Pattern) int { return cmp.Compare(served[b], served[a]) })
	exchanged = exchanged[:min(len(exchanged), maxExchanged, (len(of.all())+1)/2)]

	t, layers := tier{home: home}, len(of.partitions)*len(kernel.Frames(g.Shape, g.Home))
	for _, u := range uses {
		switch {
		case !slices.Contains(exchanged, u.exchanged):
			continue
		case len(t.partitions) < layers:
			t.partitions = append(t.partitions, u.partition)
		default:
			t.spares = append(t.spares, u.partition)
		}
		t.frames = append(t.frames, u.frame)
	}
	return t
}

// InverseDue reports whether Inverse is worth its cost and fits the budget, for a run that expects to search for
// the time ahead. Searching in the better direction saves two fifths on average.
func (t *Tiers) InverseDue(b budget.Budget, of *Set, gap int, ahead time.Duration) bool {
	if _, ready := t.inverses.Load(inversion{of, gap}); ready {
		return true
	}
	step := t.inverse(of.tier, gap)
	return t.fits(b, step, t.cost(step), min(ahead, b.Left()/3))
}

// Inverse returns tables, made from a Set, for the inverse of a board whose gap is on the given cell.
// If there is no room for those, it makes them from a lower tier.
func (t *Tiers) Inverse(ctx context.Context, of *Set, gap int, w Watcher) (*Set, error) {
	set, err := t.invert(ctx, of, gap, w)
	for n := of.number - 1; n >= 0 && errors.Is(err, budget.ErrMemory); n-- {
		of, err = t.Get(ctx, n, w)
		if err == nil {
			set, err = t.invert(ctx, of, gap, w)
		}
	}
	return set, err
}

func (t *Tiers) invert(ctx context.Context, of *Set, gap int, w Watcher) (*Set, error) {
	done, err := t.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if set, ready := t.inverses.Load(inversion{of, gap}); ready {
		return set.(*Set), nil
	}
	set, err := t.assemble(ctx, t.inverse(of.tier, gap), w)
	if err != nil {
		return nil, err
	}
	set.Automaton = of.Automaton
	t.inverses.Store(inversion{of, gap}, set)
	return set, nil
}

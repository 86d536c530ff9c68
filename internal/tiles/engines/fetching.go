package engines

import (
	"slices"
	"time"

	"github.com/slide/slide/internal/tiles/fetch"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/grid"
)

// fetching returns the improver for an open board with one gap, whose goal is wildcards but for some tiles that
// all differ. Its beam looks only at those tiles and the gap.
func (r *run) fetching(p general.Puzzle) engine {
	homes, gap := p.Unique(), slices.Index(p.Tiles, general.Gap)
	cells := make([]int, len(homes))
	for i, home := range homes {
		cells[i] = slices.Index(p.Tiles, p.Goal[home])
	}
	price := fetchNode + time.Duration(len(homes))*fetchedTile
	return r.attempts(func(slice time.Duration) error {
		s := &fetch.Search{Shape: p.Shape, Gap: gap, Cells: cells, Homes: homes, Multi: r.request.Multi}
		s.Limit = 3 * s.Moves()
		if r.Solved {
			s.Limit = min(s.Limit, r.Length-1)
		}
		s.Afford, s.Stop = r.pace(slice, price, 1)
		s.Width = int(min(2*s.Afford(0)/int64(s.Children()*s.Moves()+1), 1<<20))
		if s.Width < fetch.MinWidth {
			return nil
		} else if !r.Counted() {
			s.Width = max(fetch.MinWidth, int(min(int64(s.Width), r.Memory.Free()/2/s.Bytes())))
		}
		var path grid.Path
		var ok bool
		err := r.holding(int64(s.Width)*s.Bytes(), price, &s.Nodes, func() { path, ok = s.Run() })
		if ok && !p.Loose() {
			way, _ := p.Stroll(slices.Index(p.After(general.Moves{Path: path}).Tiles, general.Gap), slices.Index(p.Goal, general.Gap))
			path.Join(way)
		}
		if m := (general.Moves{Path: path}); ok && p.Reached(p.After(m).Tiles) {
			r.adopt(p, m)
		}
		return err
	})
}

package pebble

import (
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// A router finds shortest ways over the cells of a floor that are open to it.
type router struct {
	grid.Floor
	open []bool
	x, y []int16

	seen       []uint32 // the last search to reach each cell
	search     uint32
	from       []int32
	now, later []visit
}

type visit struct{ cell, from int32 }

func newRouter(f grid.Floor) router {
	n := f.Cells()
	r := router{
		Floor: f,
		open:  make([]bool, n),
		x:     make([]int16, n),
		y:     make([]int16, n),
		seen:  make([]uint32, n),
		from:  make([]int32, n),
	}
	for cell := range n {
		x, y := f.XY(cell)
		r.x[cell], r.y[cell] = int16(x), int16(y)
	}
	return r
}

// way returns a shortest route over open cells from start to end that keeps off the cell avoid. There must be one.
// The route leaves out start, and reuses the storage of way.
//
// It is A* with the Manhattan distance, whose estimates rise by 0 or 2, so two stacks are the queue.
// A step along the longer axis comes first, which makes a staircase: the cheapest way for a tile.
func (r *router) way(way []int, start, end, avoid int) []int {
	r.search++
	r.now, r.later = append(r.now[:0], visit{int32(start), grid.Off}), r.later[:0]
	if avoid != grid.Off {
		r.seen[avoid] = r.search
	}
	for r.seen[end] != r.search {
		if len(r.now) == 0 {
			r.now, r.later = r.later, r.now
		}
		v := r.now[len(r.now)-1]
		r.now = r.now[:len(r.now)-1]
		if r.seen[v.cell] == r.search {
			continue
		}
		r.seen[v.cell], r.from[v.cell] = r.search, v.from
		dx, dy := int(r.x[end]-r.x[v.cell]), int(r.y[end]-r.y[v.cell])
		first := grid.Up
		if grid.Abs(dy) > grid.Abs(dx) {
			first = grid.Left
		}
		nearer := [4]bool{grid.Up: dy < 0, grid.Down: dy > 0, grid.Left: dx < 0, grid.Right: dx > 0}
		for _, d := range grid.Dirs {
			switch to := r.Next[v.cell][d^first]; {
			case to == grid.Off || !r.open[to] || r.seen[to] == r.search:
			case nearer[d^first]:
				r.now = append(r.now, visit{to, v.cell})
			default:
				r.later = append(r.later, visit{to, v.cell})
			}
		}
	}
	return r.trace(way[:0], start, end)
}

func (r *router) trace(way []int, start, end int) []int {
	for cell := end; cell != start; cell = int(r.from[cell]) {
		way = append(way, cell)
	}
	slices.Reverse(way)
	return way
}

// seek returns a shortest route from start, through passable cells, to the nearest wanted cell, and whether there
// is one. The route leaves out start. Afterwards r.now has the passable cells that were visited.
func (r *router) seek(start int, passable, wanted func(cell int) bool) ([]int, bool) {
	r.search++
	r.now, r.seen[start] = append(r.now[:0], visit{cell: int32(start)}), r.search
	for i := 0; i < len(r.now); i++ {
		cell := r.now[i].cell
		for _, to := range r.Next[cell] {
			if to == grid.Off || r.seen[to] == r.search {
				continue
			}
			r.seen[to], r.from[to] = r.search, cell
			if wanted(int(to)) {
				return r.trace(nil, start, int(to)), true
			} else if passable(int(to)) {
				r.now = append(r.now, visit{cell: to})
			}
		}
	}
	return nil, false
}

package score

import "github.com/slide/slide/internal/tiles/grid"

// Where the nearby tiles mostly want to go one way, the gap lowers the score by going the other. That is no gain,
// since it must come back, but a beam cannot see so far: the gap slides into a corner, or into a hollow that it
// has dug itself, and stays. So the slope is levelled. The score gets a term for the gap's cell, from a surface
// that cancels, as nearly as it can, the mean change in the tiles' terms between neighbouring cells. Least squares
// makes that Poisson's equation. It is solved on a coarse mesh of knots by over-relaxation, starting from the
// solution for the last board.

const (
	// knotSpacing is about how many cells apart the knots are.
	knotSpacing = 3
	// sweeps is how many times the knots are relaxed for each board.
	sweeps = 8
)

// A Surface is the term for the gap's cell that levels the score, for the boards of one search.
type Surface struct {
	// Tilt is the surface, by a Layout's cells.
	Tilt []int32
	// Manhattan is the sum of the last board's distances from home.
	Manhattan int

	mesh          grid.Shape // how many knots there are across and down
	columns, rows []meshed
	heights       []int32 // by knot
	// By axis and knot: the number of edges from there to the next knot, the sum of how the terms
	// rise along those, and the rise that the surface should cancel.
	edges, sums, rises [2][]int32
	tiles              []int32 // the last board's tiles, by a Layout's cells
	sweeps             int
}

// meshed places a column or row among the knots.
type meshed struct {
	before, nearest int
	past            int32 // how far it is from the knot before to the next, out of 256
}

func mesh(size int) (places []meshed, knots int) {
	spans := max(1, (size-1+knotSpacing/2)/knotSpacing)
	for i := range size {
		at := i * spans * 256 / (size - 1)
		before := min(at>>8, spans-1)
		places = append(places, meshed{before, (at + 128) >> 8, int32(at - before<<8)})
	}
	return places, spans + 1
}

// NewSurface returns a flat Surface.
func (l *Layout) NewSurface() *Surface {
	s := &Surface{Tilt: make([]int32, l.Span()), tiles: make([]int32, l.Span())}
	s.columns, s.mesh.W = mesh(l.W)
	s.rows, s.mesh.H = mesh(l.H)
	n := s.mesh.Cells()
	s.heights, s.sweeps = make([]int32, n), sweeps+4*max(s.mesh.W, s.mesh.H)
	for axis := range 2 {
		s.edges[axis], s.sums[axis], s.rises[axis] = make([]int32, n), make([]int32, n), make([]int32, n)
	}
	for y, row := range s.rows {
		for x, column := range s.columns {
			if x+1 < l.W {
				s.edges[0][row.nearest*s.mesh.W+column.before]++
			}
			if y+1 < l.H {
				s.edges[1][row.before*s.mesh.W+column.nearest]++
			}
		}
	}
	return s
}

// Level fits the surface to a board.
func (s *Surface) Level(b *Board) {
	s.measure(b)
	if max(b.W, b.H) <= 7 { // a beam sees across so small a board, and needs no levelling
		return
	}
	for range s.sweeps {
		s.relax()
	}
	s.sweeps = sweeps
	mix := func(a, b, past int32) int32 { return a + int32(int64(b-a)*int64(past)>>8) }
	between := make([]int32, s.mesh.W)
	for y, row := range s.rows {
		for x := range between {
			between[x] = mix(s.heights[row.before*s.mesh.W+x], s.heights[(row.before+1)*s.mesh.W+x], row.past)
		}
		tilt := s.Tilt[b.at(0, y):]
		for x, column := range s.columns {
			tilt[x] = mix(between[column.before], between[column.before+1], column.past)
		}
	}
}

// measure finds by how much the terms rise, on average, as the gap goes from each knot to the next.
// Few tiles will have moved since the last board, and only those are counted again.
func (s *Surface) measure(b *Board) {
	for y := range s.rows {
		first := b.at(0, y)
		known := s.tiles[first:][:b.W]
		for x, c := range b.cells[first:][:b.W] {
			if first+x == b.gap {
				c.tile = 0
			}
			if c.tile != known[x] {
				s.count(b.Layout, x, y, known[x], -1)
				s.count(b.Layout, x, y, c.tile, 1)
				known[x] = c.tile
			}
		}
	}
	// Cancelling rather more than the whole slope drives the gap on to where it has done least. On a
	// narrow board that would be away from the ends.
	share := 280
	if min(b.W, b.H) <= 4 {
		share = 256
	}
	for axis, span := range [2]int{256 * (b.W - 1) / (s.mesh.W - 1), 256 * (b.H - 1) / (s.mesh.H - 1)} {
		for knot, edges := range s.edges[axis] {
			// Each edge was counted both ways.
			s.rises[axis][knot] = int32(int64(s.sums[axis][knot]) * int64(span*share) / int64(2*max(1, edges)<<16))
		}
	}
}

// count adds a tile's effect, multiplied by times, to the Manhattan distance and to the sums for the edges around
// its cell. Tile 0 is no tile.
func (s *Surface) count(l *Layout, x, y int, tile, times int32) {
	if tile == 0 {
		return
	}
	here := l.index(int(tile), l.at(x, y))
	s.Manhattan += int(times) * int(l.displacements[here].distance)
	for _, d := range grid.Dirs {
		dx, dy := d.Delta()
		if uint(x+dx) >= uint(l.W) || uint(y+dy) >= uint(l.H) || l.walls.Has((y+dy)*l.W+x+dx) {
			continue
		}
		// The gap goes the other way from the tile.
		rise := times * int32(-dx-dy) * (l.displacements[here-l.offsets[d]].terms - l.displacements[here].terms)
		if d.Vertical() {
			s.sums[1][s.rows[y+min(dy, 0)].before*s.mesh.W+s.columns[x].nearest] += rise
		} else {
			s.sums[0][s.rows[y].nearest*s.mesh.W+s.columns[x+min(dx, 0)].before] += rise
		}
	}
}

// relax makes one pass of over-relaxation: it moves each knot one and a half times the way to the height that its
// neighbours ask for.
func (s *Surface) relax() {
	heights, across, down, w := s.heights, s.rises[0], s.rises[1], s.mesh.W
	for y := range s.mesh.H {
		for x := range w {
			knot, sum, n := y*w+x, int32(0), int32(0)
			if x > 0 {
				sum, n = sum+heights[knot-1]-across[knot-1], n+1
			}
			if x+1 < w {
				sum, n = sum+heights[knot+1]+across[knot], n+1
			}
			if y > 0 {
				sum, n = sum+heights[knot-w]-down[knot-w], n+1
			}
			if y+1 < s.mesh.H {
				sum, n = sum+heights[knot+w]+down[knot], n+1
			}
			heights[knot] += (sum - n*heights[knot]) * [...]int32{2: 6, 3: 4, 4: 3}[n] / 8
		}
	}
}

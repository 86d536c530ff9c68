package score

import "github.com/slide/slide/internal/tiles/grid"

// Where the tiles round about mostly want to go one way, the gap lowers the score by going the
// other. That is no gain, since it must come back, but a beam cannot see so far: it slides into a
// corner, or into a hollow that it has dug itself, and stays. So the slope is levelled. The score
// gets a term for the gap's cell, a surface that cancels as nearly as it can the mean change in the
// tiles' terms along each edge. Least squares makes that Poisson's equation, which is solved on a
// coarse mesh by over-relaxation, from the last solution.

const (
	// knotSpacing is about how many cells apart the knots are.
	knotSpacing = 3
	// sweeps is how many times the knots are relaxed for each board.
	sweeps = 8
)

// A Surface levels the boards of one search.
type Surface struct {
	// Tilt is the surface, by a Layout's cells.
	Tilt []int32

	mesh          grid.Shape // of knots
	columns, rows []meshed
	heights       []int32    // by knot
	rises, edges  [2][]int32 // by axis and knot: along the edges from there to the next, and their number
	sweeps        int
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

// NewSurface returns a flat one.
func (l *Layout) NewSurface() *Surface {
	s := &Surface{Tilt: make([]int32, l.Span())}
	s.columns, s.mesh.W = mesh(l.W)
	s.rows, s.mesh.H = mesh(l.H)
	n := s.mesh.Cells()
	s.heights, s.sweeps = make([]int32, n), sweeps+4*max(s.mesh.W, s.mesh.H)
	s.rises, s.edges = [2][]int32{make([]int32, n), make([]int32, n)}, [2][]int32{make([]int32, n), make([]int32, n)}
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
func (s *Surface) measure(b *Board) {
	// pull is how the terms change if the tile on a cell moves by some offset.
	pull := func(at, offset int) int32 {
		tile := int(b.cells[at].tile)
		if at == b.gap || b.walls != nil && (tile == 0 || b.cells[at+offset].tile == 0 && at+offset != b.gap) {
			return 0
		}
		d := b.index(tile, at)
		return b.displacements[d-offset].terms - b.displacements[d].terms
	}
	across, down := s.rises[0], s.rises[1]
	clear(across)
	clear(down)
	for y, row := range s.rows {
		for x, column := range s.columns {
			at := b.at(x, y)
			if x+1 < b.W {
				across[row.nearest*s.mesh.W+column.before] += pull(at+1, -1) - pull(at, 1)
			}
			if y+1 < b.H {
				down[row.before*s.mesh.W+column.nearest] += pull(at+b.stride, -b.stride) - pull(at, b.stride)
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
			s.rises[axis][knot] = int32(int64(s.rises[axis][knot]) * int64(span*share) / int64(2*max(1, edges)<<16))
		}
	}
}

// relax takes each knot half as far again as to where its neighbours would have it.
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

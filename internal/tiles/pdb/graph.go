package pdb

import (
	"context"
	"math/bits"
	"slices"
	"weak"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// graph says which rows of an index are a move apart. It is the same for all its tables.
type graph struct {
	first []uint32 // by row: its first edge
	edges []uint32 // a neighbouring row, above the number of the shuffle from there
}

const edgeShift = 8

// into returns a row's edges.
func (g *graph) into(row uint32) []uint32 { return g.edges[g.first[row]:g.first[row+1]] }

// distances returns how many moves each row is from the given one.
func (g *graph) distances(ctx context.Context, from int) ([]uint8, error) {
	moves := slices.Repeat([]uint8{maxValue}, len(g.first)-1)
	moves[from] = 0
	room := mem.Alloc(4 * len(moves))
	defer room.Free()
	queue := mem.View[uint32](room)[:1]
	queue[0] = uint32(from)
	for i := 0; i < len(queue); i++ {
		if i%pollSets == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, edge := range g.into(queue[i]) {
			if row := edge >> edgeShift; moves[row] == maxValue {
				moves[row], queue = moves[queue[i]]+1, append(queue, row)
			}
		}
	}
	return moves, nil
}

// countEdges returns the edges in a graph. Each is a pair of neighbouring cells, one with a
// tile and one without, and a set of cells for the other tiles.
func countEdges(s grid.Shape, tiles int) int {
	pairs := (s.W-1)*s.H + s.W*(s.H-1)
	return 2 * pairs * Binomial(s.Cells()-2, tiles-1)
}

// maxSharedGraph is the most bytes that a graph may leave to the garbage collector.
const maxSharedGraph = 4 << 20

// graph returns the index's graph, and a function to call when it is no longer needed.
//
// A small graph takes a good part of a build's time, so it serves later builds too, until it
// is collected. A big one does not, and its memory goes back to the system at once.
func (x *index) graph(ctx context.Context) (g *graph, release func(), err error) {
	words := x.rows + 1 + countEdges(x.Shape, x.tiles)
	if 4*words > maxSharedGraph {
		room := mem.Alloc(4 * words)
		g, err = x.connect(ctx, mem.View[uint32](room))
		return g, room.Free, err
	}
	if last := x.smallGraph.Load(); last != nil {
		g = last.Value()
	}
	if g == nil {
		g, err = x.connect(ctx, make([]uint32, words))
		last := weak.Make(g)
		x.smallGraph.Store(&last)
	}
	return g, func() {}, err
}

// connect makes the graph in zeroed memory that is just big enough.
func (x *index) connect(ctx context.Context, room []uint32) (*graph, error) {
	g := &graph{first: room[:1], edges: room[x.rows+1:][:0]}
	visited := 0
	for set := range x.setsByLines {
		visited++
		if visited%pollSets == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for free := x.all &^ set; free != 0; {
			region := x.region(set, bits.Len32(uint32(free))-1)
			free &^= region
			g.edges = x.appendEdges(g.edges, set, region)
			g.first = append(g.first, uint32(len(g.edges)))
		}
	}
	return g, nil
}

// appendEdges appends one for each way that a tile can slide into a region.
func (x *index) appendEdges(edges []uint32, set, region cells) []uint32 {
	for d, targets := range x.targets(set, region) {
		for offset := x.Offsets()[d]; targets != 0; targets &= targets - 1 {
			to := targets.first()
			from := to + offset
			next := set ^ 1<<from ^ 1<<to
			edges = append(edges, uint32(x.row(next, from)<<edgeShift)|shuffleOf(next, to, from))
		}
	}
	return edges
}

// targets returns, for each direction, the cells of a region from which the gap
// would step onto a tile of the set.
func (g *geometry) targets(set, region cells) [4]cells {
	return [4]cells{
		grid.Up:    region & (set << g.W),
		grid.Down:  region & (set >> g.W),
		grid.Left:  region & g.notLeft & (set << 1),
		grid.Right: region & g.notRight & (set >> 1),
	}
}

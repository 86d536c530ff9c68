package pdb

import (
	"context"
	"math/bits"
	"slices"
	"weak"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
)

// A graph says which rows of an index are a move apart. It is the same for all the tables that share the index.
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

// graph returns the index's graph. It is too big to keep, but takes a fifteenth or more of a
// build's time, so it serves later builds too until the garbage collector takes it.
func (x *index) graph(ctx context.Context) (*graph, error) {
	if last := x.lastGraph.Load(); last != nil {
		if g := last.Value(); g != nil {
			return g, nil
		}
	}
	g, err := x.connect(ctx)
	if err != nil {
		return nil, err
	}
	last := weak.Make(g)
	x.lastGraph.Store(&last)
	return g, nil
}

func (x *index) connect(ctx context.Context) (*graph, error) {
	g := &graph{make([]uint32, 1, x.rows+1), make([]uint32, 0, countEdges(x.Shape, x.tiles))}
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

// appendEdges appends an edge for each way that a tile can slide into a region.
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

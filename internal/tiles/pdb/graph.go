package pdb

import (
	"math/bits"
	"slices"
	"weak"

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
func (g *graph) distances(from int) []uint8 {
	moves := slices.Repeat([]uint8{maxValue}, len(g.first)-1)
	moves[from] = 0
	queue := append(make([]uint32, 0, len(moves)), uint32(from))
	for i := 0; i < len(queue); i++ {
		for _, edge := range g.into(queue[i]) {
			if row := edge >> edgeShift; moves[row] == maxValue {
				moves[row], queue = moves[queue[i]]+1, append(queue, row)
			}
		}
	}
	return moves
}

// graph returns the index's graph. It is too big to keep, but serves a run of builds.
func (x *index) graph() *graph {
	x.mu.Lock()
	defer x.mu.Unlock()
	g := x.lastGraph.Value()
	if g == nil {
		g = x.connect()
		x.lastGraph = weak.Make(g)
	}
	return g
}

func (x *index) connect() *graph {
	g := &graph{make([]uint32, 1, x.rows+1), make([]uint32, 0, x.rows*x.tiles*2)}
	for set := range x.setsByLines {
		for free := x.all &^ set; free != 0; {
			region := x.region(set, bits.Len32(uint32(free))-1)
			free &^= region
			g.edges = x.appendEdges(g.edges, set, region)
			g.first = append(g.first, uint32(len(g.edges)))
		}
	}
	return g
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

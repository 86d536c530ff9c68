package pdb

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// Pattern says which table is meant. The shape must be upright (no wider than it
// is high) and larger than 2x2, and at least two tiles must be left out of the
// pattern, so that every entry can be reached.
type Pattern struct {
	grid.Shape
	Tiles uint32 // a bit for each tile's home cell
	Home  int    // the gap's home cell
	// Multi asks for a table in the multi-tile metric. See pushes.go.
	Multi bool
}

// New returns the pattern of the given tiles. Goals whose gaps are in the same
// region of it get equal patterns.
func New(s grid.Shape, tiles uint32, home int) Pattern {
	g := newGeometry(s)
	return Pattern{Shape: s, Tiles: tiles, Home: g.region(cells(tiles), home).first()}
}

// Len returns the number of tiles.
func (p Pattern) Len() int { return bits.OnesCount32(p.Tiles) }

// Table is a pattern with its bits.
type Table struct {
	Pattern
	index *index
	bits  []byte
	homes []uint8 // the tiles' home cells, in order
	goal  uint64  // the number of the goal's bit
}

// ErrDamaged says that a table's bits cannot be those of its pattern.
var ErrDamaged = errors.New("the table's contents are inconsistent")

// Prepare makes the index that p's table needs, unless that exists. Call it before NewTable, which would otherwise
// make the index itself, for tens of milliseconds in which it cannot be interrupted.
func (p Pattern) Prepare(ctx context.Context) error {
	_, err := indexFor(ctx, p.Shape, p.Len())
	return err
}

// NewTable wraps the bits that Build computed. The caller may free them once the table is unreachable.
func NewTable(p Pattern, data []byte) (*Table, error) {
	x, _ := indexFor(context.Background(), p.Shape, p.Len()) // that context never ends
	t := &Table{Pattern: p, index: x, bits: data}
	size := t.index.bytes()
	if p.Multi {
		size = int(p.EstimateBytes())
	}
	if len(data) != size {
		return nil, fmt.Errorf("%w: it has %d bytes, not %d", ErrDamaged, len(data), size)
	}
	for set := cells(p.Tiles); set != 0; set &= set - 1 {
		t.homes = append(t.homes, uint8(set.first()))
	}
	t.goal = t.number(t.entry(t.homes, p.Home))
	return t, nil
}

// entry is a placing of a pattern's tiles and the gap.
type entry struct {
	places uint64 // the cell of each tile, a byte each, and then Nowhere
	set    cells
	gap    int
}

func (t *Table) entry(places []uint8, gap int) entry {
	e := entry{places: Nowhere * eachByte, gap: gap}
	for i, cell := range places {
		e.places ^= uint64(cell^Nowhere) << (8 * i)
		e.set |= 1 << cell
	}
	return e
}

func (e entry) place(tile int) int { return int(uint8(e.places >> (8 * tile & 63))) }

// slide returns the entry after a tile moves to the given cell.
func (e entry) slide(tile, to int) entry {
	from := e.place(tile)
	return entry{e.places ^ uint64(from^to)<<(8*tile&63), e.set ^ 1<<(from&31) ^ 1<<(to&31), from}
}

// number returns the index of an entry's bit in a single-tile table.
func (t *Table) number(e entry) uint64 {
	return rankPlaces(e.places)*uint64(t.index.stride) + uint64(t.index.row(e.set, e.gap))
}

// Verify checks a seeded sample of entries: each must lead down to the goal, and
// differ by exactly one from each of its neighbours.
func (t *Table) Verify(samples int) error {
	rng := rand.New(rand.NewPCG(uint64(t.Tiles), 0))
	places := make([]uint8, len(t.homes))
	for range samples {
		order := rng.Perm(t.Cells())
		for i := range places {
			places[i] = uint8(order[i])
		}
		e := t.entry(places, order[len(places)])
		if t.Multi {
			if !t.pushesAgree(e) {
				return ErrDamaged
			}
			continue
		}
		walks := []Walk{t.walkFrom(e)}
		moves := t.moves(e)
		for next, ok := t.neighbour(e, &moves); ok; next, ok = t.neighbour(e, &moves) {
			walks = append(walks, t.walkFrom(next))
		}
		if err := Descend(walks); err != nil {
			return err
		}
		if slices.ContainsFunc(walks[1:], func(w Walk) bool { return grid.Abs(w.Steps-walks[0].Steps) != 1 }) {
			return ErrDamaged
		}
	}
	return nil
}

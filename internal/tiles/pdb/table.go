package pdb

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"runtime"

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
	homes []uint8 // of the tiles, in order
}

// ErrDamaged says that a table's bits cannot be those of its pattern.
var ErrDamaged = errors.New("the table's contents are inconsistent")

// Prepare makes the index that p's table needs, unless that exists. Build does so too.
// Otherwise it is left to NewTable, which for a big table takes some tens of milliseconds over
// it and cannot be interrupted.
func (p Pattern) Prepare(ctx context.Context) error {
	_, err := indexFor(ctx, p.Shape, p.Len())
	return err
}

// NewTable wraps the bits that Build computed. They are not used once the table
// is garbage.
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
	return t, nil
}

// entry is a placing of a pattern's tiles and the gap.
type entry struct {
	places [MaxTiles]uint8 // the cell of each tile
	set    cells
	order  int
	gap    int
}

func (t *Table) entry(places []uint8, gap int) entry {
	e := entry{order: rankOrder(places), gap: gap}
	for i, cell := range places {
		e.places[i] = cell
		e.set |= 1 << cell
	}
	return e
}

// slide returns the entry after tile i moves to the given cell.
func (e entry) slide(i, to, tiles int) entry {
	from := int(e.places[i])
	e.places[i] = uint8(to)
	e.set ^= 1<<from | 1<<to
	e.gap = from
	if grid.Abs(to-from) > 1 {
		e.order = rankOrder(e.places[:tiles])
	}
	return e
}

// bit returns the stored bit of an entry: its value's bit worth two.
func (t *Table) bit(e *entry) int {
	n := uint64(e.order)*uint64(t.index.stride) + uint64(t.index.row(e.set, e.gap))
	return int(t.bits[n/8]>>(n%8)) & 1
}

// neighbours yields the entries one move from e. Those that bring a tile nearer
// its home come first.
func (t *Table) neighbours(e entry, yield func(entry) bool) {
	x := t.index
	region := x.region(e.set, e.gap)
	for _, flip := range [2]cells{0, ^cells(0)} {
		for i, home := range t.homes {
			from := e.places[i]
			for free := x.beside[from] & region & (x.nearer[home][from] ^ flip); free != 0; free &= free - 1 {
				if !yield(e.slide(i, free.first(), len(t.homes))) {
					return
				}
			}
		}
	}
}

// maxValue is more than any entry can be.
const maxValue = 255

// Value returns the moves that a single-tile table counts when its tiles are on the given
// cells. It walks all the way to the goal, so it suits only the root of a search.
func (t *Table) Value(places []uint8, gap int) (int, error) { return t.value(t.entry(places, gap)) }

// value returns an entry's value by walking down to the goal. A value's parity
// is that of the tiles' Manhattan distance, and with the stored bit that gives
// it modulo four, which tells the neighbours one lower from those one higher.
func (t *Table) value(e entry) (int, error) {
	low := 0
	for i, home := range t.homes {
		low += t.Distance(int(e.places[i]), int(home))
	}
	low = low&1 | t.bit(&e)<<1
	defer runtime.KeepAlive(t)
	goal := t.index.row(cells(t.Tiles), t.Home)
	for steps := range maxValue {
		if e.order == 0 && e.set == cells(t.Tiles) && t.index.row(e.set, e.gap) == goal {
			return steps, nil
		}
		low = (low - 1) & 3
		found := false
		t.neighbours(e, func(next entry) bool {
			found = t.bit(&next) == low>>1
			if found {
				e = next
			}
			return !found
		})
		if !found {
			break
		}
	}
	return 0, ErrDamaged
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
		value, err := t.value(e)
		t.neighbours(e, func(next entry) bool {
			if other, failed := t.value(next); failed != nil || grid.Abs(other-value) != 1 {
				err = ErrDamaged
			}
			return err == nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

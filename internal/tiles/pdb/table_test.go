package pdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

func build(tb testing.TB, p Pattern) *Table {
	tb.Helper()
	allocation, err := p.Build(tb.Context(), budget.NewPool(3), func(float64) {})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(allocation.Free)
	table, err := NewTable(p, allocation.Bytes)
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

// partition builds the tables of a picture with a letter for each part and _ for the gap.
func partition(tb testing.TB, picture string) (s grid.Shape, home int, tables []*Table) {
	tb.Helper()
	cells := strings.ReplaceAll(picture, "/", "")
	s = grid.Shape{W: strings.Index(picture, "/"), H: strings.Count(picture, "/") + 1}
	home = strings.Index(cells, "_")
	for letter := 'a'; strings.ContainsRune(cells, letter); letter++ {
		var tiles uint32
		for cell, c := range cells {
			if c == letter {
				tiles |= 1 << cell
			}
		}
		tables = append(tables, build(tb, New(s, tiles, home)))
	}
	return s, home, tables
}

// byteTable is the oracle: a search over the places of the tiles and the gap, in
// which a step costs one if it moves a tile of the pattern. The gap comes last in a key.
func byteTable(s grid.Shape, homes []uint8, home int) map[string]int {
	values := map[string]int{}
	for value, layer := 0, []string{string(append(slices.Clone(homes), uint8(home)))}; len(layer) > 0; value++ {
		var next []string
		for i := 0; i < len(layer); i++ {
			if _, seen := values[layer[i]]; seen {
				continue
			}
			values[layer[i]] = value
			for _, d := range grid.Dirs {
				places := []byte(layer[i])
				gap := places[len(homes)]
				to, ok := s.Step(int(gap), d)
				if !ok {
					continue
				}
				tile := slices.Index(places, uint8(to))
				places[len(homes)] = uint8(to)
				if tile < 0 {
					layer = append(layer, string(places))
				} else {
					places[tile] = gap
					next = append(next, string(places))
				}
			}
		}
		layer = next
	}
	return values
}

func TestTablesMatchByteTables(t *testing.T) {
	for _, picture := range []string{
		"_aa/a../...", "aaa/._a/a..", "_a/aa/aa/a./..", "a_aa/a.../..../....", "_a.../a..../...../...../....a", "_./a./..",
	} {
		s, home, tables := partition(t, picture)
		table := tables[0]
		want := byteTable(s, table.homes, home)
		if entries := Binomial(s.Cells(), table.Len()) * factorial[table.Len()] * (s.Cells() - table.Len()); len(want) != entries {
			t.Fatalf("%s: the oracle reached %d of %d entries", picture, len(want), entries)
		}
		for key, value := range want {
			e := table.entry([]byte(key[:table.Len()]), int(key[table.Len()]))
			if table.bit(table.number(e)) != value>>1&1 {
				t.Fatalf("%s: wrong bit for %v, whose value is %d", picture, []byte(key), value)
			}
			if rankPlaces(e.places)%16 != 0 {
				continue
			}
			walks := []Walk{table.walkFrom(e)}
			if err, got := Descend(walks), &walks[0].Steps; *got != value || err != nil {
				t.Fatalf("%s: %v has value %d (%v), want %d", picture, []byte(key), got, err, value)
			}
		}
	}
}

func TestOrdersRoundTrip(t *testing.T) {
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		places := make([]uint8, tiles)
		for code := range factorial[tiles] {
			unrankOrder(code, places)
			packed := []uint64{Nowhere * eachByte << (8 * tiles)}
			for i, place := range places {
				packed[0] |= uint64(3*place) << (8 * i)
			}
			RankOrders(packed)
			if rankOrder(places) != code || packed[0] != uint64(code) {
				t.Fatalf("%v: ranked %d and %d, want %d", places, rankOrder(places), packed[0], code)
			}
		}
	}
}

func TestEachRegionOfEachSetHasItsOwnRow(t *testing.T) {
	for _, c := range [][3]int{{4, 4, 8}, {5, 5, 4}, {2, 9, 7}, {3, 5, 7}, {3, 8, 3}} {
		x, rows := freshIndex(t, grid.Shape{W: c[0], H: c[1]}, c[2]), map[int][2]cells{}
		for set := range x.all + 1 {
			if set.before(x.Cells()) != x.tiles {
				continue
			}
			for free := x.all &^ set; free != 0; free &= free - 1 {
				row, what := x.row(set, free.first()), [2]cells{set, x.region(set, free.first())}
				if other, taken := rows[row]; taken && other != what || row >= x.rows {
					t.Fatalf("%v: row %d is for both %b and %b", c, row, what, other)
				}
				rows[row] = what
			}
		}
		if len(rows) != x.rows {
			t.Errorf("%v: %d of %d rows are used", c, len(rows), x.rows)
		}
	}
}

func TestVerifyCatchesWrongBits(t *testing.T) {
	_, _, tables := partition(t, "_aa/aa./.../...")
	if err := tables[0].Verify(200); err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range len(tables[0].bits) / 20 {
		tables[0].bits[rng.IntN(len(tables[0].bits))] ^= 1 << rng.IntN(8)
	}
	if err := tables[0].Verify(200); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

// countdown is a context that ends after so many calls of Err, and never closes Done.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// An interruption in any phase gives an error and never half a table, and spoils nothing that
// later builds share.
func TestBuildStopsAtEveryLookAtItsContext(t *testing.T) {
	for _, p := range []Pattern{
		New(grid.Shape{W: 3, H: 7}, 0b11110, 0),
		{Shape: grid.Shape{W: 2, H: 3}, Tiles: 0b1110, Multi: true},
	} {
		for looks := 0; ; looks++ {
			ctx := &countdown{context.Background(), looks}
			allocation, err := p.Build(ctx, budget.NewPool(0), func(float64) {})
			if ctx.left < 0 {
				if allocation != nil || !errors.Is(err, context.DeadlineExceeded) {
					t.Fatalf("%+v, after %d looks: got %v", p, looks, err)
				}
				continue
			}
			if err != nil || looks < 20 {
				t.Fatalf("%+v: it looked %d times (%v)", p, looks, err)
			}
			table, _ := NewTable(p, allocation.Bytes)
			if err := table.Verify(200); err != nil {
				t.Errorf("%+v: %v", p, err)
			}
			break
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, p := range []Pattern{
		New(grid.Shape{W: 5, H: 5}, 0xc66, 0),
		New(grid.Shape{W: 4, H: 4}, 0x1132, 0),
		New(grid.Shape{W: 4, H: 4}, 0xff00, 0),
		New(grid.Shape{W: 2, H: 10}, 0xfe000, 0),
		{Shape: grid.Shape{W: 4, H: 4}, Tiles: 0x7e, Multi: true},
	} {
		b.Run(fmt.Sprintf("%v,tiles=%d,multi=%t", p.Shape, p.Len(), p.Multi), func(b *testing.B) {
			for b.Loop() {
				allocation, err := p.Build(b.Context(), budget.NewPool(0), func(float64) {})
				if err != nil {
					b.Fatal(err)
				}
				allocation.Free()
			}
		})
	}
}

func TestThreadsBuildTheSameTable(t *testing.T) {
	for _, p := range []Pattern{
		New(grid.Shape{W: 4, H: 4}, 0b110011001100, 0),
		{Shape: grid.Shape{W: 3, H: 4}, Tiles: 0b11110, Multi: true},
	} {
		var tables [2][]byte
		for i := range tables {
			allocation, err := p.Build(t.Context(), budget.NewPool(3*i), func(float64) {})
			if err != nil {
				t.Fatal(err)
			}
			tables[i] = allocation.Bytes
		}
		if !bytes.Equal(tables[0], tables[1]) {
			t.Errorf("%+v differs", p)
		}
	}
}

package tables

import (
	"context"
	"io/fs"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
)

func everyGoal(visit func(Goal)) {
	for w := 2; w <= 5; w++ {
		for s := (grid.Shape{W: w, H: w}); s.Cells() <= pdb.MaxCells; s.H++ {
			for home := range s.Cells() {
				if Exist(s, false) && grid.Canonical(s, home).Cell(s, home) == home {
					visit(Goal{s, home, false})
				}
			}
		}
	}
}

// A tile in two parts would be counted twice, and one in none would let the search
// take another board for the goal.
func TestEveryPartitionHasEachTileOnce(t *testing.T) {
	everyGoal(func(g Goal) {
		tiers := g.tiers()
		if len(tiers) == 0 {
			t.Errorf("%v has no tables", g)
		}
		for _, tier := range tiers {
			slots := 0
			for i, partition := range tier.all() {
				seen := uint32(1) << g.Home
				for _, p := range partition {
					if parsed, _ := parseName(patternName(p)); seen&p.Tiles != 0 || parsed == nil || *parsed != p {
						t.Errorf("%v: bad pattern %s", g, patternName(p))
					}
					seen |= p.Tiles
				}
				if i < len(tier.partitions) {
					slots += len(partition) * len(kernel.Frames(g.Shape, g.Home))
				}
				if seen != 1<<g.Cells()-1 || slots > 32 {
					t.Errorf("%v: tiles %b, %d slots", g, seen, slots)
				}
			}
		}
	})
}

// Besides, a table whose gap ends in another region would overestimate.
func TestEveryInversePartitionHasEachTileOnce(t *testing.T) {
	everyGoal(func(g Goal) {
		tiers := g.tiers()
		for gap := g.Home % 3; gap < g.Cells(); gap += 3 {
			inverse := g.inverse(tiers[(gap/3)%len(tiers)], gap)
			if len(inverse.partitions) == 0 || !kernel.Fits(len(inverse.partitions), len(inverse.partitions[0])) {
				t.Errorf("%v, gap %d: %d layers", g, gap, len(inverse.partitions))
			}
			for i, partition := range inverse.all() {
				home := inverse.frames[i].Cell(g.Shape, gap)
				seen := uint32(1) << home
				for _, p := range partition {
					if parsed, _ := parseName(patternName(p)); seen&p.Tiles != 0 || parsed == nil || p != pdb.New(g.Shape, p.Tiles, home) {
						t.Errorf("%v, gap %d: bad pattern %s", g, gap, patternName(p))
					}
					seen |= p.Tiles
				}
				if seen != 1<<g.Cells()-1 {
					t.Errorf("%v, gap %d: tiles %b", g, gap, seen)
				}
			}
		}
	})
}

func TestEveryDrawnPartitionIsUsed(t *testing.T) {
	for g, bySize := range drawn {
		used := map[int]int{}
		for _, tier := range g.tiers() {
			size := 0
			for _, p := range tier.partitions[0] {
				size = max(size, p.Len())
			}
			used[size] = len(tier.all())
		}
		for size, pictures := range bySize {
			if used[size] != len(pictures) {
				t.Errorf("%v: %d of the %d partitions into parts of %d are used", g, used[size], len(pictures), size)
			}
		}
	}
}

// nowhere is a Store that keeps nothing.
type nowhere struct{ Store }

func (nowhere) String() string                               { return "" }
func (nowhere) Has(string) bool                              { return false }
func (nowhere) Save(context.Context, string, []byte) error   { return nil }
func (nowhere) Lock(context.Context, string) (func(), error) { return func() {}, nil }
func (nowhere) Load(context.Context, string) ([]byte, func(), error) {
	return nil, nil, fs.ErrNotExist
}

func TestOnlyIdleTablesMakeWay(t *testing.T) {
	const limit = 2 << 20
	r, quiet := budget.NewResources(1, limit), Watcher{Building: func(string, float64) {}}
	cache, total := NewCache(r, nowhere{}), int64(0)
	var busy *Tiers
	for _, home := range []int{0, 1, 5, 0, 1, 5, 0} {
		tiers := cache.Open(Goal{Shape: grid.Shape{W: 4, H: 4}, Home: home})
		set, err := tiers.Get(t.Context(), 0, quiet)
		if err != nil || tiers.bytes.Load() < set.tier.bytes()/2 {
			t.Fatalf("gap %d: %d bytes are reserved (%v)", home, tiers.bytes.Load(), err)
		}
		total += tiers.bytes.Load()
		tiers.Close()
		busy = tiers
	}
	if total <= limit {
		t.Fatalf("the tables take only %d bytes in all, so none had to make way", total)
	}
	if cache.Open(busy.Goal) != busy || r.Memory.MakeRoom(limit) {
		t.Error("tables made way while they were in use")
	}
	busy.Close()
	if !r.Memory.MakeRoom(limit) {
		t.Errorf("%d bytes are still held", limit-r.Memory.Free())
	}
}

func FuzzParseName(f *testing.F) {
	f.Add("4x4-single-gap0-tilesfe")
	f.Add("5x5-single-paths12")
	f.Fuzz(func(t *testing.T, name string) {
		if p, _ := parseName(name); Describe(name) == "" || p != nil && patternName(*p) != name {
			t.Errorf("%q", name)
		}
	})
}

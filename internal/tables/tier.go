package tables

import (
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"time"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// Goal is what tables depend on: an upright shape, the gap's home in it, and the metric.
type Goal struct {
	grid.Shape
	Home  int
	Multi bool
}

// A tier is one level of strength of a goal's tables. Each is several times as strong as the one below, and
// several times as dear to build.
type tier struct {
	partitions [][]pdb.Pattern
	automaton  automatonSpec
	// spares are more partitions, for a hard board to pick its own layers from.
	spares [][]pdb.Pattern
	// The spares are due once the search has taken wait times what they cost.
	wait int
	// home and frames are set only in a tier for searching from the goal: the gap's home in the inverse puzzle,
	// and the one frame in which each partition is used.
	home   int
	frames []grid.Symmetry
}

// tableLimits are the most bytes that one table may take, in successive tiers.
var tableLimits = []int64{256 << 10, 4 << 20, 32 << 20, 200 << 20}

// compoundLimit is the most bytes that a tier of several partitions may take in all.
const compoundLimit = 512 << 20

// spareTiers gives the most bytes, and the wait, of each tier that has spares. They must wait because they save
// less: any other step up saves nearly all of the search, but these save two fifths and one fifth.
var spareTiers = []struct {
	limit int64
	wait  int
}{{540 << 20, 2}, {1 << 30, 4}}

// tiers returns a goal's tiers, weakest first.
func (g Goal) tiers() (tiers []tier) {
	if g.Multi {
		return g.pushTiers()
	}
	tiles := 0
	for _, limit := range tableLimits {
		before := tiles
		for tiles < min(8, g.Cells()-3) && g.sample(tiles+1).EstimateBytes() <= limit {
			tiles++
		}
		if tiles > before {
			tiers = append(tiers, g.tier(g.partitions(tiles, 1)))
		}
	}
	if g.Cells() <= 16 {
		return tiers
	}
	// On more than 16 cells, still bigger tables are out of reach, but the best of several partitions is much
	// stronger than any one.
	all := g.partitions(tiles, max(clusteredPartitions, len(drawn[g][tiles])))
	for _, n := range []int{2, 3} {
		if t := g.tier(all[:n]); t.bytes() <= compoundLimit {
			tiers = append(tiers, t)
		}
	}
	for _, step := range spareTiers {
		below := tiers[len(tiers)-1]
		t := tier{partitions: below.partitions, automaton: below.automaton, spares: all[len(below.partitions):], wait: step.wait}
		for len(t.spares) > 0 && t.bytes() > step.limit {
			t.spares = t.spares[:len(t.spares)-1]
		}
		if len(t.spares) > len(below.spares)+2 {
			tiers = append(tiers, t)
		}
	}
	return tiers
}

// pushTiers returns the tiers for the multi-tile metric. Each has a table of the first few tiles and one of the
// last few.
func (g Goal) pushTiers() (tiers []tier) {
	for tiles := 4; tiles <= 7; tiles++ {
		var first, last uint32
		for cell, back := 0, g.Cells()-1; cell < g.Cells(); cell, back = cell+1, back-1 {
			if cell != g.Home && bits.OnesCount32(first) < tiles {
				first |= 1 << cell
			}
			if back != g.Home && bits.OnesCount32(last) < tiles {
				last |= 1 << back
			}
		}
		tiers = append(tiers, tier{partitions: [][]pdb.Pattern{{
			{Shape: g.Shape, Tiles: last, Home: g.Home, Multi: true},
			{Shape: g.Shape, Tiles: first, Home: g.Home, Multi: true},
		}}})
	}
	return tiers
}

// sample returns an arbitrary pattern of the given number of tiles, for estimating sizes.
func (g Goal) sample(tiles int) pdb.Pattern {
	return pdb.Pattern{Shape: g.Shape, Tiles: 1<<tiles - 1}
}

// maxPaths limits the paths that an automaton is made from. A bigger one costs more in cache misses than it saves
// in nodes.
const maxPaths = 1 << 20

// tier makes a tier of some partitions, with the longest automaton that adds at most a quarter to its building
// time.
func (g Goal) tier(partitions [][]pdb.Pattern) tier {
	t := tier{partitions: partitions, automaton: automatonSpec{g.Shape, 4}}
	allowance := t.buildTime() / 4
	for longer := t.automaton; longer.paths() < maxPaths; t.automaton = longer {
		longer.length += 2
		if longer.buildTime() > allowance {
			break
		}
	}
	return t
}

// due returns how much time must go on searching before a tier of some cost is worth getting. Spares wait at least
// two seconds even if they are cached, since they take much memory.
func (t tier) due(cost time.Duration) time.Duration {
	if t.spares != nil {
		return max(time.Duration(t.wait)*cost, 2*time.Second)
	}
	return cost
}

// extends reports whether a tier differs from a lower one only in its spares.
func (t tier) extends(lower tier) bool {
	forward := t.frames == nil && lower.frames == nil
	return forward && t.spares != nil && slices.EqualFunc(t.partitions, lower.partitions, slices.Equal)
}

func (t tier) all() [][]pdb.Pattern { return slices.Concat(t.partitions, t.spares) }

// patterns returns the tier's distinct patterns.
func (t tier) patterns() (all []pdb.Pattern) {
	for _, p := range slices.Concat(t.all()...) {
		if !slices.Contains(all, p) {
			all = append(all, p)
		}
	}
	return all
}

func (t tier) bytes() (n int64) {
	for _, p := range t.patterns() {
		n += p.EstimateBytes()
	}
	return n
}

func (t tier) buildTime() (d time.Duration) {
	for _, p := range t.patterns() {
		d += buildTime(p)
	}
	return d
}

// onThisPlatform adjusts a time for WebAssembly, which is slower at everything.
func onThisPlatform(d time.Duration) time.Duration {
	if runtime.GOARCH == "wasm" {
		return 3 * d
	}
	return d
}

// buildTime and loadTime estimate how long one core takes to build a table, and to load it. Only their ratio to
// the cost of a node matters much in choosing a tier.
func buildTime(p pdb.Pattern) time.Duration {
	if p.Multi {
		return time.Duration(p.EstimateBytes()) * 30
	}
	return time.Duration(p.EstimateBytes()) * 32
}

func loadTime(p pdb.Pattern) time.Duration {
	return time.Duration(p.EstimateBytes())/8 + 50*time.Microsecond
}

// automatonSpec names a pruning automaton by the box and the greatest length of the paths that it rejects. The
// zero automatonSpec is none.
type automatonSpec struct {
	box    grid.Shape
	length int
}

// paths estimates how many paths the automaton is made from.
func (s automatonSpec) paths() int64 {
	branching := [...]float64{2: 1.65, 3: 2, 4: 2.25, 5: 2.4}[s.box.W]
	return int64(float64(s.box.Cells()) * math.Pow(branching, float64(s.length)))
}

func (s automatonSpec) buildTime() time.Duration { return time.Duration(s.paths()) * 150 }
func (s automatonSpec) buildBytes() int64        { return prune.BuildBytes(s.box, s.length) }

// The names of tables in the cache spell out all that they depend on.
const (
	automatonFormat = "%dx%d-single-paths%d"
	patternFormat   = "%dx%d-%s-gap%d-tiles%x"
)

func (s automatonSpec) name() string { return fmt.Sprintf(automatonFormat, s.box.W, s.box.H, s.length) }

func patternName(p pdb.Pattern) string {
	return fmt.Sprintf(patternFormat, p.W, p.H, metricName(p.Multi), p.Home, p.Tiles)
}

func metricName(multi bool) string {
	if multi {
		return "multi"
	}
	return "single"
}

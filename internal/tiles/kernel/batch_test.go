package kernel

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

func build(tb testing.TB, p pdb.Pattern) *pdb.Table {
	tb.Helper()
	allocation, err := p.Build(tb.Context(), budget.NewPool(3), func(float64) {})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(allocation.Free)
	table, err := pdb.NewTable(p, allocation.Bytes)
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

// partition builds the tables of a picture with a letter for each part and _ for the gap.
func partition(tb testing.TB, picture string) (s grid.Shape, home int, tables []*pdb.Table) {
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
		tables = append(tables, build(tb, pdb.New(s, tiles, home)))
	}
	return s, home, tables
}

var heuristics = [][]string{
	{"_abb/aabb/accb/accc"},
	{"_aaa/aaaa/bbcc/bbcd", "_abb/aabb/ccdd/ccdd"},
	{"aaa/a_a/aaa/bbb"},
	{"a_b/aab/ccb/ccb/ddd"},
	{"_a/aa/bb/bb/cc/cc/dd/dd/ee/ee/ff/ff"},
	{"_aabb/aacbb/ddcce/ddcee/ffffe", "_aabb/aacbb/ddcce/ffcee/ffdde"},
	{"aabbb/aaccb/dd_cc/ddeef/eefff"},
	{"a_abb/aacbb/ddcce/ddcee/ffffe"},
}

func heuristic(tb testing.TB, pictures []string) *Heuristic {
	tb.Helper()
	var s grid.Shape
	var home int
	partitions := make([][]*pdb.Table, len(pictures))
	for i, picture := range pictures {
		s, home, partitions[i] = partition(tb, picture)
	}
	return NewHeuristic(s, home, partitions)
}

func nodes(b *Batch) (all []Node) {
	for i := range b.Len() {
		all = append(all, b.At(i))
	}
	return all
}

// One stale value would spoil every node below it, so each node that a batch keeps
// is compared with a look-up from scratch, and the vector code with the plain.
func TestExpandKeepsValuesAndSlackTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	automaton, err := prune.Build(t.Context(), grid.Shape{W: 4, H: 4}, 8)
	if err != nil {
		t.Fatal(err)
	}
	for _, pictures := range heuristics {
		h := heuristic(t, pictures)
		if h.kernel.name != kernels[0].name {
			t.Errorf("%v is served by the %s code", pictures, h.kernel.name)
		}
		for _, k := range kernels[:max(1, len(kernels)-1)] {
			h.kernel = k
			if k.ready(h) {
				compareWithPlain(t, h, automaton, rng)
				compareWithPlain(t, h.WithInversions(), automaton, rng)
			}
		}
	}
}

func compareWithPlain(t *testing.T, h *Heuristic, automaton *prune.Automaton, rng *rand.Rand) {
	plain := *h
	plain.kernel = kernels[len(kernels)-1]
	p := grid.Random(h.Shape, h.Home, rng)
	if h.inversions != nil { // inversions prune only a board that is nearly reversed
		p = p.Goal()
		slices.Reverse(p.Tiles)
		p.Gap = p.Cells() - 1 - p.Home
		if !p.Solvable() {
			p.SwapFirstTiles()
		}
	}
	root, _ := h.Root(p)
	limit := root.Bound() + 12
	if h.inversions != nil {
		limit = root.Bound() + 2
	}
	fast, slow, dropped := new(Batch), new(Batch), 0
	fast.Add(root.Node(limit))
	slow.Add(root.Node(limit))
	for depth := 1; depth <= TrailSteps && fast.Len() > 0; depth++ {
		want := survivors(h, automaton, p, nodes(fast), limit)
		made, deepest := fast.Expand(h, automaton)
		madeSlowly, deepestSlowly := slow.Expand(&plain, automaton)
		if made != madeSlowly || deepest != depth || deepestSlowly != depth || !slices.Equal(nodes(fast), nodes(slow)) {
			t.Fatalf("%v, depth %d: the %s and plain code differ", p, depth, h.kernel.name)
		}
		if fast.Len() != len(want) {
			t.Fatalf("%v, depth %d: kept %d nodes, want %d", p, depth, fast.Len(), len(want))
		}
		for i, n := range nodes(fast) {
			if !slices.Equal(n[:wordTrail], want[i][:wordTrail]) {
				t.Fatalf("%v, depth %d: node is %x, want %x", p, depth, n, want[i])
			}
		}
		dropped += made - fast.Len()
		keep := min(fast.Len(), []int{MaxBatch, 9, 30, 61}[rng.IntN(4)])
		fast.Truncate(keep)
		slow.Truncate(keep)
	}
	if dropped == 0 {
		t.Errorf("%v: no node ever ran out of slack", p)
	}
}

// survivors returns the children that Expand should keep, each looked up afresh.
func survivors(h *Heuristic, automaton *prune.Automaton, start grid.Puzzle, parents []Node, limit int) (kept []Node) {
	for _, parent := range parents {
		p, _ := start.After(grid.Packed(parent.Depth(), parent.Trail()))
		for _, d := range grid.Dirs {
			child := p.Clone()
			if prune.Allowed(automaton.Next[parent[wordState]>>transitionShift])>>d&1 == 0 || !child.Move(d) {
				continue
			}
			if root, _ := h.Root(child); parent.Depth()+1+root.Bound() <= limit {
				kept = append(kept, root.Node(limit-parent.Depth()-1))
			}
		}
	}
	return kept
}

func TestFramesKeepShapeAndHome(t *testing.T) {
	for _, c := range []struct{ w, h, home, frames int }{
		{4, 4, 0, 2}, {4, 4, 1, 1}, {4, 4, 5, 2}, {5, 5, 2, 2}, {5, 5, 1, 1}, {3, 4, 0, 1}, {3, 4, 1, 2}, {2, 5, 4, 2}, {2, 6, 0, 1},
	} {
		s := grid.Shape{W: c.w, H: c.h}
		frames := Frames(s, c.home)
		if last := frames[len(frames)-1]; len(frames) != c.frames || last.Shape(s) != s || last.Cell(s, c.home) != c.home {
			t.Errorf("%+v: got %v", c, frames)
		}
	}
}

package idastar

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// tablesFor deals the tiles into parts of a size in two ways: in order, and at random.
func tablesFor(tb testing.TB, s grid.Shape, home, size int) Tables {
	tb.Helper()
	var partitions [][]*pdb.Table
	for _, order := range [][]int{s.Spiral(), rand.New(rand.NewPCG(1, 1)).Perm(s.Cells())} {
		partitions = append(partitions, deal(tb, s, home, size, order))
	}
	return Tables{kernel.NewHeuristic(s, home, partitions), automatonFor(tb, s, 10)}
}

func deal(tb testing.TB, s grid.Shape, home, size int, order []int) (partition []*pdb.Table) {
	tb.Helper()
	sets, dealt := make([]uint32, (s.Cells()-2)/size+1), 0
	for _, cell := range order {
		if cell != home {
			sets[dealt/size] |= 1 << cell
			dealt++
		}
	}
	for _, set := range sets {
		p := pdb.New(s, set, home)
		allocation, err := p.Build(tb.Context(), budget.NewPool(0), func(float64) {})
		if err != nil {
			tb.Fatal(err)
		}
		table, _ := pdb.NewTable(p, allocation.Bytes)
		partition = append(partition, table)
	}
	return partition
}

func automatonFor(tb testing.TB, s grid.Shape, length int) *prune.Automaton {
	tb.Helper()
	automaton, err := prune.Build(tb.Context(), s, length)
	if err != nil {
		tb.Fatal(err)
	}
	return automaton
}

type search interface {
	Bound() int
	Begin(int)
	Run(*budget.Pool, func() bool) Outcome
	Path() (grid.Path, error)
	Nodes() int64
}

func never() bool { return false }

func solve(tb testing.TB, s search, p grid.Puzzle, cores *budget.Pool, stop func() bool) int {
	tb.Helper()
	cores.Enter()
	defer cores.Leave()
	for limit := s.Bound(); ; limit += 2 {
		s.Begin(limit)
		outcome := Paused
		for outcome == Paused {
			outcome = s.Run(cores, stop)
		}
		if outcome == Found {
			path, err := s.Path()
			if err != nil || path.Len() != limit || !p.SolvedBy(path) {
				tb.Fatalf("%v: %v does not solve it in %d (%v)", p, path, limit, err)
			}
			return limit
		}
	}
}

func newSearch(tb testing.TB, t Tables, p grid.Puzzle) *Search {
	tb.Helper()
	s, err := NewSearch(t, p)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestEnginesMatchBreadthFirstSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, c := range []struct {
		w, h, size int
		homes      []int // a corner, an edge and where there is one the centre
		every      int
	}{
		{2, 3, 3, []int{0, 2, 5}, 1},
		{2, 4, 4, []int{0, 3}, 1},
		{3, 3, 4, []int{0, 1, 4, 8}, 97},
	} {
		for _, home := range c.homes {
			s := grid.Shape{W: c.w, H: c.h}
			tables, alone := tablesFor(t, s, home, c.size), budget.NewPool(1)
			for i, k := range oracle.All(s, home) {
				if path := CompleteFor(s, home, false).Solve(k.Puzzle); path.Len() != k.Distance || !k.SolvedBy(path) {
					t.Fatalf("%v: Complete gives %v, want %d moves", k.Puzzle, path, k.Distance)
				}
				if i%c.every != 0 {
					continue
				}
				if got := solve(t, newSearch(t, tables, k.Puzzle), k.Puzzle, alone, never); got != k.Distance {
					t.Fatalf("%v: the tables give %d, want %d", k.Puzzle, got, k.Distance)
				}
				if i%7 != 0 {
					continue
				}
				if got := solve(t, NewConflictSearch(k.Puzzle, tables.Automaton), k.Puzzle, alone, never); got != k.Distance {
					t.Fatalf("%v: linear conflicts give %d, want %d", k.Puzzle, got, k.Distance)
				}
			}
		}
	}
}

func TestCompleteOnWideBoards(t *testing.T) {
	for _, s := range []grid.Shape{{W: 2, H: 2}, {W: 3, H: 2}, {W: 4, H: 2}} {
		for home := range s.Cells() {
			for _, k := range oracle.All(s, home) {
				if path := CompleteFor(s, home, false).Solve(k.Puzzle); path.Len() != k.Distance || !k.SolvedBy(path) {
					t.Fatalf("%v: got %v, want %d moves", k.Puzzle, path, k.Distance)
				}
			}
		}
	}
}

func TestLongerBoardsMatchBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct{ w, h, home, size, steps, boards int }{
		{2, 5, 0, 5, 400, 8}, {2, 5, 3, 5, 400, 8}, {2, 5, 4, 5, 400, 8},
		{3, 4, 1, 4, 30, 6}, {4, 4, 5, 4, 24, 6}, {5, 5, 12, 3, 20, 6}, {5, 5, 2, 3, 20, 6}, {2, 12, 9, 3, 28, 6},
	} {
		s := grid.Shape{W: c.w, H: c.h}
		tables := tablesFor(t, s, c.home, c.size)
		for range c.boards {
			p := oracle.Walk(s, c.home, c.steps+rng.IntN(2), rng)
			if got, want := solve(t, newSearch(t, tables, p), p, budget.NewPool(1), never), oracle.Distance(p); got != want {
				t.Fatalf("%v: got %d, want %d", p, got, want)
			}
		}
	}
}

// Sharing and pausing move nodes between stacks. If one were lost or doubled, an
// iteration would not count the same.
func TestThreadsAndPausesChangeNothing(t *testing.T) {
	s, rng := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(3, 3))
	tables := tablesFor(t, s, 0, 5)
	var polls atomic.Int64
	often := func() bool { return polls.Add(1)%23 == 0 }
	for range 4 {
		p := oracle.Walk(s, 0, 70, rng)
		want := solve(t, newSearch(t, tables, p), p, budget.NewPool(1), never)
		if got := solve(t, newSearch(t, tables, p), p, budget.NewPool(4), often); got != want {
			t.Errorf("%v: four threads give %d, one %d", p, got, want)
		}
		nowAndThen := func() bool { return polls.Add(1)%2000 == 0 }
		if got := solve(t, NewConflictSearch(p, tables.Automaton), p, budget.NewPool(4), nowAndThen); got != want {
			t.Errorf("%v: linear conflicts give %d, the tables %d", p, got, want)
		}
	}
	p := grid.Random(s, 0, rng)
	p.SwapFirstTiles() // so that no iteration ends early
	var counts [2]int64
	for i, stop := range []func() bool{never, often} {
		search := newSearch(t, tables, p)
		search.Begin(search.Bound() + 16)
		for cores := budget.NewPool(3 * i); search.Run(cores, stop) == Paused; {
			continue
		}
		counts[i] = search.Nodes()
	}
	if counts[0] != counts[1] || counts[0] < 4*shareNodes {
		t.Errorf("an iteration has %d nodes alone and %d shared", counts[0], counts[1])
	}
}

func BenchmarkSearch4x4(b *testing.B) {
	s, rng := grid.Shape{W: 4, H: 4}, rand.New(rand.NewPCG(4, 4))
	tables, nodes := tablesFor(b, s, 0, 6), int64(0)
	for b.Loop() {
		p := grid.Random(s, 0, rng)
		search := newSearch(b, tables, p)
		solve(b, search, p, budget.NewPool(1), never)
		nodes += search.Nodes()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(nodes), "ns/node")
}

func BenchmarkBuildComplete3x3(b *testing.B) {
	for b.Loop() {
		newComplete(grid.Shape{W: 3, H: 3}, 8, false)
	}
}

// Narrow boards are those on which inversions see more than small tables.
func TestInversionsSaveNodesAndChangeNoLength(t *testing.T) {
	for _, c := range []struct{ w, h, home int }{{2, 4, 0}, {2, 4, 3}, {3, 3, 0}, {3, 3, 4}} {
		s, alone := grid.Shape{W: c.w, H: c.h}, budget.NewPool(1)
		tables, used := tablesFor(t, s, c.home, 2), 0
		var nodes [2]int64
		for i, k := range oracle.All(s, c.home) {
			if i%37 != 0 {
				continue
			}
			with := newSearch(t, tables, k.Puzzle)
			if err := with.AddInversions(); err != nil {
				t.Fatal(err)
			}
			if with.heuristic == tables.Heuristic {
				continue
			}
			without := newSearch(t, tables, k.Puzzle)
			if got := solve(t, with, k.Puzzle, alone, never); got != k.Distance {
				t.Fatalf("%v: got %d, want %d", k.Puzzle, got, k.Distance)
			}
			solve(t, without, k.Puzzle, alone, never)
			nodes[0], nodes[1], used = nodes[0]+without.Nodes(), nodes[1]+with.Nodes(), used+1
		}
		if used < 10 || nodes[1] >= nodes[0] {
			t.Errorf("%+v: %d boards took %d nodes without and %d with", c, used, nodes[0], nodes[1])
		}
	}
}

func TestTogetherMatchesBreadthFirstSearch(t *testing.T) {
	s, rng := grid.Shape{W: 2, H: 4}, rand.New(rand.NewPCG(8, 8))
	var puzzles []grid.Puzzle
	var want []int
	for _, k := range oracle.All(s, 1) {
		puzzles, want = append(puzzles, k.Puzzle), append(want, k.Distance)
	}
	check := func(tables Tables, stop func() bool) int {
		proofs, nodes := Together(tables, puzzles, stop)
		for _, proof := range proofs {
			if p := puzzles[proof.Puzzle]; proof.Path.Len() != want[proof.Puzzle] || !p.SolvedBy(proof.Path) {
				t.Fatalf("%v: got %v, want %d moves", p, proof.Path, want[proof.Puzzle])
			}
			nodes -= proof.Nodes
		}
		if nodes < 0 {
			t.Errorf("%d nodes are missing from the total", -nodes)
		}
		return len(proofs)
	}
	if proven := check(tablesFor(t, s, 1, 3), never); proven != len(puzzles) {
		t.Errorf("%d of %d are proven", proven, len(puzzles))
	}

	// These have trees that outgrow the queue, and solutions longer than a trail.
	s = grid.Shape{W: 4, H: 4}
	tables := tablesFor(t, s, 0, 5)
	puzzles, want = nil, nil
	for range 8 {
		p := grid.Random(s, 0, rng)
		puzzles, want = append(puzzles, p), append(want, solve(t, newSearch(t, tables, p), p, budget.NewPool(1), never))
	}
	polls := 0
	some, all := check(tables, func() bool { polls++; return polls > 40 }), check(tables, never)
	if some >= all || all != len(puzzles) {
		t.Errorf("%d are proven when it is stopped, and %d when it is not", some, all)
	}
}

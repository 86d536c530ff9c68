package blocksearch

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// begin returns a budget with no deadline, which ends with the test.
func begin(t *testing.T, threads int, bytes int64) budget.Budget {
	b, end := budget.NewResources(threads, bytes).Begin(t.Context(), time.Time{}, 0)
	t.Cleanup(end)
	return b
}

// fits reports whether a piece could stand on some cells, among the walls, gates and other pieces.
func fits(p Puzzle, piece int, cells []int) bool {
	for i, other := range p.Pieces {
		if i != piece && slices.ContainsFunc(cells, func(cell int) bool { return slices.Contains(other.Cells, cell) }) {
			return false
		}
	}
	return !slices.ContainsFunc(cells, func(cell int) bool {
		return p.Walls[cell] || piece >= 0 && slices.Contains(p.Pieces[piece].Barred, cell)
	})
}

// lengthwise returns the axis of a line of cells.
func lengthwise(cells []int) Axis {
	if cells[1] == cells[0]+1 {
		return Horizontal
	}
	return Vertical
}

// randomLot scatters straight pieces among walls. They move along their length, or else each has a random Axis.
func randomLot(rng *rand.Rand, along bool) Puzzle {
	p := Puzzle{Shape: grid.Shape{W: 3 + rng.IntN(8), H: 3 + rng.IntN(8)}}
	for range p.Shape.Cells() {
		p.Walls = append(p.Walls, rng.IntN(20) == 0)
	}
	for tries := rng.IntN(45); tries >= 0 || p.Pieces == nil; tries-- {
		cells, d, length := []int{rng.IntN(len(p.Walls))}, []grid.Dir{grid.Down, grid.Right}[rng.IntN(2)], 2+rng.IntN(3)/2
		for range length - 1 {
			if next, ok := p.Shape.Step(cells[len(cells)-1], d); ok {
				cells = append(cells, next)
			}
		}
		if len(cells) == length && fits(p, -1, cells) {
			piece := Piece{Cells: cells, Axis: lengthwise(cells)}
			if !along {
				piece.Axis = Axis(rng.IntN(3))
			}
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p
}

// plainMoves is the oracle: it returns the puzzle after each move, found a cell at a time.
func plainMoves(p Puzzle, metric Metric) (after []Puzzle) {
	for i, piece := range p.Pieces {
		seen := map[int]bool{piece.Cells[0]: true}
		var walk func(from []int, dirs []grid.Dir)
		walk = func(from []int, dirs []grid.Dir) {
			for _, d := range dirs {
				var to []int
				for _, cell := range from {
					if next, ok := p.Shape.Step(cell, d); ok {
						to = append(to, next)
					}
				}
				offAxis := piece.Axis == Horizontal && d.Vertical() || piece.Axis == Vertical && !d.Vertical()
				if len(to) < len(from) || seen[to[0]] || !fits(p, i, to) || offAxis {
					continue
				}
				q := p
				q.Pieces = slices.Clone(p.Pieces)
				q.Pieces[i].Cells, seen[to[0]] = to, true
				after = append(after, q)
				walk(to, map[Metric][]grid.Dir{PerPiece: dirs, PerStraight: {d}}[metric])
			}
		}
		walk(piece.Cells, grid.Dirs[:])
	}
	return after
}

func TestNeighboursMatchThePlainMoves(t *testing.T) {
	rng, b := rand.New(rand.NewPCG(2, 2)), begin(t, 1, 1<<30)
	wideLanes, others := 0, 0
	for i := range 2000 {
		p, metric, a := randomLot(rng, i%4 > 0), Metric(i%3), &account{budget: &b}
		m := must(compile(p, together, a))
		if m.words > 1 {
			matchPlainMoves[[16]uint64](t, rng, m, metric, a)
			others++
		} else {
			matchPlainMoves[[1]uint64](t, rng, m, metric, a)
		}
		if m.lanes != nil && m.lanes.first[1] != 0 {
			wideLanes++
		}
		a.release()
	}
	if wideLanes == 0 || others == 0 {
		t.Errorf("%d puzzles needed both words of lanes, and %d had no use for lanes", wideLanes, others)
	}
}

// matchPlainMoves compares the neighbours of the positions along a random walk.
func matchPlainMoves[K position](t *testing.T, rng *rand.Rand, m *model, metric Metric, a *account) {
	t.Helper()
	e := must(newExpander(must(newPacking[K, [5]uint64](m, metric, false, a)), a))
	pack := func(p Puzzle) K {
		moved := *m
		moved.Puzzle = p
		return e.canonical(moved.start())
	}
	p := m.Puzzle
	for range 5 {
		want, got := plainMoves(p, metric), e.neighbours(nil, pack(p))
		if len(got) != len(want) || slices.ContainsFunc(want, func(q Puzzle) bool { return !slices.Contains(got, pack(q)) }) {
			t.Fatalf("%+v, metric %d: %d neighbours, want %d: %x", p, metric, len(got), len(want), got)
		}
		if len(got) > e.mostChildren {
			t.Fatalf("%+v, metric %d: %d neighbours, but room for %d", p, metric, len(got), e.mostChildren)
		}
		if len(want) > 0 {
			p = want[rng.IntN(len(want))]
		}
	}
}

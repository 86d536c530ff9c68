package blocks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
)

// Recipe says what kind of puzzle to generate.
type Recipe struct {
	// Rules is RushHour, on 6x6, or Klotski, on 4x5.
	Rules Rules
	// Moves is the exact length of the shortest solution, in the Metric.
	Moves  int
	Metric Metric
	// Seed and Number together fix the puzzle, on every machine and thread count.
	Seed   uint64
	Number int
}

// kit is what the puzzles of some rules are made of.
type kit struct {
	board  grid.Shape
	hero   grid.Box // where the goal wants it
	others []grid.Shape
	// longest bounds the length of a solution, by the step and otherwise. Those for Rush Hour come
	// from published exhaustive searches; those for Klotski are merely generous.
	longest [2]int
}

var kits = map[Rules]kit{
	RushHour: {
		grid.Shape{W: 6, H: 6}, grid.Box{X: 4, Y: 2, Shape: grid.Shape{W: 2, H: 1}},
		[]grid.Shape{{W: 2, H: 1}, {W: 1, H: 2}, {W: 2, H: 1}, {W: 1, H: 2}, {W: 3, H: 1}, {W: 1, H: 3}}, [2]int{93, 51},
	},
	Klotski: {
		grid.Shape{W: 4, H: 5}, grid.Box{X: 1, Y: 3, Shape: grid.Shape{W: 2, H: 2}},
		[]grid.Shape{{W: 1, H: 1}, {W: 2, H: 1}, {W: 1, H: 2}}, [2]int{1000, 1000},
	},
}

// Generate returns a random puzzle of the wanted difficulty in which every piece matters: without
// any one of them, the shortest solution would be shorter.
//
// It anneals a solved layout until the furthest position from it is far enough, takes one at the
// right distance, and removes what is needless. If time or memory runs out first, the error is a
// [*slide.LimitError].
func (s *Solver) Generate(ctx context.Context, r Recipe) (Puzzle, error) {
	k, ok := kits[r.Rules]
	if !ok {
		return Puzzle{}, fmt.Errorf("puzzles cannot be generated for the rules %q; use rush-hour or klotski", r.Rules)
	}
	longest := k.longest[1]
	if r.Metric == PerStep {
		longest = k.longest[0]
	}
	if r.Moves < 1 || r.Moves > longest {
		return Puzzle{}, fmt.Errorf("no %s puzzle takes %d moves; ask for 1 to %d", r.Rules, r.Moves, longest)
	}
	hero := Piece{"A", rectangle(k.board, k.hero), r.Rules == RushHour}
	p := Puzzle{shape: k.board, rules: r.Rules, walls: make([]bool, k.board.Cells()), pieces: []Piece{hero}, goal: []Piece{hero}}
	if err := r.Metric.check(); err != nil {
		return Puzzle{}, err
	}
	b, end := s.begin(ctx)
	defer end()

	rng := rand.New(rand.NewPCG(r.Seed*0x9e3779b97f4a7c15+1, uint64(r.Number)*0xbf58476d1ce4e5b9+r.Seed))
	hardness, best := 0, 0
	stopped := func(err error) error {
		return s.limited(ctx, err, fmt.Sprintf("before a puzzle of %d moves was found, only one of %d", r.Moves, best))
	}
	for !b.Interrupted() {
		next := k.mutate(p, rng)
		c, err := blocksearch.Survey(b, next.plain(), r.Metric.plain(), r.Moves)
		if errors.Is(err, blocksearch.ErrRoomy) {
			continue // such boards are easy anyway
		}
		if err != nil {
			return Puzzle{}, stopped(err)
		}
		if len(c.ToGoal) > r.Moves {
			p, err = withoutNeedless(b, next.arranged(c.Hardest), r)
			return p, s.limited(ctx, err, fmt.Sprintf("before the needless pieces were taken from a puzzle of %d moves", r.Moves))
		}
		// Each move of hardness lost halves the chance of being accepted.
		if loss := hardness - len(c.ToGoal); loss <= 0 || rng.Float64() < math.Ldexp(1, -loss*30/max(30, r.Moves)) {
			p, hardness, best = next, len(c.ToGoal), max(best, len(c.ToGoal)-1)
		}
	}
	return Puzzle{}, stopped(blocksearch.ErrInterrupted)
}

func rectangle(s grid.Shape, b grid.Box) (cells []int) {
	for i := range b.Cells() {
		cells = append(cells, (b.Y+i/b.W)*s.W+b.X+i%b.W)
	}
	return cells
}

// mutate takes a few pieces off, and tries to put a few on.
func (k kit) mutate(p Puzzle, rng *rand.Rand) Puzzle {
	p.pieces = slices.Clone(p.pieces)
	for range min(rng.IntN(3), len(p.pieces)-1) {
		i := 1 + rng.IntN(len(p.pieces)-1)
		p.pieces = slices.Delete(p.pieces, i, i+1)
	}
	for add, tries := 1+rng.IntN(2), 0; add > 0 && tries < 40; tries++ {
		s := k.others[rng.IntN(len(k.others))]
		b := grid.Box{X: rng.IntN(k.board.W - s.W + 1), Y: rng.IntN(k.board.H - s.H + 1), Shape: s}
		// A car in the red one's lane is either in the way for good or never.
		if cells := rectangle(k.board, b); blocker(p.owners(), cells, -1) < 0 && (p.rules != RushHour || s.H > 1 || b.Y != k.hero.Y) {
			p.pieces, add = append(p.pieces, Piece{Cells: cells, Along: p.rules == RushHour}), add-1
		}
	}
	return p.renamed()
}

// renamed returns a puzzle whose pieces after the first are named B, C and so on in reading order.
func (p Puzzle) renamed() Puzzle {
	p.pieces = slices.Clone(p.pieces)
	slices.SortFunc(p.pieces[1:], func(a, b Piece) int { return cmp.Compare(a.Cells[0], b.Cells[0]) })
	for i := range p.pieces {
		p.pieces[i].Name = string(rune('A' + i))
	}
	return p
}

// withoutNeedless removes the pieces that do not lengthen the solution. Taking a piece away never
// makes a puzzle harder, so one that matters goes on mattering, and one pass is enough.
func withoutNeedless(b budget.Budget, p Puzzle, r Recipe) (Puzzle, error) {
	for i := len(p.pieces) - 1; i > 0; i-- {
		without := p
		without.pieces = slices.Delete(slices.Clone(p.pieces), i, i+1)
		sol, err := solve(b, without, r.Metric)
		if err != nil {
			return Puzzle{}, err
		}
		if len(sol.Moves) == r.Moves {
			p = without
		}
	}
	return p.renamed(), nil
}

package blocks

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
)

// Generate returns a random puzzle of the wanted difficulty in which every piece matters: without
// any one of them, the shortest solution would be shorter. But with a size or walls of the recipe's
// own, a piece stays if it would take long to show that it is needless.
//
// It anneals a layout until it has a position far enough from the goal, takes one at the right
// distance, and removes what is needless. If time or memory runs out first, the error is a
// [*slide.LimitError].
func (s *Solver) Generate(ctx context.Context, r Recipe) (Puzzle, error) {
	if err := r.check(); err != nil {
		return Puzzle{}, err
	}
	b, end := s.begin(ctx)
	defer end()
	g := &generator{Recipe: r, budget: b}
	g.rng = rand.New(rand.NewPCG(r.Seed*0x9e3779b97f4a7c15+1, uint64(r.Number)*0xbf58476d1ce4e5b9+r.Seed))
	try, needs := g.tryCustom, g.mayNeed
	if r.isClassic() {
		try, needs = g.tryClassic, g.needs
	}
	p, err := g.anneal(try)
	if err != nil {
		return Puzzle{}, s.limited(ctx, err, fmt.Sprintf("before a puzzle of %d moves was found, only one of %d", r.Moves, g.best))
	}
	// Taking a piece away never makes a puzzle harder, so one that matters goes on mattering, and one
	// pass is enough.
	for i := len(p.pieces) - 1; i > 0 && r.Pieces == 0; i-- {
		without := p
		without.pieces = slices.Delete(slices.Clone(p.pieces), i, i+1)
		matters, err := needs(without)
		if err != nil {
			return Puzzle{}, s.limited(ctx, err, fmt.Sprintf("before the needless pieces were taken from a puzzle of %d moves", r.Moves))
		}
		if !matters {
			p = without
		}
	}
	return p.renamed(), nil
}

type generator struct {
	Recipe
	budget budget.Budget
	rng    *rand.Rand
	best   int // the most moves that any candidate has taken
}

// A candidate is a layout, with what is known of it.
type candidate struct {
	layout Puzzle
	// moves is the distance to the goal from the layout's hardest known position, or -1 if no solution is known.
	moves int
	// puzzle is a position of the layout that takes just the recipe's number of moves, if moves is at least that.
	puzzle Puzzle
	// crossed has the cells that the layout's solution crosses. It is nil if the layout was judged by listing its
	// positions.
	crossed []int
}

// errSpoilt says that a changed layout is of no use or cannot be judged, so another change should be tried.
var errSpoilt = errors.New("no candidate")

// anneal tries one change after another, and keeps those that make the layout harder, or not much easier.
func (g *generator) anneal(try func(candidate) (candidate, error)) (Puzzle, error) {
	for now := (candidate{layout: g.bare(), moves: -1}); !g.budget.Interrupted(); {
		next, err := try(now)
		switch {
		case errors.Is(err, errSpoilt):
			continue
		case err != nil || next.moves >= g.Moves:
			return next.puzzle, err
		}
		// Each move of hardness lost halves the chance that a change is kept, or less than halves it if the recipe
		// wants over 30 moves. A custom recipe's changes take longer to judge, so there the chance falls twice as
		// fast.
		halvings := (now.moves - next.moves) * 30 / max(30, g.Moves)
		if !g.isClassic() {
			halvings *= 2
		}
		if next.moves >= now.moves || g.rng.Float64() < math.Ldexp(1, -halvings) {
			now, g.best = next, max(g.best, next.moves)
		}
	}
	return Puzzle{}, blocksearch.ErrInterrupted
}

// survey judges a layout by all its positions. If those are too many, the error is errSpoilt.
func (g *generator) survey(p Puzzle, most int) (candidate, error) {
	census, err := blocksearch.Survey(g.budget, p.plain(), g.Metric.plain(), g.Moves, most)
	if errors.Is(err, blocksearch.ErrRoomy) {
		err = errSpoilt
	}
	c := candidate{layout: p, moves: len(census.ToGoal) - 1}
	if c.moves >= 0 {
		c.puzzle = p.arranged(census.Hardest)
	}
	return c, err
}

// tryClassic makes a random change to a solved layout, and judges it by listing its positions. It passes over a
// layout with too many, since on the classic boards those are easy puzzles anyway.
func (g *generator) tryClassic(now candidate) (candidate, error) {
	return g.survey(now.layout.mutated(g.rng), math.MaxInt)
}

// needs reports whether a piece matters, given the puzzle without it: whether that takes fewer moves than the
// recipe's.
func (g *generator) needs(without Puzzle) (bool, error) {
	sol, err := solve(g.budget, without, g.Metric, request{})
	return len(sol.Moves) < g.Moves, err
}

package slide

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/scramble"
)

// WithSeed makes scrambles repeatable: a seed gives the same boards on every machine
// and thread count. The default is a new seed each time.
func WithSeed(seed uint64) Option { return func(c *config) { c.recipe.Seed, c.seedGiven = seed, true } }

// WithWalk makes a scramble of so many random single-tile moves from the goal, none
// of which undoes the one before. Its shortest solution may be shorter.
func WithWalk(moves int) Option {
	return func(c *config) { c.recipe.Kind, c.recipe.Moves = scramble.Walked, moves }
}

// WithDistance makes a scramble whose shortest solution is proven to have exactly so
// many moves. The choice among such boards is uniform only up to nine cells.
func WithDistance(moves int) Option { return WithDistances(moves, moves) }

// WithDistances is [WithDistance] for a range. The boards take each distance in turn.
func WithDistances(least, most int) Option {
	return func(c *config) { c.recipe.Kind, c.recipe.Moves, c.recipe.Span = scramble.Distant, least, most-least }
}

// WithUnsolvable makes a scramble that cannot reach the goal.
func WithUnsolvable() Option { return func(c *config) { c.recipe.Kind = scramble.Unsolvable } }

// WithUnique has [Solver.Scrambles] pass over repeats. If there are too few boards, it ends with an
// error after the last.
func WithUnique() Option { return func(c *config) { c.recipe.Unique = true } }

// WithExcluded has [Solver.Scrambles] and [Solver.Boards] pass over some boards, such as those of a
// training set.
func WithExcluded(boards []Board) Option {
	excluded := make(map[board.Board]bool, len(boards))
	for _, b := range boards {
		excluded[b.inner] = true
	}
	return func(c *config) { c.recipe.Excluded = excluded }
}

// Scramble returns a random board that can reach the goal, each as likely as any
// other, unless [WithWalk], [WithDistance] or [WithUnsolvable] says otherwise. It is
// the first board that [Solver.Scrambles] would yield.
func Scramble(ctx context.Context, width, height int, options ...Option) (Board, error) {
	for b, err := range defaults.with(options).sharedSolver().Scrambles(ctx, width, height, 1) {
		return b, err
	}
	return Board{}, ctx.Err()
}

// Scrambles yields so many boards as [Scramble] makes, using all the Solver's threads,
// and ends at the first error. A [*LimitError] means that a board at the distance
// asked for was not found in the time, which is for each board.
func (s *Solver) Scrambles(ctx context.Context, width, height, count int, options ...Option) iter.Seq2[Board, error] {
	return untilError(func(yield func(Board) bool) error {
		m, err := s.mixer(width, height, options)
		if err == nil {
			err = m.Make(ctx, count, func(b board.Board) bool { return yield(Board{b}) })
		}
		return publicError(err, false)
	})
}

// Boards yields every board at the distance of [WithDistance] or [WithDistances], the nearest
// first, in a fixed order. It has no time limit but the context's. It keeps three distances'
// boards at a time, and ends with a [*LimitError] if they do not fit in memory.
func (s *Solver) Boards(ctx context.Context, width, height int, options ...Option) iter.Seq2[Board, error] {
	return untilError(func(yield func(Board) bool) error {
		m, err := s.mixer(width, height, options)
		if err != nil {
			return err
		} else if m.Kind != scramble.Distant {
			return option.Errorf("every board of which distance? Give {WithDistance}")
		}
		return publicError(m.All(ctx, func(b board.Board) bool { return yield(Board{b}) }), false)
	})
}

func (s *Solver) mixer(width, height int, options []Option) (*scramble.Mixer, error) {
	c := *s.with(options)
	goal, err := c.goalOfSize(width, height)
	if err != nil {
		return nil, err
	}
	c.goal, c.progress = GoalOf(Board{goal}), nil
	if !c.seedGiven {
		c.recipe.Seed = rand.Uint64()
	}
	m := &scramble.Mixer{Recipe: c.recipe, Resources: s.local.Resources, Multi: c.multi()}
	m.Begin = func(ctx context.Context) (scramble.Prover, func()) {
		q := s.inquire(ctx, &c, nil)
		return func(b board.Board, under int) (int, error) {
			sol, err := q.prove(Board{b}, 0, under)
			if errors.Is(ctx.Err(), context.Canceled) {
				return 0, ctx.Err()
			} else if isLimit(err) || q.ctx.Err() != nil {
				return 0, scramble.ErrLimit
			}
			return sol.LowerBound, err
		}, q.end
	}
	return m, m.Prepare(goal)
}

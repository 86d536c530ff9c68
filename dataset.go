package slide

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
)

// WithDistances is [WithDistance] for a range. The boards take each distance in turn.
func WithDistances(least, most int) Option {
	return func(c *config) { c.scramble.kind, c.scramble.moves, c.scramble.span = distant, least, most-least }
}

// WithUnique has [Solver.Scrambles] pass over repeats. If there are too few boards, it ends with an
// error after the last.
func WithUnique() Option { return func(c *config) { c.scramble.unique = true } }

// WithExcluded has [Solver.Scrambles] and [Solver.Boards] pass over some boards, such as those of a
// training set.
func WithExcluded(boards []Board) Option {
	excluded := make(map[Board]bool, len(boards))
	for _, b := range boards {
		excluded[b] = true
	}
	return func(c *config) { c.scramble.excluded = excluded }
}

// Boards yields every board at the distance of [WithDistance] or [WithDistances], the nearest
// first, in a fixed order. It has no time limit but the context's. It keeps three distances'
// boards at a time, and ends with a [*LimitError] if they do not fit in memory.
func (s *Solver) Boards(ctx context.Context, width, height int, options ...Option) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		m, err := s.mixerFor(width, height, options)
		if err == nil && m.scramble.kind != distant {
			err = option.Errorf("every board of which distance? Give {WithDistance}")
		}
		if err == nil {
			err = m.each(ctx, func(b Board) bool { return m.scramble.excluded[b] || yield(b, nil) })
		}
		if err != nil {
			yield(Board{}, err)
		}
	}
}

// each visits every board that the mixer could make at a distance, or at random, until visit returns false.
func (m *mixer) each(ctx context.Context, visit func(Board) bool) error {
	least, most := m.scramble.moves, m.scramble.moves+m.scramble.span
	if m.scramble.kind == uniform {
		least, most = 0, maxWalk
	}
	return m.layers(ctx, m.target.board, m.metric, func(distance int, layer []Board) bool {
		return (distance < least || !slices.ContainsFunc(layer, func(b Board) bool { return !visit(b) })) && distance < most
	})
}

// layers visits the boards at each distance from a goal, until there is none or visit returns false.
// It keeps only three layers: every move can be undone, so a neighbour of one layer lies in the
// layer before, the same one, or the next.
func (s *Solver) layers(ctx context.Context, goal Board, metric Metric, visit func(distance int, layer []Board) bool) error {
	held := s.holder(goal)
	defer held.release()
	var before []Board
	seen := map[Board]bool{goal: true}
	for distance, layer := 0, []Board{goal}; len(layer) > 0 && visit(distance, layer); distance++ {
		var next []Board
		for _, b := range layer {
			for _, m := range b.MovesIn(metric) {
				if after, _ := b.Apply(m); !seen[after] {
					seen[after], next = true, append(next, after)
				}
			}
			if !held.hold(len(seen)) {
				return &LimitError{Reason: fmt.Sprintf("%s after depth %d; allow more memory", s.outOfMemory(), distance)}
			} else if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		for _, b := range before {
			delete(seen, b)
		}
		before, layer = layer, next
	}
	return nil
}

// holder reserves memory for a set of boards.
type holder struct {
	*Solver
	each, boards int64
}

func (s *Solver) holder(like Board) *holder {
	return &holder{Solver: s, each: int64(200 + 4*like.Cells())}
}

func (h *holder) hold(boards int) bool {
	for ; h.boards < int64(boards); h.boards++ {
		if !h.local.Memory.Reserve(h.each) {
			return false
		}
	}
	return true
}

func (h *holder) release() { h.local.Memory.Release(h.boards * h.each) }

// When so many boards in a row are passed over, few are left. They are then listed if they can be,
// and otherwise taken to be none.
const staleListed, staleDrawn = 200, 100_000

// sift yields so many of the drawn boards, passing over those that the options rule out.
func (m *mixer) sift(ctx context.Context, wanted int, yield func(Board) bool) error {
	held, seen := m.holder(m.target.board), map[Board]bool{}
	defer held.release()
	fresh := func(b Board) bool { return !seen[b] && !m.scramble.excluded[b] }
	made, stale, listable := 0, 0, m.scramble.kind == uniform || m.scramble.kind == distant
	for b, err := range m.draws(ctx, maxDraws) {
		switch stale++; {
		case err != nil:
			return err
		case fresh(b):
			if m.scramble.unique {
				seen[b] = true
			}
			if !held.hold(len(seen)) {
				return &LimitError{Reason: fmt.Sprintf("%s after %s; allow more memory", m.outOfMemory(), phrase.Count(made, "different board"))}
			}
			if made, stale = made+1, 0; !yield(b) || made == wanted {
				return nil
			}
		case stale == staleDrawn:
			return fmt.Errorf("after %s, %d draws gave no new one; ask for fewer", phrase.Count(made, "board"), staleDrawn)
		}
		if listable && stale == staleListed {
			break
		}
	}
	return m.dealRest(ctx, made, wanted, fresh, yield)
}

// dealRest lists the boards that are still fresh, and yields those that are missing in random order.
func (m *mixer) dealRest(ctx context.Context, made, wanted int, fresh, yield func(Board) bool) error {
	var rest []Board
	err := m.each(ctx, func(b Board) bool {
		if fresh(b) {
			rest = append(rest, b)
		}
		return true
	})
	rng := rand.New(rand.NewPCG(spread(m.scramble.seed), 0))
	for ; err == nil && made < wanted; made++ {
		if len(rest) == 0 && made == 0 {
			return errors.New("every such board is excluded")
		} else if len(rest) == 0 {
			return fmt.Errorf("the only ones are these %s; ask for fewer, or for other distances", phrase.Count(made, "board"))
		}
		i := rng.IntN(len(rest))
		if !yield(rest[i]) {
			break
		}
		if m.scramble.unique {
			rest[i], rest = rest[len(rest)-1], rest[:len(rest)-1]
		}
	}
	return err
}

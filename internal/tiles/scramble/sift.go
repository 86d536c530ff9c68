package scramble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/explore"
)

// When staleListed draws in a row are passed over, few fresh boards are left, and sift lists them if the Recipe's kind
// allows that. Otherwise it goes on drawing, and gives up after staleDrawn in a row.
const staleListed, staleDrawn = 200, 100_000

// All yields every board that a Distant or Uniform Recipe could make, the nearest first, until yield returns false.
func (m *Mixer) All(ctx context.Context, yield func(board.Board) bool) error {
	least, most := m.Moves, m.Moves+m.Span
	if m.Kind == Uniform {
		least, most = 0, maxWalk
	}
	return explore.Layers(ctx, m.goal, m.Multi, m.Memory, func(distance int, layer []board.Board) bool {
		for _, b := range layer {
			if distance >= least && !m.Excluded[b] && !yield(b) {
				return false
			}
		}
		return distance < most
	})
}

// sift is Make for a Recipe that passes over repeats or excluded boards.
func (m *Mixer) sift(ctx context.Context, wanted int, yield func(board.Board) bool) error {
	lease := limit.Lease{Memory: m.Memory}
	defer lease.Release()
	var failure error
	seen, made, stale := map[string]bool{}, 0, 0
	err := m.draw(ctx, math.MaxInt, func(b board.Board) bool {
		if seen[b.Key()] || m.Excluded[b] {
			stale++
			listable := m.Kind == Uniform || m.Kind == Distant
			return stale < staleListed || !listable && stale < staleDrawn
		}
		if m.Unique {
			seen[b.Key()] = true
		}
		if !lease.Cover(int64(len(seen)) * explore.Bytes(b)) {
			failure = limit.Error(limit.OutOfMemory(m.Memory) + " after " + phrase.Count(made, "different board") + "; allow more memory")
			return false
		}
		made, stale = made+1, 0
		return yield(b) && made < wanted
	})
	switch {
	case err != nil || failure != nil || stale == 0:
		return cmp.Or(err, failure)
	case stale == staleDrawn:
		return fmt.Errorf("after %s, %d draws gave no new one; ask for fewer", phrase.Count(made, "board"), staleDrawn)
	}
	return m.dealRest(ctx, seen, made, wanted, yield)
}

// dealRest lists the boards that have not been seen, and yields random ones until wanted have been made.
func (m *Mixer) dealRest(ctx context.Context, seen map[string]bool, made, wanted int, yield func(board.Board) bool) error {
	var rest []board.Board
	err := m.All(ctx, func(b board.Board) bool {
		if !seen[b.Key()] {
			rest = append(rest, b)
		}
		return true
	})
	rng := rand.New(rand.NewPCG(spread(m.Seed), 0))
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
		if m.Unique {
			rest[i], rest = rest[len(rest)-1], rest[:len(rest)-1]
		}
	}
	return err
}

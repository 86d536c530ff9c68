// Package explore visits boards one by one and remembers them in maps. That is far slower than the engines,
// but it serves every kind of goal, and it misses no board and no path.
package explore

import (
	"context"
	"fmt"
	"math/big"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/tiles/board"
)

// Bytes returns about how much memory it takes to keep a board like b in a map and a list.
func Bytes(b board.Board) int64 { return int64(200 + 4*b.Cells()) }

// Layers visits the boards at each distance from a goal, until there are none or visit returns false.
// It keeps only three layers: every move can be undone, so a neighbour of one layer lies in the
// layer before, the same one, or the next. It ends with a limit.Error if they do not fit in memory.
func Layers(ctx context.Context, goal board.Board, multi bool, memory *budget.Memory,
	visit func(distance int, layer []board.Board) bool,
) error {
	lease := limit.Lease{Memory: memory}
	defer lease.Release()
	var before []board.Board
	var room [8]board.Move
	seen := map[string]bool{goal.Key(): true}
	for distance, layer := 0, []board.Board{goal}; len(layer) > 0 && visit(distance, layer); distance++ {
		var next []board.Board
		for _, b := range layer {
			for _, m := range b.Moves(room[:0], multi) {
				if after := b.After(m); !seen[after.Key()] {
					seen[after.Key()], next = true, append(next, after)
				}
			}
			if !lease.Cover(int64(len(seen)) * Bytes(goal)) {
				return limit.Error(fmt.Sprintf("%s after depth %d; allow more memory", limit.OutOfMemory(memory), distance))
			} else if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		for _, b := range before {
			delete(seen, b.Key())
		}
		before, layer = layer, next
	}
	return nil
}

// Shortest finds all the shortest solutions of a board.
//
// The engines prune paths that have an equally short twin, so they cannot list them all. Instead they are
// asked, of each neighbour of a board on a shortest solution, whether that is one move nearer the goal.
// Each such question is a complete search of its own, so no solution is lost.
type Shortest struct {
	Multi bool
	Lease limit.Lease
	// Takes reports whether a board that needs at least so many moves needs no more.
	Takes func(b board.Board, moves int) (bool, error)
	// Visit, if not nil, is called with each solution. An error from it ends the count.
	Visit func([]board.Move) error

	// ways has the number of solutions from each board that has been met, which is 0 for a board
	// that needs more moves than it has left.
	ways map[milestone]*big.Int
}

// A milestone is a board, by its key, and the moves that a shortest solution would have left there.
type milestone struct {
	board string
	left  int
}

// Count returns the number of shortest solutions of a board, which are known to have a given length.
func (s *Shortest) Count(ctx context.Context, start board.Board, length int) (*big.Int, error) {
	defer s.Lease.Release()
	s.ways = map[milestone]*big.Int{}
	count, err := s.count(ctx, start, length, nil)
	if err != nil {
		return nil, err
	}
	return count, nil
}

// count returns the number of ways to finish in left moves from b, which some moves from the start have reached.
func (s *Shortest) count(ctx context.Context, b board.Board, left int, made []board.Move) (*big.Int, error) {
	here := milestone{b.Key(), left}
	ways, known := s.ways[here]
	if known && (s.Visit == nil || ways.Sign() == 0) {
		return ways, nil
	}
	if !known && !s.Lease.Reserve(int64(160+2*b.Cells())) {
		return nil, limit.Error(limit.OutOfMemory(s.Lease.Memory) + " before all the shortest solutions were found; allow more memory")
	}
	ways = new(big.Int)
	s.ways[here] = ways
	if !known && len(made) > 0 {
		onShortest, err := s.Takes(b, left)
		if err != nil || !onShortest {
			return ways, err
		}
	}
	if left == 0 && s.Visit != nil {
		return ways.SetInt64(1), s.Visit(made)
	} else if left == 0 {
		return ways.SetInt64(1), ctx.Err()
	}
	for _, m := range b.Moves(nil, s.Multi) {
		more, err := s.count(ctx, b.After(m), left-1, append(made, m))
		if err != nil {
			return nil, err
		}
		ways.Add(ways, more)
	}
	return ways, ctx.Err()
}

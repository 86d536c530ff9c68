// Package scramble makes boards to be solved: at random, by a walk from the goal, at a proven distance
// from it, or unsolvable. A seed gives the same boards on every machine and with any number of threads.
package scramble

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/text/tiles"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/pebble"
)

// A Recipe says which boards to make.
type Recipe struct {
	Seed uint64
	Kind Kind
	// Moves is the length of a walk, or the least distance. The greatest distance is Span more.
	Moves, Span int
	// Unique passes over repeats, and Excluded has other boards to pass over.
	Unique   bool
	Excluded map[board.Board]bool
}

// Kind is a way to make a board.
type Kind uint8

// The kinds.
const (
	Uniform    Kind = iota // any solvable board, each as likely as any other
	Walked                 // by random steps from the goal
	Distant                // at a proven distance from the goal
	Unsolvable             // any board that cannot reach the goal
)

// maxWalk is the most moves that a Recipe may ask for, which keeps a walk to seconds.
const maxWalk = 100_000_000

// queuedCells bounds the boards that are made ahead of their turn, by their cells.
const queuedCells = 1 << 18

// A Mixer makes the boards of one Recipe. Set its exported fields, and then call Prepare.
type Mixer struct {
	Recipe
	*budget.Resources
	Multi bool // whether distances are in the multi-tile metric
	// Begin starts the clock for one Distant board. It returns a Prover that keeps to that board's limits,
	// and a function to call when the board is made.
	Begin func(context.Context) (prove Prover, end func())

	goal   board.Board
	target *board.Target
	pools  [][]uint16             // the codes of every board at each of the Recipe's distances, if the size has few
	listed func() [][]board.Board // the boards at each distance from 0, or nil if they are too many
}

// Prepare gives the Mixer its goal, and checks that the Recipe suits that.
func (m *Mixer) Prepare(goal board.Board) (err error) {
	if goal.HasTile(tiles.Wildcard) {
		return errors.New("a goal with wildcards does not say which tiles to scramble; give them labels")
	}
	m.goal = goal
	m.target, err = board.Goal{Order: board.Given, Board: goal}.Target(goal)
	switch {
	case err != nil:
		return err
	case m.Kind == Unsolvable && !goal.Ordinary():
		return errors.New("unsolvable boards can be made only with one gap, no walls, and tiles that all differ")
	case m.Kind == Unsolvable && goal.Cells() < 3:
		return errors.New("with one tile every board is solvable; use a bigger size")
	case m.Kind == Unsolvable || m.Kind == Uniform:
	case m.Moves < 0 || m.Moves > maxWalk:
		return fmt.Errorf("%d moves cannot be made; use 0 to %d", m.Moves, maxWalk)
	case m.Kind == Distant && (m.Span < 0 || m.Span > maxWalk):
		return fmt.Errorf("there are no distances from %d to %d; give the smaller first", m.Moves, m.Moves+m.Span)
	case m.Kind == Distant:
		return m.survey()
	}
	return nil
}

// Make yields so many boards, or fewer if yield returns false or there is an error.
func (m *Mixer) Make(ctx context.Context, count int, yield func(board.Board) bool) error {
	switch {
	case count <= 0:
		return nil
	case m.Unique || m.Excluded != nil:
		return m.sift(ctx, count, yield)
	}
	return m.draw(ctx, count, yield)
}

// draw is Make with no board passed over.
func (m *Mixer) draw(ctx context.Context, count int, yield func(board.Board) bool) error {
	type drawn struct {
		board board.Board
		err   error
	}
	mapper := ordered.Mapper[int, drawn]{
		Workers:  m.Cores.Size(),
		Capacity: queuedCells,
		Weight:   func(int) int { return m.goal.Cells() },
		Do: func(ctx context.Context, i int, _ func() int) drawn {
			b, err := m.board(ctx, i)
			return drawn{b, err}
		},
	}
	made := 0
	for d := range mapper.Map(ctx, ordered.Count(count)) {
		made++
		if d.err != nil || !yield(d.board) || made == count {
			return d.err
		}
	}
	return ctx.Err()
}

// board returns the seed's board number i. Each board has a generator of its own, so that
// neither the threads nor the count can change it.
func (m *Mixer) board(ctx context.Context, i int) (board.Board, error) {
	rng := rand.New(rand.NewPCG(spread(m.Seed), spread(uint64(i)^spread(m.Seed))))
	switch {
	case m.Kind == Walked:
		return wander(m.goal, m.Moves, rng, nil), nil
	case m.Kind == Distant:
		return m.atDistance(ctx, i%(m.Span+1), rng)
	case !m.target.Ordinary():
		if p := m.target.General(m.goal); !p.Open() {
			return m.goal.With(pebble.Shuffle(p, rng)), nil
		}
		// On an open board with two tiles or gaps alike, every arrangement is solvable.
		return m.goal.With(shuffle(m.goal.Codes(nil), rng)), nil
	}
	p := grid.Random(m.goal.Shape(), m.goal.Gap(), rng)
	for m.Kind == Unsolvable && p.Solvable() {
		if p.IsLine() {
			p.Gap = slices.Index(shuffle(p.Tiles, rng), uint16(p.Home))
		} else {
			p.SwapFirstTiles()
		}
	}
	return m.target.BoardOf(p), nil
}

func shuffle(codes []uint16, rng *rand.Rand) []uint16 {
	rng.Shuffle(len(codes), func(i, j int) { codes[i], codes[j] = codes[j], codes[i] })
	return codes
}

// spread is the finaliser of SplitMix64. It makes near numbers into unrelated seeds.
func spread(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// wander returns a board after some random steps. Where there is a choice, no step undoes the one before, and
// each is one that prefer accepts, if that is not nil. Prefer is given a step and the code of its tile.
func wander(b board.Board, steps int, rng *rand.Rand, prefer func(m board.Move, code uint16) bool) board.Board {
	codes, gaps, undo := b.Codes(nil), b.Gaps(), board.Move{Cell: -1}
	var room [8]board.Move
	for range steps {
		choices := b.MovesInto(room[:0], codes, gaps, false)
		if len(choices) == 0 {
			break
		}
		choices = narrow(choices, func(m board.Move) bool { return m != undo })
		if prefer != nil {
			choices = narrow(choices, func(m board.Move) bool { return prefer(m, codes[m.Cell]) })
		}
		m := choices[rng.IntN(len(choices))]
		undo = m.Undo(b.Shape())
		codes[undo.Cell], codes[m.Cell] = codes[m.Cell], tiles.Gap
		gaps[slices.Index(gaps, undo.Cell)] = m.Cell
	}
	return b.With(codes)
}

// narrow returns the moves that keep accepts, or all of them if it accepts none.
func narrow(moves []board.Move, keep func(board.Move) bool) []board.Move {
	if !slices.ContainsFunc(moves, keep) {
		return moves
	}
	return slices.DeleteFunc(moves, func(m board.Move) bool { return !keep(m) })
}

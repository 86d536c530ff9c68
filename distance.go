package slide

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
)

// radii has the longest shortest solution of some shapes, in each metric, when the
// gap belongs in a corner. They come from published exhaustive searches, but for
// 5x5, where only an upper bound is known.
var radii = map[grid.Shape][2]int{
	{W: 2, H: 5}: {55, 36}, {W: 2, H: 6}: {80, 80}, {W: 2, H: 7}: {108, 108}, {W: 2, H: 8}: {140, 140},
	{W: 3, H: 4}: {53, 53}, {W: 3, H: 5}: {84, 84}, {W: 4, H: 4}: {80, 43}, {W: 5, H: 5}: {208, 208},
}

// survey refuses a distance that no board has. Where the boards are few, it lists
// those that have it.
func (m *mixer) survey() error {
	goal, want := m.target.board, m.scramble.moves+m.scramble.span
	s, most := goal.shape(), maxWalk
	switch {
	case s.Cells() <= idastar.CompleteCells || s.IsLine() && len(goal.Gaps()) == 1:
		layers := layersTo(goal, want, m.metric, math.MaxInt)
		m.pools, most = layers[min(m.scramble.moves, len(layers)):], len(layers)-1
	case goal.ordinary():
		// Solving tile by tile takes under ten moves for each tile and line.
		most = 10 * s.Cells() * (s.W + s.H)
		turn := grid.Canonical(s, goal.Gaps()[0])
		if radius, ok := radii[turn.Shape(s)]; ok {
			most = radius[m.metric] + turn.Shape(s).Distance(0, turn.Cell(s, goal.Gaps()[0]))
		}
	}
	if want > most {
		return errTooFar(s, want, most)
	}
	m.listed = sync.OnceValue(func() [][]Board { return layersTo(goal, want, m.metric, listedCells/s.Cells()) })
	return nil
}

func errTooFar(s grid.Shape, want, most int) error {
	return fmt.Errorf("no %v board is %d moves from this goal; none is more than %d", s, want, most)
}

// Among walls a climb may stall in a dead end. After so many tries the boards are listed instead, if they
// have no more than so many cells in all.
const triesBeforeListing, listedCells = 200, 1 << 21

// layersTo returns the boards at each distance from the goal, up to the given one or the greatest there is.
// It returns nil if they are more than a limit.
func layersTo(goal Board, distance int, metric Metric, limit int) [][]Board {
	seen, layers := map[Board]bool{goal: true}, [][]Board{{goal}}
	for len(layers) <= distance {
		var next []Board
		for _, b := range layers[len(layers)-1] {
			for _, m := range b.MovesIn(metric) {
				if after, _ := b.Apply(m); !seen[after] {
					seen[after], next = true, append(next, after)
				}
			}
			if len(seen) > limit {
				return nil
			}
		}
		if next == nil {
			break
		}
		layers = append(layers, next)
	}
	return layers
}

// atDistance climbs away from the goal. It wanders as many moves as are missing,
// which cannot overshoot, solves the board it comes to, and goes on from there unless
// that is nearer. Each choice depends only on true distances, never on which solution
// was found, so the result is the same whatever the tables and threads.
func (m *mixer) atDistance(ctx context.Context, extra int, rng *rand.Rand) (Board, error) {
	if m.pools != nil {
		return m.pools[extra][rng.IntN(len(m.pools[extra]))], nil
	}
	c := m.config
	c.progress = nil
	q, cancel := m.inquire(ctx, c)
	defer cancel()
	want, b, distance := m.scramble.moves+extra, m.target.board, 0
	for stuck, tries := 0, 0; distance != want; stuck++ {
		tries++
		if tries == triesBeforeListing && !m.target.board.ordinary() && m.listed() != nil {
			layers := m.listed()
			if want >= len(layers) {
				return Board{}, errTooFar(b.shape(), want, len(layers)-1)
			}
			return layers[want][rng.IntN(len(layers[want]))], nil
		}
		// From a board with nothing further nearby, take longer strides.
		next := wander(b, want-distance+2*rng.IntN(1+stuck/4), rng, m.outward())
		sol, err := q.ask(next, 0, want+1)
		if errors.Is(ctx.Err(), context.Canceled) {
			return Board{}, ctx.Err()
		}
		if _, limited := errors.AsType[*LimitError](err); limited || q.ctx.Err() != nil {
			return Board{}, &LimitError{Reason: fmt.Sprintf("no board %d moves away was found in the time, only %d; allow more time, or ask for fewer moves", want, distance)}
		} else if err != nil {
			return Board{}, err
		}
		if sol.Optimal && sol.Length <= want && sol.Length >= distance-2*(stuck/64) {
			if sol.Length != distance {
				stuck = -1
			}
			b, distance = next, sol.Length
		}
	}
	return b, nil
}

// outward returns a preference for moves that take a tile further from home, if the
// board is too big for tables. Their Manhattan distance makes the proof easy.
func (m *mixer) outward() func(Move, uint16) bool {
	s := m.target.board.shape()
	if s.Cells() <= pdb.MaxCells || m.target.homes == nil {
		return nil
	}
	return func(move Move, code uint16) bool {
		home := int(m.target.homes[code])
		return s.Distance(move.Cell+s.Offsets()[move.Dir], home) > s.Distance(move.Cell, home)
	}
}

package scramble

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/limit"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/explore"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
)

// A Prover returns the length of a board's shortest solution. If that is not below under, it may return any
// number from under up.
type Prover func(b board.Board, under int) (int, error)

// ErrLimit is the error of a Prover that has run out of time, effort or memory.
var ErrLimit = errors.New("a limit ended the proof")

// radii has the longest shortest solution of some shapes, in single-tile and in multi-tile moves, when
// the gap belongs in a corner. They come from published exhaustive searches, but for 5x5, where only an
// upper bound is known.
var radii = map[grid.Shape]struct{ single, multi int }{
	{W: 2, H: 5}: {55, 36}, {W: 2, H: 6}: {80, 80}, {W: 2, H: 7}: {108, 108}, {W: 2, H: 8}: {140, 140},
	{W: 3, H: 4}: {53, 53}, {W: 3, H: 5}: {84, 84}, {W: 4, H: 4}: {80, 43}, {W: 5, H: 5}: {208, 208},
}

// Among walls the climb of atDistance may stall in a dead end. After triesBeforeListing walks, it picks from a list
// of all the boards up to its distance instead, if they have no more than listedCells cells in all.
const triesBeforeListing, listedCells = 200, 1 << 21

// survey refuses a distance that is known to be beyond every board. If the size has few boards, it lists
// those at the Recipe's distances.
func (m *Mixer) survey() error {
	s, want, most := m.goal.Shape(), m.Moves+m.Span, maxWalk
	switch {
	case s.Cells() <= idastar.CompleteCells || s.IsLine() && len(m.goal.Gaps()) == 1:
		layers := m.packedLayersTo(want)
		m.pools, most = layers[min(m.Moves, len(layers)):], len(layers)-1
	case m.target.Ordinary():
		// Solving tile by tile takes under ten moves for each tile and each row or column.
		most = 10 * s.Cells() * (s.W + s.H)
		turn := grid.Canonical(s, m.goal.Gap())
		radius, known := radii[turn.Shape(s)]
		fromCorner := turn.Shape(s).Distance(0, turn.Cell(s, m.goal.Gap()))
		if known && m.Multi {
			most = radius.multi + fromCorner
		} else if known {
			most = radius.single + fromCorner
		}
	}
	if want > most {
		return m.tooFar(want, most)
	}
	m.listed = sync.OnceValue(func() [][]board.Board { return m.layersTo(want, listedCells/s.Cells()) })
	return nil
}

// A listing has the boards at each distance from a goal, up to last or the greatest that there is.
type listing struct {
	goal   board.Board
	multi  bool
	last   int
	layers [][]uint16 // each has the codes of its boards, one board after another
}

// recent is the last listing of a board of up to nine cells, which takes 3 MiB at most. Making it takes thousands of times
// as long as picking a board from it, so it is kept for a program that asks for its boards one at a time.
var recent atomic.Pointer[listing]

// packedLayersTo returns the layers of a listing that goes at least as far as last.
func (m *Mixer) packedLayersTo(last int) [][]uint16 {
	if l := recent.Load(); l != nil && l.goal == m.goal && l.multi == m.Multi && l.last >= last {
		return l.layers
	}
	l := &listing{goal: m.goal, multi: m.Multi, last: last}
	for _, layer := range m.layersTo(last, math.MaxInt32) {
		codes := make([]uint16, 0, len(layer)*m.goal.Cells())
		for _, b := range layer {
			codes = b.Codes(codes)
		}
		l.layers = append(l.layers, codes)
	}
	if m.goal.Cells() <= idastar.CompleteCells {
		recent.Store(l)
	}
	return l.layers
}

func (m *Mixer) tooFar(want, most int) error {
	return fmt.Errorf("no %v board is %d moves from this goal; none is more than %d", m.goal.Shape(), want, most)
}

// layersTo returns the boards at each distance from the goal, up to last or the greatest that there is.
// It returns nil if that is more than most boards.
func (m *Mixer) layersTo(last, most int) (layers [][]board.Board) {
	memory := budget.NewMemory(int64(most) * explore.Bytes(m.goal))
	err := explore.Layers(context.Background(), m.goal, m.Multi, memory, func(distance int, layer []board.Board) bool {
		layers, most = append(layers, layer), most-len(layer)
		return distance < last && most >= 0
	})
	if err != nil || most < 0 {
		return nil
	}
	return layers
}

// atDistance returns a board whose distance is the Recipe's least plus extra. It climbs away from the goal:
// it wanders as many moves as are missing, solves the board that it comes to, and goes on from there unless
// that board is nearer or too far. Each choice depends only on true distances, never on which solution
// was found, so the result is the same whatever the tables and threads.
func (m *Mixer) atDistance(ctx context.Context, extra int, rng *rand.Rand) (board.Board, error) {
	if m.pools != nil {
		pool, cells := m.pools[extra], m.goal.Cells()
		return m.goal.With(pool[cells*rng.IntN(len(pool)/cells):][:cells]), nil
	}
	prove, end := m.Begin(ctx)
	defer end()
	want, b, distance := m.Moves+extra, m.goal, 0
	for stuck, tries := 0, 1; distance != want; stuck, tries = stuck+1, tries+1 {
		if tries == triesBeforeListing && !m.target.Ordinary() && m.listed() != nil {
			layers := m.listed()
			if want >= len(layers) {
				return b, m.tooFar(want, len(layers)-1)
			}
			return layers[want][rng.IntN(len(layers[want]))], nil
		}
		// The longer the distance has not changed, the longer the walks, and the more ground may be given up.
		next := wander(b, want-distance+2*rng.IntN(1+stuck/4), rng, m.outward())
		length, err := prove(next, want+1)
		if errors.Is(err, ErrLimit) {
			return b, limit.Error(fmt.Sprintf(
				"no board %d moves away was found in the time, only %d; allow more time, or ask for fewer moves", want, distance))
		} else if err != nil {
			return b, err
		}
		if length <= want && length >= distance-2*(stuck/64) {
			if length != distance {
				stuck = -1
			}
			b, distance = next, length
		}
	}
	return b, nil
}

// outward returns wander's preference for steps that take a tile further from home, if the board is too big for
// tables, and otherwise nil. After such steps the Manhattan distance is nearly exact, so the proof is easy.
func (m *Mixer) outward() func(board.Move, uint16) bool {
	s := m.goal.Shape()
	if s.Cells() <= pdb.MaxCells || !m.target.Ordinary() {
		return nil
	}
	return func(step board.Move, code uint16) bool {
		home := int(m.target.Homes[code])
		return s.Distance(step.To(s), home) > s.Distance(step.Cell, home)
	}
}

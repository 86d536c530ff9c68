package slide

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/ordered"
	"github.com/slide/slide/internal/tiles/grid"
)

type scrambling struct {
	seed     uint64
	seeded   bool
	kind     scrambleKind
	moves    int
	span     int // how many more moves the furthest boards have
	unique   bool
	excluded map[Board]bool
}

type scrambleKind uint8

const (
	uniform scrambleKind = iota
	walked
	distant
	impossible
)

// maxWalk keeps a scramble to seconds.
const maxWalk = 100_000_000

// WithSeed makes scrambles repeatable: a seed gives the same boards on every machine
// and thread count. The default is a new seed each time.
func WithSeed(seed uint64) Option {
	return func(c *config) { c.scramble.seed, c.scramble.seeded = seed, true }
}

// WithWalk makes a scramble of so many random single-tile moves from the goal, none
// of which undoes the one before. Its shortest solution may be shorter.
func WithWalk(moves int) Option {
	return func(c *config) { c.scramble.kind, c.scramble.moves = walked, moves }
}

// WithDistance makes a scramble whose shortest solution is proven to have exactly so
// many moves. The choice among such boards is uniform only up to nine cells.
func WithDistance(moves int) Option { return WithDistances(moves, moves) }

// WithUnsolvable makes a scramble that cannot reach the goal.
func WithUnsolvable() Option { return func(c *config) { c.scramble.kind = impossible } }

// Scramble returns a random board that can reach the goal, each as likely as any
// other, unless [WithWalk], [WithDistance] or [WithUnsolvable] says otherwise. It is
// the first board that [Solver.Scrambles] would yield.
func Scramble(ctx context.Context, width, height int, options ...Option) (Board, error) {
	s, err := sharedSolver(options)
	if err != nil {
		return Board{}, err
	}
	for b, err := range s.Scrambles(ctx, width, height, 1) {
		return b, err
	}
	return Board{}, ctx.Err()
}

// Scrambles yields so many boards as [Scramble] makes, using all the Solver's threads,
// and ends at the first error. A [*LimitError] means that a board at the distance
// asked for was not found in the time, which is for each board.
func (s *Solver) Scrambles(ctx context.Context, width, height, count int, options ...Option) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		m, err := s.mixerFor(width, height, options)
		switch {
		case err != nil || count <= 0:
		case m.scramble.unique || m.scramble.excluded != nil:
			err = m.sift(ctx, count, func(b Board) bool { return yield(b, nil) })
		default:
			m.draws(ctx, count)(yield)
		}
		if err != nil {
			yield(Board{}, err)
		}
	}
}

// maxDraws is as good as endless.
const maxDraws = math.MaxInt

// draws yields the first boards of the seed, and ends at the first error.
func (m *mixer) draws(ctx context.Context, count int) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		made := 0
		for e := range (ordered.Mapper[int, Entry]{
			Workers: m.local.Cores.Size(), Capacity: listCells,
			Weight: func(int) int { return m.target.board.Cells() },
			Do: func(ctx context.Context, i int, _ func() int) (e Entry) {
				e.Board, e.Err = m.board(ctx, i)
				return e
			},
		}).Map(ctx, ordered.Count(count)) {
			if made++; !yield(e.Board, e.Err) || e.Err != nil {
				return
			}
		}
		if made < count {
			yield(Board{}, ctx.Err())
		}
	}
}

// mixer makes the scrambles of one request.
type mixer struct {
	*Solver
	config
	target *target
	pools  [][]Board        // every board at each of the distances, if they are few
	listed func() [][]Board // the same from distance 0, for a climb that stalls; nil if they are too many
}

func (s *Solver) mixerFor(width, height int, options []Option) (*mixer, error) {
	c, err := s.configure(options)
	if err != nil {
		return nil, err
	}
	goal, err := c.goal.Board(width, height)
	if err != nil {
		return nil, err
	}
	if slices.Contains(goal.Tiles(), Wildcard) {
		return nil, errors.New("a goal with wildcards does not say which tiles to scramble; give them labels")
	}
	if c.goal = GoalOf(goal); !c.scramble.seeded {
		c.scramble.seed = rand.Uint64()
	}
	m := &mixer{Solver: s, config: c}
	if m.target, err = c.goal.resolve(goal); err != nil {
		return nil, err
	}
	switch moves := c.scramble.moves; {
	case c.scramble.kind == impossible && !goal.ordinary():
		return nil, errors.New("unsolvable boards can be made only with one gap, no walls, and tiles that all differ")
	case c.scramble.kind == impossible && goal.Cells() < 3:
		return nil, errors.New("with one tile every board is solvable; use a bigger size")
	case c.scramble.kind == impossible || c.scramble.kind == uniform:
	case moves < 0 || moves > maxWalk:
		return nil, fmt.Errorf("%d moves cannot be made; use 0 to %d", moves, maxWalk)
	case c.scramble.kind == distant && (c.scramble.span < 0 || c.scramble.span > maxWalk):
		return nil, fmt.Errorf("there are no distances from %d to %d; give the smaller first", moves, moves+c.scramble.span)
	case c.scramble.kind == distant:
		return m, m.survey()
	}
	return m, nil
}

// board returns the scramble with a number. Each has a generator of its own, so that
// neither the threads nor the count can change it.
func (m *mixer) board(ctx context.Context, i int) (Board, error) {
	rng := rand.New(rand.NewPCG(spread(m.scramble.seed), spread(uint64(i)^spread(m.scramble.seed))))
	goal := m.target.board
	switch m.scramble.kind {
	case walked:
		return wander(goal, m.scramble.moves, rng, nil), nil
	case distant:
		return m.atDistance(ctx, i%(m.scramble.span+1), rng)
	case uniform, impossible:
	}
	if !goal.ordinary() {
		return m.target.shuffle(rng), nil
	}
	p := grid.Random(goal.shape(), goal.Gaps()[0], rng)
	for m.scramble.kind == impossible && p.Solvable() {
		if p.IsLine() {
			rng.Shuffle(len(p.Tiles), func(i, j int) { p.Tiles[i], p.Tiles[j] = p.Tiles[j], p.Tiles[i] })
			p.Gap = slices.Index(p.Tiles, uint16(p.Home))
		} else {
			p.SwapFirstTiles()
		}
	}
	return m.target.boardOf(p), nil
}

// spread is the finaliser of SplitMix64. It makes near numbers into unrelated seeds.
func spread(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// wander makes random single-tile moves. Where it can, it keeps to those that prefer
// likes, if that is not nil, and does not undo the last.
func wander(b Board, moves int, rng *rand.Rand, prefer func(m Move, code uint16) bool) Board {
	codes, gaps, offsets := b.appendCodes(nil), b.Gaps(), b.shape().Offsets()
	undo := Move{Cell: -1}
	for range moves {
		choices := b.movesInto(gaps, Single, func(cell int) uint16 { return codes[cell] })
		if len(choices) == 0 {
			break
		}
		choices = narrow(choices, func(m Move) bool { return m != undo })
		if prefer != nil {
			choices = narrow(choices, func(m Move) bool { return prefer(m, codes[m.Cell]) })
		}
		m := choices[rng.IntN(len(choices))]
		undo = Move{m.Cell + offsets[m.Dir], m.Dir.Opposite()}
		codes[undo.Cell], codes[m.Cell] = codes[m.Cell], codes[undo.Cell]
		gaps[slices.Index(gaps, undo.Cell)] = m.Cell
	}
	return b.with(codes)
}

// narrow returns the moves that keep likes, or all of them if it likes none.
func narrow(moves []Move, keep func(Move) bool) []Move {
	if !slices.ContainsFunc(moves, keep) {
		return moves
	}
	return slices.DeleteFunc(moves, func(m Move) bool { return !keep(m) })
}

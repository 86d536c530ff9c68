package slide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/tiles/board"
	"github.com/slide/slide/internal/tiles/census"
	"github.com/slide/slide/internal/tiles/explore"
	"github.com/slide/slide/internal/tiles/grid"
)

// Census is the number of boards at each distance from a goal.
type Census struct {
	Goal   Board
	Metric Metric
	// Counts has the number at each distance, from 0.
	Counts []int64
	// Complete says that no board is further away.
	Complete bool
	// Hardest has up to a hundred of the boards at the last distance.
	Hardest []Board
}

// keptHardest is the most boards that Census.Hardest holds.
const keptHardest = 100

// Total returns the number of boards counted.
func (c Census) Total() (total int64) {
	for _, n := range c.Counts {
		total += n
	}
	return total
}

// Mean returns the mean distance of the boards counted.
func (c Census) Mean() (mean float64) {
	for distance, n := range c.Counts {
		mean += float64(distance) * float64(n)
	}
	return mean / float64(c.Total())
}

// WithDepth ends a [Solver.Census] at so many moves from the goal, which lets it count the
// first layers of any size.
func WithDepth(moves int) Option { return func(c *config) { c.depth = new(max(0, moves)) } }

// Census searches back from the goal through every board of a size, on all the Solver's
// threads and with two bits a board, or three in the [Multi] metric. It has no time limit but
// the context's. If the boards cannot fit in memory it returns a [*LimitError] at once, unless
// [WithDepth] is given. The layers that were finished come with any error.
//
// Its [Progress] has the boards counted so far in Best.Nodes, and in Built their share of
// those that one gap and distinct tiles would give.
func (s *Solver) Census(ctx context.Context, width, height int, options ...Option) (Census, error) {
	c := s.with(options)
	goal, err := c.goalOfSize(width, height)
	if err != nil {
		return Census{}, err
	}
	if goal.HasTile(Wildcard) {
		return Census{}, errors.New("a census needs one board to start from; give the goal's wildcards labels")
	}
	result := Census{Goal: Board{goal}, Metric: c.metric}
	depth, shape, memory := *cmp.Or(c.depth, new(math.MaxInt)), goal.Shape(), s.local.Memory
	progress := func(boards int64) {
		if c.progress != nil {
			c.progress(Progress{Best: Solution{Nodes: boards}, Built: float64(boards) / census.Boards(shape)})
		}
	}
	// Bitmaps of all the boards pay only if they are small, or the search goes deep enough to fill much of them.
	bytes, ranked := census.Bytes(shape, c.multi()), goal.Ordinary() && !shape.IsLine()
	switch {
	case ranked && bytes <= float64(memory.Free()) && (depth > 24 || bytes < 1e8) && memory.Reserve(int64(bytes)):
		defer memory.Release(int64(bytes))
		err = result.countInBitmaps(ctx, s.local.Cores, depth, progress)
	case ranked && c.depth == nil:
		need := "more memory than there is"
		if !math.IsInf(bytes, 1) {
			need = fmt.Sprintf("%s of memory for its %.2g boards", mem.Format(bytes), census.Boards(shape))
		}
		reason := fmt.Sprintf("a census of %v needs %s, and %s is allowed", shape, need, mem.Format(float64(memory.Limit())))
		err = option.Errorf("%w; {WithDepth} counts just the first layers", &LimitError{Reason: reason})
	default:
		err = result.countInSets(ctx, memory, depth, progress)
	}
	return result, err
}

func (c *Census) countInBitmaps(ctx context.Context, cores *budget.Pool, depth int, progress func(int64)) error {
	t, err := GoalOf(c.Goal).inner.Target(c.Goal.inner)
	if err != nil {
		return err
	}
	cores.Enter()
	defer cores.Leave()
	shape, home := t.Board.Shape(), t.Board.Gap()
	turn := grid.Canonical(shape, home)
	r, err := census.Take(ctx, cores, turn.Shape(shape), turn.Cell(shape, home), c.Metric == Multi, depth, keptHardest, progress)
	c.Counts = r.Counts
	c.Complete = float64(c.Total()) == census.Boards(shape)
	c.Hardest = convert(r.Hardest, func(p grid.Puzzle) Board { return Board{t.BoardOf(p.Map(turn.Inverse()))} })
	return err
}

func (c *Census) countInSets(ctx context.Context, memory *budget.Memory, depth int, progress func(int64)) error {
	var last []board.Board
	err := explore.Layers(ctx, c.Goal.inner, c.Metric == Multi, memory, func(distance int, layer []board.Board) bool {
		c.Counts, last = append(c.Counts, int64(len(layer))), layer
		progress(c.Total())
		return distance < depth
	})
	if err := publicError(err, false); isLimit(err) {
		return option.Errorf("%w, or give a smaller {WithDepth}", err)
	} else if err != nil {
		return err
	}
	c.Complete = len(c.Counts) <= depth
	byKey := func(kept Board, key string) int { return strings.Compare(kept.inner.Key(), key) }
	for _, b := range last { // keep those whose keys sort first, without sorting the whole layer
		if at, _ := slices.BinarySearchFunc(c.Hardest, b.Key(), byKey); at < keptHardest {
			c.Hardest = slices.Insert(c.Hardest[:min(len(c.Hardest), keptHardest-1)], at, Board{b})
		}
	}
	return nil
}

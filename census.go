package slide

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/tiles/census"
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

const keptHardest = 100

// Total returns the number of boards counted.
func (c Census) Total() (total int64) {
	for _, n := range c.Counts {
		total += n
	}
	return total
}

// Mean returns their mean distance.
func (c Census) Mean() (mean float64) {
	for distance, n := range c.Counts {
		mean += float64(distance) * float64(n)
	}
	return mean / float64(c.Total())
}

// WithDepth ends a [Solver.Census] at so many moves from the goal, which lets it count the
// first layers of any size.
func WithDepth(moves int) Option { return func(c *config) { c.depth = max(0, moves) + 1 } }

// Census searches back from the goal through every board of a size, on all the Solver's
// threads and with two bits a board, or three in the [Multi] metric. It has no time limit but
// the context's. If the boards cannot fit in memory it returns a [*LimitError] at once, unless
// [WithDepth] is given. The layers that were finished come with any error.
//
// Its [Progress] has the boards counted so far in Best.Nodes, and in Built their share of
// those that one gap and distinct tiles would give.
func (s *Solver) Census(ctx context.Context, width, height int, options ...Option) (Census, error) {
	c, err := s.configure(options)
	if err != nil {
		return Census{}, err
	}
	goal, err := c.goal.Board(width, height)
	if err != nil {
		return Census{}, err
	}
	if slices.Contains(goal.Tiles(), Wildcard) {
		return Census{}, errors.New("a census needs one board to start from; give the goal's wildcards labels")
	}
	depth, shape, memory := math.MaxInt, goal.shape(), s.local.Memory
	if c.depth > 0 {
		depth = c.depth - 1
	}
	progress := func(boards int64) {
		if c.progress != nil {
			c.progress(Progress{Best: Solution{Nodes: boards}, Built: float64(boards) / census.Boards(shape)})
		}
	}
	// Bitmaps pay only if the search will fill a fair part of them.
	bytes := census.Bytes(shape, c.metric == Multi)
	switch dense := goal.ordinary() && !shape.IsLine(); {
	case dense && bytes <= float64(memory.Free()) && (depth > 24 || bytes < 1e8) && memory.Reserve(int64(bytes)):
		defer memory.Release(int64(bytes))
		return s.denseCensus(ctx, goal, c.metric, depth, progress)
	case dense && c.depth == 0:
		need := "more memory than there is"
		if !math.IsInf(bytes, 1) {
			need = fmt.Sprintf("%s of memory for its %.2g boards", mem.Format(bytes), census.Boards(shape))
		}
		limit := &LimitError{Reason: fmt.Sprintf("a census of %v needs %s, and %s is allowed", shape, need, mem.Format(float64(memory.Limit())))}
		return Census{Goal: goal, Metric: c.metric}, option.Errorf("%w; {WithDepth} counts just the first layers", limit)
	}
	return s.sparseCensus(ctx, goal, c.metric, depth, progress)
}

func (s *Solver) denseCensus(ctx context.Context, goal Board, metric Metric, depth int, progress func(int64)) (Census, error) {
	t, err := GoalOf(goal).resolve(goal)
	if err != nil {
		return Census{}, err
	}
	cores, home := s.local.Cores, goal.Gaps()[0]
	cores.Enter()
	defer cores.Leave()
	m := grid.Canonical(goal.shape(), home)
	r, err := census.Take(ctx, cores, m.Shape(goal.shape()), m.Cell(goal.shape(), home), metric == Multi, depth, keptHardest, progress)
	c := Census{Goal: goal, Metric: metric, Counts: r.Counts}
	c.Complete = float64(c.Total()) == census.Boards(goal.shape())
	for _, p := range r.Hardest {
		c.Hardest = append(c.Hardest, t.boardOf(p.Map(m.Inverse())))
	}
	return c, err
}

// sparseCensus keeps boards in sets.
func (s *Solver) sparseCensus(ctx context.Context, goal Board, metric Metric, depth int, progress func(int64)) (Census, error) {
	c := Census{Goal: goal, Metric: metric}
	var last []Board
	err := s.layers(ctx, goal, metric, func(distance int, layer []Board) bool {
		c.Counts, last = append(c.Counts, int64(len(layer))), layer
		progress(c.Total())
		return distance < depth
	})
	if _, limited := errors.AsType[*LimitError](err); limited {
		return c, option.Errorf("%w, or give a smaller {WithDepth}", err)
	} else if err != nil {
		return c, err
	}
	c.Complete = len(c.Counts) <= depth
	for _, b := range last { // the least few
		if at, _ := slices.BinarySearchFunc(c.Hardest, b, func(x, y Board) int { return strings.Compare(x.cells, y.cells) }); at < keptHardest {
			c.Hardest = slices.Insert(c.Hardest[:min(len(c.Hardest), keptHardest-1)], at, b)
		}
	}
	return c, nil
}

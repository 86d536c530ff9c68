package main

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// A counter judges partitions by the nodes of one iteration of IDA* on each board. The iteration
// is the same for all candidates, and has no solution, so its count does not depend on the order
// of the search.
type counter struct {
	goal      goal
	cores     *budget.Pool
	automaton *prune.Automaton
	boards    []grid.Puzzle
	limits    []int        // the limit of each board's iteration
	recent    []builtTable // the most recently used comes last
}

type builtTable struct {
	*pdb.Table
	allocation *mem.Allocation
}

const (
	// keptTables is how many tables stay in memory: at least as many as a heuristic can have.
	keptTables = 48
	// automatonSteps is the length of the longest redundant paths that are pruned.
	automatonSteps = 10
)

func newCounter(ctx context.Context, g goal, boards []grid.Puzzle) (*counter, error) {
	automaton, err := prune.Build(ctx, g.Shape, automatonSteps)
	cores := budget.NewPool(runtime.GOMAXPROCS(0) - 1) // the caller has a core of its own
	return &counter{goal: g, cores: cores, automaton: automaton, boards: boards, limits: make([]int, len(boards))}, err
}

func (c *counter) table(ctx context.Context, tiles uint32) (*pdb.Table, error) {
	if i := slices.IndexFunc(c.recent, func(t builtTable) bool { return t.Tiles == tiles }); i >= 0 {
		t := c.recent[i]
		c.recent = append(slices.Delete(c.recent, i, i+1), t)
		return t.Table, nil
	}
	if len(c.recent) == keptTables {
		c.recent[0].allocation.Free()
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	p := pdb.New(c.goal.Shape, tiles, c.goal.home)
	allocation, err := p.Build(ctx, c.cores, func(float64) {})
	if err != nil {
		return nil, err
	}
	table, err := pdb.NewTable(p, allocation.Bytes)
	if err != nil {
		return nil, err
	}
	c.recent = append(c.recent, builtTable{table, allocation})
	return table, nil
}

// eachBoard calls do, side by side, with a search of each board over some partitions together.
func (c *counter) eachBoard(ctx context.Context, partitions []partition, do func(board int, s *idastar.Search)) error {
	tables := make([][]*pdb.Table, len(partitions))
	for i, p := range partitions {
		for _, tiles := range p {
			table, err := c.table(ctx, tiles)
			if err != nil {
				return err
			}
			tables[i] = append(tables[i], table)
		}
	}
	t := idastar.Tables{Heuristic: kernel.NewHeuristic(c.goal.Shape, c.goal.home, tables), Automaton: c.automaton}
	errs := make([]error, len(c.boards))
	c.cores.For(len(c.boards), func(i int) {
		s, err := idastar.NewSearch(t, c.boards[i])
		errs[i] = err
		if err == nil {
			do(i, s)
		}
	})
	return errors.Join(errs...)
}

// iterate runs one whole iteration on one core, and reports whether it has a solution.
func iterate(s *idastar.Search, limit int) bool {
	s.Begin(limit)
	return s.Run(budget.NewPool(0), func() bool { return false }) == idastar.Found
}

// calibrate chooses each board's iteration: the first by which a search over some partitions has made sample
// nodes, or else the last that has no solution.
func (c *counter) calibrate(ctx context.Context, partitions []partition, sample int64) error {
	return c.eachBoard(ctx, partitions, func(i int, s *idastar.Search) {
		c.limits[i] = s.Bound() - 2
		for s.Nodes() < sample && !iterate(s, c.limits[i]+2) {
			c.limits[i] += 2
		}
	})
}

// count returns the nodes that some partitions together leave in each board's iteration.
func (c *counter) count(ctx context.Context, partitions []partition) ([]int64, error) {
	nodes := make([]int64, len(c.boards))
	err := c.eachBoard(ctx, partitions, func(i int, s *idastar.Search) {
		if s.Bound() <= c.limits[i] {
			iterate(s, c.limits[i])
		}
		nodes[i] = s.Nodes()
	})
	return nodes, err
}

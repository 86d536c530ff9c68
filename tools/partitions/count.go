package main

import (
	"context"
	"log"
	"runtime"
	"slices"
	"sync/atomic"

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

// must ends the program on an error. The flags have been checked, so that can only be a lack of memory.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func newCounter(g goal, boards []grid.Puzzle) *counter {
	automaton := must(prune.Build(context.Background(), g.Shape, automatonSteps))
	cores := budget.NewPool(runtime.GOMAXPROCS(0) - 1) // the caller has a core of its own
	return &counter{goal: g, cores: cores, automaton: automaton, boards: boards, limits: make([]int, len(boards))}
}

func (c *counter) table(tiles uint32) *pdb.Table {
	if i := slices.IndexFunc(c.recent, func(t builtTable) bool { return t.Tiles == tiles }); i >= 0 {
		t := c.recent[i]
		c.recent = append(slices.Delete(c.recent, i, i+1), t)
		return t.Table
	}
	if len(c.recent) == keptTables {
		c.recent[0].allocation.Free()
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	p := pdb.New(c.goal.Shape, tiles, c.goal.home)
	allocation := must(p.Build(context.Background(), c.cores, func(float64) {}))
	table := must(pdb.NewTable(p, allocation.Bytes))
	c.recent = append(c.recent, builtTable{table, allocation})
	return table
}

// eachBoard calls do, side by side, with a search of each board over some partitions together.
func (c *counter) eachBoard(partitions []partition, do func(board int, s *idastar.Search)) {
	tables := make([][]*pdb.Table, len(partitions))
	for i, p := range partitions {
		for _, tiles := range p {
			tables[i] = append(tables[i], c.table(tiles))
		}
	}
	t := idastar.Tables{Heuristic: kernel.NewHeuristic(c.goal.Shape, c.goal.home, tables), Automaton: c.automaton}
	c.cores.For(len(c.boards), func(i int) { do(i, must(idastar.NewSearch(t, c.boards[i]))) })
}

// iterate runs one whole iteration on one core, and reports whether it has a solution.
func iterate(s *idastar.Search, limit int) bool {
	s.Begin(limit)
	return s.Run(budget.NewPool(0), func() bool { return false }) == idastar.Found
}

// calibrate chooses each board's iteration: the first by which a search over some partitions has made sample
// nodes, or else the last that has no solution.
func (c *counter) calibrate(partitions []partition, sample int64) {
	c.eachBoard(partitions, func(i int, s *idastar.Search) {
		c.limits[i] = s.Bound() - 2
		for s.Nodes() < sample && !iterate(s, c.limits[i]+2) {
			c.limits[i] += 2
		}
	})
}

// count returns the nodes that some partitions together leave in all the boards' iterations.
func (c *counter) count(partitions []partition) int64 {
	var nodes atomic.Int64
	c.eachBoard(partitions, func(i int, s *idastar.Search) {
		if s.Bound() <= c.limits[i] {
			iterate(s, c.limits[i])
		}
		nodes.Add(s.Nodes())
	})
	return nodes.Load()
}

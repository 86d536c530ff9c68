package tables

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// This file brings a tier's tables into memory, from the store or by building them.

// missing returns the tier's patterns that are not in memory.
func (t *Tiers) missing(step tier) (patterns []pdb.Pattern) {
	for _, p := range step.patterns() {
		if _, ok := t.loaded.Load(p); !ok {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// coldStart is added to the cost of a 5x5 goal's first tables under WebAssembly, where code is slow until it has run
// for a while. They would otherwise take all of a search that has a fifth of a second, and such a search proves little.
const coldStart = 40 * time.Millisecond

// cost returns the time that one core would take to complete a tier.
func (t *Tiers) cost(step tier) (cost time.Duration) {
	var numbering time.Duration // to number the rows, which is done once for each size of pattern
	for _, p := range t.missing(step) {
		numbering = max(numbering, time.Duration(p.EstimateRows())*30)
		if t.cache.Has(patternName(p)) {
			cost += loadTime(p)
		} else {
			cost += buildTime(p)
		}
	}
	if !t.cache.Has(step.automaton.name()) {
		cost += step.automaton.buildTime()
	}
	if runtime.GOARCH == "wasm" && t.Cells() > 16 && t.Best() == nil {
		cost += coldStart
	}
	return onThisPlatform(cost + numbering)
}

// overhead returns the memory that a tier keeps besides its tables: its automaton, and an
// index for each size of pattern that is new.
func (t *Tiers) overhead(step tier) int64 {
	bytes, sizes := prune.AutomatonBytes(step.automaton.box, step.automaton.length), map[int]bool{}
	for _, p := range t.missing(step) {
		if !sizes[p.Len()] {
			bytes, sizes[p.Len()] = bytes+p.IndexBytes(), true
		}
	}
	return bytes
}

// need returns the most memory that completing a tier would take at once.
func (t *Tiers) need(step tier) int64 {
	kept, passing := t.overhead(step), int64(0)
	for _, p := range t.missing(step) {
		kept += p.EstimateBytes()
		if !t.cache.Has(patternName(p)) {
			passing = max(passing, p.ScratchBytes())
		}
	}
	if !t.cache.Has(step.automaton.name()) {
		return max(kept+passing, step.automaton.buildBytes())
	}
	return kept + passing
}

// assemble loads or builds the tables that a tier lacks, and returns its Set. Whatever tables it finishes are
// kept, even if it fails.
func (t *Tiers) assemble(ctx context.Context, step tier, w Watcher) (_ *Set, err error) {
	if !t.cache.resources.Memory.MakeRoom(t.need(step)) {
		return nil, budget.ErrMemory
	}
	automaton, err := t.automaton(ctx, step.automaton, w)
	if err != nil {
		return nil, err
	}
	overhead := t.overhead(step)
	if err := t.reserve(overhead); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil { // the next try reserves it again
			t.bytes.Add(-overhead)
			t.cache.resources.Memory.Release(overhead)
		}
	}()
	// Loads go side by side. Builds go one at a time, each on every core, so that
	// only one needs working memory.
	cached := t.missing(step)
	t.cache.resources.Cores.For(len(cached), func(i int) {
		if data, release, err := t.cache.Load(ctx, patternName(cached[i])); err == nil {
			_ = t.keep(ctx, cached[i], data, release) // what fails is still missing below
		}
	})
	for _, p := range t.missing(step) {
		keep := func(data []byte, release func()) error { return t.keep(ctx, p, data, release) }
		if err := t.build(ctx, p, w, keep); err != nil {
			return nil, err
		}
	}
	partitions := make([][]*pdb.Table, len(step.all()))
	for i, partition := range step.all() {
		for _, p := range partition {
			table, _ := t.loaded.Load(p)
			partitions[i] = append(partitions[i], table.(*pdb.Table))
		}
	}
	if t.Multi {
		return &Set{tier: step, Pushes: pdb.NewPushHeuristic([2]*pdb.Table(partitions[0]), kernel.Frames(t.Shape, t.Home))}, nil
	}
	if step.frames != nil {
		set := &Set{tier: step}
		for i, frame := range step.frames {
			set.Candidates = append(set.Candidates, kernel.Layer{Frame: frame, Partition: partitions[i]})
		}
		set.Heuristic = kernel.Combine(t.Shape, step.home, set.Candidates[:len(step.partitions)])
		return set, nil
	}
	heuristic := kernel.NewHeuristic(t.Shape, t.Home, partitions[:len(step.partitions)])
	return &Set{
		tier:       step,
		Tables:     idastar.Tables{Heuristic: heuristic, Automaton: automaton},
		Candidates: kernel.Layers(t.Shape, t.Home, partitions),
	}, nil
}

// reserve takes memory that is released only when the goal's tables are evicted.
func (t *Tiers) reserve(bytes int64) error {
	if !t.cache.resources.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	t.bytes.Add(bytes)
	return nil
}

// keep wraps a table's data and adds it to those loaded. It has release called when the table becomes garbage, or
// at once if it fails.
func (t *Tiers) keep(ctx context.Context, p pdb.Pattern, data []byte, release func()) error {
	var table *pdb.Table
	err := p.Prepare(ctx)
	if err == nil {
		table, err = pdb.NewTable(p, data)
	}
	if err == nil {
		err = t.reserve(int64(len(data)))
	}
	if err != nil {
		release()
		return err
	}
	runtime.AddCleanup(table, func(release func()) { release() }, release)
	t.loaded.Store(p, table)
	return nil
}

func (t *Tiers) build(ctx context.Context, p pdb.Pattern, w Watcher, keep func(data []byte, release func()) error) error {
	name := patternName(p)
	return t.cache.fetch(ctx, name, p.EstimateBytes()+p.ScratchBytes(), w, keep, func() ([]byte, func(), error) {
		allocation, err := p.Build(ctx, t.cache.resources.Cores, func(done float64) { w.Building(name, done) })
		if err != nil {
			return nil, nil, err
		}
		return allocation.Bytes, allocation.Free, nil
	})
}

func (t *Tiers) automaton(ctx context.Context, spec automatonSpec, w Watcher) (automaton *prune.Automaton, err error) {
	if spec.length == 0 {
		return prune.Everything(), nil
	}
	keep := func(data []byte, release func()) (err error) {
		defer release()
		automaton, err = prune.FromBytes(data)
		return err
	}
	if data, release, err := t.cache.Load(ctx, spec.name()); err == nil && keep(data, release) == nil {
		return automaton, nil
	}
	err = t.cache.fetch(ctx, spec.name(), spec.buildBytes(), w, keep, func() ([]byte, func(), error) {
		w.Building(spec.name(), 0)
		built, err := prune.Build(ctx, spec.box, spec.length)
		if err != nil {
			return nil, nil, err
		}
		w.Building(spec.name(), 1)
		return built.Bytes(), func() {}, nil
	})
	return automaton, err
}

// fetch builds a table, saves it, and passes it to keep. The build needs the given bytes of memory. If another
// process is building the same table, fetch waits and loads that instead.
func (c *Cache) fetch(ctx context.Context, name string, bytes int64, w Watcher,
	keep func(data []byte, release func()) error, build func() (data []byte, release func(), err error),
) error {
	unlock, err := c.Lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	data, release, err := c.Load(ctx, name)
	if err == nil {
		err = keep(data, release)
	}
	if err == nil || errors.Is(err, budget.ErrMemory) || ctx.Err() != nil {
		return err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		w.Note(fmt.Sprintf("rebuilding table %s (%v)", name, err))
	}
	if !c.resources.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	data, release, err = build()
	c.resources.Memory.Release(bytes)
	if err != nil {
		return err
	}
	if err := c.Save(ctx, name, data); err != nil && ctx.Err() == nil && c.String() != "" {
		w.Note(fmt.Sprintf("tables cannot be saved in %s (%v), so they are kept in memory; "+
			"SLIDE_CACHE names another folder", c.String(), err))
	}
	return keep(data, release)
}

// ShortAutomaton returns an automaton that takes no time to build.
var ShortAutomaton = sync.OnceValue(func() *prune.Automaton {
	automaton, _ := prune.Build(context.Background(), grid.Shape{W: 4, H: 4}, 6) // it fails only if interrupted
	return automaton
})

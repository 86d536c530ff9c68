package plan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/kernel"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// shelf holds one goal's tables in memory, and fetches the missing ones from the
// cache or builds them.
type shelf struct {
	*Planner
	tables sync.Map     // of *pdb.Table, by pattern
	bytes  atomic.Int64 // reserved for them
}

// watcher hears how getting tables goes, on the goroutine that asked for them.
type watcher struct {
	building func(name string, done float64)
	note     func(text string)
}

func (r *run) watcher() watcher {
	return watcher{func(name string, done float64) { r.report(Event{Building: name, Built: done}) }, r.note}
}

// missing returns the tier's patterns that are not in memory.
func (s *shelf) missing(t tier) (patterns []pdb.Pattern) {
	for _, p := range t.patterns() {
		if _, ok := s.tables.Load(p); !ok {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// cost returns the time that one core would take to complete a tier.
func (s *shelf) cost(t tier) (cost time.Duration) {
	var numbering time.Duration // the rows, once for each size of pattern
	for _, p := range s.missing(t) {
		numbering = max(numbering, time.Duration(p.EstimateRows())*30)
		if s.cache.Has(patternName(p)) {
			cost += loadTime(p)
		} else {
			cost += buildTime(p)
		}
	}
	if !s.cache.Has(t.rules.name()) {
		cost += t.rules.buildTime()
	}
	return cost + numbering
}

// need returns the most memory that completing a tier would take at once.
func (s *shelf) need(t tier) int64 {
	var kept, passing int64
	for _, p := range s.missing(t) {
		if kept += p.EstimateBytes(); !s.cache.Has(patternName(p)) {
			passing = max(passing, p.ScratchBytes())
		}
	}
	if !s.cache.Has(t.rules.name()) {
		return max(kept+passing, t.rules.buildBytes())
	}
	return kept + passing
}

// assemble completes a tier. Whatever tables it finishes are kept, even if it
// fails.
func (s *shelf) assemble(ctx context.Context, g goal, t tier, w watcher) (*tables, error) {
	if !s.makeRoom(s.need(t)) {
		return nil, ErrMemory
	}
	rules, err := s.rules(ctx, t.rules, w)
	if err != nil {
		return nil, err
	}
	// Loads go side by side. Builds go one at a time, each on every core, so that
	// only one needs working memory.
	cached := s.missing(t)
	s.cores.For(len(cached), func(i int) {
		if data, release, err := s.cache.Load(ctx, patternName(cached[i])); err == nil {
			_ = s.keep(cached[i], data, release) // what fails is still missing below
		}
	})
	for _, p := range s.missing(t) {
		if err := s.build(ctx, p, w); err != nil {
			return nil, err
		}
	}
	partitions := make([][]*pdb.Table, len(t.all()))
	for i, partition := range t.all() {
		for _, p := range partition {
			table, _ := s.tables.Load(p)
			partitions[i] = append(partitions[i], table.(*pdb.Table))
		}
	}
	if g.multi {
		return &tables{gauges: pdb.PushHeuristics(partitions[0], kernel.Frames(g.Shape, g.home))}, nil
	}
	return &tables{
		Tables:     idastar.Tables{Heuristic: kernel.NewHeuristic(g.Shape, g.home, partitions[:len(t.partitions)]), Rules: rules},
		candidates: kernel.Layers(g.Shape, g.home, partitions),
	}, nil
}

// keep shelves a table's bits, and sees that they are released in the end.
func (s *shelf) keep(p pdb.Pattern, data []byte, release func()) error {
	table, err := pdb.NewTable(p, data)
	if err == nil && !s.memory.Reserve(int64(len(data))) {
		err = ErrMemory
	}
	if err != nil {
		release()
		return err
	}
	runtime.AddCleanup(table, func(release func()) { release() }, release)
	s.bytes.Add(int64(len(data)))
	s.tables.Store(p, table)
	return nil
}

func (s *shelf) build(ctx context.Context, p pdb.Pattern, w watcher) error {
	name := patternName(p)
	keep := func(data []byte, release func()) error { return s.keep(p, data, release) }
	return s.fetch(ctx, name, p.EstimateBytes()+p.ScratchBytes(), w, keep, func() ([]byte, func(), error) {
		block, err := p.Build(ctx, s.cores, func(done float64) { w.building(name, done) })
		if err != nil {
			return nil, nil, err
		}
		return block.Bytes, block.Free, nil
	})
}

func (s *shelf) rules(ctx context.Context, spec rulesSpec, w watcher) (rules *prune.Automaton, err error) {
	if spec.length == 0 {
		return prune.Everything(), nil
	}
	keep := func(data []byte, release func()) (err error) {
		defer release()
		rules, err = prune.FromBytes(data)
		return err
	}
	if data, release, err := s.cache.Load(ctx, spec.name()); err == nil && keep(data, release) == nil {
		return rules, nil
	}
	err = s.fetch(ctx, spec.name(), spec.buildBytes(), w, keep, func() ([]byte, func(), error) {
		w.building(spec.name(), 0)
		built, err := prune.Build(ctx, spec.box, spec.length)
		if err != nil {
			return nil, nil, err
		}
		w.building(spec.name(), 1)
		return built.Bytes(), func() {}, nil
	})
	return rules, err
}

// fetch builds a table that takes so many bytes to build, saves it, and gives it
// to keep. If another process is building it, fetch waits and loads that.
func (p *Planner) fetch(ctx context.Context, name string, bytes int64, w watcher,
	keep func(data []byte, release func()) error, build func() (data []byte, release func(), err error),
) error {
	unlock, err := p.cache.Lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	data, release, err := p.cache.Load(ctx, name)
	if err == nil {
		err = keep(data, release)
	}
	if err == nil || errors.Is(err, ErrMemory) || ctx.Err() != nil {
		return err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		w.note(fmt.Sprintf("rebuilding table %s (%v)", name, err))
	}
	if !p.memory.Reserve(bytes) {
		return ErrMemory
	}
	data, release, err = build()
	p.memory.Release(bytes)
	if err != nil {
		return err
	}
	if err := p.cache.Save(ctx, name, data); err != nil && ctx.Err() == nil && p.cache != "" {
		w.note(fmt.Sprintf("tables cannot be saved in %s (%v), so they are kept in memory; SLIDE_CACHE names another folder", p.cache, folder.Cause(err)))
	}
	return keep(data, release)
}

// shortRules returns an automaton that takes no time to build.
var shortRules = sync.OnceValue(func() *prune.Automaton {
	rules, _ := prune.Build(context.Background(), grid.Shape{W: 4, H: 4}, 6) // it fails only if interrupted
	return rules
})

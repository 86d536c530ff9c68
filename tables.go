package slide

import (
	"context"
	"errors"
	"fmt"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/tables"
	"github.com/slide/slide/internal/tiles/engines"
)

// Table is a file in a Solver's cache.
type Table struct {
	Name     string
	Bytes    int64
	Contents string // in a few words
}

// CacheDir returns the folder where the Solver keeps its tables, or "" if it keeps
// them only in memory.
func (s *Solver) CacheDir() string { return s.local.Tables.String() }

// Tables lists the tables in the cache.
func (s *Solver) Tables() ([]Table, error) {
	entries, err := s.local.Tables.List()
	return tablesOf(entries), err
}

// ErrNoTables is returned by [Solver.BuildTables] for a size that uses none.
var ErrNoTables = errors.New("boards of this size use no stored tables")

// BuildTables builds now, or loads, all the tables for a size, goal and metric that fit in
// the Solver's memory. Solving builds them by itself, but only as they pay off and
// fit in a board's time.
//
// If the best tables do not fit, the error is a [*LimitError].
func (s *Solver) BuildTables(ctx context.Context, width, height int, options ...Option) error {
	c, err := s.configure(options)
	if err != nil {
		return err
	}
	goal, err := c.goal.Board(width, height)
	if err != nil {
		return err
	}
	if !tables.Exist(goal.shape(), c.metric == Multi) || !goal.ordinary() {
		return ErrNoTables
	}
	var report func(engines.Event)
	if c.progress != nil {
		report = func(e engines.Event) { c.progress(Progress{Table: e.Building, Built: e.Built, Note: e.Note}) }
	}
	err = s.local.Prepare(ctx, goal.shape(), goal.Gaps()[0], engines.Request{Multi: c.metric == Multi, Report: report})
	if errors.Is(err, budget.ErrMemory) {
		return &LimitError{Reason: s.outOfMemory() + " before the best tables were built; allow more memory"}
	}
	if errors.Is(err, tables.ErrUnsaved) {
		return fmt.Errorf("%w in %s; make room there, or name another folder in SLIDE_CACHE", err, s.CacheDir())
	}
	return err
}

// VerifyTable checks one of [Solver.Tables]: its checksum, and that a sample of its
// entries agree with their neighbours. Solving checks the checksum anyway, and
// rebuilds a table that fails.
func (s *Solver) VerifyTable(ctx context.Context, name string) error {
	return s.local.Tables.Verify(ctx, name)
}

// CleanTables removes from the cache the tables whose names satisfy match, or all
// of them if match is nil, and returns those it removed. Searches that are using
// them are not disturbed.
func (s *Solver) CleanTables(match func(name string) bool) ([]Table, error) {
	entries, err := s.local.Tables.Clean(func(name string) bool { return tables.IsTable(name) && (match == nil || match(name)) })
	return tablesOf(entries), err
}

func tablesOf(entries []tables.Entry) (list []Table) {
	for _, e := range entries {
		if tables.IsTable(e.Name) {
			list = append(list, Table{e.Name, e.Bytes, tables.Describe(e.Name)})
		}
	}
	return list
}

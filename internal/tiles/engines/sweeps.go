package engines

import (
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
	"github.com/slide/slide/internal/tiles/sweep"
)

const (
	// A board no wider than sweptWidth is swept until sweptCells are left.
	sweptWidth, sweptCells = 4, 32
	// maxSweepWidth is where a wider sweep stops paying.
	maxSweepWidth = 1 << 19
	// shareRest is the share of a sweep's slice that is kept for solving the last cells, which the sweep leaves.
	shareRest = 0.15
)

// sweeps is the improver that solves a board a line at a time.
type sweeps struct {
	*run
	box   grid.Box // holds every tile that is out of place
	count int
	last  int // the length of its last solution
}

func (r *run) sweeps() engine { return r.attempts((&sweeps{run: r, box: r.puzzle.Disorder()}).Improve) }

// Improve makes one sweep, as wide as fits in a slice.
func (s *sweeps) Improve(slice time.Duration) error {
	// If a beam over the whole board has drawn well ahead of the sweeps, it will also make better use of more
	// time.
	if s.Length < s.last-s.last/16 {
		return schedule.ErrDone
	}
	slice, err := s.beforeReducing(slice)
	if slice <= 0 {
		return err
	}
	reduction, err := s.sweep(s.puzzle.Crop(s.box), budget.Scale(slice, 0.97-shareRest))
	if err != nil {
		return err
	}
	if reduction.Rest.Cells() <= sweptCells {
		restSlice := min(budget.Scale(slice, shareRest), s.Left()*3/4)
		result, err := s.part(reduction.Rest, restSlice, Request{Multi: s.request.Multi}, func(grid.Path) {})
		if err != nil && s.Counted() {
			return err
		}
		reduction.Play(result.Path)
	}
	if err := s.complete(reduction); err != nil {
		return err
	}
	s.last = reduction.Path.Moves(s.request.Multi)
	s.offer(reduction.Path)
	return nil
}

// sweep runs one sweep on the idle cores, as wide as a slice of time and the free memory allow.
func (s *sweeps) sweep(p grid.Puzzle, slice time.Duration) (reduction *reduce.Reduction, err error) {
	s.count++
	w := sweep.Sweep{Cores: s.Cores, Variants: 1, Multi: s.request.Multi, Seed: s.count}
	w.MaxWidth = int(min(maxSweepWidth, slice/sweepNode/100+1))
	if !s.Counted() {
		w.Variants = min(8, 1+s.Cores.Idle())
		w.MaxWidth = int(min(int64(w.MaxWidth), s.Memory.Free()/2/int64(w.Variants)/sweep.Bytes(grid.Shape{}, 1)))
	}
	w.Afford, w.Stop = s.pace(slice, sweepNode, w.Variants)
	bytes := int64(w.Variants) * sweep.Bytes(p.Shape, w.MaxWidth)
	err = s.holding(bytes, sweepNode, &w.Nodes, func() { reduction = w.Run(p, sweptCells) })
	return reduction, err
}

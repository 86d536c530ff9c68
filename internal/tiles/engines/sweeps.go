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
	// shareRest is the share of a sweep's slice that the cells it leaves may have.
	shareRest = 0.15
)

// sweeps is the improver that solves a board a line at a time.
type sweeps struct {
	*run
	box   grid.Box // all the disorder is inside
	count int
	last  int // the length of its last solution
}

func (r *run) sweeps() engine { return attempts((&sweeps{run: r, box: r.puzzle.Disorder()}).Improve) }

// Improve makes one sweep, as wide as fits in a slice.
func (s *sweeps) Improve(slice time.Duration) error {
	defer s.Account(s.Now(), 0, 0)
	if s.Length < s.last-s.last/16 { // the beam over the whole board has drawn ahead, and gains more by time
		return schedule.ErrDone
	}
	slice, err := s.beforeReducing(slice)
	if slice <= 0 {
		return err
	}
	p := s.puzzle.Crop(s.box)
	var reduction *reduce.Reduction
	s.count++
	err = s.runSweep(p.Shape, s.count, budget.Scale(slice, 0.97-shareRest), sweepNode, func(w *sweep.Sweep) { reduction = w.Run(p, sweptCells) })
	if err != nil {
		return err
	}
	if reduction.Rest.Cells() <= sweptCells {
		result, err := s.part(reduction.Rest, min(budget.Scale(slice, shareRest), s.Left()*3/4), Request{Multi: s.request.Multi}, func(grid.Path) {})
		if err != nil && s.Counted() {
			return err
		}
		reduction.Play(result.Path)
	}
	if err := s.complete(reduction); err != nil {
		return err
	}
	s.last = Length(reduction.Path, s.request.Multi)
	s.offer(reduction.Path)
	return nil
}

// runSweep gives a sweep of some shape a slice of time, the idle cores, and the memory to match.
func (r *run) runSweep(s grid.Shape, seed int, slice, price time.Duration, do func(*sweep.Sweep)) error {
	w := sweep.Sweep{Cores: r.Cores, Variants: 1, Multi: r.request.Multi, Seed: seed}
	w.MaxWidth = int(min(maxSweepWidth, slice/price/100+1))
	if !r.Counted() {
		w.Variants = min(8, 1+r.Cores.Idle())
		w.MaxWidth = int(min(int64(w.MaxWidth), r.Memory.Free()/2/int64(w.Variants)/sweep.Bytes(grid.Shape{}, 1)))
	}
	w.Afford, w.Stop = r.pace(slice, price, w.Variants)
	bytes := int64(w.Variants) * sweep.Bytes(s, w.MaxWidth)
	if !r.Memory.Reserve(bytes) {
		return budget.ErrMemory
	}
	defer r.Memory.Release(bytes)
	do(&w)
	r.Nodes += w.Nodes
	r.Charge(time.Duration(w.Nodes+1) * price)
	return nil
}

package blocksearch

import (
	"errors"
	"runtime"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
)

// Run is what the engines report to.
type Run = schedule.Run[[]Move]

type engine = schedule.Engine[[]Move]

// A Deadlock ends a run on a puzzle that has no solution.
type Deadlock struct {
	// Positions counts those that can be reached, mirror images apart, or is 0 if they were not counted.
	Positions int64
	// Pieces, if any, could not reach the goal even if the others were taken away.
	Pieces []int
}

func (*Deadlock) Error() string { return "no goal can be reached" }

// opening is about how many children breadth-first search may make before any other engine starts.
// That settles a crowded little board soonest, and with the same solution every time.
const opening = 1 << 21

// Solve gives a puzzle to the engines until the run is over, and returns nil. If they can go no further
// before that, it returns a *Deadlock or budget.ErrMemory; or, if the budget ends before they can
// start, ErrInterrupted. The run's Nodes count the positions that were seen.
func Solve(run *Run, p Puzzle, metric Metric) error {
	a := account{budget: &run.Budget}
	defer a.release()
	m, err := compile(p, together, &a)
	if err != nil {
		return err
	}
	bfs, err := sizeFor(m).prover(run, m, metric, &a)
	if err != nil {
		return err
	}
	defer bfs.release()

	err = bfs.open()
	if _, dead := errors.AsType[*Deadlock](err); dead {
		return err
	} else if run.Over() {
		return nil
	}
	refiner := newTask(run, func(t *task) error { return refine(t, p, metric) })
	defer refiner.stop()
	aside := &Run{Budget: run.Budget}
	improve := func(t *task) error { return sizeFor(m).improve(t, m, metric) }
	improver := newTask(aside, improve)
	defer improver.stop()
	engines := []engine{{Work: refiner.Continue, Proves: true}, {Work: improver.Continue, Aside: aside}}
	if err == nil { // or it has run out of memory
		engines = append(engines, engine{Work: bfs.Continue, Proves: true})
	}
	err = run.Work(0, engines...)
	if run.Solved || run.Counted() || !errors.Is(err, budget.ErrMemory) {
		return err
	}
	again := newTask(aside, improve) // now that it has all the memory to itself
	defer again.stop()
	return run.Work(0, engine{Work: again.Continue, Aside: aside})
}

// refine is abstraction refinement, on a model of its own.
func refine(t *task, p Puzzle, metric Metric) error {
	m, err := compile(p, apart, &t.account)
	if err != nil {
		return err
	}
	return sizeFor(m).refine(t, m, metric)
}

// sized is the way into the code that is compiled for one size of position and of bitboard.
type sized interface {
	prover(run *Run, m *model, metric Metric, a *account) (prover, error)
	refine(t *task, m *model, metric Metric) error
	improve(t *task, m *model, metric Metric) error
	census(m *model, metric Metric, terms censusTerms, a *account) (Census, error)
}

type size[K position, B bitboard] struct{}

func sizeFor(m *model) sized {
	small := len(m.Walls) < 64
	// Each size is a copy of all the engines, which a browser has to download.
	const every = runtime.GOARCH != "wasm"
	switch {
	case every && small && m.words <= 1:
		return size[[1]uint64, [1]uint64]{}
	case small && m.words <= 2:
		return size[[2]uint64, [1]uint64]{}
	case every && small && m.words <= 4:
		return size[[4]uint64, [1]uint64]{}
	case every && m.words <= 2:
		return size[[2]uint64, [5]uint64]{}
	case m.words <= 4:
		return size[[4]uint64, [5]uint64]{}
	case every && m.words <= 16:
		return size[[16]uint64, [5]uint64]{}
	}
	return size[[maxWords]uint64, [5]uint64]{}
}

package blocksearch

import (
	"errors"
	"runtime"
	"time"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/schedule"
)

// Run is what the engines report to.
type Run = schedule.Run[[]Move]

type engine = schedule.Engine[[]Move]

// A Deadlock ends a run on a puzzle that has no solution.
type Deadlock struct {
	// Positions is how many positions can be reached, with mirror images counted separately, or 0 if that is
	// unknown.
	Positions int64
	// Pieces, if any, could not reach the goal even if the others were taken away.
	Pieces []int
}

func (*Deadlock) Error() string { return "no goal can be reached" }

// opening is about how many children breadth-first search may make before any other engine starts. A small puzzle is
// settled soonest that way, and with the same solution every time.
const opening = 1 << 21

// Solve runs the engines on a puzzle until the run is over, and then returns nil. If they can go no further before
// that, it returns a *Deadlock or budget.ErrMemory. If the budget ends before they can start, it returns
// ErrInterrupted. The run's Nodes count the positions that were seen.
//
// The scheduler runs in two phases, before and after the first solution, because widening has nothing to work on
// until then. The engines keep their state from the first phase to the second.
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
	}
	if run.Over() {
		return nil
	}
	var tasks []*task
	defer func() {
		for _, t := range tasks {
			t.stop()
		}
	}()
	start := func(run *Run, work func(*task) error) func(time.Duration) error {
		tasks = append(tasks, newTask(run, work))
		return tasks[len(tasks)-1].Continue
	}
	improvers := func(ways ...way) (engines []engine) {
		for _, w := range ways {
			if !w.needsRoom() || m.isRoomy() {
				aside := &Run{Budget: run.Budget}
				improve := func(t *task) error { return sizeFor(m).improve(t, m, metric, w) }
				engines = append(engines, engine{Work: start(aside, improve), Aside: aside})
			}
		}
		return engines
	}
	breadthFirst := func(slice time.Duration) error {
		if err == nil { // once it has failed, it has freed its memory and cannot go on
			err = bfs.Continue(slice)
		}
		return err
	}
	refiner := start(run, func(t *task) error { return refine(t, p, metric) })
	engines := improvers(clearing, inStages, exploring, branching)
	engines = append(engines, engine{Work: refiner, Proves: true}, engine{Work: breadthFirst, Proves: true})

	cause := findAny(run, engines)
	if !run.Solved && !run.Counted() && errors.Is(cause, budget.ErrMemory) {
		// The engines ran out of memory between them. The improvers may yet succeed without the provers.
		engines = improvers(clearing, inStages, exploring)
		cause = findAny(run, engines)
	}
	if !run.Solved {
		return cause
	}
	return run.Schedule(0, append(engines, improvers(widening)...)...)
}

// findAny runs some engines until there is a solution.
func findAny(run *Run, engines []engine) error {
	defer func(was bool) { run.AnyWillDo = was }(run.AnyWillDo)
	run.AnyWillDo = true
	return run.Schedule(0, engines...)
}

// refine runs abstraction refinement. It compiles a model of its own, in which pieces can be taken off one at a
// time.
func refine(t *task, p Puzzle, metric Metric) error {
	m, err := compile(p, apart, &t.account)
	if err != nil {
		return err
	}
	return sizeFor(m).refine(t, m, metric)
}

// sized lets code that is not generic call the engines that were compiled for one size of position and of bitboard.
type sized interface {
	prover(run *Run, m *model, metric Metric, a *account) (prover, error)
	refine(t *task, m *model, metric Metric) error
	improve(t *task, m *model, metric Metric, w way) error
	census(m *model, metric Metric, a *account) (Census, error)
	survey(m *model, s Surveyor, a *account) (Family, error)
	descend(run *Run, m *model, metric Metric, a *account) error
	grade(m *model, metric Metric, a *account) (Grades, error)
}

type size[K position, B bitboard] struct{}

func sizeFor(m *model) sized {
	small := len(m.Walls) < 64
	// Each size is another compiled copy of all the engines. A browser has to download them, so WebAssembly has
	// fewer.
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

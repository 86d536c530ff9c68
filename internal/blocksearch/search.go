package blocksearch

import (
	"errors"

	"github.com/slide/slide/internal/schedule"
)

// Run is what the engines report to.
type Run = schedule.Run[[]Move]

// ErrUnsolvable ends a run in which every position that can be reached was seen, and none is a goal.
var ErrUnsolvable = errors.New("no goal can be reached")

// A Search is the engines for one puzzle, and the model that they share.
type Search struct {
	account account
	model   *model
	metric  Metric
	bfs     prover
}

// prover is a schedule.Prover that holds memory.
type prover interface {
	schedule.Prover
	positions() int64
	release()
}

// New prepares the engines for a run, and the caller must Close them. It fails only with
// budget.ErrMemory or ErrInterrupted.
func New(run *Run, p Puzzle, metric Metric) (s *Search, err error) {
	s = &Search{account: account{budget: &run.Budget}, metric: metric}
	s.model, err = compile(p, &s.account)
	if err == nil {
		err = sizeFor(s.model).equip(s, run)
	}
	if err != nil {
		s.account.release()
		return nil, err
	}
	return s, nil
}

// Engines returns the engines, for the run's Work.
func (s *Search) Engines() schedule.Engines {
	return schedule.Engines{Provers: []schedule.Prover{s.bfs}}
}

// Positions returns how many have been seen. Where the goal allows, mirror images count as one.
func (s *Search) Positions() int64 { return s.bfs.positions() }

// CountReachable returns, after ErrUnsolvable, how many positions there are with mirror images
// apart. That may take another search, and the count is too low if a limit stops it.
func (s *Search) CountReachable() int64 {
	if !s.model.mirrored {
		return s.Positions()
	}
	return max(s.Positions(), sizeFor(s.model).count(s.model, s.metric, &s.account))
}

// Close frees the engines' memory.
func (s *Search) Close() {
	s.bfs.release()
	s.account.release()
}

// sized is the way into the code that is compiled for one size of position and of bitboard.
type sized interface {
	// equip gives a Search its engines.
	equip(s *Search, run *Run) error
	census(m *model, metric Metric, terms censusTerms, a *account) (Census, error)
	// count returns how many positions it could reach within the budget.
	count(m *model, metric Metric, a *account) int64
}

type size[K position, B bitboard] struct{}

func sizeFor(m *model) sized {
	small := len(m.Walls) < 64
	switch {
	case small && m.words <= 1:
		return size[[1]uint64, [1]uint64]{}
	case small && m.words <= 2:
		return size[[2]uint64, [1]uint64]{}
	case m.words <= 2:
		return size[[2]uint64, [5]uint64]{}
	case m.words <= 4:
		return size[[4]uint64, [5]uint64]{}
	case m.words <= 16:
		return size[[16]uint64, [5]uint64]{}
	}
	return size[[maxWords]uint64, [5]uint64]{}
}

func (size[K, B]) equip(s *Search, run *Run) error {
	p, err := newPacking[K, B](s.model, s.metric, s.model.mirrored, &s.account)
	if err != nil {
		return err
	}
	s.bfs = &bfsProver[K, B]{bfs: bfs[K, B]{account: account{budget: &run.Budget}}, run: run, packed: p}
	return nil
}

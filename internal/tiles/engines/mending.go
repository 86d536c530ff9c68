package engines

import (
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/idastar"
)

// mending is the improver that solves stretches of the best solution again, each as a puzzle of its own. It serves
// boards on which a beam may never reach the goal, since the solutions found there have much waste.
type mending struct {
	*run
	from, stretch int // the first step and the length of the next stretch to try
}

const (
	leastStretch, mostStretch = 30, 480
	// mendWidth is the least width of a stretch's beam.
	mendWidth = 50
)

func (r *run) mending() engine { return r.attempts((&mending{run: r}).Improve) }

// Improve mends one stretch after another until the slice is used.
func (m *mending) Improve(slice time.Duration) error {
	// A slice has time for about two passes with each length of stretch.
	steps := time.Duration(m.Solution.Path.Len() + 1)
	step := max(slice/steps/20, 2*mendWidth*learnedNode)
	for end := m.Now() + slice; m.Solved && m.Now() < end && !m.Over(); {
		path := m.Solution.Path
		if m.from >= path.Len() || m.stretch == 0 {
			m.from, m.stretch = 0, 2*m.stretch
		}
		if m.stretch == 0 || m.stretch > mostStretch {
			m.stretch = leastStretch
		}
		to, head := min(path.Len(), m.from+m.stretch), path.Slice(0, m.from)
		start, _ := m.puzzle.After(head) // the start of a solution is legal
		stretch := path.Slice(m.from, to)
		goal, _ := start.After(stretch)
		m.Charge(time.Duration(path.Len()+m.puzzle.Cells()) * reduceStep)
		l := beam.Learned{Expected: stretch.Len(), Limit: stretch.Moves(m.request.Multi)}
		p := start.Toward(goal)
		if p.Walls == nil {
			p = p.Crop(p.Disorder().Grow(p.Shape))
		}
		attempt, err := m.runBeam(&l, p, min(step*time.Duration(stretch.Len()), m.Left()), new(int))
		if err == nil && p.Walls == nil && attempt.Rest.Cells() <= idastar.CompleteCells {
			err = m.complete(attempt)
		}
		if err != nil {
			return err
		}
		if attempt.Rest.IsSolved() {
			head.Join(attempt.Path)
			head.Join(path.Slice(to, path.Len()))
			m.offer(head)
		}
		m.from += m.stretch / 2
	}
	return nil
}

// mendingGiven returns the improver that looks for shortcuts in a solution that the caller gave, for as long
// as no other engine does better.
func (r *run) mendingGiven() engine {
	m, length := &mending{run: r}, r.Length
	return r.attempts(func(slice time.Duration) error {
		if r.Length < length {
			return schedule.ErrDone
		}
		err := m.Improve(slice)
		length = r.Length
		return err
	})
}

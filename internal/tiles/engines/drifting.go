package engines

import (
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/drift"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

// beamStep is about what the narrowest beam takes for each step of a huge board's Manhattan distance, with
// some to spare. That is 1.6 moves, each with three children for each board of a layer, and as much again
// for levelling the score.
const beamStep = 12 * beam.MinWidth * learnedNode

// drifting returns the improver that drifts the tiles near their homes, once, and solves the rest by
// reduction. It leaves the drift for the beams to start from.
func (r *run) drifting() engine {
	return attempts(func(time.Duration) error {
		defer r.Account(r.Now(), 0, 0)
		b := r.Less(time.Duration(r.Solution.Path.Len()) * r.constructStep())
		r.drift = drift.Run(r.puzzle, func(steps int) bool {
			r.Charge(time.Duration(steps) * driftStep)
			return b.Left() <= 0 || b.Interrupted()
		})
		if r.drift.Path.Len() == 0 {
			return schedule.ErrDone
		}
		rest := reduce.New(r.puzzle)
		rest.Play(r.drift.Path)
		if err := r.complete(rest); err != nil {
			return err
		}
		r.offer(rest.Path)
		return schedule.ErrDone
	})
}

// headStart returns as much of the drift as leaves a distance that a beam can cover in a slice.
func (r *run) headStart(slice time.Duration) grid.Path { return r.drift.Until(int(slice / beamStep)) }

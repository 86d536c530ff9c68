package engines

import (
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/drift"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/reduce"
)

// beamStep is about the time that the narrowest beam takes for each unit of a huge board's Manhattan distance. A
// unit takes 1.6 moves, each move makes three children for each board of a layer, and levelling the score costs as
// much again. That is about 10 nodes for each board of a layer, and 12 leaves some to spare.
const beamStep = 12 * beam.MinWidth * learnedNode

// drifting returns the improver that drifts the tiles near their homes, once, and solves the rest by
// reduction. It leaves the drift for the beams to start from.
func (r *run) drifting() engine {
	return r.attempts(func(time.Duration) error {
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

// headStart returns the first steps of the drift: just enough for a beam to finish the rest within a slice.
func (r *run) headStart(slice time.Duration) grid.Path { return r.drift.Until(int(slice / beamStep)) }

package beam

import "github.com/slide/slide/internal/tiles/grid"

// tuning is a sweep's parameters. They were found by an evolution strategy on seeded
// random boards, at a fixed number of nodes.
type tuning struct {
	// The field's power and levelling, while roaming and on an errand.
	roamPower, roamLevel float64
	power, level         float64
	// What a move must take off the potential to be worth making, likewise.
	roamToll, toll int32

	segment  int // the most tiles in one errand
	patience int // steps without progress before a rescue; under historySteps
	linger   int // steps to go on after the first board that finishes the errand

	// The errand's weights: the first in the field's units, the rest as its multiples.
	approach, carry, straight, away, credit float64
}

var (
	compact = tuning{
		roamPower: 2.625, roamLevel: 0.28, power: 2.25, level: 0.33, roamToll: 14, toll: 28,
		segment: 12, patience: 60, linger: 11,
		approach: 45, carry: 2.3, straight: 0.3, away: 0.86, credit: 0.66,
	}
	broad = tuning{
		roamPower: 1.75, roamLevel: 0.87, power: 1.75, level: 0.65, roamToll: 23, toll: 29,
		segment: 16, patience: 24, linger: 6,
		approach: 21, carry: 3.2, straight: 0.38, away: 0.88, credit: 0.73,
	}
	// A beam only a few boards wide is easily led astray, and needs a firmer errand.
	hasty = tuning{
		roamPower: 1.75, roamLevel: 0.87, power: 1.75, level: 0.65, roamToll: 23, toll: 29,
		segment: 6, patience: 24, linger: 4,
		approach: 36, carry: 3.7, straight: 0.38, away: 1.5, credit: 1,
	}
	narrow = tuning{
		roamPower: 2, roamLevel: 0.55, power: 2, level: 0.44, roamToll: 22, toll: 19,
		segment: 12, patience: 60, linger: 5,
		approach: 17, carry: 1.9, straight: 0.5, away: 1.8, credit: 0.72,
	}
)

func tuningFor(s grid.Shape, width int) *tuning {
	switch short, long := min(s.W, s.H), max(s.W, s.H); {
	case width < 24:
		return &hasty
	case short <= 4 && long > 12:
		return &narrow
	case long > 16:
		return &broad
	}
	return &compact
}

package sweep

// A tuning is a sweep's parameters. docs/ideas.md says how they were found.
type tuning struct {
	// The power of the distance by which the potential grows, and the share of its slope that is levelled.
	Power, Level float64
	// How much a move must take off the potential to be worth making.
	Toll float64
	// Linger is how many steps to go on after the first board that reaches the subgoal.
	Linger float64
	// The weights of the subgoal's estimate: see the type weights. Approach is in the potential's units, and the
	// others are multiples of Approach.
	Approach, Carry, Straight, Away, Credit float64
}

// A beam only a few boards wide is easily led astray, so its tuning, hasty, has a firmer subgoal.
var (
	thorough = tuning{
		Power: 2, Level: 0.44, Toll: 19, Linger: 5,
		Approach: 17, Carry: 1.9, Straight: 0.5, Away: 1.8, Credit: 0.72,
	}
	hasty = tuning{
		Power: 1.75, Level: 0.65, Toll: 29, Linger: 4,
		Approach: 36, Carry: 3.7, Straight: 0.38, Away: 1.5, Credit: 1,
	}
)

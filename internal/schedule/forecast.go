package schedule

import (
	"cmp"
	"math"
	"time"

	"github.com/slide/slide/internal/budget"
)

// TypicalGrowth is about how many times dearer each iteration is than the one before.
const TypicalGrowth = 6

// A Forecast predicts the cost of a search whose iterations, one for each bound, grow
// geometrically. Its zero value knows nothing yet.
type Forecast struct {
	// Done is the time spent on the iteration under way.
	Done   time.Duration
	last   time.Duration
	growth float64
}

// Finish records the end of an iteration.
func (f *Forecast) Finish() {
	if f.last > time.Millisecond {
		f.growth = max(2, min(10, float64(f.Done)/float64(f.last)))
	}
	f.last, f.Done = f.Done, 0
}

// Predict returns the time that it will take to finish a number of iterations, the first of which is under way.
func (f *Forecast) Predict(iterations int) time.Duration {
	growth := cmp.Or(f.growth, TypicalGrowth)
	current := max(budget.Scale(f.last, growth), budget.Scale(f.Done, 1.5), 1)
	return budget.Scale(current, (math.Pow(growth, float64(max(1, iterations)))-1)/(growth-1)) - f.Done
}

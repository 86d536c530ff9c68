package score

import (
	"math/bits"

	"github.com/slide/slide/internal/tiles/grid"
)

const (
	// Move is the score of one move.
	Move = 256
	// Units is how many hidden units a window has.
	Units = 32
)

// A Row is one input's weights on the hidden units.
type Row [Units]int8

// A Network is the weights of one score.
type Network struct {
	Rows  [Rows]Row
	Terms [Terms]int16
}

// A token is what a window sees on one cell: the gap, the outside, or a tile's displacement, with
// each axis in one of Buckets.
const (
	GapToken = iota
	outsideToken
	FirstTileToken

	Buckets = 11
	Tokens  = FirstTileToken + Buckets*Buckets
)

// bucket classes a displacement along one axis by its sign and size: 0, 1, 2, 3, 4 to 6, or more.
func bucket(d int) int {
	b := int("01234445"[min(grid.Abs(d), 7)] - '0')
	if d < 0 {
		b = -b
	}
	return Buckets/2 + b
}

func tokenOf(dx, dy int) int { return FirstTileToken + bucket(dy)*Buckets + bucket(dx) }

// The rows of one view. There is one for each token on each cell of a window, and then some that
// say where the window is: how near the edges along each axis, and how far from the gap's home.
const (
	WindowCells = 9

	margins   = 5
	rings     = 16
	acrossRow = Tokens * WindowCells
	downRow   = acrossRow + margins*margins
	ringRow   = downRow + margins*margins

	// ViewRows is how many rows each of the two views has.
	ViewRows = ringRow + rings
	// Rows is how many rows a Network has.
	Rows = 2 * ViewRows
)

// A Window is the numbers of the rows that add up to its hidden units.
type Window [WindowCells + 3]uint16

// marginsOf classes a column or row, which may be just outside, by how near it is to each edge.
func marginsOf(at, size int) int {
	return min(at+1, margins-1)*margins + min(size-at, margins-1)
}

// A tile adds several terms to the score: one for its token, and one for each step of its distance from home, in
// each of four measures: across, down, the longer of those, and their sum. Steps far from home share their terms.
const (
	// Measures is the number of ways in which a tile's distance from home is measured.
	Measures = 4

	stepClasses = 28
	stepTerm    = Tokens

	// Terms is how many terms a Network has.
	Terms = stepTerm + Measures*stepClasses
)

// stepClass returns which term a step uses. Each of the first 8 has its own, and after that there are four for
// each doubling.
func stepClass(step int) int {
	if step <= 8 {
		return step - 1
	}
	octave := bits.Len(uint(step-1)) - 4
	return min(stepClasses-1, 4+4*octave+(step-1)>>(octave+1))
}

// EachTerm calls visit with the terms that a tile adds to the score, some of them several times.
func EachTerm(dx, dy int, visit func(term int)) {
	visit(tokenOf(dx, dy))
	for measure, steps := range measures(dx, dy) {
		for step := 1; step <= steps; step++ {
			visit(StepTerm(measure, step))
		}
	}
}

func measures(dx, dy int) [Measures]int {
	dx, dy = grid.Abs(dx), grid.Abs(dy)
	return [Measures]int{dx, dy, max(dx, dy), dx + dy}
}

// StepTerm returns the term of one step, from 1, in one of a tile's four measures of distance.
func StepTerm(measure, step int) int { return stepTerm + measure*stepClasses + stepClass(step) }

// Sign returns what a hidden unit's magnitude is multiplied by in the score. It changes every
// eight units, which the processor sums in one step.
func Sign(unit int) int { return 1 - 2*(unit/8%2) }

package main

import (
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/score"
)

// A model is a network and the real numbers that its weights are rounded from. A tile token's row
// is the sum of its own and one for each axis, so that rare tokens learn from common ones.
//
// Products are converted before they are added, which keeps a processor from fusing the two.
type model struct {
	network  score.Network // first, to be aligned for the kernel
	gradient gradient

	rows  [score.Rows]row
	axes  [axisRows]row
	terms [score.Terms]weight

	hidden [groupBoards + 1][]score.Row
}

// A weight is a real number, with the two moments of its gradient that Adam keeps.
type weight struct{ value, mean, square float32 }

type row [score.Units]weight

// There is an axis row for each view, axis, bucket and cell of a window.
const axisRows = 2 * 2 * score.Buckets * score.WindowCells

// axesOf returns the axis rows of a row, if it is a tile token's.
func axesOf(row int) (across, down int, ok bool) {
	view, token, cell := row/score.ViewRows, row%score.ViewRows/score.WindowCells, row%score.ViewRows%score.WindowCells
	tile := token - score.FirstTileToken
	at := func(axis, bucket int) int { return ((view*2+axis)*score.Buckets+bucket)*score.WindowCells + cell }
	return at(0, tile%score.Buckets), at(1, tile/score.Buckets), tile >= 0 && token < score.Tokens
}

const (
	// learnedSteps is how many of a tile's steps have learned terms.
	learnedSteps = 6
	lastStep     = 256
)

// prepare sets the terms that a lesson does not learn. A first lesson starts from small random
// rows, and from terms that grow as the square root of the distance.
func (m *model) prepare(l *lesson, rng *rand.Rand) {
	m.hidden = [len(m.hidden)][]score.Row{}
	perStep := float64(score.Move)
	if l.multi {
		perStep /= 2
	}
	for step := lastStep; step > 0; step-- {
		for axis := range 2 {
			w := &m.terms[score.StepTerm(axis, step)]
			if step > learnedSteps {
				w.value = float32(math.Round(l.slope * score.Move * math.Pow(float64(step)/(learnedSteps+1), l.power)))
			} else if l.from == "" {
				w.value = float32(perStep * math.Sqrt(float64(step+1)/3))
			}
		}
	}
	if l.from == "" {
		for i := range m.rows {
			for unit := range score.Units {
				m.gradient.rows[i][unit] = rng.Int32N(2001) - 1000
			}
		}
		m.descend(16, !l.long)
	}
	m.round()
}

// round makes the network by rounding the model's real weights.
func (m *model) round() {
	whole := func(x float32) int32 { return int32(x+(1<<14+0.5)) - 1<<14 }
	var zero row
	for i := range m.rows {
		if i%score.ViewRows/score.WindowCells == score.GapToken { // the kernels leave its rows out
			continue
		}
		own, across, down := &m.rows[i], &zero, &zero
		if x, y, ok := axesOf(i); ok {
			across, down = &m.axes[x], &m.axes[y]
		}
		for unit := range own {
			m.network.Rows[i][unit] = int8(whole(own[unit].value + (across[unit].value + down[unit].value)))
		}
	}
	for i, w := range m.terms {
		m.network.Terms[i] = int16(whole(w.value))
	}
}

const (
	// mostError is where the loss turns from a square to a straight line.
	mostError = 6 * score.Move
	// An error in a group's mean score counts 1/anchorShare as much as an error in the differences within the
	// group.
	anchorShare = 8
)

// fit adds to the gradient that of a group's loss, and returns its squared errors about their mean.
func (m *model) fit(g *group) (loss int64) {
	var errs [groupBoards + 1]int32
	for i := range *g {
		errs[i] = (*g)[i].score(&m.network, &m.hidden[i]) - (*g)[i].target
	}
	var mean, level int32
	for _, err := range errs[:groupBoards] {
		mean += err
	}
	mean /= groupBoards
	clip := func(err int32) int32 { return max(-mostError, min(mostError, err)) }
	if len(*g) > groupBoards {
		level = clip(mean-errs[groupBoards]) / anchorShare
	}
	for i, s := range *g {
		err := -level * groupBoards
		if i < groupBoards {
			loss += int64(errs[i]-mean) * int64(errs[i]-mean)
			err = clip(errs[i]-mean) + level
		}
		backward(&m.gradient, s.windows, m.hidden[i], err)
		for _, t := range s.terms {
			m.gradient.terms[t.term] += err * int32(t.count)
		}
	}
	return loss
}

// descend takes a step against the gradient, and clears it.
func (m *model) descend(rate float32, symmetric bool) {
	const decay, termRate = 0.002, 3
	g := &m.gradient
	if symmetric {
		g.mirror()
	}
	var axes [axisRows][score.Units]int32
	for i := range g.rows {
		if x, y, ok := axesOf(i); ok {
			for unit, slope := range &g.rows[i] {
				axes[x][unit] += slope
				axes[y][unit] += slope
			}
		}
		adam(m.rows[i][:], g.rows[i][:], rate, decay)
	}
	for i := range axes {
		adam(m.axes[i][:], axes[i][:], rate, decay)
	}
	for measure := range score.Measures {
		clear(g.terms[score.StepTerm(measure, learnedSteps+1) : score.StepTerm(measure, lastStep)+1])
	}
	adam(m.terms[:], g.terms[:], rate*termRate, 0)
	m.round()
}

// adam is the method of Kingma and Ba (2015). It clears the slopes.
func adam(weights []weight, slopes []int32, rate, decay float32) {
	const (
		damping = 2000  // about a slope of a rare row, which should move less than a common one
		tiny    = 1e-10 // keeps a moment from fading into the subnormal numbers, which are slow
	)
	for i, slope := range slopes[:len(weights)] {
		w, x := &weights[i], float32(slope)
		w.mean += float32(0.1*(x-w.mean)) + tiny
		w.square += float32(0.01*(float32(x*x)-w.square)) + tiny
		w.value -= float32(rate * (w.mean/(float32(math.Sqrt(float64(w.square)))+damping) + float32(decay*w.value)))
	}
	clear(slopes)
}

// mirror adds to the gradient that of the same boards turned about their diagonals. Each hidden
// unit sees those as its neighbour sees the originals.
func (g *gradient) mirror() {
	for i := range g.rows {
		twin := &g.rows[score.TransposedRow(i)]
		for unit := 0; unit < score.Units; unit += 2 {
			a, b := &g.rows[i][unit], &twin[unit+1]
			*a, *b = *a+*b, *a+*b
		}
	}
	before := g.terms
	for i := range g.terms {
		g.terms[i] += before[score.TransposedTerm(i)]
	}
}

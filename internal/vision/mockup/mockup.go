// Package mockup draws made-up screenshots and photographs of puzzles, in styles chosen at random, and says what
// is in each. The networks learn from them, and the tests read them.
//
// No one scene need be lifelike. What matters is that everything which may differ between real games does
// differ here, so that a network can rely on none of it.
package mockup

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/vision/plane"
)

// An Artist draws scenes.
type Artist struct {
	Random *rand.Rand
	// Families are the fonts for text. A family is chosen, and then one of its faces.
	Families [][]*Font
	// Symbols are the fonts for icons and Chinese characters.
	Symbols []*Font
	// Zoom multiplies every size. At 1, scenes are as small as training allows.
	Zoom float64
	// Photos is the share of scenes that are photographs.
	Photos float64
	// HeldOut gives every board a finish that is kept out of training, to test on.
	HeldOut bool
}

// A Scene is a picture of a board.
type Scene struct {
	Image         *image.RGBA
	Columns, Rows int
	// Grid takes a point of the board, measured in cells from its top left corner, to its place in the image.
	Grid plane.Homography

	// Tiles has the number on each cell of a board of tiles, and 0 for the gap.
	Tiles []int
	// Numbers are those that are printed on the tiles.
	Numbers []Number
	// Figures are the middles of all the other digits in the picture, as in a timer or on a keypad.
	Figures []plane.Point

	// Blocks has the piece on each cell of a block puzzle: Empty, Wall, Target or a greater number.
	Blocks []int
	// Exit lists the cells, just outside the board, where an exit is drawn.
	Exit []image.Point
}

// What a cell of a block puzzle holds. The Target is the piece to free.
const (
	Wall = iota - 1
	Empty
	Target
)

// A Number is printed on a tile.
type Number struct {
	Cell   int
	Middle plane.Point
	Height float64
}

func (a *Artist) chance(p float64) bool { return a.Random.Float64() < p }

func (a *Artist) between(least, most float64) float64 { return least + (most-least)*a.Random.Float64() }

// spread is like between, but each doubling is as likely as any other.
func (a *Artist) spread(least, most float64) float64 {
	return least * math.Pow(most/least, a.Random.Float64())
}

// sometimes returns a value from a range with some probability, and otherwise 0.
func (a *Artist) sometimes(p, least, most float64) float64 {
	if a.chance(p) {
		return a.spread(least, most)
	}
	return 0
}

// weighted returns the index of one of some weights, in proportion to it.
func (a *Artist) weighted(weights ...int) int {
	total := 0
	for _, w := range weights {
		total += w
	}
	i := 0
	for left := a.Random.IntN(total); left >= weights[i]; i++ {
		left -= weights[i]
	}
	return i
}

func oneOf[T any](a *Artist, choices ...T) T { return choices[a.Random.IntN(len(choices))] }

// signed returns a value or its negative.
func (a *Artist) signed(v float64) float64 { return oneOf(a, v, -v) }

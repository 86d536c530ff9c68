package vision

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/assign"
	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

// mostTiles is the most cells on a board of numbers, which have at most two digits.
const mostTiles = 100

var (
	errIllegible = errors.New("the numbers are hard to make out; use a larger or sharper picture, or type the board")
	errMisprint  = errors.New("the numbers do not run from 1 with one gap; show the whole board, with nothing in front of it")
	errUnbounded = errors.New("there are more numbers beside the board; crop the picture to it")
)

// keypads are the readings that are keys and no board, unless the 0 is a blank. A calculator's 9 is the one left over.
var keypads = [][]int{{7, 8, 0, 4, 5, 6, 1, 2, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 0}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}

// Tiles is a board of numbered tiles that was read.
type Tiles struct {
	Sighting
	// Numbers has the number on each cell, and 0 for the gap.
	Numbers []int
}

func (t *Tiles) explains(other *Tiles) bool {
	last := len(other.Numbers) - 1
	solved := other.Numbers[last] == 0 && slices.IsSorted(other.Numbers[:last])
	return t.Columns == other.Columns && t.Rows == other.Rows && (solved || slices.Equal(t.Numbers, other.Numbers))
}

// ReadTiles finds a board whose tiles are numbered from 1.
func ReadTiles(img image.Image) (board *Tiles, ok bool) {
	s := newSubject(img)
	// The tallest digits are a quarter of the picture. In a small picture, those of 4 pixels are looked for too.
	tallest, finest := float64(min(s.Width, s.Height))/4, 1.0
	if s.Width*s.Height < mostPixels/8 {
		finest = 0.5
	}
	return search[*Tiles]{
		finder: &model.Numbers, apart: spacing{0.95, 16},
		coarsest: math.Exp2(math.Ceil(math.Log2(tallest / model.Numbers.Most))), finest: finest, ratio: 2,
		read: s.readTiles,
	}.run(s)
}

// A numeral is what one cell looks like.
type numeral struct {
	tens, units [10]float64 // the probability of each digit
	blank       float64
}

// cost returns the cost of calling the cell some tile. The gap may be blank, or printed as 0.
func (n *numeral) cost(tile int) float64 {
	const unforeseen = 1e-4 // the chance that the network is quite wrong
	p := n.tens[tile/10] * n.units[tile%10]
	if tile == 0 {
		p += n.blank
	}
	return -math.Log(min(1, p+unforeseen))
}

// readNumeral looks at a cell. Unless that leaves no doubt, it takes the mean with a second view, from farther off.
func (s subject) readNumeral(l lattice, cell image.Point) *numeral {
	const plain = 0.998
	var n numeral
	for i, zoom := range []float64{0.92, 1.1} {
		out := model.ReadNumber(model.NumberView(s.Picture, l.grid, plane.Pt(cell).Add(half), zoom*l.size))
		mix := func(mean *float64, output int) { *mean += (model.Probability(out[output]) - *mean) / float64(i+1) }
		mix(&n.blank, model.Blank)
		for digit := range 10 {
			mix(&n.tens[digit], model.Tens+digit)
			mix(&n.units[digit], model.Units+digit)
		}
		if max(n.blank, slices.Max(n.tens[:])*slices.Max(n.units[:])) > plain {
			break
		}
	}
	return &n
}

// readTiles reads the cells of a lattice and those round it, and finds the rectangle that is most like a board.
func (s subject) readTiles(l lattice) (best *Tiles, ok bool) {
	const tries, fewestCells = 8, 8
	window := l.cells.Inset(-1)
	numerals := map[image.Point]*numeral{}
	for _, cell := range points(window) {
		numerals[cell] = s.readNumeral(l, cell)
	}
	type candidate struct {
		cells    image.Rectangle
		fullness float64
	}
	var candidates []candidate
	for _, cells := range parts(window, 2) {
		if area(cells) >= fewestCells && area(cells) <= mostTiles {
			c := candidate{cells: cells}
			for _, cell := range points(cells) {
				c.fullness += 1 - 2*numerals[cell].blank
			}
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.fullness, a.fullness) })
	var bestCells image.Rectangle
	for _, c := range candidates[:min(len(candidates), tries)] {
		t := &Tiles{Sighting: s.sight(l.grid, c.cells)}
		var own []*numeral
		for _, cell := range points(c.cells) {
			own = append(own, numerals[cell])
		}
		if t.assign(own) && (best == nil || t.evidence > best.evidence) {
			best, bestCells = t, c.cells
			if continues(c.cells, numerals) {
				t.doubtAll(errUnbounded)
			}
		}
	}
	if best == nil || best.Doubt == nil {
		return best, best != nil
	}
	// Spots outside the board may have put the grid off.
	if inner, ok := l.within(bestCells); ok {
		if again, ok := s.readTiles(inner); ok && again.evidence > best.evidence {
			return again, true
		}
	}
	return best, true
}

// assign gives each cell a tile, and reports whether the result is at all like what is there.
func (t *Tiles) assign(cells []*numeral) bool {
	const (
		worth          = 3.5 // the evidence from a cell that is plainly its tile
		poor, stranger = 3, 7
		margin         = 4 // for each cell that would change
	)
	n := len(cells)
	costs := make([][]float64, n)
	for cell := range costs {
		for tile := range n {
			costs[cell] = append(costs[cell], cells[cell].cost(tile))
		}
	}
	t.Numbers = assign.Cheapest(n, n, func(cell, tile int) float64 { return costs[cell][tile] })
	own := func(cell int) float64 { return costs[cell][t.Numbers[cell]] }
	for cell := range n {
		t.evidence += worth - own(cell)
	}
	rival := assign.Cheapest(n, n, func(cell, tile int) float64 {
		if tile == t.Numbers[cell] {
			return own(cell) + margin
		}
		return costs[cell][tile]
	})
	gap := slices.Index(t.Numbers, 0)
	t.doubt(errMisprint, cellsWhere(n, func(cell int) bool { return own(cell) > stranger || cell == gap && own(cell) > poor })...)
	t.doubt(errIllegible, cellsWhere(n, func(cell int) bool { return rival[cell] != t.Numbers[cell] })...)
	// The others leave no choice for an odd cell or two.
	if odd := cellsWhere(n, func(cell int) bool { return own(cell) > poor }); len(odd) > 1+n/25 {
		t.doubt(errIllegible, odd...)
	}
	t.muddled = 2*len(t.Unsure) > n
	nineKeys := n == 9 && own(gap) > poor && cells[gap].cost(9) < poor
	keypad := cells[gap].blank < 0.5 && slices.ContainsFunc(keypads, func(keys []int) bool { return slices.Equal(keys, t.Numbers) })
	return t.evidence > float64(n) && !nineKeys && !keypad
}

// continues reports whether a line of cells beside a board has numbers that would belong to a bigger one. Labels
// for the rows or the columns are too small for that.
func continues(board image.Rectangle, numerals map[image.Point]*numeral) bool {
	for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		bigger, beyond := board.Union(board.Add(step)), 0
		for _, cell := range points(bigger) {
			for tile := area(board); tile < min(area(bigger), mostTiles); tile++ {
				if n := numerals[cell]; n != nil && !cell.In(board) && n.cost(tile) < 1 {
					beyond++
				}
			}
		}
		if beyond > 1 {
			return true
		}
	}
	return false
}

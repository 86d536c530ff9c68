package vision

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

var (
	errEdges  = errors.New("it is not clear where the board ends; crop the picture to it, or type the board")
	errPieces = errors.New("the pieces are hard to make out; use a larger or sharper picture, or type the board")
)

// What a cell of a block puzzle holds, if it is not part of a piece.
const (
	Wall  = -2
	Empty = -1
)

// Blocks is a block puzzle that was read.
type Blocks struct {
	Sighting
	// Cells has the piece on each cell, or Empty or Wall. The pieces count from 0, in reading order.
	Cells []int
	// Cars says that it is a Rush Hour, and not a Klotski.
	Cars bool
	// Target is the piece to free, and Goal is the top left cell of its place at the exit.
	Target int
	Goal   image.Point
	// GoalDoubt, if it is not nil, says why the target or the exit may have been misread. It is apart from Doubt.
	GoalDoubt error
}

func (b *Blocks) explains(other *Blocks) bool { return slices.Equal(b.Cells, other.Cells) }

// ReadBlocks finds a Rush Hour or a Klotski.
func ReadBlocks(img image.Image) (board *Blocks, ok bool) {
	s := newSubject(img)
	return s.findBlocks(float64(s.Width+s.Height) / 80) // so the picture is at most about fifty cells across
}

// FilledByBlocks reports whether a block puzzle takes up much of a picture's width or height. That is much quicker to
// find out than that a picture has no numbered tiles.
func FilledByBlocks(img image.Image) bool {
	s := newSubject(img)
	_, found := s.findBlocks(float64(min(s.Width, s.Height)) / 6.5)
	return found
}

// findBlocks looks for cells down to some size in pixels.
func (s subject) findBlocks(narrowest float64) (board *Blocks, ok bool) {
	widest := float64(min(s.Width, s.Height)) / 4 // a board is at least four cells across
	return search[*Blocks]{
		finder: &model.Cells, apart: spacing{0.65, 1.5},
		coarsest: widest / (0.9 * model.Cells.Most), finest: max(10, narrowest) / model.Cells.Most, ratio: 1.45,
		read: s.readBlocks,
	}.run(s)
}

// surest is the largest logit that counts, so that no one view may outvote the rest.
const surest = 7

// A survey has the cell reader's outputs for each cell of a window.
type survey struct {
	window  image.Rectangle
	outputs [][model.CellOutputs]float64
}

func (v *survey) at(cell image.Point) *[model.CellOutputs]float64 {
	cell = cell.Sub(v.window.Min)
	return &v.outputs[cell.Y*v.window.Dx()+cell.X]
}

// survey reads a window in so many of its eight turned and mirrored forms, and averages the results. The network
// makes other mistakes in each, so they show as doubt.
func (s subject) survey(grid plane.Homography, window image.Rectangle, views int) *survey {
	v := &survey{window, make([][model.CellOutputs]float64, area(window))}
	for _, axes := range [][2]image.Point{
		{{1, 0}, {0, 1}}, {{0, -1}, {-1, 0}}, {{-1, 0}, {0, 1}}, {{0, 1}, {-1, 0}},
		{{1, 0}, {0, -1}}, {{0, 1}, {1, 0}}, {{-1, 0}, {0, -1}}, {{0, -1}, {1, 0}},
	}[:views] {
		across, down, size := axes[0], axes[1], window.Size()
		if across.X == 0 {
			size = image.Pt(size.Y, size.X)
		}
		middle := plane.Pt(window.Min.Add(window.Max)).Mul(0.5)
		toGrid := plane.Shift(plane.Pt(size).Mul(-0.5)).Then(plane.Affine(middle, plane.Pt(across), plane.Pt(down)))
		out := model.ReadCells(model.CellView(s.Picture, toGrid.Then(grid), size.X, size.Y))
		for _, p := range points(image.Rectangle{Max: size}) {
			logit := func(output int) float64 { return max(-surest, min(surest, out.At(p.X, p.Y, output))) / float64(views) }
			cell := toGrid.Map(plane.Pt(p).Add(half)).Floor()
			own := v.at(cell)
			for _, output := range []int{model.Inside, model.Empty, model.Wall, model.Piece, model.Target, model.Exit} {
				own[output] += logit(output)
			}
			for i, step := range axes {
				own[model.ShiftX] += float64(step.X) * logit(model.ShiftX+i)
				own[model.ShiftY] += float64(step.Y) * logit(model.ShiftX+i)
				// A join belongs to the cell on its left, or above it.
				if first := cell.Add(image.Pt(min(0, step.X), min(0, step.Y))); first.In(window) {
					v.at(first)[model.JoinsRight+step.Y*step.Y] += logit(model.JoinsRight + i)
				}
			}
		}
	}
	return v
}

// extent returns the likeliest rectangle for the board, its evidence, and by how much that beats the next.
func (v *survey) extent() (board image.Rectangle, evidence, margin float64) {
	// The cells along an edge are right or wrong together, so each counts for less than its logit.
	const weight = 0.5
	const longest, longestOblong = 8, 6
	evidence, next := math.Inf(-1), math.Inf(-1)
	for _, cells := range parts(v.window, 4) {
		side := max(cells.Dx(), cells.Dy())
		if side > longest || side > longestOblong && cells.Dx() != cells.Dy() {
			continue
		}
		score := -rarity(cells.Size())
		for _, cell := range points(cells) {
			score += weight * v.at(cell)[model.Inside]
		}
		next = max(next, min(score, evidence))
		if score > evidence {
			board, evidence = cells, score
		}
	}
	return board, evidence, evidence - next
}

// rarity is the cost of a board's size.
func rarity(size image.Point) float64 {
	switch {
	case size == image.Pt(6, 6) || size == image.Pt(4, 5):
		return 0
	case size == image.Pt(5, 4):
		return 3
	case size.X == size.Y:
		return 7
	}
	return 9
}

// align returns a grid that fits the board's cells better.
func (v *survey) align(grid plane.Homography, board image.Rectangle) plane.Homography {
	var pairs []plane.Pair
	for _, cell := range points(board) {
		own := v.at(cell)
		within := plane.Point{X: model.Probability(own[model.ShiftX]), Y: model.Probability(own[model.ShiftY])}
		pairs = append(pairs, plane.Pair{From: plane.Pt(cell).Add(half), To: grid.Map(plane.Pt(cell).Add(within))})
	}
	return plane.Fit(pairs)
}

// readBlocks settles where the board is on a lattice, and then reads it.
func (s subject) readBlocks(l lattice) (*Blocks, bool) {
	const clearEdge = 4
	grid, window := l.grid, l.cells.Inset(-2)
	for _, least := range []float64{-10, 0, 5} {
		v := s.survey(grid, window, 1)
		board, evidence, _ := v.extent()
		if evidence < least {
			return nil, false
		}
		grid, window = v.align(grid, board), board.Inset(-1)
	}
	v := s.survey(grid, window, 8)
	board, evidence, margin := v.extent()
	if window != board.Inset(-1) {
		v = s.survey(grid, board.Inset(-1), 8)
		if again, _, _ := v.extent(); again != board {
			margin = 0
		}
	}
	b := &Blocks{Sighting: s.sight(grid, board)}
	b.evidence = evidence
	s.consult(v, grid, board)
	if !b.tile(v, board) || b.evidence < float64(area(board))/2 {
		return nil, false
	}
	oddSize := rarity(board.Size()) > 0
	b.muddled = oddSize && 2*len(b.Unsure) > area(board)
	if margin < clearEdge || b.Cars && b.Columns != b.Rows {
		b.Doubt = errEdges
		b.doubt(errEdges, cellsWhere(area(board), func(cell int) bool { return !points(board)[cell].In(board.Inset(1)) })...)
	}
	// A few things on a plain ground look like a board of some odd size that is nearly empty.
	empty := cellsWhere(area(board), func(cell int) bool { return b.Cells[cell] == Empty })
	if oddSize && 3*len(empty) > 2*area(board) {
		return nil, false
	}
	b.findGoal(v, board)
	return b, true
}

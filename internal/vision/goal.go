package vision

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/model"
)

var (
	errTarget = errors.New("it is not clear which piece must get out")
	errExit   = errors.New("it is not clear where the exit is")
)

// findGoal finds the piece to free, and its exit.
func (b *Blocks) findGoal(v *survey, board image.Rectangle) {
	pieces := make([]image.Rectangle, slices.Max(b.Cells)+1)
	for cell, at := range points(board) {
		if piece := b.Cells[cell]; piece >= 0 {
			pieces[piece] = pieces[piece].Union(square(at))
		}
	}
	var places []image.Rectangle
	var usual image.Rectangle
	if b.Cars {
		places, usual = b.findCar(v, board, pieces)
	} else {
		places, usual = b.findSquare(board)
	}
	goal := b.findExit(v, board, places, usual)
	if goal == pieces[b.Target] && b.GoalDoubt == nil {
		b.GoalDoubt = errExit // nobody asks the way out of a puzzle that is solved
	}
	b.Goal = goal.Min.Sub(board.Min)
}

// mean returns the mean of one output over some cells.
func (v *survey) mean(cells image.Rectangle, output int) (sum float64) {
	for _, cell := range points(cells) {
		sum += v.at(cell)[output]
	}
	return sum / float64(area(cells))
}

// findCar chooses the target of a Rush Hour. It returns the places at the two ends of its lane, and the one that
// custom would choose, if it lies across the middle row.
func (b *Blocks) findCar(v *survey, board image.Rectangle, pieces []image.Rectangle,
) (places []image.Rectangle, usual image.Rectangle) {
	const custom, margin = 3, 2.5
	inUsualLane := func(car image.Rectangle) bool { return car.Dy() == 1 && car.Min.Y-board.Min.Y == (board.Dy()-1)/2 }
	best, next := math.Inf(-1), math.Inf(-1)
	for piece, car := range pieces {
		score := v.mean(car, model.Target)
		if inUsualLane(car) {
			score += custom
		}
		next = max(next, min(score, best))
		if score > best {
			b.Target, best = piece, score
		}
	}
	if best < 0 || best-next < margin {
		b.GoalDoubt = errTarget
	}
	car := pieces[b.Target]
	// A strip beside the board may have been taken for an empty row, in place of one at the other end.
	isEmpty := func(row []int) bool { return slices.Max(row) == Empty }
	if !inUsualLane(car) && (isEmpty(b.Cells[:b.Columns]) || isEmpty(b.Cells[len(b.Cells)-b.Columns:])) {
		b.doubt(errEdges, cellsWhere(len(b.Cells), func(cell int) bool { return b.Cells[cell] == b.Target })...)
	}
	along := image.Pt(min(1, car.Dx()-1), min(1, car.Dy()-1))
	for _, by := range []image.Point{board.Max.Sub(car.Max), board.Min.Sub(car.Min)} {
		places = append(places, car.Add(image.Pt(by.X*along.X, by.Y*along.Y)))
	}
	if inUsualLane(car) {
		usual = places[0]
	}
	return places, usual
}

// findSquare chooses the target of a Klotski. It returns the places in the middle of each side, and the one that
// custom would choose on an upright 4x5.
func (b *Blocks) findSquare(board image.Rectangle) (places []image.Rectangle, usual image.Rectangle) {
	sizes := map[int]int{}
	for _, piece := range b.Cells {
		sizes[piece]++
		if piece >= 0 && sizes[piece] == 4 {
			b.Target = piece
		}
	}
	w, h := b.Columns-2, b.Rows-2
	for _, corner := range []image.Point{{w / 2, h}, {w, h / 2}, {0, h / 2}, {w / 2, 0}} {
		places = append(places, image.Rect(0, 0, 2, 2).Add(corner).Add(board.Min))
	}
	if board.Size() == image.Pt(4, 5) {
		usual = places[0]
	}
	return places, usual
}

// findExit chooses one of some places at the edge of the board. An exit that is drawn must be plain to see, and
// plainer still to overrule custom.
func (b *Blocks) findExit(v *survey, board image.Rectangle, places []image.Rectangle, usual image.Rectangle) image.Rectangle {
	const custom, margin, unseen = 3, 2, -2
	var goal image.Rectangle
	best, next := math.Inf(-1), float64(unseen)
	for _, place := range places {
		score := float64(unseen)
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			// A car leaves by its end, and so through one cell; the square leaves through two.
			beyond := slices.DeleteFunc(points(place.Add(step)), func(cell image.Point) bool { return cell.In(board) })
			if len(beyond) == min(place.Dx(), place.Dy()) {
				score = max(score, v.mean(square(beyond[0]).Union(square(beyond[len(beyond)-1])), model.Exit))
			}
		}
		if place == usual {
			score += custom
		}
		next = max(next, min(score, best))
		if score > best {
			goal, best = place, score
		}
	}
	if best-next < margin && b.GoalDoubt == nil {
		b.GoalDoubt = errExit
	}
	return goal
}

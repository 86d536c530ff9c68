package main

import (
	"image"
	"math"
	"slices"

	"github.com/slide/slide/internal/vision/mockup"
	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

// readNumber shows a tile, the gap or a place beside the board, about as well aimed as a lattice of numbers would be.
func (t teacher) readNumber(s *scene) lesson {
	// The lattice passes through the numbers' mean place in their cells.
	toBoard, height := s.Grid.Inverse(), s.cellSize(plane.Point{})/3
	var offset plane.Point
	for _, n := range s.Numbers {
		offset = offset.Add(toBoard.Map(n.Middle).Sub(s.middle(n.Cell)).Mul(1 / float64(len(s.Numbers))))
		height = n.Height
	}
	at, number := plane.Point{X: float64(t.IntN(s.Columns+2)) - 0.5, Y: -0.5 + float64(t.IntN(2)*(s.Rows+1))}, -1
	if len(s.Tiles) > 0 && t.chance(0.95) {
		cell := t.IntN(len(s.Tiles))
		if t.chance(0.07) {
			cell = slices.Index(s.Tiles, 0)
		}
		at = s.middle(cell)
		if i := slices.IndexFunc(s.Numbers, func(n mockup.Number) bool { return n.Cell == cell }); i >= 0 {
			number, height = s.Tiles[cell], s.Numbers[i].Height
		}
	}
	at = at.Add(offset)
	across, down := s.Grid.Steps(at)
	miss := plane.Point{X: t.within(min(0.08, 0.3*height/across.Length())), Y: t.within(min(0.1, 0.25*height/down.Length()))}
	grid := plane.Shift(miss).Then(t.turn(0.04)).Then(plane.Shift(at)).Then(s.Grid)
	l := newLesson(model.NumberView(s.picture, grid, plane.Point{}, height*t.factor(1.25)), 1, 1, model.NumberOutputs)
	t.recolour(l.view)
	near := func(p plane.Point) bool { return p.Sub(s.Grid.Map(at)).Length() < 2.5*height }
	if number < 0 && slices.ContainsFunc(s.Figures, near) {
		return l
	}
	l.teach(0, 0, model.Blank, truth(number < 0), 1)
	for digit := range 10 {
		l.teach(0, 0, model.Tens+digit, truth(number >= 0 && number/10 == digit), 1)
		l.teach(0, 0, model.Units+digit, truth(number >= 0 && number%10 == digit), 1)
	}
	return l
}

// readCells shows a block puzzle through a grid that is usually a little off, and sometimes quite wrong.
func (t teacher) readCells(s *scene) lesson {
	const side = 8
	slip, stretch := t.nudge(0.06), 1.02
	switch {
	case t.chance(0.2):
		slip, stretch = t.nudge(0.2), 1.06
	case t.chance(0.03):
		slip = t.nudge(0.5)
	}
	scaleX, scaleY := t.factor(stretch), t.factor(stretch)
	wrong := t.chance(0.04)
	if wrong {
		factor := []float64{0.5, 0.67, 1.5, 2}[t.IntN(4)]
		scaleX *= factor
		scaleY *= []float64{1, factor, factor}[t.IntN(3)]
	}
	focus := image.Pt((s.Columns+t.IntN(2))/2, (s.Rows+t.IntN(2))/2)
	if t.chance(0.3) {
		focus = focus.Add(image.Pt(t.IntN(3)-1, t.IntN(3)-1))
	}
	toBoard := plane.Shift(plane.Point{X: -side / 2, Y: -side / 2}).Then(t.symmetry()).Then(t.turn((stretch - 1) / 2)).
		Then(plane.Scaling(plane.Point{X: float64(focus.X), Y: float64(focus.Y)}.Add(slip), scaleX, scaleY))
	toView := toBoard.Inverse()
	l := newLesson(model.CellView(s.picture, toBoard.Then(s.Grid), side, side), side, side, model.CellOutputs)
	trueColour := t.chance(0.85) // without it there is no telling the red car
	if !trueColour {
		t.recolour(l.view)
	}

	// under returns the true cell under one of the view's, and what is on it if it is part of the board.
	under := func(x, y int) (cell image.Point, content int, inside bool) {
		at := toBoard.Map(plane.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		cell = image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
		if !cell.In(image.Rect(0, 0, s.Columns, s.Rows)) {
			return cell, mockup.Empty, false
		}
		return cell, s.Blocks[cell.Y*s.Columns+cell.X], true
	}
	for i := range side * side {
		x, y := i%side, i/side
		cell, content, inside := under(x, y)
		off := toView.Map(plane.Point{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}).
			Sub(plane.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		miss := max(math.Abs(off.X), math.Abs(off.Y))
		switch {
		case wrong || miss > 0.42:
			l.teach(x, y, model.Inside, 0, 0.5)
		case miss > 0.32:
		case !inside:
			l.teach(x, y, model.Inside, 0, 1)
			exit := truth(slices.Contains(s.Exit, cell))
			l.teach(x, y, model.Exit, exit, 1+exit)
		default:
			l.teach(x, y, model.Inside, 1, 1)
			l.teach(x, y, model.Empty, truth(content == mockup.Empty), 1.5)
			l.teach(x, y, model.Wall, truth(content == mockup.Wall), 1.5)
			l.teach(x, y, model.Piece, truth(content >= mockup.Target), 1.5)
			l.teach(x, y, model.Target, truth(content == mockup.Target), truth(trueColour))
			_, right, _ := under(x+1, y)
			_, below, _ := under(x, y+1)
			l.teach(x, y, model.JoinsRight, truth(content >= mockup.Target && content == right), 1.5*truth(x < side-1))
			l.teach(x, y, model.JoinsDown, truth(content >= mockup.Target && content == below), 1.5*truth(y < side-1))
			l.teach(x, y, model.ShiftX, 0.5+off.X, 1)
			l.teach(x, y, model.ShiftY, 0.5+off.Y, 1)
		}
	}
	return l
}

package main

import (
	"math"

	"github.com/slide/slide/internal/vision/model"
	"github.com/slide/slide/internal/vision/plane"
)

func (t teacher) findNumbers(s *scene) lesson {
	var things []model.Spot
	for _, n := range s.Numbers {
		things = append(things, model.Spot{At: n.Middle, Size: n.Height})
	}
	focus := plane.Point{X: t.Float64() * float64(s.picture.Width), Y: t.Float64() * float64(s.picture.Height)}
	if len(things) > 0 && t.chance(0.6) {
		focus = things[t.IntN(len(things))].At
	}
	return t.find(&model.Numbers, s, 80, t.turn(0.05), focus, things, s.Figures)
}

func (t teacher) findCells(s *scene) lesson {
	var things []model.Spot
	for cell := range s.Blocks {
		things = append(things, model.Spot{At: s.Grid.Map(s.middle(cell)), Size: s.cellSize(s.middle(cell))})
	}
	focus := s.Grid.Map(plane.Point{X: float64(s.Columns) / 2, Y: float64(s.Rows) / 2}.Add(t.nudge(1.2)))
	return t.find(&model.Cells, s, 96, t.symmetry(), focus, things, nil)
}

// find returns a square view near a point of a scene, in which a finder should find some things if they are of its
// size. Near the points that are excused, it may say anything.
func (t teacher) find(f *model.Finder, s *scene, side int, turn plane.Homography, focus plane.Point,
	things []model.Spot, excused []plane.Point,
) lesson {
	const bell, tolerance = 3, 1.3 // the width of the bell curve, and how far out of range a thing may still be found
	half := math.Sqrt(f.Most / f.Least)
	size := f.Middling() * t.factor(1.05*half)
	if t.chance(0.1) {
		size = f.Middling() * math.Pow(1.7*half*t.factor(1.3), float64(2*t.IntN(2)-1))
	}
	shrink := 2 * t.factor(2)
	if len(things) > 0 {
		shrink = things[len(things)/2].Size / size
	}
	toScene := plane.Shift(plane.Point{X: -float64(side) / 2, Y: -float64(side) / 2}.Add(t.nudge(8))).
		Then(turn).Then(plane.Scaling(focus, shrink, shrink))
	toView := toScene.Inverse()
	l := newLesson(s.picture.Rectify(toScene, side, side), side/model.FinderStride, side/model.FinderStride, model.FinderOutputs)
	t.recolour(l.view)

	// near visits the outputs within some distance of a point of the scene, and gives the offset to it.
	near := func(at plane.Point, distance float64, visit func(x, y int, offset plane.Point)) {
		at = toView.Map(at)
		square := func(pixel float64) int { return max(0, min(l.width, int(pixel/model.FinderStride+0.5))) }
		for y := square(at.Y - distance); y < square(at.Y+distance); y++ {
			for x := square(at.X - distance); x < square(at.X+distance); x++ {
				visit(x, y, at.Sub(plane.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Mul(model.FinderStride)))
			}
		}
	}
	for i := range l.width * l.height {
		l.teach(i%l.width, i/l.width, model.Nearness, 0, 1)
	}
	excuse := func(x, y int, _ plane.Point) { l.teach(x, y, model.Nearness, 0, 0) }
	for _, at := range excused {
		near(at, 10, excuse)
	}
	for _, thing := range things {
		ratio := thing.Size / shrink / f.Middling()
		switch off := math.Max(ratio, 1/ratio) / half; {
		case off > tolerance:
		case off > 1.1:
			near(thing.At, 2*bell, excuse)
		default:
			near(thing.At, min(2.5*bell, 0.6*ratio*f.Middling()), func(x, y int, offset plane.Point) {
				nearness := math.Exp(-math.Pow(offset.Length()/bell, 2) / 2)
				l.teach(x, y, model.Nearness, nearness, 1+2*nearness)
				l.teach(x, y, model.OffsetX, 0.5+offset.X/model.OffsetRange, 4*nearness)
				l.teach(x, y, model.OffsetY, 0.5+offset.Y/model.OffsetRange, 4*nearness)
				l.teach(x, y, model.Size, 0.5+math.Log2(ratio)/2, 4*nearness)
			})
		}
	}
	return l
}

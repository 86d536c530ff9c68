// Package drift brings the tiles of a huge board most of the way home, at a few tens of nanoseconds a move.
// A beam makes better moves, but takes fifty times as long over each.
//
// The gap goes to wherever a tile is far from home, in hops from one corner of a small rectangle to the
// opposite one. Every shortest path across that rectangle moves different tiles, once each, so dynamic
// programming finds the one that takes most off the sum of the tiles' squared distances from home. Since
// the hops are not chosen by that sum, the gap cannot get stuck in a hollow of it.
package drift

import (
	"math"
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/grid"
)

const (
	// A hop goes from leastHop to mostHop cells along each axis. A longer one gains more for each move,
	// and takes longer to plan.
	leastHop, mostHop = 10, 20
	// MinSide is the least width and height of a board that has room for a hop from any cell.
	MinSide = 2 * mostHop
	// samples is how many random tiles the gap chooses among, to go to the one that is farthest from home.
	samples = 16
	// A drift ends when a stretch takes more than dearest moves for each unit that it takes off the Manhattan
	// distance.
	dearest = 2.5
)

// A Drift is a path that takes a board ever nearer its goal.
type Drift struct {
	Path grid.Path
	// Marks record the progress at points along the path, from its start to its end.
	Marks []Mark
}

// A Mark is the board's Manhattan distance after a number of steps.
type Mark struct{ Steps, Manhattan int }

// Until returns the steps up to the first mark that is within some Manhattan distance of the goal, or all of them.
func (d *Drift) Until(manhattan int) grid.Path {
	for _, m := range d.Marks {
		if m.Manhattan <= manhattan {
			return d.Path.Slice(0, m.Steps)
		}
	}
	return d.Path.Clone()
}

// Run drifts an open board for as long as that pays, or until stop returns true. Stop is given the number of steps
// made since it was last called.
func Run(p grid.Puzzle, stop func(steps int) bool) Drift {
	b := newBoard(p)
	marks := []Mark{{0, b.manhattan}}
	for steps := 0; !stop(steps); {
		last := marks[len(marks)-1]
		for b.path.Len() < last.Steps+2*p.Cells() {
			b.goTo(b.farTile())
		}
		steps = b.path.Len() - last.Steps
		if float64(steps) > dearest*float64(last.Manhattan-b.manhattan) {
			break
		}
		marks = append(marks, Mark{b.path.Len(), b.manhattan})
	}
	return Drift{b.path.Slice(0, marks[len(marks)-1].Steps), marks}
}

type point struct{ x, y int32 }

func abs(n int32) int32 { return max(n, -n) }

type board struct {
	grid.Shape
	homes     []point // the home of the tile on each cell
	gap       point
	manhattan int
	path      grid.Path
	rng       *rand.Rand
}

func newBoard(p grid.Puzzle) *board {
	b := &board{Shape: p.Shape, homes: make([]point, p.Cells()), manhattan: p.Manhattan(), rng: rand.New(rand.NewPCG(1, 1))}
	for cell, tile := range p.Tiles {
		b.homes[cell] = b.pointOf(int(tile))
	}
	b.gap = b.pointOf(p.Gap)
	return b
}

func (b *board) pointOf(cell int) point {
	x, y := b.XY(cell)
	return point{int32(x), int32(y)}
}

// farTile returns the cell of the tile that is farthest from home, among a few chosen at random.
func (b *board) farTile() (farthest point) {
	most := int32(-1)
	for range samples {
		cell := b.rng.IntN(len(b.homes))
		at, home := b.pointOf(cell), b.homes[cell]
		if distance := abs(at.x-home.x) + abs(at.y-home.y); distance > most {
			farthest, most = at, distance
		}
	}
	return farthest
}

// goTo takes the gap to a cell, by hops that are all about square, and so may zigzag.
func (b *board) goTo(to point) {
	toward := func(from, to int32, side int) int32 {
		length := leastHop + b.rng.Int32N(mostHop-leastHop+1)
		if to < from && from >= length || from+length >= int32(side) {
			return from - length
		}
		return from + length
	}
	for abs(to.x-b.gap.x) > mostHop || abs(to.y-b.gap.y) > mostHop {
		b.hop(point{toward(b.gap.x, to.x, b.W), toward(b.gap.y, to.y, b.H)})
	}
	b.hop(to)
}

// hop takes the gap to a cell by the best of the shortest paths.
func (b *board) hop(to point) {
	across, down, dx, dy := grid.Right, grid.Down, int32(1), int32(1)
	if to.x < b.gap.x {
		across, dx = grid.Left, -1
	}
	if to.y < b.gap.y {
		down, dy = grid.Up, -1
	}
	columns, rows := int(abs(to.x-b.gap.x)), int(abs(to.y-b.gap.y))
	start, step := int(b.gap.y)*b.W+int(b.gap.x), [2]int{int(dx), int(dy) * b.W}

	// A tile that the gap passes goes the other way, so it is best if its home lies far that way. So the best path
	// has the least sum of those homes' coordinates. That sum is worked out from each cell to the end: beside has
	// it for a first step across, and below for a first step down.
	const none = math.MaxInt32 / 2
	var goDown [mostHop + 1]uint32 // a bit for each cell from which a step down is the better
	var below [mostHop + 1]int32
	for column := range columns {
		below[column] = none
	}
	below[columns] = 0
	for row := rows; row >= 0; row-- {
		cell, beside, choices := start+row*step[1]+columns*step[0], int32(none), uint32(0)
		for column := columns; column >= 0; column, cell = column-1, cell-step[0] {
			choices = choices<<1 | uint32(below[column]-beside)>>31
			least, home := min(beside, below[column]), b.homes[cell]
			beside, below[column] = least+dx*home.x, least+dy*home.y
		}
		goDown[row] = choices
	}

	for row, column, cell := 0, 0, start; row < rows || column < columns; {
		axis := int(goDown[row] >> column & 1)
		next := point{b.gap.x + dx*int32(1-axis), b.gap.y + dy*int32(axis)}
		home := b.homes[cell+step[axis]]
		b.manhattan += int(abs(b.gap.x-home.x) - abs(next.x-home.x) + abs(b.gap.y-home.y) - abs(next.y-home.y))
		b.homes[cell], b.gap = home, next
		b.path.Push([2]grid.Dir{across, down}[axis])
		row, column, cell = row+axis, column+1-axis, cell+step[axis]
	}
}

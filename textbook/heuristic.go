package textbook

import (
	"errors"
	"math"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/tiles/grid"
)

// Heuristic estimates how many single-tile moves a board is from its goal.
type Heuristic struct {
	Name string
	// Admissible promises that the estimate is never too high nor below 0, which is what
	// lets A* and IDA* call their solutions shortest.
	Admissible bool
	// For returns the function that estimates the distance to a goal, for any board with the same tiles as b.
	For func(b slide.Board, goal slide.Goal) (func(slide.Board) float64, error)
}

// Func returns a heuristic of one's own. It is not taken to be admissible.
func Func(name string, estimate func(slide.Board) float64) Heuristic {
	return Heuristic{Name: name, For: func(slide.Board, slide.Goal) (func(slide.Board) float64, error) { return estimate, nil }}
}

// The classic heuristics. All are admissible, and none counts the gap. Only the first and
// Manhattan allow like tiles, several gaps or walls.
var (
	// Misplaced counts the tiles that are not home.
	Misplaced = Heuristic{"misplaced", true, misplaced}
	// Euclidean adds up the tiles' distances from home as the crow flies.
	Euclidean = Heuristic{"euclidean", true, onLayout(withoutTables(euclidean))}
	// Manhattan adds up their distances along rows and columns.
	Manhattan = Heuristic{"manhattan", true, manhattan}
	// LinearConflict adds to Manhattan two moves for each tile that must leave its home
	// row or column to let others pass.
	LinearConflict = Heuristic{"linear-conflict", true, onLayout(withoutTables(linearConflict))}
	// Inversion adds the vertical moves needed to put the tiles in order when read by rows to
	// the sideways moves needed when they are read by columns.
	Inversion = Heuristic{"inversion", true, onLayout(withoutTables(inversion))}
	// Walking adds the moves needed to get every tile to its row to those needed to get
	// every tile to its column. It serves boards of up to 4x4.
	Walking = Heuristic{"walking", true, onLayout(walking)}
	// Pattern adds up the moves that each group of a few tiles needs. It serves boards of
	// up to 25 cells.
	Pattern = Heuristic{"pattern", true, onLayout(patterns)}
)

// Heuristics returns the classic heuristics, roughly from the weakest. The last, Inversion, is weak on most
// boards but the strongest on narrow or nearly reversed ones.
func Heuristics() []Heuristic {
	return []Heuristic{Misplaced, Euclidean, Manhattan, LinearConflict, Walking, Pattern, Inversion}
}

func misplaced(b slide.Board, goal slide.Goal) (func(slide.Board) float64, error) {
	target, err := goal.For(b)
	wanted := target.Tiles()
	return func(b slide.Board) (count float64) {
		for cell, want := range wanted {
			if want != slide.Gap && want != slide.Wildcard && b.Tile(cell) != want {
				count++
			}
		}
		return count
	}, err
}

func manhattan(b slide.Board, goal slide.Goal) (func(slide.Board) float64, error) {
	_, err := goal.For(b)
	return func(b slide.Board) float64 {
		distance, _ := b.Manhattan(goal) // it has the tiles that were just checked
		return float64(distance)
	}, err
}

// layout is a board with each tile named by its home: the cell it has in the goal.
type layout struct {
	width, height int
	homes         []int // the home of the tile on each cell
	gapHome       int
}

func (l layout) row(cell int) int    { return cell / l.width }
func (l layout) column(cell int) int { return cell % l.width }

// puzzle returns the layout as slide's own searches see it.
func (l layout) puzzle() grid.Puzzle {
	p := grid.Solved(grid.Shape{W: l.width, H: l.height}, l.gapHome)
	for cell, home := range l.homes {
		p.Tiles[cell] = uint16(home)
	}
	p.Gap = slices.Index(l.homes, l.gapHome)
	return p
}

// layouts returns a function that lays out boards like b.
func layouts(b slide.Board, goal slide.Goal) (func(slide.Board) layout, error) {
	target, err := goal.For(b)
	if err != nil {
		return nil, err
	}
	homes := map[string]int{}
	for cell, tile := range target.Tiles() {
		if _, twice := homes[tile]; twice || tile == slide.Wall || tile == slide.Wildcard {
			return nil, errors.New("this heuristic needs one gap, no walls or wildcards, and tiles that all differ; " +
				"use manhattan or misplaced")
		}
		homes[tile] = cell
	}
	return func(b slide.Board) layout {
		l := layout{b.Width(), b.Height(), make([]int, b.Cells()), homes[slide.Gap]}
		for cell := range l.homes {
			l.homes[cell] = homes[b.Tile(cell)]
		}
		return l
	}, nil
}

// A preparer makes any tables that boards like one layout need, and returns the estimate that uses them.
type preparer func(layout) (estimate func(layout) float64, err error)

func withoutTables(estimate func(layout) float64) preparer {
	return func(layout) (func(layout) float64, error) { return estimate, nil }
}

// onLayout adapts a heuristic that is written for layouts.
func onLayout(prepare preparer) func(slide.Board, slide.Goal) (func(slide.Board) float64, error) {
	return func(b slide.Board, goal slide.Goal) (func(slide.Board) float64, error) {
		lay, err := layouts(b, goal)
		if err != nil {
			return nil, err
		}
		estimate, err := prepare(lay(b))
		return func(b slide.Board) float64 { return estimate(lay(b)) }, err
	}
}

// sum adds up a measure of each tile's offset from home.
func (l layout) sum(measure func(across, down float64) float64) (total float64) {
	for cell, home := range l.homes {
		if home != l.gapHome {
			total += measure(float64(l.column(cell)-l.column(home)), float64(l.row(cell)-l.row(home)))
		}
	}
	return total
}

func euclidean(l layout) float64 { return l.sum(math.Hypot) }

func inversion(l layout) float64 {
	across, down := l.puzzle().InversionMoves()
	return float64(across + down)
}

func linearConflict(l layout) float64 {
	rows, columns := make([][]int, l.height), make([][]int, l.width)
	for cell, home := range l.homes {
		if y := l.row(cell); home != l.gapHome && y == l.row(home) {
			rows[y] = append(rows[y], home)
		}
		if x := l.column(cell); home != l.gapHome && x == l.column(home) {
			columns[x] = append(columns[x], home)
		}
	}
	total := l.sum(func(across, down float64) float64 { return math.Abs(across) + math.Abs(down) })
	for _, line := range slices.Concat(rows, columns) {
		// Counting every reversed pair would be too much: in 3 1 2, only 3 need step aside.
		total += 2 * float64(len(line)-longestInOrder(line))
	}
	return total
}

// longestInOrder returns the most tiles of a line that are already in order.
func longestInOrder(line []int) (longest int) {
	endingAt := make([]int, len(line))
	for i, tile := range line {
		endingAt[i] = 1
		for j := range i {
			if line[j] < tile {
				endingAt[i] = max(endingAt[i], endingAt[j]+1)
			}
		}
		longest = max(longest, endingAt[i])
	}
	return longest
}

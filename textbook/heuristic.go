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
	Euclidean = Heuristic{"euclidean", true, onPuzzle(withoutTables(euclidean))}
	// Manhattan adds up their distances along rows and columns.
	Manhattan = Heuristic{"manhattan", true, manhattan}
	// LinearConflict adds to Manhattan two moves for each tile that must leave its home
	// row or column to let others pass.
	LinearConflict = Heuristic{"linear-conflict", true, onPuzzle(withoutTables(linearConflict))}
	// Inversion adds the vertical moves needed to put the tiles in order when read by rows to
	// the sideways moves needed when they are read by columns.
	Inversion = Heuristic{"inversion", true, onPuzzle(withoutTables(inversion))}
	// Walking adds the moves needed to get every tile to its row to those needed to get
	// every tile to its column. It serves boards of up to 4x4.
	Walking = Heuristic{"walking", true, onPuzzle(walking)}
	// Pattern adds up the moves that each group of a few tiles needs. It serves boards of
	// up to 25 cells.
	Pattern = Heuristic{"pattern", true, onPuzzle(patterns)}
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

// renamer returns a function that names each tile of a board like b by its home: the cell it has in the goal.
func renamer(b slide.Board, goal slide.Goal) (func(slide.Board) grid.Puzzle, error) {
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
	shape := grid.Shape{W: b.Width(), H: b.Height()}
	return func(b slide.Board) grid.Puzzle {
		p := grid.Solved(shape, homes[slide.Gap])
		for cell := range p.Tiles {
			p.Tiles[cell] = uint16(homes[b.Tile(cell)])
		}
		p.Gap = slices.Index(p.Tiles, uint16(p.Home))
		return p
	}, nil
}

// A preparer makes any tables that puzzles like one of them need, and returns the estimate that uses them.
type preparer func(grid.Puzzle) (estimate func(grid.Puzzle) float64, err error)

func withoutTables(estimate func(grid.Puzzle) float64) preparer {
	return func(grid.Puzzle) (func(grid.Puzzle) float64, error) { return estimate, nil }
}

// onPuzzle adapts a heuristic that is written for tiles that are named by their homes.
func onPuzzle(prepare preparer) func(slide.Board, slide.Goal) (func(slide.Board) float64, error) {
	return func(b slide.Board, goal slide.Goal) (func(slide.Board) float64, error) {
		rename, err := renamer(b, goal)
		if err != nil {
			return nil, err
		}
		estimate, err := prepare(rename(b))
		return func(b slide.Board) float64 { return estimate(rename(b)) }, err
	}
}

func euclidean(p grid.Puzzle) (total float64) {
	for cell, home := range p.Tiles {
		if cell != p.Gap {
			x, y := p.XY(cell)
			homeX, homeY := p.XY(int(home))
			total += math.Hypot(float64(x-homeX), float64(y-homeY))
		}
	}
	return total
}

func inversion(p grid.Puzzle) float64 {
	across, down := p.InversionMoves()
	return float64(across + down)
}

func linearConflict(p grid.Puzzle) float64 { return float64(p.LinearConflict()) }

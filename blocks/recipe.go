package blocks

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/slide/slide/internal/tiles/grid"
)

// Recipe says what kind of puzzle to generate.
type Recipe struct {
	// Rules is RushHour or Klotski.
	Rules Rules
	// Moves is the exact length of the shortest solution, in the Metric.
	Moves  int
	Metric Metric
	// Seed and Number together fix the puzzle, on every machine and thread count.
	Seed   uint64
	Number int
	// Width and Height are from 4 to 12. The defaults are 6x6 for RushHour and 4x5 for Klotski.
	Width, Height int
	// Walls is how many cells are walls.
	Walls int
	// Pieces, if not 0, is how many there are, the goal's included. Some may then be needless.
	Pieces int
}

// kit is what the puzzles of some rules are made of.
type kit struct {
	board, hero grid.Shape
	others      []grid.Shape
	// longest has the most moves that a recipe may ask for: first in the step metric, then in the others. The
	// figures for Rush Hour come from published exhaustive searches of 6x6 without walls.
	longest [2]int
}

// generous is the value of kit.longest where the true longest solution is not known.
var generous = [2]int{1000, 1000}

var kits = map[Rules]kit{
	RushHour: {
		grid.Shape{W: 6, H: 6}, grid.Shape{W: 2, H: 1},
		[]grid.Shape{{W: 2, H: 1}, {W: 1, H: 2}, {W: 2, H: 1}, {W: 1, H: 2}, {W: 3, H: 1}, {W: 1, H: 3}}, [2]int{93, 51},
	},
	Klotski: {grid.Shape{W: 4, H: 5}, grid.Shape{W: 2, H: 2}, []grid.Shape{{W: 1, H: 1}, {W: 2, H: 1}, {W: 1, H: 2}}, generous},
}

// pieceNames are the letters that mean nothing else in a grid.
const pieceNames = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"

// isClassic reports whether a recipe asks for the game as it is sold.
func (r Recipe) isClassic() bool {
	return r.board() == kits[r.Rules].board && r.Walls == 0 && r.Pieces == 0
}

func (r Recipe) board() grid.Shape {
	return grid.Shape{W: cmp.Or(r.Width, kits[r.Rules].board.W), H: cmp.Or(r.Height, kits[r.Rules].board.H)}
}

func (r Recipe) check() error {
	k, ok := kits[r.Rules]
	if !ok {
		return fmt.Errorf("puzzles cannot be generated for the rules %q; use rush-hour or klotski", r.Rules)
	}
	if r.board() != k.board || r.Walls > 0 {
		k.longest = generous
	}
	s, longest := r.board(), k.longest[1]
	if r.Metric == PerStep {
		longest = k.longest[0]
	}
	room := s.Cells() - r.Walls - k.hero.Cells() - 2 // some cells must stay empty
	mostPieces := min(len(pieceNames), 1+room/k.others[0].Cells())
	switch {
	case min(s.W, s.H) < 4 || max(s.W, s.H) > 12:
		return fmt.Errorf("puzzles cannot be generated on %v; ask for sides of 4 to 12", s)
	case r.Rules == Klotski && s.W%2 == 1:
		return fmt.Errorf("the goal of Klotski is the bottom centre, which %v lacks; ask for an even width", s)
	case r.Walls < 0 || r.Walls > s.Cells()/3:
		return fmt.Errorf("a %v puzzle cannot be generated with %d walls; ask for 0 to %d", s, r.Walls, s.Cells()/3)
	case r.Pieces < 0 || r.Pieces > mostPieces:
		return fmt.Errorf("a %v puzzle cannot be generated with %d pieces; ask for 1 to %d", s, r.Pieces, mostPieces)
	case r.Moves < 1 || r.Moves > longest:
		return fmt.Errorf("no %s puzzle takes %d moves; ask for 1 to %d", r.Rules, r.Moves, longest)
	}
	return r.Metric.check()
}

// bare returns a solved puzzle with only the goal's piece.
func (r Recipe) bare() Puzzle {
	s := r.board()
	home := grid.Box{X: s.W/2 - 1, Y: s.H - 2, Shape: kits[r.Rules].hero}
	if r.Rules == RushHour {
		home.X, home.Y = s.W-2, (s.H-1)/2
	}
	p := Puzzle{shape: s, rules: r.Rules, walls: make([]bool, s.Cells())}
	hero := p.newPiece(home)
	hero.Name = "A"
	p.pieces, p.goal = []Piece{hero}, []Piece{hero}
	return p
}

// newPiece returns an unnamed piece that fills a rectangle, and moves as the puzzle's rules say.
func (p Puzzle) newPiece(b grid.Box) Piece {
	piece := Piece{Cells: rectangle(p.shape, b)}
	if p.rules == RushHour {
		return p.held(piece, p.lengthwise(piece))
	}
	return piece
}

func rectangle(s grid.Shape, b grid.Box) (cells []int) {
	for i := range b.Cells() {
		cells = append(cells, (b.Y+i/b.W)*s.W+b.X+i%b.W)
	}
	return cells
}

// renamed returns a puzzle whose pieces after the first are named B, C and so on in reading order.
func (p Puzzle) renamed() Puzzle {
	p.pieces = slices.Clone(p.pieces)
	slices.SortFunc(p.pieces[1:], func(a, b Piece) int { return cmp.Compare(a.Cells[0], b.Cells[0]) })
	for i := range p.pieces {
		p.pieces[i].Name = pieceNames[i : i+1]
	}
	return p
}

// mutated takes up to two pieces off the board, and tries to put one or two on.
func (p Puzzle) mutated(rng *rand.Rand) Puzzle {
	p = p.less(min(rng.IntN(3), len(p.pieces)-1), rng)
	return p.more(1+rng.IntN(2), 40, rng).renamed()
}

// less takes n random pieces off the board, but never the first, which is the goal's.
func (p Puzzle) less(n int, rng *rand.Rand) Puzzle {
	p.pieces = slices.Clone(p.pieces)
	for range n {
		i := 1 + rng.IntN(len(p.pieces)-1)
		p.pieces = slices.Delete(p.pieces, i, i+1)
	}
	return p
}

// more puts up to n unnamed pieces on the board at random, and gives up after the given number of tries.
func (p Puzzle) more(n, tries int, rng *rand.Rand) Puzzle {
	for ; n > 0 && tries > 0 && len(p.pieces) < len(pieceNames); tries-- {
		if piece, ok := p.randomPiece(rng); ok && blocker(p.owners(), piece.Cells, -1) < 0 {
			p.pieces, n = append(slices.Clip(p.pieces), piece), n-1
		}
	}
	return p
}

// randomPiece returns a piece of one of the kit's other shapes, at a random place. It reports whether the walls and
// the rules allow it there, but does not look at the other pieces.
func (p Puzzle) randomPiece(rng *rand.Rand) (Piece, bool) {
	others := kits[p.rules].others
	s := others[rng.IntN(len(others))]
	b := grid.Box{X: rng.IntN(p.shape.W - s.W + 1), Y: rng.IntN(p.shape.H - s.H + 1), Shape: s}
	piece := p.newPiece(b)
	// Another car along the red car's row would either block it for good or never matter.
	return piece, !slices.ContainsFunc(piece.Cells, p.IsWall) && (p.rules != RushHour || !p.inExitRow(piece))
}

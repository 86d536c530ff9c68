package blocks

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/levels"
	"github.com/slide/slide/internal/phrase"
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
	// UsualShapes keeps Klotski to its four usual shapes. Otherwise a pack takes pieces of three cells once those give no more.
	UsualShapes bool
}

// Pack says what set of levels to generate.
type Pack struct {
	Recipe
	// Count levels are spread evenly over the lengths from Moves to MostMoves.
	Count, MostMoves int
	// Exclude has puzzles, such as those of earlier packs, that no level may repeat.
	Exclude []Puzzle
	// Progress, unless it is nil, hears how many levels have been found.
	Progress func(found int)
}

// Level is a puzzle of a pack, with its grades. A grade other than Moves is zero if the puzzle has too many positions
// to work it out.
type Level struct {
	Puzzle Puzzle
	// Moves is the length of a shortest solution.
	Moves int
	// Positions counts those that can be reached, as a [Census] does.
	Positions int64
	// MustMove counts the pieces that move in every shortest solution.
	MustMove int
	// Solutions counts the shortest solutions. Two are the same if they pass through the same positions.
	Solutions *big.Int
	// NearMiss says that time ran out, and that this level stands in for one that was wanted. It is the hardest
	// puzzle that was met and not used, and may have needless pieces.
	NearMiss bool
}

// Generate returns a random puzzle of the wanted difficulty in which every piece matters: without any one of them,
// the shortest solution would be shorter. But on a board bigger than the usual one, a piece stays if it would take
// long to show that it is needless. If time or memory runs out first, the error is a [*slide.LimitError].
func (s *Solver) Generate(ctx context.Context, r Recipe) (Puzzle, error) {
	pack, err := s.GeneratePack(ctx, Pack{Recipe: r, Count: 1, MostMoves: r.Moves})
	if err != nil {
		return Puzzle{}, err
	}
	return pack[0].Puzzle, nil
}

// GeneratePack returns puzzles like those of [Solver.Generate], easiest first. No level repeats another: neither
// can be reached from the other or from its mirror image.
//
// The Solver's time is how long to wait for each next level. With a [*slide.LimitError], or the error of a cancelled
// context, come the levels that were found.
func (s *Solver) GeneratePack(ctx context.Context, p Pack) ([]Level, error) {
	if p.Rules != RushHour && p.Rules != Klotski {
		return nil, fmt.Errorf("puzzles cannot be generated for the rules %q; use rush-hour or klotski", p.Rules)
	}
	if err := p.Metric.check(); err != nil {
		return nil, err
	}
	order := levels.Order{
		Game: levels.Game{
			Cars: p.Rules == RushHour, Board: grid.Shape{W: p.Width, H: p.Height}, Metric: p.Metric.plain(),
			Walls: p.Walls, Pieces: p.Pieces, UsualShapes: p.UsualShapes,
		},
		Count: p.Count, Least: p.Moves, Most: p.MostMoves, Seed: [2]uint64{p.Seed, uint64(p.Number)},
		Progress: p.Progress,
	}
	for _, excluded := range p.Exclude {
		order.Exclude = append(order.Exclude, excluded.plain())
	}
	made, err := levels.Make(order, func() (budget.Budget, func()) { return s.begin(ctx) })
	pack := make([]Level, len(made))
	for i, l := range made {
		pack[i] = Level{named(l.Puzzle, p.Rules), l.Length, l.Positions, l.MustMove, l.Solutions, l.NearMiss}
	}
	return pack, s.limited(ctx, err, shortfall(pack, p.Count))
}

// shortfall says, for a message, how much of a pack was found.
func shortfall(pack []Level, wanted int) string {
	found, miss := len(pack), ""
	if i := slices.IndexFunc(pack, func(l Level) bool { return l.NearMiss }); i >= 0 {
		found, miss = found-1, ", and a near miss of "+phrase.Count(pack[i].Moves, "move")
	}
	return fmt.Sprintf("with %s of %s found%s", phrase.Number(found), phrase.Count(wanted, "puzzle"), miss)
}

// pieceNames are the letters that mean nothing else in a grid. There are levels.MostPieces of them.
const pieceNames = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"

// named returns a generated puzzle with names for its pieces.
func named(plain blocksearch.Puzzle, rules Rules) Puzzle {
	p := Puzzle{shape: plain.Shape, rules: rules, walls: plain.Walls}
	for _, unnamed := range plain.Pieces {
		piece := Piece{Cells: unnamed.Cells}
		if rules == RushHour {
			piece = p.held(piece, p.lengthwise(piece))
		}
		p.pieces = append(p.pieces, piece)
	}
	p = p.renamed()
	p.goal = []Piece{p.pieces[0]}
	p.goal[0].Cells = plain.Goal[0].Cells
	return p
}

// renamed returns a puzzle whose first piece is named A, and the rest B, C and so on in reading order.
func (p Puzzle) renamed() Puzzle {
	p.pieces = slices.Clone(p.pieces)
	slices.SortFunc(p.pieces[1:], func(a, b Piece) int { return cmp.Compare(a.Cells[0], b.Cells[0]) })
	for i := range p.pieces {
		p.pieces[i].Name = pieceNames[i : i+1]
	}
	return p
}

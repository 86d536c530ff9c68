// Package levels makes packs of Rush Hour and Klotski puzzles.
//
// Hard puzzles are rare, but they lie close to other hard ones. So the search keeps a pool of the hardest layouts that it
// has met, and tries small changes to them. It judges a layout by its whole family of positions, which shows at once a
// position for every length up to that of the hardest. Each new family may then give the pack one level:
//
//	game.go    what the puzzles are made of
//	layout.go  a position of a game
//	edit.go    the random changes
//	judge.go   how hard a layout is, and which of its pieces matter
//	pool.go    which layouts to change next
//	order.go   which levels are wanted
//	pack.go    the search
package levels

import (
	"fmt"
	"slices"

	"github.com/slide/slide/internal/blocksearch"
	"github.com/slide/slide/internal/tiles/grid"
)

// Game says what kind of puzzle to make.
type Game struct {
	// Cars is true for Rush Hour, and false for Klotski.
	Cars bool
	// Board may have 0 for either side, which stands for that of the game as it is sold.
	Board  grid.Shape
	Metric blocksearch.Metric
	Walls  int
	// Pieces, if not 0, is how many there are, the goal's included. Some may then be needless.
	Pieces int
	// UsualShapes keeps Klotski to the four shapes that it is sold with.
	UsualShapes bool

	// isStuck says that the search has long found no level. Klotski may then have pieces of three cells, and a big board of
	// cars is solved by all the engines.
	isStuck bool
}

// MostPieces is the most pieces that a level has.
const MostPieces = 50

// A kit is the board and the pieces that a game is sold with. The hero is the piece that has a goal.
type kit struct {
	board      grid.Shape
	hero       piece
	others     []piece // each as often as it should be chosen, and the smallest first
	mostListed int     // the size beyond which a family is seldom hard enough to repay listing it
	mostIdle   int     // how many rounds without a new level make the search stuck
}

func block(w, h int) piece { return piece{Box: grid.Box{Shape: grid.Shape{W: w, H: h}}} }

// corner returns a 2x2 piece that lacks its n'th cell, counting from 1.
func corner(n int) piece { return piece{Box: block(2, 2).Box, notch: n} }

var (
	rushHour = kit{
		grid.Shape{W: 6, H: 6}, block(2, 1),
		[]piece{block(2, 1), block(1, 2), block(2, 1), block(1, 2), block(3, 1), block(1, 3)}, 8000, 1000,
	}
	klotski = kit{grid.Shape{W: 4, H: 5}, block(2, 2), []piece{block(1, 1), block(2, 1), block(1, 2)}, 100_000, 250}

	// widerKlotski adds the pieces of three cells. The usual ones make only about 65 families of 20 moves or more on 4x5.
	widerKlotski = kit{klotski.board, klotski.hero, slices.Concat(klotski.others, klotski.others, klotski.others, []piece{
		block(3, 1), block(1, 3), corner(1), corner(2), corner(3), corner(4),
	}), klotski.mostListed, klotski.mostIdle}
)

func (g *Game) kit() *kit {
	switch {
	case g.Cars:
		return &rushHour
	case g.isStuck && !g.UsualShapes:
		return &widerKlotski
	}
	return &klotski
}

// isSmall reports whether the board is no bigger than the one that is sold, so that most of its families can be listed.
func (g *Game) isSmall() bool { return g.Board.Cells() <= g.kit().board.Cells() }

// isJammed reports whether layouts are kept as full as they can be, which leaves their families small. Rush Hour on a
// small board has no need of that, and MostPieces cannot fill the biggest boards.
func (g *Game) isJammed() bool {
	const mostFloor = 110
	return g.Pieces == 0 && (!g.Cars || !g.isSmall() && g.Board.Cells()-g.Walls <= mostFloor)
}

// isListable reports whether enough layouts have families that can be listed. If not, a layout is solved as it stands.
func (g *Game) isListable() bool { return g.isSmall() || g.Cars && g.isJammed() }

// home returns where the hero must go.
func (g *Game) home() piece {
	if g.Cars {
		return rushHour.hero.at(g.Board.W-2, (g.Board.H-1)/2)
	}
	return klotski.hero.at(g.Board.W/2-1, g.Board.H-2)
}

// longest returns the most moves that may be asked for. The figures for Rush Hour on 6x6 without walls come from
// published exhaustive searches. For the other games, the true figure is not known.
func (g *Game) longest() int {
	switch {
	case !g.Cars || g.Board != rushHour.board || g.Walls > 0:
		return 1000
	case g.Metric == blocksearch.PerStep:
		return 93
	}
	return 51
}

func (g *Game) check() error {
	s, k := g.Board, g.kit()
	room := s.Cells() - g.Walls - k.hero.Cells() - fewestEmpty
	mostPieces := min(MostPieces, 1+room/k.others[0].Cells())
	switch {
	case min(s.W, s.H) < 4 || max(s.W, s.H) > 12:
		return fmt.Errorf("puzzles cannot be generated on %v; ask for sides of 4 to 12", s)
	case !g.Cars && s.W%2 == 1:
		return fmt.Errorf("the goal of Klotski is the bottom centre, which %v lacks; ask for an even width", s)
	case g.Walls < 0 || g.Walls > s.Cells()/3:
		return fmt.Errorf("a %v puzzle cannot be generated with %d walls; ask for 0 to %d", s, g.Walls, s.Cells()/3)
	case g.Pieces < 0 || g.Pieces > mostPieces:
		return fmt.Errorf("a %v puzzle cannot be generated with %d pieces; ask for 1 to %d", s, g.Pieces, mostPieces)
	}
	return nil
}

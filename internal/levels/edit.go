package levels

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// An editor makes random changes to a layout that it does not share.
type editor struct {
	layout
	*rand.Rand
	// crossed has the areas that a solution of the layout crosses, where a new piece is most likely to matter.
	// It is nil if the game is listable, and then a new piece may go anywhere.
	crossed []piece
}

// placings is how many random places an editor tries for one piece.
const placings = 60

func (e *editor) anywhere(p piece) piece {
	return p.at(e.IntN(e.Board.W-p.W+1), e.IntN(e.Board.H-p.H+1))
}

// add puts a random piece in a place that suits, and takes off any others that stand there. It reports whether it
// found such a place.
func (e *editor) add(suits func(piece) bool) bool {
	for range placings {
		b := e.anywhere(e.kit().others[e.IntN(len(e.kit().others))])
		// Another car along the hero's row would either block it for good or never matter.
		inLane := e.Cars && b.W > 1 && b.Y == e.home().Y
		if !inLane && !meet(b, e.pieces[0]) && !meetsAny(b, e.walls) && suits(b) {
			e.clear(b)
			e.pieces = append(e.pieces, b)
			return true
		}
	}
	return false
}

func (e *editor) isFree(b piece) bool { return !meetsAny(b, e.pieces) }

// clear takes off the pieces that meet another, except the hero.
func (e *editor) clear(b piece) {
	others := slices.DeleteFunc(e.pieces[1:], func(other piece) bool { return meet(other, b) })
	e.pieces = e.pieces[:1+len(others)]
}

// remove takes off a random piece other than the hero, if there is one. It prefers one that is out of the solution's way.
func (e *editor) remove() {
	for try := 0; len(e.pieces) > 1; try++ {
		i := 1 + e.IntN(len(e.pieces)-1)
		if try == placings || !meetsAny(e.pieces[i], e.crossed) {
			e.layout = e.without(i)
			return
		}
	}
}

// moveHero puts the hero in a random place, unless that has a wall.
func (e *editor) moveHero() {
	b := e.anywhere(e.pieces[0])
	if e.Cars {
		b.Y = e.home().Y
	}
	if !meetsAny(b, e.walls) {
		e.clear(b)
		e.pieces[0] = b
	}
}

// crowd adds pieces until there are n, or no more fit.
func (e *editor) crowd(n int) {
	for room := true; room && len(e.pieces) < n; {
		room = e.add(e.isFree)
	}
}

// complete gives the layout as many walls and pieces as its game asks for, and reports whether there was room.
func (e *editor) complete() bool {
	spared := []piece{e.pieces[0], e.home()}
	if e.Cars {
		spared[1].X, spared[1].W = 0, e.Board.W
	}
	for len(e.walls) < e.Walls {
		wall := e.anywhere(block(1, 1))
		if !meetsAny(wall, e.walls) && !meetsAny(wall, spared) {
			e.clear(wall)
			e.walls = append(e.walls, wall)
		}
	}
	e.crowd(e.Pieces)
	if e.isJammed() {
		e.crowd(MostPieces)
	}
	for len(e.pieces) > cmp.Or(e.Pieces, MostPieces) || e.emptyCells() < fewestEmpty {
		e.remove()
	}
	return e.Pieces == 0 || len(e.pieces) == e.Pieces
}

// change makes one random change to the layout.
func (e *editor) change() {
	switch choice := e.IntN(16); {
	case choice < 2 && len(e.walls) > 0:
		i := e.IntN(len(e.walls))
		e.walls = slices.Delete(e.walls, i, i+1) // complete puts it back elsewhere
	case choice == 2 && e.crossed != nil:
		e.moveHero()
	case e.crossed != nil:
		e.add(func(b piece) bool { return meetsAny(b, e.crossed) })
	case choice < 6:
		e.add(func(piece) bool { return true })
		e.crowd(len(e.pieces) + e.IntN(2))
	default:
		for range e.IntN(3) {
			e.remove()
		}
		e.crowd(len(e.pieces) + 1 + e.IntN(2))
	}
}

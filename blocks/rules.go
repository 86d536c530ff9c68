package blocks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide/internal/option"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/tiles/grid"
)

// settle completes a puzzle that has only pieces and walls so far, with the rules, axes, gates and goal of a
// Reading. If the board was drawn in shape codes, codes has the shape of each digit.
func (p *Puzzle) settle(r Reading, codes map[string]grid.Shape) (err error) {
	drawsGoal := r.Goal != "" && !p.has(r.Goal) // the name of a piece alone only says which must get out
	switch r.Rules {
	case Klotski, RushHour, Free:
		p.rules = r.Rules
	case "":
		p.rules, err = p.tellRules(drawsGoal, strings.Trim(r.Along, ", \t") != "")
	default:
		err = fmt.Errorf("there are no rules %q; use klotski, rush-hour or free", r.Rules)
	}
	if err != nil {
		return err
	}
	if err := p.holdPieces(r.Along); err != nil {
		return err
	}
	if err := p.openGates(r.Gates); err != nil {
		return err
	}
	switch {
	case drawsGoal:
		p.goal, p.inCodes, err = p.parseGoal(r.Goal, codes)
	case p.rules == RushHour || p.exit != nil:
		p.goal, err = p.driveOut(r.Goal)
	case p.rules == Klotski:
		p.goal, err = p.bottomCentre(r.Goal)
	default:
		err = option.Errorf(`the free rules have no goal of their own; %s`, askForPlace)
	}
	if err != nil {
		return err
	}
	p.exit = nil
	if err := p.groupPieces(r.GoalMeans); err != nil {
		return err
	}
	if err := p.checkGoal(); err != nil {
		return err
	}
	if !r.isStated() && !strings.ContainsAny(p.String(), ".-") {
		return errors.New("the board has no empty cell, so nothing can move; write . for an empty cell")
	}
	return nil
}

// squares returns the 2x2 pieces.
func (p Puzzle) squares() []Piece {
	return slices.DeleteFunc(slices.Clone(p.pieces), func(piece Piece) bool {
		return len(piece.Cells) != 4 || box(p.shape, piece.Cells).Shape != codeShapes[0]
	})
}

// tellRules returns the rules that a board implies when none are given, or an error if it could have several.
func (p Puzzle) tellRules(hasGoal, hasAlong bool) (Rules, error) {
	cars := !slices.ContainsFunc(p.pieces, func(piece Piece) bool { return !p.isCar(piece) })
	switch {
	case hasAlong:
		return Free, nil
	case p.shape == (grid.Shape{W: 4, H: 5}) && len(p.squares()) == 1:
		return Klotski, nil
	case p.shape == blocktext.RushHour && (cars || !hasGoal), cars && p.exit != nil:
		return RushHour, nil
	case hasGoal && !cars && p.looksLikeTraffic():
		return "", option.Errorf("these look like cars, but one is a single cell; " +
			"write it as the wall #, or give {Reading.Rules free}")
	case hasGoal && !cars:
		return Free, nil
	case cars || p.exit != nil:
		return "", option.Errorf("the pieces could move along their length or both ways; " +
			"give {Reading.Rules rush-hour} or {Reading.Rules free}")
	}
	return "", option.Errorf("a %v board like this has no usual goal; %s", p.shape, askForPlace)
}

const askForPlace option.Text = `say where a piece must go with {Reading.Goal "PIECE ROW COLUMN"}, counting from 0`

// looksLikeTraffic reports whether a board may be meant for Rush Hour, though some pieces are single cells: it is a
// square of at least 6x6, most of its pieces are cars, and the rest are single cells.
func (p Puzzle) looksLikeTraffic() bool {
	cars := 0
	for _, piece := range p.pieces {
		if p.isCar(piece) {
			cars++
		} else if len(piece.Cells) > 1 {
			return false
		}
	}
	return p.shape.W == p.shape.H && p.shape.W >= blocktext.RushHour.W && 2*cars > len(p.pieces)
}

// moveTo returns a piece moved so that the rectangle around it has its top left corner at column x and row y. It
// returns false if the piece would leave the board.
func (p Puzzle) moveTo(piece Piece, x, y int) (Piece, bool) {
	b := box(p.shape, piece.Cells)
	cells, ok := shifted(p.shape, piece.Cells, x-b.X, y-b.Y)
	piece.Cells = cells
	return piece, ok
}

// inExitRow reports whether a piece is a car that lies along the row of the exit. Unless an exit is marked, that is
// the middle row, or the upper of the two middle rows.
func (p Puzzle) inExitRow(piece Piece) bool {
	b, row := box(p.shape, piece.Cells), (p.shape.H-1)/2
	if p.exit != nil {
		row = p.exit.Row
	}
	return b.H == 1 && b.W > 1 && b.Y == row
}

// driveOut returns the goal of Rush Hour, in which the named car touches the exit. With no name, it is the red car.
func (p Puzzle) driveOut(name string) (goal []Piece, err error) {
	if name == "" {
		name, err = p.redCar()
	}
	if err != nil {
		return nil, err
	}
	car := p.pieces[indexOf(p.pieces, name)]
	b := box(p.shape, car.Cells)
	if b.H > 1 || p.exit != nil && b.Y != p.exit.Row {
		return nil, option.Errorf("piece %s does not lie along the row of an exit; %s", name, askForPlace)
	}
	x := p.shape.W - b.W
	if p.exit != nil && p.exit.Left {
		x = 0
	}
	car, _ = p.moveTo(car, x, b.Y)
	return []Piece{car}, nil
}

// redCar returns the name of the red car. Grids call it A, X or R, in either case, and may use
// the other letters for other cars, so the one in the exit's row wins.
func (p Puzzle) redCar() (string, error) {
	names := func(keep func(Piece) bool) (all []string) {
		for _, piece := range p.pieces {
			if box(p.shape, piece.Cells).H == 1 && keep(piece) {
				all = append(all, piece.Name)
			}
		}
		return all
	}
	named := func(letters string) []string { return names(func(piece Piece) bool { return isOneOf(piece, letters) }) }
	inRow := names(p.inExitRow)
	reds := names(func(piece Piece) bool { return isOneOf(piece, "AXRaxr") && p.inExitRow(piece) })
	elsewhere := named("AXR")
	if elsewhere == nil {
		elsewhere = named("axr")
	}
	switch {
	case p.exit != nil && reds == nil:
		reds = inRow
	case p.exit == nil && slices.Equal(reds, []string{"a"}):
		reds = append(reds, named("X")...)
	case reds != nil:
	case inRow == nil, slices.Equal(elsewhere, []string{"X"}):
		// X is the red car in any row. A and R may be mere letters, so they count only if the exit's row has no car.
		reds = elsewhere
	case elsewhere == nil:
		return "", option.Errorf("no car is named A, X or R; if the red one is %s, give {Reading.Goal %[1]q}", inRow[0])
	default:
		reds = slices.Concat(inRow[:1], named("X"), elsewhere)
	}
	switch len(reds) {
	case 0:
		return "", option.Errorf("there is no red car: no car named A, X or R lies along the exit's row; " +
			"name it so, or give {Reading.Goal}")
	case 1:
		return reds[0], nil
	}
	return "", option.Errorf("the red car could be %s or %s; say which, as in {Reading.Goal %[1]q}", reds[0], reds[1])
}

// bottomCentre returns the goal of Klotski, in which the named piece is at the bottom centre. With no name, it is
// the 2x2 piece.
func (p Puzzle) bottomCentre(name string) ([]Piece, error) {
	heroes := p.squares()
	if name != "" {
		heroes = []Piece{p.pieces[indexOf(p.pieces, name)]}
	}
	if len(heroes) != 1 {
		return nil, option.Errorf("the goal of Klotski needs one 2x2 piece, but the board has %d; give {Reading.Goal}", len(heroes))
	}
	b := box(p.shape, heroes[0].Cells)
	if (p.shape.W-b.W)%2 == 1 {
		return nil, option.Errorf("piece %s cannot stand in the centre of a board %d wide; %s", heroes[0].Name, p.shape.W, askForPlace)
	}
	hero, _ := p.moveTo(heroes[0], (p.shape.W-b.W)/2, p.shape.H-b.H)
	return []Piece{hero}, nil
}

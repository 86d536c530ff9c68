package blocks

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/tiles/grid"
)

// settle gives a board, as yet only pieces and walls, the rules, axes, gates and goal of a Reading. If the board
// was drawn in shape codes, codes has the shape of each digit.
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

// tellRules returns the only rules that a board suggests.
func (p Puzzle) tellRules(hasGoal, hasAlong bool) (Rules, error) {
	cars := !slices.ContainsFunc(p.pieces, func(piece Piece) bool { return !p.isCar(piece) })
	switch {
	case hasAlong:
		return Free, nil
	case p.shape == kits[Klotski].board && len(p.squares()) == 1:
		return Klotski, nil
	case p.shape == kits[RushHour].board && (cars || !hasGoal), cars && p.exit != nil:
		return RushHour, nil
	case hasGoal && !cars && p.looksLikeTraffic():
		return "", option.Errorf("these look like cars, but one is a single cell; write it as the wall #, or give {Reading.Rules free}")
	case hasGoal && !cars:
		return Free, nil
	case cars || p.exit != nil:
		return "", option.Errorf("the pieces could move along their length or both ways; give {Reading.Rules rush-hour} or {Reading.Rules free}")
	}
	return "", option.Errorf("a %v board like this has no usual goal; %s", p.shape, askForPlace)
}

const askForPlace option.Text = `say where a piece must go with {Reading.Goal "PIECE ROW COLUMN"}, counting from 0`

// looksLikeTraffic reports whether a square board of Rush Hour's size or more has only lines, mostly cars.
func (p Puzzle) looksLikeTraffic() bool {
	cars := 0
	for _, piece := range p.pieces {
		if p.isCar(piece) {
			cars++
		} else if len(piece.Cells) > 1 {
			return false
		}
	}
	return p.shape.W == p.shape.H && p.shape.W >= kits[RushHour].board.W && 2*cars > len(p.pieces)
}

// moveTo returns a piece with the corner of its box on a cell, and whether it is on the board.
func (p Puzzle) moveTo(piece Piece, x, y int) (Piece, bool) {
	b := box(p.shape, piece.Cells)
	cells, ok := shifted(p.shape, piece.Cells, x-b.X, y-b.Y)
	piece.Cells = cells
	return piece, ok
}

// inExitRow reports whether a piece lies along the row of the exit: the one that is marked, or else the
// middle one, or the upper of two.
func (p Puzzle) inExitRow(piece Piece) bool {
	b, row := box(p.shape, piece.Cells), (p.shape.H-1)/2
	if p.exit != nil {
		row = p.exit.Row
	}
	return b.H == 1 && b.W > 1 && b.Y == row
}

// driveOut returns the goal of Rush Hour for a car, which is the red one unless it is named.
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
	case inRow == nil, slices.Equal(elsewhere, []string{"X"}): // X is a red car wherever it is, but the others may be just letters
		reds = elsewhere
	case elsewhere == nil:
		return "", option.Errorf("no car is named A, X or R; if the red one is %s, give {Reading.Goal %[1]q}", inRow[0])
	default:
		reds = slices.Concat(inRow[:1], named("X"), elsewhere)
	}
	switch len(reds) {
	case 0:
		return "", option.Errorf("there is no red car: no car named A, X or R lies along the exit's row; name it so, or give {Reading.Goal}")
	case 1:
		return reds[0], nil
	}
	return "", option.Errorf("the red car could be %s or %s; say which, as in {Reading.Goal %[1]q}", reds[0], reds[1])
}

// bottomCentre returns the goal of Klotski for a piece, which is the 2x2 one unless it is named.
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

// parseGoal reads a grid or a list of places, and reports whether it is in shape codes.
func (p Puzzle) parseGoal(text string, codes map[string]grid.Shape) (goal []Piece, inCodes bool, err error) {
	g, notGrid := blocktext.Parse(text, p.shape, p.gates != nil)
	// A list can look like a grid with spaces in it, but its numbers are seldom the names of pieces.
	stranger := slices.ContainsFunc(g.Symbols, func(symbol string) bool { return phrase.IsNumber(symbol) && symbol != "0" && !p.has(symbol) })
	lettered := strings.ContainsFunc(text, unicode.IsLetter)
	switch fits := notGrid == nil && g.Shape == p.shape; {
	case blocktext.GoalItem().MatchString(text) && (!fits || stranger && lettered):
		goal, err = p.parsePlaces(text)
		return goal, false, err
	case isName(text) && !fits:
		return []Piece{{Name: text}}, false, nil // for checkGoal to refuse
	case !fits:
		return nil, false, fmt.Errorf(`the goal is neither a %v grid nor a list like "A 3 1"; write a piece, then its row and column from 0`, p.shape)
	}
	drawn, err := piecesOf(g, p.has)
	if err == nil && !slices.ContainsFunc(drawn.pieces, func(piece Piece) bool { return !isDigit(piece) }) && !slices.ContainsFunc(p.pieces, isDigit) {
		goal, err = p.decodeGoal(drawn.pieces, codes)
		return goal, true, err
	}
	if err == nil {
		err = drawn.checkWhole()
	}
	if err != nil {
		return nil, false, fmt.Errorf("in the goal, %w", err)
	}
	return drawn.pieces, false, nil
}

func isDigit(piece Piece) bool { return phrase.IsNumber(piece.Name) }

// parsePlaces reads a goal such as "A 3 1, B 0 0".
func (p Puzzle) parsePlaces(text string) (goal []Piece, err error) {
	for text != "" {
		match := blocktext.GoalItem().FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf(`%.20q in the goal is not like "A 3 1"; write a piece, then its row and column from 0`, text)
		}
		i := indexOf(p.pieces, match[1])
		if i < 0 {
			return []Piece{{Name: match[1]}}, nil // for checkGoal to refuse
		}
		y, _ := strconv.Atoi(match[2]) // they are short numbers
		x, _ := strconv.Atoi(match[3])
		piece, ok := p.moveTo(p.pieces[i], x, y)
		if !ok {
			return nil, fmt.Errorf("the goal puts piece %s off the %v board at row %d, column %d; count from 0 to its top left corner", piece.Name, p.shape, y, x)
		}
		goal, text = append(goal, piece), text[len(match[0]):]
	}
	return goal, nil
}

// checkGoal makes sure that the goal's pieces are the board's, and could stand as it wants.
func (p Puzzle) checkGoal() error {
	slices.SortFunc(p.goal, func(a, b Piece) int { return compareNames(a.Name, b.Name) })
	taken := map[int]string{}
	for g, want := range p.goal {
		i := indexOf(p.pieces, want.Name)
		if i < 0 {
			return fmt.Errorf("the goal names piece %s, which is not on the board; check its letter", want.Name)
		}
		if !p.sameShape(p.pieces[i], want) {
			return fmt.Errorf("piece %s has another shape in the goal, at %s; pieces cannot turn", want.Name, place(p.shape, want.Cells[0]))
		}
		p.goal[g] = p.pieces[i]
		p.goal[g].Cells = want.Cells
		if g > 0 && p.goal[g-1].Name == want.Name {
			return fmt.Errorf("the goal places piece %s twice; leave one out", want.Name)
		}
		if at := p.barredAt(want, want.Cells); at >= 0 {
			return fmt.Errorf("the goal puts piece %s on the gate at %s, which it may not cross; move it, or open the gate to it", want.Name, place(p.shape, at))
		}
		for _, cell := range want.Cells {
			if p.walls[cell] {
				return fmt.Errorf("the goal puts piece %s on the wall at %s; move one of them", want.Name, place(p.shape, cell))
			} else if other, ok := taken[cell]; ok {
				return fmt.Errorf("the goal puts both %s and %s on %s; move one of them", other, want.Name, place(p.shape, cell))
			}
			taken[cell] = want.Name
		}
	}
	return nil
}

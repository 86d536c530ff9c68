package blocks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/phrase"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/tiles/grid"
)

// parseGoal reads a goal that is a grid or a list of places, and reports whether it was drawn in shape codes.
func (p Puzzle) parseGoal(text string, codes map[string]grid.Shape) (goal []Piece, inCodes bool, err error) {
	g, notGrid := blocktext.Parse(text, p.shape, p.gates != nil)
	// A list can look like a grid with spaces in it, but its numbers are seldom the names of pieces.
	stranger := slices.ContainsFunc(g.Symbols, func(symbol string) bool {
		return phrase.IsNumber(symbol) && symbol != "0" && !p.has(symbol)
	})
	lettered := strings.ContainsFunc(text, unicode.IsLetter)
	switch fits := notGrid == nil && g.Shape == p.shape; {
	case blocktext.GoalItem().MatchString(text) && (!fits || stranger && lettered):
		goal, err = p.parsePlaces(text)
		return goal, false, err
	case isName(text) && !fits:
		return []Piece{{Name: text}}, false, nil // for checkGoal to refuse
	case !fits:
		return nil, false, fmt.Errorf(`the goal is neither a %v grid nor a list like "A 3 1"; %s`, p.shape, howToPlace)
	}
	drawn, err := piecesOf(g, p.has)
	if err == nil && allDigits(drawn.pieces) && !slices.ContainsFunc(p.pieces, isDigit) {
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

func allDigits(pieces []Piece) bool {
	return !slices.ContainsFunc(pieces, func(piece Piece) bool { return !isDigit(piece) })
}

const howToPlace = "write a piece, then its row and column from 0"

// parsePlaces reads a goal such as "A 3 1, B 0 0".
func (p Puzzle) parsePlaces(text string) (goal []Piece, err error) {
	for text != "" {
		match := blocktext.GoalItem().FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf(`%.20q in the goal is not like "A 3 1"; %s`, text, howToPlace)
		}
		i := indexOf(p.pieces, match[1])
		if i < 0 {
			return []Piece{{Name: match[1]}}, nil // for checkGoal to refuse
		}
		y, _ := strconv.Atoi(match[2]) // the pattern allows only a few digits
		x, _ := strconv.Atoi(match[3])
		piece, ok := p.moveTo(p.pieces[i], x, y)
		if !ok {
			return nil, fmt.Errorf("the goal puts piece %s off the %v board at row %d, column %d; "+
				"count from 0 to its top left corner", piece.Name, p.shape, y, x)
		}
		goal, text = append(goal, piece), text[len(match[0]):]
	}
	return goal, nil
}

// checkGoal makes sure that the goal names only pieces of the board, each once, in their own shapes and on cells
// where they may stand. It sorts the goal by name, and gives each of its pieces the axis and group that it has on
// the board.
func (p Puzzle) checkGoal() error {
	slices.SortFunc(p.goal, func(a, b Piece) int { return compareNames(a.Name, b.Name) })
	taken := map[int]string{}
	for g, want := range p.goal {
		i := indexOf(p.pieces, want.Name)
		if i < 0 {
			return fmt.Errorf("the goal names piece %s, which is not on the board; check its letter", want.Name)
		}
		if !p.sameShape(p.pieces[i], want) {
			return fmt.Errorf("piece %s has another shape in the goal, at %s; pieces cannot turn",
				want.Name, place(p.shape, want.Cells[0]))
		}
		p.goal[g] = p.pieces[i]
		p.goal[g].Cells = want.Cells
		if g > 0 && p.goal[g-1].Name == want.Name {
			return fmt.Errorf("the goal places piece %s twice; leave one out", want.Name)
		}
		if at := p.barredAt(want, want.Cells); at >= 0 {
			return fmt.Errorf("the goal puts piece %s on the gate at %s, which it may not cross; move it, or open the gate to it",
				want.Name, place(p.shape, at))
		}
		for _, cell := range want.Cells {
			if p.walls[cell] {
				return fmt.Errorf("the goal puts piece %s on the wall at %s; move one of them", want.Name, place(p.shape, cell))
			}
			if other, ok := taken[cell]; ok {
				return fmt.Errorf("the goal puts both %s and %s on %s; move one of them", other, want.Name, place(p.shape, cell))
			}
			taken[cell] = want.Name
		}
	}
	return nil
}

package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/slide/slide/internal/option"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/tiles/grid"
)

// This file says what the symbols of a grid stand for.

// piecesOf returns the puzzle that a grid shows, as yet with no rules or goal, taking each symbol
// for one piece. The symbols o, x and 0 are an empty cell or a wall unless isPiece says otherwise. A
// hyphen is a gate that as yet admits no piece.
func piecesOf(g blocktext.Grid, isPiece func(symbol string) bool) (Puzzle, error) {
	p := Puzzle{shape: g.Shape, walls: make([]bool, len(g.Symbols))}
	cells := map[string][]int{}
	for cell, symbol := range g.Symbols {
		switch {
		case symbol == ".", symbol == " ", symbol == "_", (symbol == "o" || symbol == "0") && !isPiece(symbol):
		case symbol == "-":
			p.gates = append(p.gates, Gate{Cell: cell})
		case symbol == "#", symbol == "x" && !isPiece(symbol):
			p.walls[cell] = true
		case isName(symbol):
			cells[symbol] = append(cells[symbol], cell)
		default:
			return p, fmt.Errorf("%s at %s is not a piece; use letters or digits, . for an empty cell, or # for a wall",
				lines.Show(symbol), place(g.Shape, cell))
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(cells), compareNames) {
		p.pieces = append(p.pieces, Piece{Name: name, Cells: cells[name]})
	}
	if len(p.pieces) == 0 {
		return p, errors.New("the board has no pieces; draw each with a letter of its own")
	}
	return p, nil
}

// maxName is the most characters in the name of a piece.
const maxName = 16

func isName(symbol string) bool {
	foreign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return symbol == "*" || utf8.RuneCountInString(symbol) <= maxName && !strings.ContainsFunc(symbol, foreign)
}

// compareNames puts shorter names first, so that numbers are in order.
func compareNames(a, b string) int {
	return cmp.Or(utf8.RuneCountInString(a)-utf8.RuneCountInString(b), strings.Compare(a, b))
}

// separator returns what stands between names in a list or a row: a space if any has several characters.
func (p Puzzle) separator() string {
	if n := len(p.pieces); n > 0 && utf8.RuneCountInString(p.pieces[n-1].Name) > 1 {
		return " "
	}
	return ""
}

// Split returns the names in a list such as [Gate.Pieces], or the cells in a row of [Puzzle.String].
func (p Puzzle) Split(text string) []string {
	if p.separator() == "" {
		return strings.Split(text, "")
	}
	return strings.Fields(text)
}

// readLetters is piecesOf for a board. It works out from the rest of the grid whether each of o, x and 0 is a piece.
// Versioned says that the grid is from a file with a version.
func readLetters(g blocktext.Grid, versioned bool) (Puzzle, error) {
	has := g.Has
	all, err := piecesOf(g, func(string) bool { return true })
	if err != nil {
		return all, err
	}
	whole := func(name string) (Piece, bool) {
		i := indexOf(all.pieces, name)
		if i < 0 || (Puzzle{shape: g.Shape, pieces: all.pieces[i : i+1]}).checkWhole() != nil {
			return Piece{}, false
		}
		return all.pieces[i], true
	}
	pieces := ""
	if _, ok := whole("o"); ok && has(". _") {
		pieces += "o"
	}
	if x, ok := whole("x"); ok {
		rival := slices.ContainsFunc(all.pieces, func(piece Piece) bool { return isOneOf(piece, "AXR") && all.inExitRow(piece) })
		lowerCase := has("abcdefghijklmnpqrstuvwyz") && !strings.ContainsFunc(strings.Join(g.Symbols, ""), unicode.IsUpper)
		inAlphabet := has("w") && has("v") || has("y") && has("z")
		switch {
		case g.W == g.H && g.W >= blocktext.RushHour.W && all.inExitRow(x) && !rival:
			pieces += "x"
		case inAlphabet && has("#"): // the board has another way to write a wall
			pieces += "x"
		case inAlphabet || len(x.Cells) > 1 && lowerCase:
			return all, fmt.Errorf("x at %s could be a wall or a piece; write a wall as #, or give the piece another letter",
				place(g.Shape, x.Cells[0]))
		}
	}
	// A 0 is a piece if something else marks the empty cells, or if it stands among letters in a file that slide may
	// have written.
	lettered := strings.ContainsFunc(strings.Join(g.Symbols, ""), func(r rune) bool {
		return unicode.IsLetter(r) && r != 'o' && r != 'x'
	})
	if has(". _") || has("o") && !strings.Contains(pieces, "o") || lettered && all.separator() == "" && (versioned || has("-")) {
		pieces += "0"
	}
	return piecesOf(g, func(symbol string) bool { return strings.Contains(pieces, symbol) })
}

// isOneOf reports whether a piece is named by one of some letters.
func isOneOf(piece Piece, letters string) bool {
	return len(piece.Name) == 1 && strings.Contains(letters, piece.Name)
}

// readPieces reads a board as letters or as shape codes, and in that case returns the codes too.
func (r Reading) readPieces(g blocktext.Grid) (Puzzle, map[string]grid.Shape, error) {
	input := r.Input
	p, err := readLetters(g, r.versioned)
	if err != nil {
		return p, nil, err
	}
	asLetters, digits := p.checkWhole(), allDigits(p.pieces)
	if input == "letters" || input != "codes" && !digits {
		return p, nil, asLetters
	}
	decoded, codes, asCodes := p.decode()
	switch {
	case input == "codes" || asLetters != nil && !errors.Is(asCodes, errNotCodes):
		return decoded, codes, asCodes
	case asCodes == nil && len(decoded.pieces) != len(p.pieces):
		return p, nil, option.Errorf("the digits could each be one piece, or stand for shapes; " +
			"give {Reading.Input letters} or {Reading.Input codes}")
	}
	return p, nil, asLetters
}

// checkWhole returns an error if a piece is in more than one part.
func (p Puzzle) checkWhole() error {
	var faults []error
	for _, piece := range p.pieces {
		joined := piece.Cells[:1:1]
		for i := 0; i < len(joined); i++ {
			for _, d := range grid.Dirs {
				if next, ok := p.shape.Step(joined[i], d); ok && slices.Contains(piece.Cells, next) && !slices.Contains(joined, next) {
					joined = append(joined, next)
				}
			}
		}
		if i := slices.IndexFunc(piece.Cells, func(cell int) bool { return !slices.Contains(joined, cell) }); i >= 0 {
			faults = append(faults, fmt.Errorf("piece %s is in two parts, at %s and at %s; give each piece a letter of its own",
				piece.Name, place(p.shape, piece.Cells[0]), place(p.shape, piece.Cells[i])))
		}
	}
	if len(faults) > 2 { // so many faults suggest another form of text, not typing mistakes
		return blocktext.ErrUnknownForm
	}
	return cmp.Or(faults...)
}

package blocks

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/option"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/tiles/grid"
)

// This file says what the symbols of a grid stand for.

// piecesOf returns the puzzle that a grid shows, as yet with no rules or goal, taking each symbol
// for one piece. The symbols o, x and 0 are an empty cell or a wall unless isPiece says otherwise. A
// hyphen is a gate that as yet admits no piece.
func piecesOf(g blocktext.Grid, isPiece func(rune) bool) (Puzzle, error) {
	p := Puzzle{shape: g.Shape, walls: make([]bool, len(g.Symbols))}
	cells := map[rune][]int{}
	for cell, r := range g.Symbols {
		switch {
		case strings.ContainsRune(". _", r), (r == 'o' || r == '0') && !isPiece(r):
		case r == '-':
			p.gates = append(p.gates, Gate{Cell: cell})
		case r == '#', r == 'x' && !isPiece(r):
			p.walls[cell] = true
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '*':
			cells[r] = append(cells[r], cell)
		default:
			return p, fmt.Errorf("%q at %s is not a piece; use a letter or digit, . for an empty cell, or # for a wall", r, place(g.Shape, cell))
		}
	}
	for _, r := range slices.Sorted(maps.Keys(cells)) {
		p.pieces = append(p.pieces, Piece{Name: string(r), Cells: cells[r]})
	}
	if len(p.pieces) == 0 {
		return p, errors.New("the board has no pieces; draw each with a letter of its own")
	}
	return p, nil
}

// readLetters is piecesOf for a board, which must itself show what o, x and 0 are.
func readLetters(g blocktext.Grid) (Puzzle, error) {
	has := func(symbols string) bool { return strings.ContainsAny(string(g.Symbols), symbols) }
	all, err := piecesOf(g, func(rune) bool { return true })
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
		rival := slices.ContainsFunc(all.pieces, func(piece Piece) bool { return strings.ContainsAny(piece.Name, "AXR") && all.inExitRow(piece) })
		lowerCase := has("abcdefghijklmnpqrstuvwyz") && !slices.ContainsFunc(g.Symbols, unicode.IsUpper)
		inAlphabet := has("w") && has("v") || has("y") && has("z")
		switch {
		case g.W == g.H && g.W >= blocktext.RushHour.W && all.inExitRow(x) && !rival:
			pieces += "x"
		case inAlphabet && has("#"): // the board has another way to write a wall
			pieces += "x"
		case inAlphabet || len(x.Cells) > 1 && lowerCase:
			return all, fmt.Errorf("x at %s could be a wall or a piece; write a wall as #, or give the piece another letter", place(g.Shape, x.Cells[0]))
		}
	}
	if slices.ContainsFunc(g.Symbols, func(r rune) bool { return unicode.IsLetter(r) && r != 'o' && r != 'x' }) {
		pieces += "0"
	}
	return piecesOf(g, func(r rune) bool { return strings.ContainsRune(pieces, r) })
}

// readPieces reads a board as letters or as shape codes, and in that case returns the codes too.
func readPieces(g blocktext.Grid, input string) (Puzzle, map[string]grid.Shape, error) {
	p, err := readLetters(g)
	if err != nil {
		return p, nil, err
	}
	asLetters, digits := p.checkWhole(), !slices.ContainsFunc(p.pieces, func(piece Piece) bool { return !isDigit(piece) })
	if input == "letters" || input != "codes" && !digits {
		return p, nil, asLetters
	}
	decoded, codes, asCodes := p.decode()
	switch {
	case input == "codes" || asLetters != nil && !errors.Is(asCodes, errNotCodes):
		return decoded, codes, asCodes
	case asCodes == nil && len(decoded.pieces) != len(p.pieces):
		return p, nil, option.Errorf("the digits could each be one piece, or stand for shapes; give {Reading.Input letters} or {Reading.Input codes}")
	}
	return p, nil, asLetters
}

// checkWhole returns an error if a piece is in more than one part.
func (p Puzzle) checkWhole() error {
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
			return fmt.Errorf("piece %s is in two parts, at %s and at %s; give each piece a letter of its own",
				piece.Name, place(p.shape, piece.Cells[0]), place(p.shape, piece.Cells[i]))
		}
	}
	return nil
}
